"""Routes for looking at one match, and playing it."""

from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from typing import Any, TypeVar

from fastapi import APIRouter, Request, Response

from pegbox import Match, Seat
from pegbox_web.bots.hints import find_hint
from pegbox_web.live import actions
from pegbox_web.live.seats import playing_seat
from pegbox_web.routes import schemas
from pegbox_web.routes.context import (
    NEEDS_TOKEN,
    TAKES_TOKEN,
    as_holder,
    as_viewer,
    service_of,
    token_of,
)
from pegbox_web.storage.entry import Entry

T = TypeVar("T")

router = APIRouter(prefix="/matches/{match_id}", tags=["play"])


@router.post("/moves", response_model=schemas.View, openapi_extra=NEEDS_TOKEN)
async def play_move(request: Request, match_id: str, body: schemas.Move) -> Response:
    """Play a move: 409 if `step` is stale, 403 out of turn, 422 with the reason if illegal."""
    return await _act(request, match_id, partial(actions.play, move=body.move, step=body.step))


@router.post("/check", status_code=HTTPStatus.NO_CONTENT, openapi_extra=NEEDS_TOKEN)
async def check_move(request: Request, match_id: str, body: schemas.Move) -> None:
    """Ask whether a move would be played, without playing it. The refusals are those of a move."""
    live, _ = await as_holder(request, match_id)
    await live.read(_as_player(request, partial(actions.check, move=body.move, step=body.step)))


@router.get("", response_model=schemas.View, openapi_extra=TAKES_TOKEN)
async def show_match(
    request: Request, match_id: str, step: int | None = None, aid: bool = False
) -> Response:
    """The token's view, or a spectator's: now, or after `step` steps. `aid` is the memory aid."""
    live, _ = await as_viewer(request, match_id)
    return Response(await live.view(token_of(request), aid, step), media_type="application/json")


@router.post("/undo", response_model=schemas.View, openapi_extra=NEEDS_TOKEN)
async def agree_to_undo(request: Request, match_id: str, body: schemas.Undo) -> Response:
    """Ask to take back your last turn, or agree to the one who asks. All people must agree."""
    action = partial(actions.agree_to_undo, step=body.step, may_ask=not body.agree)
    return await _act(request, match_id, action)


@router.delete("/undo", response_model=schemas.View, openapi_extra=NEEDS_TOKEN)
async def refuse_undo(request: Request, match_id: str) -> Response:
    """Say no to an undo, or withdraw your own."""
    return await _act(request, match_id, actions.refuse_undo)


@router.post("/resign", response_model=schemas.View, openapi_extra=NEEDS_TOKEN)
async def resign(request: Request, match_id: str) -> Response:
    """Give up."""
    return await _act(request, match_id, actions.resign)


@router.get("/hint", response_model=schemas.Hint, openapi_extra=NEEDS_TOKEN)
async def hint(request: Request, match_id: str) -> object:
    """A good move, found from your view alone."""
    service = service_of(request)
    live, _ = await as_holder(request, match_id)
    return {"move": await find_hint(service.pool, service.hints, live, token_of(request))}


async def _act(
    request: Request, match_id: str, action: Callable[[Entry, Match[Any], Seat], Entry]
) -> Response:
    live, _ = await as_holder(request, match_id)
    await service_of(request).change(live, _as_player(request, action))
    return Response(await live.view(token_of(request)), media_type="application/json")


def _as_player(
    request: Request, job: Callable[[Entry, Match[Any], Seat], T]
) -> Callable[[Entry, Match[Any]], T]:
    """The seat is looked up when the job runs, since it may change hands until then."""
    token = token_of(request)
    return lambda entry, match: job(entry, match, playing_seat(entry, token))
