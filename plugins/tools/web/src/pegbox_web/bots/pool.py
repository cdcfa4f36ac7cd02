"""Asking bots for moves and reviews. They run in other processes, where they may hang or crash."""

import asyncio
import logging
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import cache, partial
from typing import Any

from pegbox import RESIGN, Seat, View, bots
from pegbox_process import Worker, WorkerEndedError
from pegbox_web.bots import review_job, worker
from pegbox_web.settings import Settings

_REVIEWER_IDLE_SECONDS = 600
_log = logging.getLogger("pegbox.web")


class BotPool:
    """The bots of one package share a process, and so one compiler.

    If that process hangs or dies, each bot that was thinking in it gets a process of its own for
    that game, so that the culprit cannot spoil the others' moves twice. The shared process has half
    of the grace, which leaves the innocent time to think again.

    Reviews have a process apart, so that no move waits for one.
    """

    def __init__(self, settings: Settings) -> None:
        self._limits = settings.limits
        self._setup = partial(worker.load_sketches, settings.sketches)
        self._workers: dict[Hashable, Worker] = {}
        self._suspects: set[Hashable] = set()
        self._reviewer: Worker | None = None
        self._reviewer_setup = partial(review_job.set_up, settings.sketches)

    def warm_up(self, bot: str) -> None:
        with suppress(OSError):  # it is reported if it happens again when the bot is asked
            self._worker(_package(bot))

    async def choose(
        self, bot: str, view: View[Any], seconds: float | None, **settings: int
    ) -> str | None:
        """A legal move, `RESIGN`, or None if the bot fails. `settings` are `BotSettings`."""
        pair, question = (bot, view.rules.id), (bot, {"seconds": seconds, **settings}, view)
        grace, thinking = self._limits.bot_grace_seconds, seconds or self._limits.bot_seconds
        deadline, move = asyncio.get_running_loop().time() + thinking + grace, None
        try:
            if pair not in self._suspects:
                try:
                    move = await self._ask(_package(bot), question, deadline - grace / 2)
                except (TimeoutError, WorkerEndedError):
                    self._suspects.add(pair)
            if move is None:
                move = await self._ask(pair, question, deadline)
        except Exception as error:
            is_its_own = not isinstance(error, TimeoutError | WorkerEndedError)
            _log.error("the bot %s failed in %s: %r", *pair, error, exc_info=is_its_own)
            return None
        if move not in (*view.legal, RESIGN):
            _log.error("the bot %s gave no legal move in %s", *pair)
            return None
        return move

    async def review(
        self,
        record: dict[str, Any],
        bot: str,
        seat: Seat | None,
        seconds: float,
        report: Callable[[float], None],
    ) -> dict[str, Any] | None:
        """A review as JSON data, or None if the bot fails. Calls must not overlap."""
        try:
            if self._reviewer is None or self._reviewer.has_ended:
                self._reviewer = Worker(self._reviewer_setup, idle_seconds=_REVIEWER_IDLE_SECONDS)
            question = record, bot, seat, seconds
            answer = self._reviewer.submit(review_job.review, *question, on_report=report)
            async with asyncio.timeout(seconds + self._limits.review_grace_seconds):
                return await asyncio.wrap_future(answer)
        except Exception as error:
            if self._reviewer and isinstance(error, TimeoutError):
                self._reviewer.close()
            _log.error("a review of %s failed: %r", record["game"], error, exc_info=True)
            return None

    def close(self) -> None:
        for each in filter(None, [*self._workers.values(), self._reviewer]):
            each.close()

    async def _ask(self, owner: Hashable, question: tuple[object, ...], deadline: float) -> str:
        asked = self._worker(owner)
        try:
            async with asyncio.timeout_at(deadline):
                return await asyncio.wrap_future(asked.submit(worker.choose, *question))
        except TimeoutError:
            asked.close()
            raise

    def _worker(self, owner: Hashable) -> Worker:
        if owner not in self._workers or self._workers[owner].has_ended:
            self._workers[owner] = Worker(self._setup, threads=True)
        return self._workers[owner]


@cache
def _package(bot: str) -> str:
    makers = (getattr(kind.create, "func", kind.create) for kind in bots() if kind.name == bot)
    return str(getattr(next(makers, None), "__module__", bot)).partition(".")[0]
