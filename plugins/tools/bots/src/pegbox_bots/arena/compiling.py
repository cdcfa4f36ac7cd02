"""Noticing when a bot waits for a compiler, so that the time is not held against it."""

import contextlib
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import pegbox

T = TypeVar("T")


class CompilerWatch:
    """A plugin that stands before the real engines.

    An engine may compile while it is made, in `compile`, and in a function's first call.
    `tell` hears when such a stretch begins and ends, and `seconds` is the sum of them.
    """

    def __init__(self, tell: Callable[[bool], None]) -> None:
        self.seconds = 0.0
        self._tell = tell
        self._lock = threading.Lock()
        self._waiting = 0
        self._since = 0.0
        self._asking = threading.local()

    @pegbox.hookimpl
    def pegbox_engine(self, rules: pegbox.Rules[Any], wait: bool) -> pegbox.Engine[Any] | None:
        if getattr(self._asking, "now", False):
            return None
        self._asking.now = True
        try:
            with self.compiling():
                engine = pegbox.engine(rules, wait=wait)
        finally:
            self._asking.now = False
        return engine if type(engine) is pegbox.Engine else _WatchedEngine(engine, self)

    @contextlib.contextmanager
    def compiling(self) -> Iterator[None]:
        with self._lock:
            self._waiting += 1
            if self._waiting == 1:
                self._since = time.perf_counter()
                self._tell(True)
        try:
            yield
        finally:
            with self._lock:
                self._waiting -= 1
                if not self._waiting:
                    self.seconds += time.perf_counter() - self._since
                    self._tell(False)


class _WatchedEngine(pegbox.Engine[Any]):
    def __init__(self, engine: pegbox.Engine[Any], watch: CompilerWatch) -> None:
        super().__init__(engine.rules)
        self.name = engine.name
        self._engine, self._watch = engine, watch

    def compile(self, function: Callable[..., T], *constants: object) -> Callable[..., T]:
        with self._watch.compiling():
            return _WatchedFunction(self._engine.compile(function, *constants), self._watch)


class _WatchedFunction:
    def __init__(self, function: Callable[..., Any], watch: CompilerWatch) -> None:
        self._function, self._watch = function, watch
        self._has_run = False

    def __call__(self, *arguments: object) -> Any:
        if self._has_run:
            return self._function(*arguments)
        with self._watch.compiling():
            result = self._function(*arguments)
        self._has_run = True
        return result

    def __getattr__(self, name: str) -> Any:
        return getattr(self._function, name)
