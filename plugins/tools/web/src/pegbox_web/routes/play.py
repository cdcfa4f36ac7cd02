"""Routes for looking at one match, and playing it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from typing import Any, TypeAlias, TypeVar

from fastapi import APIRouter, Request, Response

from pegbox import Match, MoveError, Seat
from pegbox_web.bots.hints import find_hint
from pegbox_web.live import actions
from pegbox_web.live.match import LiveMatch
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
_SeatAction: TypeAlias = Callable[[Entry, Match[Any], Seat], Entry]

router = APIRouter(prefix="/matches/{match_id}", tags=["play"])


@router.post("/moves", response_model=schemas.View, openapi_extra=NEEDS_TOKEN)
async def play_move(request: Request, match_id: str, body: schemas.Move) -> Response:
    """Play a move: 409 if `step` is stale, 403 out of turn, 422 with the reason if illegal."""
    action = partial(actions.play, move=body.move, step=body.step)
    live = service_of(request).matches.remembered(match_id)
    # A move that fits the copy in memory needs no reading first, as a stale one cannot be saved.
    if live and _is_expected(live, token_of(request), body.step):
        with suppress(MoveError):  # the reason must come from the match as it is stored
            return await _act_on(request, live, action)
    return await _act(request, match_id, action)


@router.post("/check", status_code=HTTPStatus.NO_CONTENT, openapi_extra=NEEDS_TOKEN)
async def check_move(request: Request, match_id: str, body: schemas.Move) -> None:
    """Ask whether a move would be played, without playing it. The refusals are those of a move."""
    live, _ = await as_holder(request, match_id)
    await live.read(_as_player(request, partial(actions.check, move=body.move, step=body.step)))


@router.get("", response_model=schemas.View, openapi_extra=TAKES_TOKEN)
async def show_match(
    request: Request,
    match_id: str,
    step: int | None = None,
    aid: bool = False,
    seat: int | None = None,
) -> Response:
    """The token's view, or a spectator's: now, or after `step` steps. `aid` is the memory aid.
    After the end, `seat` asks for what that seat saw, unless the game keeps its secrets."""
    live, _ = await as_viewer(request, match_id)
    view = await live.view(token_of(request), aid, step, seat=seat)
    return Response(view, media_type="application/json")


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


async def _act(request: Request, match_id: str, action: _SeatAction) -> Response:
    return await _act_on(request, (await as_holder(request, match_id))[0], action)


async def _act_on(request: Request, live: LiveMatch, action: _SeatAction) -> Response:
    live.expect(token := token_of(request))
    await service_of(request).change(live, _as_player(request, action))
    return Response(await live.view(token), media_type="application/json")


def _is_expected(live: LiveMatch, token: str | None, step: int) -> bool:
    turn, entry = live.entry.progress.turn, live.entry
    return turn in live.present and (entry.chairs[turn].token, entry.progress.step) == (token, step)


def _as_player(
    request: Request, job: Callable[[Entry, Match[Any], Seat], T]
) -> Callable[[Entry, Match[Any]], T]:
    """The seat is looked up when the job runs, since it may change hands until then."""
    token = token_of(request)
    return lambda entry, match: job(entry, match, playing_seat(entry, token))
