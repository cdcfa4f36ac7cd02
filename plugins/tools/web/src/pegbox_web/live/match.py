"""One match at one server: its changes happen one at a time, and are on disk before they show."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from http import HTTPStatus
from typing import Any, TypeAlias, TypeVar

from pegbox import Match, PegboxError, Seat
from pegbox_web.errors import RefusedError
from pegbox_web.live.seats import Viewer, other_seat, viewer_of
from pegbox_web.live.views import view_json
from pegbox_web.storage.entry import Entry
from pegbox_web.storage.store import Attendance, Store
from pegbox_web.threads import supervised

T = TypeVar("T")
Action: TypeAlias = Callable[[Entry, Match[Any]], Entry]
"""Changes the match and gives its new entry, or raises a `PegboxError` and changes nothing."""
_Look: TypeAlias = tuple[Viewer, bool]  # and whether the memory aid is on

_MOST_ATTEMPTS = 10


class LiveMatch:
    """A copy of what is stored. The database is the truth, and is asked whenever there is doubt.

    Attributes:
        attendance: the seats that have visited, as of the last `refresh`.
        visited: when this server last noted a request of each seat, by `time.monotonic`.
        changed: set when there may be something new to see, and then replaced.
    """

    def __init__(
        self, entry: Entry, attendance: dict[Seat, Attendance], store: Store, seconds: float
    ) -> None:
        self.entry = entry
        self.attendance = attendance
        self.visited: dict[Seat, float] = {}
        self.changed = asyncio.Event()
        self.is_in_doubt = False
        self._store = store
        self._seconds = seconds
        self._match: Match[Any] | None = None
        self._replayed: dict[str, Any] = {}  # the record that `_match` stands for
        self._lock = asyncio.Lock()
        self._views: dict[_Look, bytes] = {}
        self._asked: set[_Look] = set()  # since the last change

    @property
    def present(self) -> set[Seat]:
        return {seat for seat, attendance in self.attendance.items() if attendance.is_present}

    def doubt(self) -> None:
        """What is stored may have changed. Whoever looks next, or is watching, finds out."""
        self.is_in_doubt = True
        self._wake_watchers()

    async def refresh(self) -> None:
        """Catch up with the database. Raises a 404 `RefusedError` if the match has gone."""
        async with self._lock:
            await self._refresh()

    async def read(self, job: Callable[[Entry, Match[Any]], T]) -> T:
        async with self._settled():
            return await self._run(job)

    async def view(
        self,
        token: str | None,
        aid: bool = False,
        step: int | None = None,
        *,
        seat: Seat | None = None,
        will_return: bool = False,
    ) -> bytes:
        """What the holder of a token is sent. The present is drawn once, however many ask.

        `seat` takes the place of the token's, where `other_seat` allows that.
        For one who `will_return`, the next view is drawn along with the next change.
        """
        async with self._settled():
            look = viewer_of(self.entry, token), aid

            def draw(entry: Entry, match: Match[Any]) -> bytes:
                viewer = look[0] if seat is None else other_seat(match, seat)
                return view_json(entry, match, self.present, viewer, aid, step)

            if step is not None or seat is not None:
                return await self._run(draw)
            if will_return:
                self._asked.add(look)
            if look not in self._views:
                self._views[look] = await self._run(draw)
            return self._views[look]

    def expect(self, token: str | None) -> None:
        """The holder of this token will ask for the view after the next change."""
        self._asked.add((viewer_of(self.entry, token), False))

    async def change(self, action: Action) -> None:
        """If another server has changed the match first, `action` is tried on the result."""

        def act(before: Entry, match: Match[Any]) -> tuple[Entry, dict[_Look, bytes]]:
            if (entry := action(before, match)) is before:
                return entry, {}
            entry = replace(entry, revision=entry.revision + 1, updated=time.time())
            views = {}
            # This saves a trip to a thread for each stream.
            with suppress(Exception):  # a renderer's fault is told to the one who asks
                for look in tuple(self._asked):
                    views[look] = view_json(entry, match, self.present, *look)
            return entry, views

        async with self._settled():
            for _ in range(_MOST_ATTEMPTS):
                entry, views = await self._run(act)
                if entry is self.entry:
                    return None
                self._replayed = entry.record
                try:
                    is_saved = await self._store.save(entry)
                except BaseException:
                    self.doubt()  # it may have been saved all the same
                    raise
                if is_saved:
                    return self._show(entry, views)
                await self._refresh()
        raise RefusedError(HTTPStatus.CONFLICT, "the match keeps changing: try again")

    @asynccontextmanager
    async def _settled(self) -> AsyncIterator[None]:
        async with self._lock:
            if self.is_in_doubt:
                await self._refresh()
            yield

    async def _refresh(self) -> None:
        self.is_in_doubt = False  # first, so that a doubt which arises meanwhile stays
        try:
            if (found := await self._store.load(self.entry.id, self.entry)) is None:
                raise no_such_match()
        except BaseException:
            self.is_in_doubt = True
            raise
        was_present, (entry, self.attendance) = self.present, found
        if entry is not self.entry or self.present != was_present:
            self._show(entry, {})

    def _show(self, entry: Entry, views: dict[_Look, bytes]) -> None:
        self.entry, self._views, self._asked = entry, views, set()
        self._wake_watchers()

    def _wake_watchers(self) -> None:
        changed, self.changed = self.changed, asyncio.Event()
        changed.set()

    async def _run(self, job: Callable[[Entry, Match[Any]], T]) -> T:
        entry, known, replayed = self.entry, self._match, self._replayed
        self._match = None  # a job that fails or is abandoned may leave it half changed
        match = known if replayed is entry.record else None

        def replay_and_run() -> T:
            nonlocal match
            match = match or _replay(entry, known, replayed)
            return job(entry, match)

        self._replayed = entry.record
        try:
            result = await supervised(replay_and_run, self._seconds)
        except PegboxError as error:
            if getattr(error, "status", None) != HTTPStatus.INTERNAL_SERVER_ERROR:
                self._match = match
            raise
        self._match = match
        return result


def no_such_match() -> RefusedError:
    return RefusedError(HTTPStatus.NOT_FOUND, "there is no such match")


def _replay(entry: Entry, match: Match[Any] | None, replayed: dict[str, Any]) -> Match[Any]:
    """The entry's match. Where `match` only lacks the last moves, just those are played."""
    entry.check_whole()
    if match is not None:
        steps = entry.record["steps"]
        with suppress(PegboxError):
            for index in range(len(replayed["steps"]), len(steps)):
                if index == len(match.history):  # or else chance has made this step already
                    match.play(steps[index])
            if match.to_record() == entry.record:
                return match
    return Match.from_record(entry.record)
