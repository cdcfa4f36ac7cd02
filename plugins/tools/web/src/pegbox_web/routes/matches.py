"""Routes that start, find and remove matches."""

from functools import partial
from http import HTTPStatus
from typing import Annotated, Any

from attrs import evolve
from fastapi import APIRouter, Query, Request

import pegbox
from pegbox import Match, MoveError, OptionError
from pegbox_web import catalog
from pegbox_web.errors import RefusedError
from pegbox_web.live import actions
from pegbox_web.live.views import summary
from pegbox_web.routes import schemas
from pegbox_web.routes.context import NEEDS_TOKEN, as_player, client_of, is_local, service_of
from pegbox_web.storage.entry import Entry, new_secret, tidy_name
from pegbox_web.threads import supervised

router = APIRouter(prefix="/matches", tags=["matches"])

_PAGE = 200


@router.post("", response_model=schemas.Started)
async def start_match(request: Request, wish: schemas.NewMatch) -> object:
    """Start a match. The server picks its seed, and keeps it."""
    service = service_of(request)
    if (wish.seconds or 0) > service.limits.bot_seconds:
        raise OptionError(f"bots may think for at most {service.limits.bot_seconds:g} seconds")
    if wish.names and len(wish.names) != len(wish.players):
        raise OptionError("give a name for each player, or none")

    def begin() -> Match[Any]:
        game, options = pegbox.game(wish.game), wish.options
        if any(option.name == "players" for option in game.options):
            options = {"players": len(wish.players), **options}
        rules = game.load(**options)
        catalog.check_players(wish.players, rules.seats)
        return Match(rules)

    match = await supervised(begin, service.limits.rules_seconds)
    names = map(tidy_name, wish.names or [""] * len(wish.players))
    players = list(zip(wish.players, names, strict=True))
    return await service.start(client_of(request), match, players, wish.seconds)


@router.get("", response_model=list[schemas.Summary])
async def list_matches(
    request: Request,
    ids: Annotated[list[str] | None, Query(alias="id", max_length=_PAGE)] = None,
    offset: Annotated[int, Query(ge=0, le=1 << 32)] = 0,
) -> object:
    """Up to 200 matches, last changed first. Other computers get only those that they name."""
    wanted = None if ids is None and is_local(request) else ids or []
    return [
        summary(entry) for entry in await service_of(request).store.latest(wanted, _PAGE, offset)
    ]


@router.post("/{match_id}/join", response_model=schemas.Joined)
async def join_match(request: Request, match_id: str, body: schemas.Invite) -> object:
    """Trade an invite for its seat's token, once only."""
    table, token = await service_of(request).table(match_id), new_secret()
    await table.change(partial(actions.join, invite=body.invite, token=token))
    return {"seat": table.seat_of(token), "token": token}


@router.post("/{match_id}/rematch", response_model=schemas.Rematch, openapi_extra=NEEDS_TOKEN)
async def rematch(request: Request, match_id: str) -> object:
    """The next match for the same players, which takes the same tokens. All get the same one."""
    service = service_of(request)
    table, seat = await as_player(request, match_id)

    def begin(entry: Entry, match: Match[Any]) -> Match[Any]:
        if not match.outcome:
            raise MoveError("a rematch follows when this match is over")
        return Match(match.rules, setup=match.setup)

    async with table.rematching:
        old = table.entry
        if old.rematch is None or not await service.store.load(old.rematch):
            # People take turns to start. One who plays only bots keeps the colour they chose.
            shift = len(old.people) > 1 and not any(chair.invite for chair in old.chairs)
            chairs = old.chairs[shift:] + old.chairs[:shift]
            blank = Entry(client=client_of(request), chairs=chairs, seconds=old.seconds)
            await service.open(blank, await table.read(begin))
            await table.change(lambda entry, _: evolve(entry, rematch=blank.id))
    new = (await service.table(table.entry.rematch or "")).entry
    tokens = [chair.token for chair in new.chairs]
    if old.chairs[seat].token not in tokens:
        raise RefusedError(HTTPStatus.FORBIDDEN, "the rematch began before you joined")
    return {"id": new.id, "seat": tokens.index(old.chairs[seat].token)}


@router.delete("/{match_id}", status_code=HTTPStatus.NO_CONTENT)
async def remove_match(request: Request, match_id: str) -> None:
    """Remove a match for good. Only the address that started it may, or the server's computer."""
    table = await service_of(request).table(match_id)
    if not is_local(request) and client_of(request) != table.entry.client:
        raise RefusedError(HTTPStatus.FORBIDDEN, "only whoever started a match may remove it")
    await service_of(request).remove(table)
