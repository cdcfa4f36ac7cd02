"""Hints: a bot's move for a person, found from that person's view alone."""

from http import HTTPStatus
from typing import Any

from pegbox import Match, View
from pegbox_web import catalog
from pegbox_web.bots.pool import BotPool
from pegbox_web.errors import RefusedError
from pegbox_web.live import actions, seats
from pegbox_web.live.match import LiveMatch
from pegbox_web.quota import Quota
from pegbox_web.storage.entry import Entry

_BOT, _SECONDS, _ITERATIONS = "strong", 0.7, 400


async def find_hint(pool: BotPool, quota: Quota, live: LiveMatch, token: str | None) -> str:
    def look(entry: Entry, match: Match[Any]) -> tuple[str, View[Any]]:
        actions.check_turn(entry, seat := seats.playing_seat(entry, token))
        if not (bots := list(catalog.safe_bots(match.rules))):
            raise RefusedError(HTTPStatus.SERVICE_UNAVAILABLE, "hints need an installed bot")
        return _BOT if _BOT in bots else bots[-1], match.view(seat)

    bot, view = await live.read(look)
    with quota.take(live.entry.id):
        if view.rules.has_secrets:  # a budget of work, so that equal views get equal hints
            move = await pool.choose(bot, view, None, seed=1, iterations=_ITERATIONS)
        else:
            move = await pool.choose(bot, view, _SECONDS)
    if move is None or move not in view.legal:
        raise RefusedError(HTTPStatus.SERVICE_UNAVAILABLE, "the bot could not find a hint")
    return move
