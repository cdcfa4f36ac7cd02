"""Telling the database, and so every server, which seats are here."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Collection, Iterable
from contextlib import asynccontextmanager, suppress
from math import inf

from pegbox import Seat
from pegbox_web.errors import DatabaseError
from pegbox_web.live.match import LiveMatch
from pegbox_web.storage.store import Store

NOTING_SECONDS = 0.5
"""Of a seat's requests within this time, only the first is noted."""


class Presence:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._streams: Counter[tuple[LiveMatch, Seat]] = Counter()
        self._untold: set[tuple[LiveMatch, Seat]] = set()

    async def note_request(self, live: LiveMatch, seat: Seat) -> None:
        now = time.monotonic()
        if seat not in live.present and now - live.visited.get(seat, -inf) > NOTING_SECONDS:
            live.visited[seat] = now
            with suppress(DatabaseError):  # a full disk must not stop anybody from looking
                await self._store.visit(live.entry.id, seat, (live, seat) in self._streams)

    @asynccontextmanager
    async def streaming(self, live: LiveMatch, seats: Collection[Seat]) -> AsyncIterator[None]:
        """These seats are present meanwhile."""
        places = Counter((live, seat) for seat in seats)
        self._streams.update(places)
        try:
            await self._tell(places)
            yield
        finally:
            for place in places:
                self._streams[place] -= 1
                if not self._streams[place]:
                    del self._streams[place]
            await self._tell(places)

    async def catch_up(self, *, everything: bool) -> None:
        """Tell the database what it could not be told before, or all over again."""
        await self._tell({*self._untold, *(self._streams if everything else ())})

    async def _tell(self, places: Iterable[tuple[LiveMatch, Seat]]) -> None:
        async def tell(live: LiveMatch, seat: Seat) -> None:
            try:
                await self._store.visit(live.entry.id, seat, (live, seat) in self._streams)
            except DatabaseError:
                self._untold.add((live, seat))
            else:
                self._untold.discard((live, seat))
                live.doubt()

        await asyncio.gather(*(tell(*place) for place in places))
