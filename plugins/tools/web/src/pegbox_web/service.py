"""All the tables of one server: opening, finding and closing them, and letting their bots play."""

import asyncio
import logging
import random
from collections import Counter, OrderedDict
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from http import HTTPStatus
from typing import Any
from weakref import WeakValueDictionary

from attrs import evolve

from pegbox import Match, PegboxError, Seat
from pegbox_web.bots.pool import RESIGN, BotPool
from pegbox_web.errors import RefusedError
from pegbox_web.live.match import Action, LiveMatch
from pegbox_web.settings import Settings
from pegbox_web.storage.entry import HUMAN, Chair, Entry, digest, new_secret
from pegbox_web.storage.store import Store
from pegbox_web.threads import supervised

_TABLES_KEPT = 400  # in memory while nobody uses them
_HEARTBEAT_SECONDS = 10
_BOTS_FOR_PEOPLE, _BOTS_AMONG_THEMSELVES = 32, 4  # thinking at one time
_log = logging.getLogger("pegbox.web")


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.limits = settings.limits
        self.store = Store(settings.database)
        self.thinkers = BotPool(settings)
        self.streams: Counter[str] = Counter()  # by client
        self.hinting: set[str] = set()  # ids of matches
        self._tables: WeakValueDictionary[str, LiveMatch] = WeakValueDictionary()
        self._recent: OrderedDict[str, LiveMatch] = OrderedDict()
        self._bots: dict[str, asyncio.Task[None]] = {}
        self._opening = asyncio.Lock()
        self._for_people = asyncio.Semaphore(_BOTS_FOR_PEOPLE)
        self._among_bots = asyncio.Semaphore(_BOTS_AMONG_THEMSELVES)

    async def table(self, match_id: str) -> LiveMatch:
        """The table of a match. Its bots carry on, if a restart had stopped them."""
        table = self._tables.get(match_id)
        if table is None and (entry := await self.store.load(match_id)):
            table = LiveMatch(entry, self.store, self.limits.rules_seconds)
        if table is None:
            raise RefusedError(HTTPStatus.NOT_FOUND, "there is no such match")
        return self._keep(table)

    async def start(
        self,
        client: str,
        match: Match[Any],
        players: Sequence[tuple[str, str]],
        seconds: float | None = None,
    ) -> dict[str, Any]:
        """Seat these players, each with a name. Gives the match's id and the people's invites."""
        invites = {seat: new_secret() for seat, (who, _) in enumerate(players) if who == HUMAN}
        chairs = tuple(
            Chair(who, name, digest(invites[seat]) if seat in invites else None)
            for seat, (who, name) in enumerate(players)
        )
        table = await self.open(Entry(client=client, chairs=chairs, seconds=seconds), match)
        return {"id": table.entry.id, "invites": list(invites.values())}

    async def open(self, blank: Entry, match: Match[Any]) -> LiveMatch:
        entry = await supervised(lambda: blank.following(match), self.limits.rules_seconds)
        async with self._opening:
            await self._check_room(entry.client)
            await self.store.save(entry)
        for bot in {chair.player for chair in entry.chairs} - {HUMAN}:
            self.thinkers.warm_up(bot)
        return self._keep(LiveMatch(entry, self.store, self.limits.rules_seconds, match))

    async def change(self, table: LiveMatch, action: Action) -> None:
        await table.change(action)
        self._wake_bots(table)

    async def remove(self, table: LiveMatch) -> None:
        await self.store.delete(table.entry.id)
        self._tables.pop(table.entry.id, None)
        self._recent.pop(table.entry.id, None)
        table.close()

    async def events(
        self, client: str, table: LiveMatch, seat: Seat | None, aid: bool
    ) -> AsyncIterator[bytes]:
        """Server-sent events: the seat's view now, and again after every change."""
        self.streams[client] += 1
        try:
            while not table.is_closed:
                changed = table.changed
                yield b"data: %s\n\n" % await table.view(seat, aid)
                while not await _happens(changed, _HEARTBEAT_SECONDS):
                    yield b":\n\n"
        except PegboxError:
            return  # the client comes back, and is told why
        finally:
            self.streams[client] -= 1

    def end_streams(self) -> None:
        for table in list(self._tables.values()):
            table.close()

    async def close(self) -> None:
        self.end_streams()
        playing = list(self._bots.values())
        for task in playing:
            task.cancel()
        await asyncio.gather(*playing, return_exceptions=True)
        await self.thinkers.close()
        self.store.close()

    async def _check_room(self, client: str) -> None:
        unfinished, stored = await self.store.count(client)
        if unfinished >= (most := self.limits.unfinished_matches):
            reason = f"you have the limit of {most:,} unfinished matches: finish or remove one"
            raise RefusedError(HTTPStatus.TOO_MANY_REQUESTS, reason)
        if stored >= (most := self.limits.stored_matches):
            reason = f"you have the limit of {most:,} matches: remove one"
            raise RefusedError(HTTPStatus.TOO_MANY_REQUESTS, reason)

    def _keep(self, table: LiveMatch) -> LiveMatch:
        match_id = table.entry.id
        table = self._recent[match_id] = self._tables.setdefault(match_id, table)
        self._recent.move_to_end(match_id)
        if len(self._recent) > _TABLES_KEPT:
            self._recent.popitem(last=False)
        self._wake_bots(table)
        return table

    def _wake_bots(self, table: LiveMatch) -> None:
        if table.entry.bot_to_move is not None and table.entry.id not in self._bots:
            self._bots[table.entry.id] = asyncio.create_task(self._let_bots_play(table))

    async def _let_bots_play(self, table: LiveMatch) -> None:
        try:
            while table.entry.bot_to_move is not None and not table.is_closed:
                await self._let_bot_move(table)
        except PegboxError as error:
            _log.error("a match of %s cannot go on: %s", table.entry.progress["game"], error)
            notice = f"the bot's move was not played: {error}"
            with suppress(PegboxError):
                await table.change(
                    lambda e, _: e if e.notice == notice else evolve(e, notice=notice)
                )
        finally:
            del self._bots[table.entry.id]

    async def _let_bot_move(self, table: LiveMatch) -> None:
        asked, view = await table.read(lambda entry, match: (entry, match.view(entry.bot_to_move)))
        if view.seat is None:
            return
        bot = asked.chairs[view.seat].player
        async with self._for_people if asked.human_seats else self._among_bots:
            move = await self.thinkers.choose(bot, view, asked.seconds)

        def play(entry: Entry, match: Match[Any]) -> Entry:
            if entry.record != asked.record:  # somebody has resigned or taken a move back
                return entry
            if move == RESIGN and move not in view.legal:
                match.resign(view.seat)
            else:
                match.play(move or random.choice(view.legal))
            notice = None if move else f"the bot {bot} failed, so its move was picked at random"
            # A bot's move does not answer a person who has asked to take one back.
            return evolve(entry.following(match), undo=entry.undo, notice=notice)

        await table.change(play)


async def _happens(event: asyncio.Event, seconds: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    return event.is_set()
