"""Keeping a search to its time, its work and its memory."""

import sys
from array import array
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from math import inf
from time import perf_counter
from typing import Self, TypeAlias

from attrs import evolve, frozen

Flag: TypeAlias = "array[int]"
"""One number that other threads can see. A search winds up as soon as it is not 0."""

ENDLESS = 1 << 50
_SPARE = 0.02  # the share of the time that is kept for winding up
_LONGEST_WAIT = 1.0  # seconds; on some systems Ctrl-C is heard only between waits
_CACHE_LINE = 16  # words that keep a flag apart from numbers that change all the time


def flag(value: int = 0) -> Flag:
    """A new flag."""
    return array("q", [value] * _CACHE_LINE)


@frozen
class Budget:
    """What one search may use. It ends at the `deadline` or after its `iterations`."""

    deadline: float = inf
    iterations: int = ENDLESS
    threads: int = 1
    memory: int = 256 << 20

    @property
    def seconds(self) -> float:
        """The time that is left."""
        return max(self.deadline - perf_counter(), 0.0)

    def starting_now(self, seconds: float) -> Self:
        """This budget, with a deadline early enough for the answer to come within `seconds`."""
        # A search in Python is told to stop only when it next hands over the interpreter.
        handover = min(sys.getswitchinterval(), seconds / 2)
        return evolve(self, deadline=perf_counter() + seconds * (1 - _SPARE) - handover)

    def part(self, share: float, iterations: int) -> Self:
        """A `share` of the time that is left, for so many `iterations` on one thread."""
        deadline = perf_counter() + self.seconds * share
        return evolve(self, deadline=deadline, iterations=iterations, threads=1)

    def spend(self, jobs: Sequence[Callable[[Flag], object]], *, race: bool = False) -> None:
        """Run the jobs side by side until the deadline; in a `race`, until one of them is done.

        Compiled code can neither read a clock nor hear Ctrl-C, so this thread does both.
        """
        if not self.seconds:
            return
        stop = flag()
        with ThreadPoolExecutor(len(jobs)) as pool:
            try:
                futures = [pool.submit(job, stop) for job in jobs]
                running = set(futures)
                while running and self.seconds:
                    patience = min(self.seconds, _LONGEST_WAIT)
                    running = wait(running, patience, FIRST_COMPLETED).not_done
                    if race and len(running) < len(jobs):
                        break
            finally:
                stop[0] = 1
        for future in futures:
            future.result()
