"""Threads that wait for the next step of a batch."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait


class Threads:
    """Runs jobs side by side. Its threads end with it, and a copy or a fork starts its own."""

    def __init__(self) -> None:
        self._pool: ThreadPoolExecutor | None = None
        self._owner = 0

    def __reduce__(self) -> tuple[type["Threads"], tuple[()]]:
        return Threads, ()

    def run(self, jobs: Sequence[Callable[[], None]]) -> None:
        """The first job runs on this thread. An error is raised once all jobs have ended."""
        if len(jobs) == 1:
            return jobs[0]()
        if self._pool is None or self._owner != os.getpid():
            self._pool, self._owner = ThreadPoolExecutor(len(jobs) - 1), os.getpid()
        others = [self._pool.submit(job) for job in jobs[1:]]
        try:
            jobs[0]()
        finally:
            wait(others)
        for other in others:
            other.result()
        return None

    def close(self) -> None:
        """End the threads. A later `run` starts new ones."""
        self._pool = None
