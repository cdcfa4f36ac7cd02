"""Whether there is room to store another match."""

import time
from math import inf

from pegbox_web.quota import check_limit
from pegbox_web.settings import Limits
from pegbox_web.storage.entry import Entry
from pegbox_web.storage.rows import to_row
from pegbox_web.storage.store import Store

_TOTALS_SECONDS = 2  # they take a pass over the whole table


class Capacity:
    def __init__(self, store: Store, limits: Limits) -> None:
        self._store = store
        self._limits = limits
        self._matches = self._bytes = 0
        self._counted = -inf

    async def reserve(self, entry: Entry) -> None:
        """Counts one more match, or raises a 429 `RefusedError`. Calls must not overlap."""
        limits = self._limits
        if min(limits.matches, limits.stored_megabytes) < inf:
            if time.monotonic() - self._counted > _TOTALS_SECONDS:
                self._matches, self._bytes = await self._store.totals()
                self._counted = time.monotonic()
            check_limit(self._matches, limits.matches, "the server has", "matches")
            megabytes = self._bytes / 1e6
            check_limit(megabytes, limits.stored_megabytes, "the server has", "MB of matches")
        if min(limits.client_unfinished_matches, limits.client_matches) < inf:
            unfinished, stored = await self._store.count(entry.client)
            most = limits.client_unfinished_matches
            check_limit(unfinished, most, "you have", "unfinished matches: finish or remove one")
            check_limit(stored, limits.client_matches, "you have", "matches: remove one")
        self._matches += 1
        self._bytes += to_row(entry)["size"]

    def recount(self) -> None:
        self._counted = -inf
