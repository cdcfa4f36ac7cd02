"""The matches that one server has in memory."""

from collections import OrderedDict
from weakref import WeakValueDictionary

from pegbox_web.live.match import LiveMatch, no_such_match
from pegbox_web.storage.store import Store

_KEPT = 400  # while nobody uses them


class LiveMatches:
    def __init__(self, store: Store, rules_seconds: float) -> None:
        self._store = store
        self._seconds = rules_seconds
        self._by_id: WeakValueDictionary[str, LiveMatch] = WeakValueDictionary()
        self._recent: OrderedDict[str, LiveMatch] = OrderedDict()

    def __len__(self) -> int:
        return len(self._by_id)

    def remembered(self, match_id: str) -> LiveMatch | None:
        """The match if it is in memory, where it may lag behind the database."""
        live = self._by_id.get(match_id)
        return live and self._keep(live)

    async def find(self, match_id: str) -> LiveMatch:
        """The match as it is now. Raises a 404 `RefusedError` if there is none."""
        if live := self._by_id.get(match_id):
            # News of another server's change may be slower than the client who made it.
            if live.is_in_doubt or self._store.database.is_shared:
                await live.refresh()
        elif found := await self._store.load(match_id):
            live = self._by_id.setdefault(match_id, LiveMatch(*found, self._store, self._seconds))
            live.is_in_doubt = True  # news that came while it was loading found nobody
        else:
            raise no_such_match()
        return self._keep(live)

    def doubt(self, match_id: str | None) -> None:
        """The stored match may have changed, or for None, any of them."""
        for each in list(self._by_id) if match_id is None else [match_id]:
            if live := self._by_id.get(each):
                live.doubt()

    def forget(self, match_id: str) -> None:
        """The match has been deleted. Whoever watches it finds that out."""
        self.doubt(match_id)
        self._by_id.pop(match_id, None)
        self._recent.pop(match_id, None)

    def _keep(self, live: LiveMatch) -> LiveMatch:
        self._recent[live.entry.id] = live
        self._recent.move_to_end(live.entry.id)
        if len(self._recent) > _KEPT:
            self._recent.popitem(last=False)
        return live
