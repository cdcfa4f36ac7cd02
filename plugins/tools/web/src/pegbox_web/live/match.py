"""One match at the server: its changes happen one at a time, and are on disk before they show."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from typing import Any, TypeAlias, TypeVar

from attrs import evolve

from pegbox import Match, PegboxError, Seat
from pegbox_web.errors import RefusedError
from pegbox_web.live.views import view_json
from pegbox_web.storage.entry import Entry, digest
from pegbox_web.storage.store import Store
from pegbox_web.threads import supervised

T = TypeVar("T")
Action: TypeAlias = Callable[[Entry, Match[Any]], Entry]
"""Changes the match and gives its new entry, or raises a `PegboxError` and changes nothing."""
_Look: TypeAlias = tuple[Seat | None, bool]  # a viewer, and whether the memory aid is on


class LiveMatch:
    """The entry is the truth. The match is replayed from it whenever it is in doubt."""

    def __init__(
        self, entry: Entry, store: Store, seconds: float, match: Match[Any] | None = None
    ) -> None:
        self.entry = entry
        self.is_closed = False
        self.changed = asyncio.Event()  # set once, then replaced
        self.rematching = asyncio.Lock()
        self._store = store
        self._seconds = seconds
        self._match = match
        self._lock = asyncio.Lock()
        self._views: dict[_Look, bytes] = {}
        self._asked: set[_Look] = set()  # since the last change

    def seat_of(self, token: str) -> Seat:
        wanted = digest(token)
        for seat, chair in enumerate(self.entry.chairs):
            if chair.token == wanted:
                return seat
        raise RefusedError(HTTPStatus.UNAUTHORIZED, "that token belongs to no seat of this match")

    async def read(self, job: Callable[[Entry, Match[Any]], T]) -> T:
        async with self._lock:
            return await self._run(job)

    async def view(self, seat: Seat | None, aid: bool = False, step: int | None = None) -> bytes:
        """What a seat is sent. The present is drawn once, however many ask."""
        if step is not None:
            return await self.read(lambda entry, match: view_json(entry, match, seat, aid, step))
        async with self._lock:
            self._asked.add((seat, aid))
            if (seat, aid) not in self._views:
                drawn = await self._run(lambda entry, match: view_json(entry, match, seat, aid))
                self._views[seat, aid] = drawn
            return self._views[seat, aid]

    async def change(self, action: Action) -> None:
        def act(before: Entry, match: Match[Any]) -> tuple[Entry, dict[_Look, bytes]]:
            if (entry := action(before, match)) is before:
                return entry, {}
            entry = evolve(entry, revision=entry.revision + 1, updated=time.time())
            views = {}
            # Whoever looked will look again, and a trip to a thread costs more than a drawing.
            with suppress(Exception):  # a renderer's fault is told to the one who asks
                for look in tuple(self._asked):
                    views[look] = view_json(entry, match, *look)
            return entry, views

        async with self._lock:
            entry, views = await self._run(act)
            if entry is self.entry:
                return
            try:
                await self._store.save(entry)
            except BaseException:
                self._match = None
                self._announce(await self._store.load(entry.id) or self.entry, {})
                raise
            self._announce(entry, views)

    def close(self) -> None:
        self.is_closed = True
        self.changed.set()

    def _announce(self, entry: Entry, views: dict[_Look, bytes]) -> None:
        self.entry, self._views, self._asked = entry, views, set()
        changed, self.changed = self.changed, asyncio.Event()
        changed.set()

    async def _run(self, job: Callable[[Entry, Match[Any]], T]) -> T:
        entry, match = self.entry, self._match
        if match is None:
            match = await supervised(lambda: Match.from_record(entry.record), self._seconds)
        self._match = None  # a job that fails or is abandoned may leave it half changed
        try:
            result = await supervised(lambda: job(entry, match), self._seconds)
        except PegboxError as error:
            if getattr(error, "status", None) != HTTPStatus.INTERNAL_SERVER_ERROR:
                self._match = match
            raise
        self._match = match
        return result
