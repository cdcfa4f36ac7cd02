"""One server's parts, joined: its store, its live matches, its bots and its quotas."""

import asyncio
from contextlib import suppress
from typing import Any

from pegbox import Match
from pegbox_web.bots.pool import BotPool
from pegbox_web.bots.reviews import Reviews
from pegbox_web.bots.turns import BotTurns
from pegbox_web.errors import DatabaseError
from pegbox_web.live.capacity import Capacity
from pegbox_web.live.match import Action, LiveMatch
from pegbox_web.live.matches import LiveMatches
from pegbox_web.live.presence import Presence
from pegbox_web.live.streams import Streams
from pegbox_web.quota import Quota
from pegbox_web.settings import Settings
from pegbox_web.storage.chair import HUMAN
from pegbox_web.storage.database import open_database
from pegbox_web.storage.entry import Entry
from pegbox_web.storage.store import Store
from pegbox_web.threads import supervised


class Service:
    """Opens the database, or raises `ServeError`."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.limits = limits = settings.limits
        self.store = store = Store(open_database(settings.database))
        self.matches = LiveMatches(store, limits.rules_seconds)
        self.presence = Presence(store)
        self.streams = Streams(self.presence, limits)
        self.pool = BotPool(settings)
        self.bots = BotTurns(store, self.pool, limits)
        self.reviews = Reviews(self.pool, self.streams, limits)
        self.hints = Quota("for hints at once", limits.hints, most_each=1)  # for each match
        self.files = Quota("files and pictures at once", limits.files)
        self.drawings = Quota("drawings at once", limits.drawings)
        self._capacity = Capacity(store, limits)
        self._adding = asyncio.Lock()

    async def find(self, match_id: str) -> LiveMatch:
        """The match as it is now, or a 404 `RefusedError`. Bots that had stopped carry on."""
        self.bots.wake(live := await self.matches.find(match_id))
        return live

    async def add(self, blank: Entry, match: Match[Any], *, is_record: bool = False) -> LiveMatch:
        """Stores a new match, unless its id is taken. Raises a 429 `RefusedError` if it is full."""
        entry = await supervised(lambda: blank.following(match), self.limits.rules_seconds)
        # A file's word does not end a game with secrets, since the end shows them.
        if is_record and (match.outcome or not match.rules.has_secrets):
            entry = entry.as_study()
        bots = set() if entry.is_study else {chair.player for chair in entry.chairs} - {HUMAN}
        async with self._adding:
            if not await self.store.load(entry.id):
                if bots:
                    self.bots.check_room(has_people=bool(entry.human_seats))
                await self._capacity.reserve(entry)
                await self.store.add(entry)
            live = await self.find(entry.id)
        for bot in bots:
            self.pool.warm_up(bot)
        return live

    async def change(self, live: LiveMatch, action: Action) -> None:
        await live.change(action)
        self.bots.wake(live)

    async def remove(self, match_id: str) -> None:
        await self.store.delete(match_id)
        self.matches.forget(match_id)
        self._capacity.recount()

    def end_streams(self) -> None:
        self.streams.have_ended = True
        self.matches.doubt(None)

    async def close(self) -> None:
        await self.bots.stop()
        await self.reviews.stop()
        self.pool.close()
        with suppress(DatabaseError):
            await self.store.leave()
        self.store.close()
