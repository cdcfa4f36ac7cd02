"""Routes for taking a seat, and for handing it to a person or a bot."""

from typing import Any

from fastapi import APIRouter, Request

from pegbox import Match, Seat
from pegbox_web import admission, catalog
from pegbox_web.live import seats
from pegbox_web.live.match import LiveMatch
from pegbox_web.live.presence import NOTING_SECONDS
from pegbox_web.routes import schemas
from pegbox_web.routes.context import (
    NEEDS_TOKEN,
    as_holder,
    bearer_of,
    client_of,
    service_of,
    token_of,
)
from pegbox_web.storage.chair import HUMAN
from pegbox_web.storage.entry import Entry
from pegbox_web.tokens import digest, new_secret

router = APIRouter(prefix="/matches/{match_id}", tags=["seats"])


@router.post("/invite", response_model=schemas.Invited)
async def look_at_invite(request: Request, match_id: str, body: schemas.Invite) -> object:
    """Where a join would lead. Nothing is used up."""
    service, token = service_of(request), admission.token_for(body.invite, body.key)
    entry, seat = await admission.follow_invite(service, match_id, body.invite, token, join=False)
    return {"id": entry.id, "seat": seat, "name": entry.chairs[seat].name}


@router.post("/join", response_model=schemas.Joined)
async def join_match(request: Request, match_id: str, body: schemas.Invite) -> object:
    """Trade an invite for its seat's token: once only, or again with the same `key`."""
    service, token = service_of(request), admission.token_for(body.invite, body.key)
    entry, seat = await admission.follow_invite(service, match_id, body.invite, token, join=True)
    return {"seat": seat, "token": token, "id": entry.id}


@router.post("/rematch", response_model=schemas.Rematch, openapi_extra=NEEDS_TOKEN)
async def rematch(request: Request, match_id: str) -> object:
    """The next match for the same players, which takes the same tokens. All get the same one."""
    live, _ = await as_holder(request, match_id)
    entry, seat = await admission.rematch(
        service_of(request), client_of(request), live, token_of(request)
    )
    return {"id": entry.id, "seat": seat}


@router.get("/seats/{seat}", response_model=schemas.Rights, openapi_extra=NEEDS_TOKEN)
async def show_rights(request: Request, match_id: str, seat: int) -> object:
    """Whether you may hand this seat to a person or to a bot, or how long it is until you may."""
    live, _ = await as_holder(request, match_id)
    await live.refresh()
    return (await live.read(lambda *now: _rights(request, live, seat, *now)))._asdict()


@router.post("/seats/{seat}", response_model=schemas.HandedOver, openapi_extra=NEEDS_TOKEN)
async def hand_over(request: Request, match_id: str, seat: int, body: schemas.HandOver) -> object:
    """Get a new invite for a seat, or let a bot play it: your own, or one whose player is away."""
    service, token, player = service_of(request), token_of(request), body.player
    invite = new_secret("seat", bearer_of(request), seat, body.key) if body.key else new_secret()
    if body.key and seats.find_claim((await service.find(match_id)).entry, invite=digest(invite)):
        return {"invite": invite}  # the token may have ended with the first attempt
    live, _ = await as_holder(request, match_id)
    await live.read(lambda _, match: catalog.check_player(player, match.rules))
    if player != HUMAN:
        service.bots.check_room(has_people=bool(set(live.entry.human_seats) - {seat}))

    def act(entry: Entry, match: Match[Any]) -> Entry:
        allowed = _rights(request, live, seat, entry, match)
        return seats.hand_over(
            entry, allowed, seat=seat, token=token, player=player, invite=digest(invite)
        )

    await live.refresh()
    await service.change(live, act)
    return {"invite": invite if player == HUMAN else None}


def _rights(
    request: Request, live: LiveMatch, seat: Seat, entry: Entry, match: Match[Any]
) -> seats.Rights:
    away = service_of(request).limits.away_seconds + NOTING_SECONDS
    return seats.rights(
        entry,
        match,
        seat=seat,
        token=token_of(request),
        attendance=live.attendance,
        away_seconds=away,
    )
