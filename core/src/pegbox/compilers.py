"""What an engine that compiles tells others: that it is busy, or why it has given up."""

import linecache
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from attrs import frozen

from pegbox.errors import RulesError

_watchers: list[Callable[[bool], object]] = []
_this_thread = threading.local()


@frozen
class Obstacle:
    """Why code runs in Python. Its `str` is a message for the author.

    Attributes:
        reason: what is in the way, and the cure if there is one.
        file: where, or "" if no one line is to blame.
        line: the number of that line.
        is_overflow: whether the code did compile, but met a number that it cannot hold.
    """

    reason: str
    file: str = ""
    line: int = 0
    is_overflow: bool = False

    def __str__(self) -> str:
        if not self.file:
            return self.reason
        source = linecache.getline(self.file, self.line).strip()
        return f"{self.file}, line {self.line}: {self.reason}\n    {source}".rstrip()


class CompileError(RulesError):
    """Machine code cannot give Python's result, for the reason in `obstacle`."""

    def __init__(self, obstacle: Obstacle) -> None:
        super().__init__(obstacle)
        self.obstacle = obstacle


@contextmanager
def compiling() -> Iterator[None]:
    """Mark a stretch in which this thread waits for a compiler. Stretches may nest."""
    if getattr(_this_thread, "is_waiting", False):
        yield
        return
    told = list(_watchers)
    _this_thread.is_waiting = True
    try:
        for watcher in told:
            watcher(True)
        yield
    finally:
        _this_thread.is_waiting = False
        for watcher in told:
            watcher(False)


@contextmanager
def watch_compiling(watcher: Callable[[bool], object]) -> Iterator[None]:
    """Call `watcher(True)` when a thread begins to wait for a compiler, and `watcher(False)` after.

    It is called on that thread, for each stretch that begins inside the `with` block.
    """
    _watchers.append(watcher)
    try:
        yield
    finally:
        _watchers.remove(watcher)
