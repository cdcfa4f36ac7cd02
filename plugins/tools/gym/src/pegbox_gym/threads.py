"""Threads that wait for the next step of a batch. A pool's futures would cost as much as a step."""

import os
import threading
import weakref
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from time import perf_counter
from typing import TypeAlias

from pegbox_gym.sharing import Balance, Stopwatch

Work: TypeAlias = Callable[[int, int, int], None]
"""It takes a thread's number, its first row, and the end of its rows."""
Answers: TypeAlias = "SimpleQueue[BaseException | None]"
Inbox: TypeAlias = "SimpleQueue[tuple[Callable[[], None], Answers] | None]"


class Threads:
    """Shares rows among `count` threads, for as long as that is faster than one.

    The caller's is the first. The others end with this object, and a fork starts its own.
    """

    def __init__(self, count: int) -> None:
        self.count, self._balance, self._stopwatch = count, Balance(count), Stopwatch()
        self._inboxes: list[Inbox] = []
        self._process = os.getpid()
        weakref.finalize(self, _end, self._inboxes)

    def run(self, work: Work, rows: int) -> None:
        """Have each row worked on once. An error is raised when all threads have ended."""
        if self.count == 1:
            work(0, 0, rows)
            return
        began = perf_counter()
        if self._stopwatch.shares:
            self._share(work, rows)
        else:
            work(0, 0, rows)
        self._stopwatch.note(perf_counter() - began)

    def close(self) -> None:
        """End the threads. A later `run` starts new ones."""
        _end(self._inboxes)

    def _share(self, work: Work, rows: int) -> None:
        if self._process != os.getpid():
            self._process, self._inboxes[:] = os.getpid(), []
        while len(self._inboxes) < self.count - 1:
            self._inboxes.append(SimpleQueue())
            threading.Thread(target=_serve, args=self._inboxes[-1:], daemon=True).start()
        ends = self._balance.ends(rows)
        answers: Answers = SimpleQueue()
        for thread, inbox in enumerate(self._inboxes, 1):
            inbox.put((partial(work, thread, ends[thread - 1], ends[thread]), answers))
        try:
            work(0, 0, ends[0])
        finally:
            self._balance.note(has_to_wait=answers.qsize() < self.count - 1)
            errors = [answers.get() for _ in range(self.count - 1)]
        for error in filter(None, errors):
            raise error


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
