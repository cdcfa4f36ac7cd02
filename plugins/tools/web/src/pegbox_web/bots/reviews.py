"""Reviews of finished matches. Each is made once, and kept with its match for every server."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from dataclasses import replace
from http import HTTPStatus
from typing import Any

from attrs import define

from pegbox import Match, PegboxError, RecordError, Seat
from pegbox_web import catalog
from pegbox_web.bots.pool import BotPool
from pegbox_web.errors import RefusedError
from pegbox_web.live.match import LiveMatch
from pegbox_web.live.streams import Streams
from pegbox_web.quota import Quota
from pegbox_web.settings import Limits
from pegbox_web.storage.entry import Entry

_BOT, _SECONDS_A_STEP = "strong", 0.5
_PULSE_SECONDS = 0.4


@define
class _Job:
    """One review in the making. Its `progress` is None while it waits for others."""

    entry: Entry
    seat: Seat | None
    progress: float | None = None

    @property
    def audience(self) -> str:
        return "all" if self.seat is None else str(self.seat)


class Reviews:
    """Makes one review at a time. Whoever asks for the same one meanwhile shares it."""

    def __init__(self, pool: BotPool, streams: Streams, limits: Limits) -> None:
        self.quota = Quota("reviews at once", limits.reviews, limits.client_reviews)
        self._pool, self._streams, self._limits = pool, streams, limits
        self._one_at_a_time = asyncio.Lock()
        self._running: dict[tuple[str, str], tuple[_Job, asyncio.Task[dict[str, Any]]]] = {}

    @asynccontextmanager
    async def open(
        self, client: str, live: LiveMatch, viewer: Seat | None
    ) -> AsyncIterator[AsyncIterator[bytes]]:
        """Events with the progress, and then one with the review or with why there is none."""
        with self._streams.quota.take(client):
            job = await live.read(lambda entry, match: _job_for(entry, match, viewer))
            if stored := job.entry.reviews.get(job.audience):
                yield _only({"review": stored})
            else:
                key = live.entry.id, job.audience
                yield self._events(*self._running.get(key) or self._start(client, live, job))

    async def stop(self) -> None:
        tasks = [task for _, task in self._running.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _start(
        self, client: str, live: LiveMatch, job: _Job
    ) -> tuple[_Job, asyncio.Task[dict[str, Any]]]:
        if _BOT not in catalog.safe_bots():
            raise RefusedError(HTTPStatus.SERVICE_UNAVAILABLE, "reviews need pegbox-bots")
        key, held = (live.entry.id, job.audience), ExitStack()
        held.enter_context(self.quota.take(client))
        held.callback(self._running.pop, key)
        task = asyncio.create_task(self._make(live, job))
        task.add_done_callback(lambda _: held.close())
        self._running[key] = job, task
        return job, task

    async def _events(self, job: _Job, task: asyncio.Task[dict[str, Any]]) -> AsyncIterator[bytes]:
        while not (task.done() or self._streams.have_ended):
            yield _event({"progress": job.progress})
            await asyncio.wait([task], timeout=_PULSE_SECONDS)
        if task.done() and not task.cancelled():
            yield _event(task.result())

    async def _make(self, live: LiveMatch, job: _Job) -> dict[str, Any]:
        """The last event."""
        record = job.entry.shown_record | {"seed": None}
        seconds = min(self._limits.review_seconds, _SECONDS_A_STEP * (job.entry.progress.step + 1))

        def report(share: float) -> None:
            job.progress = round(share, 2)

        async with self._one_at_a_time:
            report(0)
            review = await self._pool.review(record, _BOT, job.seat, seconds, report)
        if review is None:
            return {"detail": "the bot could not review this game"}

        def keep(entry: Entry, _: Match[Any]) -> Entry:
            if entry.record != job.entry.record:
                raise RecordError("the match has changed meanwhile")
            if job.audience in entry.reviews:  # another server was quicker
                return entry
            return replace(entry, reviews=entry.reviews | {job.audience: review})

        try:
            await live.change(keep)
        except PegboxError as error:
            return {"detail": str(error)}
        return {"review": live.entry.reviews.get(job.audience, review)}


def _job_for(entry: Entry, match: Match[Any], viewer: Seat | None) -> _Job:
    """Where secrets outlast the game, even a value would tell of them: a seat gets only its own."""
    if not entry.progress.outcome:
        raise RecordError("only a finished game can be reviewed")
    if match.rules.keeps_secrets is not True:
        return _Job(entry, None)
    if viewer is None:
        reason = "this game keeps its secrets after its end, so only its players can review it"
        raise RefusedError(HTTPStatus.FORBIDDEN, reason)
    return _Job(entry, viewer)


def _event(data: object) -> bytes:
    return b"data: %s\n\n" % json.dumps(data).encode()


async def _only(data: object) -> AsyncIterator[bytes]:
    yield _event(data)
