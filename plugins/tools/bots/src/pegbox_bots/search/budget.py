"""Keeping a search to its time, its work and its memory."""

import time
from array import array
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from math import inf
from threading import get_ident
from time import perf_counter, process_time
from typing import Any, Self, TypeAlias

from attrs import evolve, frozen

Flag: TypeAlias = "array[int]"
"""One number that other threads can see. A search winds up as soon as it is not 0."""

ENDLESS = 1 << 50
_SPARE = 0.02  # the share of the time that is kept for winding up
_SPARE_SECONDS = 0.001  # and for waking this thread and reading the result, in any search
_LONGEST_WAIT = 1.0  # seconds; on some systems Ctrl-C is heard only between waits
_CACHE_LINE = 16  # words that keep a flag apart from numbers that change all the time


class _TimedFlag(array):  # type: ignore[type-arg]
    """A flag that sets itself when Python reads it after the deadline.

    A search in Python would else keep the interpreter for 5 ms from the thread that stops it.
    """

    budget: "Budget | None" = None

    def __getitem__(self, index: Any) -> Any:
        if not super().__getitem__(0) and self.budget and not self.budget.seconds:
            self[0] = 1
        return super().__getitem__(index)


def flag(value: int = 0, budget: "Budget | None" = None) -> Flag:
    """A new flag, for a search within `budget`."""
    made = _TimedFlag("q", [value] * _CACHE_LINE)
    made.budget = budget if budget and budget.deadline < inf else None
    return made


@frozen
class Budget:
    """What one search may use. It ends at the `deadline` or after its `iterations`.

    With `is_cpu`, all its times are CPU time of this process, summed over the threads.
    """

    deadline: float = inf
    iterations: int = ENDLESS
    threads: int = 1
    memory: int = 256 << 20
    is_cpu: bool = False

    @property
    def seconds(self) -> float:
        """The time that is left."""
        return max(self.deadline - self._now(), 0.0)

    def starting_now(self, seconds: float) -> Self:
        """This budget, with a deadline early enough for the answer to come within `seconds`."""
        spare = seconds * _SPARE + min(_SPARE_SECONDS, seconds / 4)
        return evolve(self, deadline=self._now() + seconds - spare)

    def part(self, share: float, iterations: int, threads: int = 1) -> Self:
        """A `share` of the time that is left, for so many `iterations`."""
        deadline = self._now() + self.seconds * share
        return evolve(self, deadline=deadline, iterations=iterations, threads=threads)

    def less(self, seconds: float) -> Self:
        """This budget, ending so many `seconds` sooner, but by at most a third of what is left."""
        return evolve(self, deadline=self.deadline - min(seconds, self.seconds / 3))

    def spend(self, jobs: Sequence[Callable[[Flag], object]], *, race: bool = False) -> None:
        """Run the jobs side by side until the deadline; in a `race`, until one of them is done.

        Compiled code can neither read a clock nor hear Ctrl-C, so this thread does both.
        """
        if not (jobs and self.seconds):
            return
        stop = flag(budget=self)
        workers: list[int] = []
        with ThreadPoolExecutor(len(jobs), initializer=lambda: workers.append(get_ident())) as pool:
            try:
                futures = [pool.submit(job, stop) for job in jobs]
                running = set(futures)
                while running and (left := self._wall_seconds(workers, len(jobs))):
                    running = wait(running, min(left, _LONGEST_WAIT), FIRST_COMPLETED).not_done
                    if race and len(running) < len(jobs):
                        break
            finally:
                stop[0] = 1
        for future in futures:
            future.result()

    def _now(self) -> float:
        return process_time() if self.is_cpu else perf_counter()

    def _wall_seconds(self, workers: Sequence[int], jobs: int) -> float:
        """The least wall time in which so many jobs can reach the deadline."""
        if not self.is_cpu:
            return self.seconds
        # Linux adds a running thread's time to the process's only every few milliseconds, or when
        # that thread's own clock is read.
        for worker in workers if hasattr(time, "pthread_getcpuclockid") else ():
            time.clock_gettime(time.pthread_getcpuclockid(worker))
        return self.seconds / jobs
