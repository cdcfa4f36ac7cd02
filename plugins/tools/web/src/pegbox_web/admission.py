"""How people get into a match: by starting it, by an invite, or from the match before."""

import time
from collections.abc import AsyncIterator, Sequence
from dataclasses import replace
from functools import partial
from http import HTTPStatus
from typing import Any

from pegbox import Match, MoveError, Seat
from pegbox_web.errors import RefusedError
from pegbox_web.live import seats
from pegbox_web.live.match import LiveMatch
from pegbox_web.service import Service
from pegbox_web.storage.chair import HUMAN, Chair, Claim
from pegbox_web.storage.entry import Entry
from pegbox_web.tokens import digest, new_id, new_secret

_MOST_EARLIER = 20
_MOST_REMATCHES_JOINED = 100


def blank_entry(
    client: str,
    players: Sequence[tuple[str, str]],
    origin: Sequence[object],
    seconds: float | None = None,
) -> tuple[Entry, list[str]]:
    """An entry without a match for these players, each with a name, and the people's invites.

    With a secret `origin`, the id and the invites follow from it.
    """
    chairs, invites = [], []
    for seat, (player, name) in enumerate(players):
        if player == HUMAN:
            invites.append(new_secret(*origin, seat) if origin else new_secret())
        claims = (Claim(invite=digest(invites[-1])),) if player == HUMAN else ()
        chairs.append(Chair(player=player, name=name, claims=claims, was_held=player != HUMAN))
    entry = Entry(id=new_id(*origin), client=client, chairs=tuple(chairs), seconds=seconds)
    return entry, invites


def token_for(invite: str, key: str | None) -> str:
    """The token that a join gives. The same invite with the same key gives the same one."""
    return new_secret("join", invite, key) if key else new_secret()


async def follow_invite(
    service: Service, match_id: str, invite: str, token: str, *, join: bool
) -> tuple[Entry, Seat]:
    """The newest of a match and its rematches for which an invite holds, and the seat there.

    It also holds where it has been traded for `token`. With `join`, it is traded in all of them.
    Raises a 403 `RefusedError` if it holds for none.
    """
    invite, token, newest = digest(invite), digest(token), None
    async for live in _with_rematches(service, match_id):
        if join and seats.find_claim(live.entry, invite=invite):
            await service.change(live, partial(seats.join, invite=invite, token=token))
        if found := seats.find_claim(live.entry, invite=invite, token=token):
            newest = live.entry, found[0]
    if newest is None:
        raise RefusedError(HTTPStatus.FORBIDDEN, "that invite is unknown, or has been used already")
    return newest


async def rematch(
    service: Service, client: str, live: LiveMatch, token: str | None
) -> tuple[Entry, Seat]:
    """The match that follows, and the token's seat in it. All servers agree on one."""

    def begin(entry: Entry, match: Match[Any]) -> Match[Any]:
        if not entry.progress.outcome:
            raise MoveError("a rematch follows when this match is over")
        return Match(match.rules, setup=match.setup)

    def link(old: Entry, new: Entry, entry: Entry, _: Match[Any]) -> Entry:
        return replace(entry, rematch=new.id) if entry.revision == old.revision else entry

    while (following := await _find(service, (old := live.entry).rematch)) is None:
        new = await service.add(_next_entry(client, old), await live.read(begin))
        await service.change(live, partial(link, old, new.entry))
        if live.entry.rematch != new.entry.id:  # another was quicker, or somebody has joined
            await service.remove(new.entry.id)
    if (claim := seats.find_claim(following.entry, token=token)) is None:
        raise RefusedError(HTTPStatus.FORBIDDEN, "you have no seat in the rematch")
    return following.entry, claim[0]


def _next_entry(client: str, old: Entry) -> Entry:
    # People take turns to start. One who plays only bots keeps the colour they chose.
    is_invite_out = any(claim.invite for chair in old.chairs for claim in chair.claims)
    shift = len(old.people) > 1 and not is_invite_out
    chairs = tuple(replace(c, since=time.time()) for c in old.chairs[shift:] + old.chairs[:shift])
    earlier = (old.id, *old.earlier)[:_MOST_EARLIER]
    return Entry(client=client, chairs=chairs, seconds=old.seconds, earlier=earlier)


async def _with_rematches(service: Service, match_id: str) -> AsyncIterator[LiveMatch]:
    live: LiveMatch | None = await service.find(match_id)
    for _ in range(_MOST_REMATCHES_JOINED):
        if live:
            yield live
            live = await _find(service, live.entry.rematch)


async def _find(service: Service, match_id: str | None) -> LiveMatch | None:
    try:
        return await service.find(match_id) if match_id else None
    except RefusedError as error:
        if error.status != HTTPStatus.NOT_FOUND:
            raise
        return None
