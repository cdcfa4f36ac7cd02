"""The routes that stream a match, and the making of its review."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager
from typing import Annotated

from fastapi import APIRouter, Header, Request, Response
from fastapi.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from pegbox_web.routes import schemas
from pegbox_web.routes.context import TAKES_TOKEN, as_viewer, client_of, service_of, token_of
from pegbox_web.tokens import digest

router = APIRouter(tags=["play"])

_ALSO = Header(max_length=1000, description="The tokens of other seats at this device, by commas")
_REVIEW_EVENT = {
    "description": "The data of each event",
    "model": schemas.ReviewEvent,
    "content": {"text/event-stream": {"schema": {"type": "object"}}},  # or it would be a string
}


class _Events(StreamingResponse):
    """Holds a stream open exactly while the client is connected."""

    media_type = "text/event-stream"

    def __init__(self, stream: AbstractAsyncContextManager[AsyncIterator[bytes]]) -> None:
        super().__init__((), headers={"x-accel-buffering": "no"})  # or nginx holds events back
        self._stream = stream

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with self._stream as self.body_iterator, asyncio.TaskGroup() as group:
            sending = group.create_task(self.stream_response(send))
            listening = group.create_task(self.listen_for_disconnect(receive))
            await asyncio.wait([sending, listening], return_when=asyncio.FIRST_COMPLETED)
            sending.cancel()
            listening.cancel()


@router.get(
    "/matches/{match_id}/events", response_class=_Events, status_code=200, openapi_extra=TAKES_TOKEN
)
async def follow_match(
    request: Request, match_id: str, aid: bool = False, pegbox_also: Annotated[str, _ALSO] = ""
) -> Response:
    """Server-sent events: the view now, and after every change. Meanwhile the seat is present."""
    live, _ = await as_viewer(request, match_id)
    others = [digest(token.strip()) for token in pegbox_also.split(",")]
    streams = service_of(request).streams
    return _Events(streams.open(client_of(request), live, token_of(request), others, aid))


@router.get(
    "/matches/{match_id}/review",
    response_class=_Events,
    status_code=200,
    responses={200: _REVIEW_EVENT},
    openapi_extra=TAKES_TOKEN,
)
async def review_match(request: Request, match_id: str) -> Response:
    """Server-sent events: the progress of a finished match's review, and last the review."""
    live, seat = await as_viewer(request, match_id)
    return _Events(service_of(request).reviews.open(client_of(request), live, seat))
