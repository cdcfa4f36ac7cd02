"""Playing the bots' turns. A server claims each in the database, so only one server plays it."""

import asyncio
import logging
import random
from contextlib import suppress
from dataclasses import replace
from http import HTTPStatus
from typing import Any

from prometheus_client import Counter

from pegbox import Match, PegboxError
from pegbox_web.bots.pool import BotPool
from pegbox_web.errors import DatabaseError
from pegbox_web.live.match import LiveMatch
from pegbox_web.quota import check_limit
from pegbox_web.settings import Limits
from pegbox_web.storage.entry import Entry
from pegbox_web.storage.store import Store

_THINKING_FOR_PEOPLE, _THINKING_AMONG_BOTS = 32, 4  # at one time
_RETRY_SECONDS = 1
_log = logging.getLogger("pegbox.web")


class BotTurns:
    def __init__(self, store: Store, pool: BotPool, limits: Limits) -> None:
        self.thought = Counter("pegbox_bot_turns", "Turns that bots thought about", registry=None)
        self._store, self._pool, self._limits = store, pool, limits
        self._tasks: dict[LiveMatch, asyncio.Task[None]] = {}
        self._for_people = asyncio.Semaphore(_THINKING_FOR_PEOPLE)
        self._among_bots = asyncio.Semaphore(_THINKING_AMONG_BOTS)

    def __len__(self) -> int:
        return len(self._tasks)

    def check_room(self, *, has_people: bool) -> None:
        """Raises a 429 `RefusedError` if too many matches of this sort wait for their bots."""
        waiting = sum(bool(live.entry.human_seats) == has_people for live in self._tasks)
        most = (
            self._limits.bots_against_people if has_people else self._limits.bots_among_themselves
        )
        check_limit(waiting, most, "the server has", "busy bots: try again later")

    def wake(self, live: LiveMatch) -> None:
        """Let the bots play while one is to move, unless another server does."""
        if live.entry.bot_to_move is not None and live not in self._tasks:
            self._tasks[live] = asyncio.create_task(self._play_on(live))

    async def stop(self) -> None:
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _play_on(self, live: LiveMatch) -> None:
        try:
            while live.entry.bot_to_move is not None:
                try:
                    revision = live.entry.revision
                    if await self._store.claim_bot(live.entry.id):
                        await self._play_turn(live)
                    elif live.entry.revision == revision:
                        return
                except DatabaseError:
                    await asyncio.sleep(_RETRY_SECONDS)
        except PegboxError as error:
            if getattr(error, "status", None) != HTTPStatus.NOT_FOUND:
                await _report(live, error)
        finally:
            del self._tasks[live]

    async def _play_turn(self, live: LiveMatch) -> None:
        if self._store.database.is_shared:
            await live.refresh()
        asked, view = await live.read(lambda entry, match: (entry, match.view(entry.bot_to_move)))
        if (seat := view.seat) is None:
            return
        bot = asked.chairs[seat].player
        async with self._for_people if asked.human_seats else self._among_bots:
            self.thought.inc()
            move = await self._pool.choose(bot, view, asked.seconds)

        def play(entry: Entry, match: Match[Any]) -> Entry:
            is_due = seat in entry.progress.movers and entry.chairs[seat].player == bot
            if not is_due or entry.shown_record != asked.shown_record:
                return entry  # somebody has resigned, or taken back a move or the seat
            match.play_or_resign(move or random.choice(view.legal), seat)
            notice = entry.notice if entry.seat_change else None
            if move is None:
                notice = f"the bot {bot} failed, so its move was picked at random"
            # A bot's move does not answer a person who has asked to take one back.
            return replace(entry.following(match), notice=notice)

        while True:  # the move is kept, or a full disk would have the bot think for ever
            with suppress(DatabaseError):
                await live.change(play)
                break
            await asyncio.sleep(_RETRY_SECONDS)


async def _report(live: LiveMatch, error: PegboxError) -> None:
    _log.error("a match of %s cannot go on: %s", live.entry.progress.game, error)
    notice = f"the bot's move was not played: {error}"
    with suppress(PegboxError):
        await live.change(lambda e, _: e if e.notice == notice else replace(e, notice=notice))
