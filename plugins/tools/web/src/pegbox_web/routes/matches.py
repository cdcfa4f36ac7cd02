"""Routes that start, find and remove matches."""

from http import HTTPStatus
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request

import pegbox
from pegbox import Match, OptionError
from pegbox_web import admission, catalog
from pegbox_web.errors import RefusedError
from pegbox_web.live.seats import find_claim, seat_of
from pegbox_web.live.views import summary
from pegbox_web.routes import schemas
from pegbox_web.routes.context import TAKES_TOKEN, client_of, is_local, service_of, token_of
from pegbox_web.storage.chair import tidy_name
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
        catalog.check_players(wish.players, rules)
        return Match(rules)

    match = await supervised(begin, service.limits.rules_seconds)
    names = map(tidy_name, wish.names or [""] * len(wish.players))
    players = list(zip(wish.players, names, strict=True))
    origin = ("start", repr(wish)) if wish.key else ()
    blank, invites = admission.blank_entry(client_of(request), players, origin, wish.seconds)
    await service.add(blank, match)
    return {"id": blank.id, "invites": invites}


@router.get("", response_model=list[schemas.Summary])
async def list_matches(
    request: Request,
    ids: Annotated[list[str] | None, Query(alias="id", max_length=_PAGE)] = None,
    offset: Annotated[int, Query(ge=0, le=1 << 32)] = 0,
) -> object:
    """Up to 200 matches, last changed first. Only a private server's own computer needs no `id`."""
    wanted = None if ids is None and is_local(request) else ids or []
    return [
        summary(entry) for entry in await service_of(request).store.latest(wanted, _PAGE, offset)
    ]


@router.delete("/{match_id}", status_code=HTTPStatus.NO_CONTENT, openapi_extra=TAKES_TOKEN)
async def remove_match(request: Request, match_id: str) -> None:
    """Remove a match for good, with a seat's token. Unless the server is public, the address that
    started it and the server's own computer need none."""
    service, token = service_of(request), token_of(request)
    entry = (await service.matches.find(match_id)).entry
    if service.settings.public_url:
        seat_of(entry, token)
    elif not (
        is_local(request) or client_of(request) == entry.client or find_claim(entry, token=token)
    ):
        raise RefusedError(HTTPStatus.FORBIDDEN, "only those who play a match may remove it")
    await service.remove(match_id)
