"""Routes for watching and playing one match."""

from functools import partial
from http import HTTPStatus
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse

from pegbox import Match, MoveError, Seat, View
from pegbox_web import catalog
from pegbox_web.errors import RefusedError
from pegbox_web.live import actions
from pegbox_web.live.match import Action, LiveMatch
from pegbox_web.routes import schemas
from pegbox_web.routes.context import (
    NEEDS_TOKEN,
    TAKES_TOKEN,
    as_player,
    as_viewer,
    client_of,
    service_of,
)
from pegbox_web.storage.entry import Entry

router = APIRouter(prefix="/matches/{match_id}", tags=["play"])

_HINT_BOT, _HINT_SECONDS, _HINT_ITERATIONS = "strong", 0.7, 400
_MOST_HINTS = 8  # at one time


class _Events(StreamingResponse):
    media_type = "text/event-stream"


@router.post("/moves", response_model=schemas.View, openapi_extra=NEEDS_TOKEN)
async def play_move(request: Request, match_id: str, body: schemas.Move) -> Response:
    """Play a move: 409 if `step` is stale, 403 out of turn, 422 with the reason if illegal."""
    table, seat = await as_player(request, match_id)
    action = partial(actions.play, seat=seat, move=body.move, step=body.step)
    return await _act(request, table, seat, action)


@router.post("/check", status_code=HTTPStatus.NO_CONTENT, openapi_extra=NEEDS_TOKEN)
async def check_move(request: Request, match_id: str, body: schemas.Move) -> None:
    """Ask whether a move would be played, without playing it. The refusals are those of a move."""
    table, seat = await as_player(request, match_id)
    await table.read(partial(actions.check, seat=seat, move=body.move, step=body.step))


@router.get("", response_model=schemas.View, openapi_extra=TAKES_TOKEN)
async def show_match(
    request: Request, match_id: str, step: int | None = None, aid: bool = False
) -> Response:
    """The token's view, or a spectator's: now, or after `step` steps. `aid` is the memory aid."""
    table, seat = await as_viewer(request, match_id)
    return Response(await table.view(seat, aid, step), media_type="application/json")


@router.get("/events", response_class=_Events, status_code=200, openapi_extra=TAKES_TOKEN)
async def follow_match(request: Request, match_id: str, aid: bool = False) -> Response:
    """Server-sent events: the view now, and after every change."""
    service, client = service_of(request), client_of(request)
    table, seat = await as_viewer(request, match_id)
    await table.view(seat, aid)  # a failure can still get its own status
    if service.streams[client] >= (most := service.limits.event_streams):
        raise RefusedError(HTTPStatus.TOO_MANY_REQUESTS, f"you have the limit of {most} streams")
    return _Events(service.events(client, table, seat, aid))


@router.post("/undo", response_model=schemas.View, openapi_extra=NEEDS_TOKEN)
async def agree_to_undo(request: Request, match_id: str, body: schemas.Undo) -> Response:
    """Ask to take back your last turn, or agree to the one who asks. All people must agree."""
    table, seat = await as_player(request, match_id)
    action = partial(actions.agree_to_undo, seat=seat, step=body.step)
    return await _act(request, table, seat, action)


@router.delete("/undo", response_model=schemas.View, openapi_extra=NEEDS_TOKEN)
async def refuse_undo(request: Request, match_id: str) -> Response:
    """Say no to an undo, or withdraw your own."""
    table, seat = await as_player(request, match_id)
    return await _act(request, table, seat, actions.refuse_undo)


@router.post("/resign", response_model=schemas.View, openapi_extra=NEEDS_TOKEN)
async def resign(request: Request, match_id: str) -> Response:
    """Give up."""
    table, seat = await as_player(request, match_id)
    return await _act(request, table, seat, partial(actions.resign, seat=seat))


@router.get("/hint", response_model=schemas.Hint, openapi_extra=NEEDS_TOKEN)
async def hint(request: Request, match_id: str) -> object:
    """A good move, found from your view alone."""
    service = service_of(request)
    table, seat = await as_player(request, match_id)

    def look(_: Entry, match: Match[Any]) -> tuple[str, View[Any]]:
        actions.check_turn(match, seat)
        if match.outcome:
            raise MoveError("the game is over")
        if not (bots := list(catalog.safe_bots())):
            raise RefusedError(HTTPStatus.SERVICE_UNAVAILABLE, "hints need an installed bot")
        return _HINT_BOT if _HINT_BOT in bots else bots[-1], match.view(seat)

    bot, view = await table.read(look)
    if match_id in service.hinting or len(service.hinting) >= _MOST_HINTS:
        raise RefusedError(HTTPStatus.TOO_MANY_REQUESTS, "a hint is being worked out: wait for it")
    service.hinting.add(match_id)
    try:
        if view.rules.has_secrets:  # a budget of work, so that equal views get equal hints
            move = await service.thinkers.choose(
                bot, view, None, seed=1, iterations=_HINT_ITERATIONS
            )
        else:
            move = await service.thinkers.choose(bot, view, _HINT_SECONDS)
    finally:
        service.hinting.remove(match_id)
    if move not in view.legal:
        raise RefusedError(HTTPStatus.SERVICE_UNAVAILABLE, "the bot could not find a hint")
    return {"move": move}


async def _act(request: Request, table: LiveMatch, seat: Seat, action: Action) -> Response:
    await service_of(request).change(table, action)
    return Response(await table.view(seat), media_type="application/json")
