"""When the compiler works: at once for a caller who waits, or else in one background thread."""

import contextlib
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Generic, TypeVar
from weakref import WeakSet

import pegbox

T = TypeVar("T")

_MOMENT = 0.02
_FORGOTTEN_SECONDS = 1.0  # after the last call, if all who asked are gone
_IDLE_SECONDS = 20.0  # after the last call, even if they are still there
_LONGEST_WAIT_TO_FORK = 30.0


class UnwantedError(BaseException):
    """Nobody waits for the task in the background any more."""


class _Shared:
    """What a fork must begin afresh.

    Attributes:
        lock: held during all the compiler's work in this process. A fork waits for it, and so
            inherits no lock that the work holds: not LLVM's, nor an import's.
    """

    def __init__(self) -> None:
        self.lock = threading.Condition()
        self.queue_lock = threading.Lock()
        self.queue: set[Task[Any]] = set()
        self.thread: threading.Thread | None = None
        self.running: Task[Any] | None = None
        self.is_held_for_a_fork = False


class Task(Generic[T]):
    """Work whose `result` is kept. If it is interrupted or dropped, it can be asked for again."""

    def __init__(self, work: Callable[[], T]) -> None:
        self.result: T | None = None
        self.asked_at = 0.0
        self._work = work
        self._askers: WeakSet[object] = WeakSet()

    def wait(self) -> T:
        if self.result is None:
            with contextlib.nullcontext() if is_in_background() else pegbox.compiling():
                return self._finish()
        return self.result

    def _finish(self) -> T:
        with _shared.lock:
            found = self._work() if self.result is None else self.result
            if self.result is None:  # another thread may have done it meanwhile
                self.result = found
            return self.result

    def ask(self, asker: object) -> T | None:
        """The result if it is there. If not, the work goes to the front of the queue."""
        if self.result is None:
            with _shared.queue_lock:
                self.asked_at = time.monotonic()
                self._askers.add(asker)
                _shared.queue.add(self)
                if _shared.thread is None:
                    _shared.thread = threading.Thread(target=_work_off, daemon=True)
                    _shared.thread.start()
        return self.result

    @property
    def is_wanted(self) -> bool:
        patience = _IDLE_SECONDS if self._askers else _FORGOTTEN_SECONDS
        return self.result is None and time.monotonic() - self.asked_at < patience


def _work_off() -> None:
    while True:
        with _shared.queue_lock:
            _shared.queue = {task for task in _shared.queue if task.is_wanted}
            if not _shared.queue:
                _shared.thread = None
                return
            task = _shared.running = max(_shared.queue, key=lambda task: task.asked_at)
        with contextlib.suppress(UnwantedError):
            task.wait()


def is_in_background() -> bool:
    return threading.current_thread() is _shared.thread


def result_of(future: Future[T]) -> T:
    """Wait in the background for another process, and let other threads compile meanwhile.

    Raises `UnwantedError` if the task is given up, which it is only for one that others wait for.
    """
    while not future.done():
        _shared.lock.wait(_MOMENT)
        with _shared.queue_lock:
            task = _shared.running
            others_wait = any(other.is_wanted for other in _shared.queue)
        if task and not task.is_wanted and (others_wait or task.result is not None):
            raise UnwantedError
    return future.result()


def _before_fork() -> None:
    _shared.is_held_for_a_fork = _shared.lock.acquire(timeout=_LONGEST_WAIT_TO_FORK)


def _after_fork_in_parent() -> None:
    if _shared.is_held_for_a_fork:
        _shared.lock.release()


def _after_fork_in_child() -> None:
    global _shared
    _shared = _Shared()


_shared = _Shared()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_before_fork,
        after_in_parent=_after_fork_in_parent,
        after_in_child=_after_fork_in_child,
    )
