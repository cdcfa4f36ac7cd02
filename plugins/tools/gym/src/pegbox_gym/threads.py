"""Threads that wait for the next step of a batch. A pool's futures would cost as much as a step."""

import os
import threading
import weakref
from collections.abc import Callable, Sequence
from itertools import pairwise
from queue import SimpleQueue
from typing import TypeAlias

Job: TypeAlias = Callable[[], None]
Answers: TypeAlias = "SimpleQueue[BaseException | None]"
Inbox: TypeAlias = "SimpleQueue[tuple[Job, Answers] | None]"

_MOST_EXTRA_ROWS = 128


def shares_of(rows: int, threads: int) -> list[slice]:
    """The rows of each thread. The first gets a few more, as the others have to wake up."""
    extra = min((rows - threads) // 16, _MOST_EXTRA_ROWS)
    ends = [extra + (rows - extra) * thread // threads for thread in range(1, threads + 1)]
    return [slice(first, end) for first, end in pairwise([0, *ends])]


class Threads:
    """Runs jobs side by side. Its threads end with it, and a copy or a fork starts its own."""

    def __init__(self) -> None:
        self._inboxes: list[Inbox] = []
        self._process = os.getpid()
        weakref.finalize(self, _end, self._inboxes)

    def __reduce__(self) -> tuple[type["Threads"], tuple[()]]:
        return Threads, ()

    def run(self, jobs: Sequence[Job]) -> None:
        """The first job runs on this thread. An error is raised once all jobs have ended."""
        if len(jobs) == 1:
            return jobs[0]()
        if self._process != os.getpid():
            self._process, self._inboxes[:] = os.getpid(), []
        while len(self._inboxes) < len(jobs) - 1:
            self._inboxes.append(SimpleQueue())
            threading.Thread(target=_serve, args=self._inboxes[-1:], daemon=True).start()
        answers: Answers = SimpleQueue()
        for inbox, job in zip(self._inboxes, jobs[1:], strict=False):
            inbox.put((job, answers))
        try:
            jobs[0]()
        finally:
            errors = [answers.get() for _ in jobs[1:]]
        for error in filter(None, errors):
            raise error
        return None

    def close(self) -> None:
        """End the threads. A later `run` starts new ones."""
        _end(self._inboxes)


def _serve(inbox: Inbox) -> None:
    while order := inbox.get():
        job, answers = order
        try:
            job()
            error = None
        except BaseException as raised:
            error = raised
        del order, job  # they would keep the batch alive
        answers.put(error)
        del error


def _end(inboxes: list[Inbox]) -> None:
    while inboxes:
        inboxes.pop().put(None)
