"""Noticing when a bot waits for a compiler, so that the time is not held against it."""

import contextlib
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any, TypeVar, cast

import attrs

import pegbox

T = TypeVar("T")


class CompilerWatch:
    """A plugin that stands before the real engines.

    An engine may compile while it is made, in `compile`, and in a function's first call with each
    shape of arguments. `tell` hears when such a stretch begins and ends; `seconds` is their sum.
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
        self._engine, self._watch = engine, watch

    @property
    def name(self) -> str:
        return self._engine.name

    def compile(self, function: Callable[..., T], *constants: object) -> Callable[..., T]:
        with self._watch.compiling():
            return _WatchedFunction(self._engine.compile(function, *constants), self._watch)


class _WatchedFunction:
    def __init__(self, function: Callable[..., Any], watch: CompilerWatch) -> None:
        self._function, self._watch = function, watch
        self._shapes: set[object] = set()

    def __call__(self, *arguments: object, **keywords: object) -> Any:
        shape = _shape((*arguments, *keywords.values()))
        if shape in self._shapes:
            return self._function(*arguments, **keywords)
        with self._watch.compiling():
            result = self._function(*arguments, **keywords)
        self._shapes.add(shape)
        return result

    def __getattr__(self, name: str) -> Any:
        return getattr(self._function, name)


def _shape(value: object) -> object:
    if attrs.has(type(value)):
        return type(value), _shape(attrs.astuple(cast("Any", value), recurse=False))
    if isinstance(value, tuple):
        return tuple(map(_shape, value))
    return type(value), getattr(value, "typecode", None)
