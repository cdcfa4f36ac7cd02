"""Finding and calling plugins, so that a broken one costs nothing but itself."""

import logging
import os
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from importlib import metadata
from threading import RLock
from traceback import walk_tb
from typing import Any

import pluggy

from pegbox import hookspecs
from pegbox.errors import RulesError
from pegbox.rules import Rules
from pegbox.text import printing_aside, unknown

GAMES, TOOLS = "pegbox.games", "pegbox"
_HOOKS = [name for name in vars(hookspecs) if name.startswith("pegbox_")]
_log = logging.getLogger("pegbox")


class Plugins:
    """The plugins of one process. Each entry point is loaded when it is first needed."""

    def __init__(self) -> None:
        self._manager = pluggy.PluginManager("pegbox")
        self._manager.add_hookspecs(hookspecs)
        self._origins: dict[int, str | metadata.EntryPoint] = {}
        self._tried: set[int] = set()
        self._reported: set[str] = set()
        self._lock = RLock()

    @cached_property
    def _entry_points(self) -> list[metadata.EntryPoint]:
        off = os.environ.get("PEGBOX_DISABLE", "").lower().replace(",", " ").split()
        if "all" in off:
            return []
        points = metadata.entry_points()
        ours = [p for g in (GAMES, TOOLS) for p in points.select(group=g) if p.name not in off]
        return sorted(ours, key=lambda point: point.name)

    def names(self, group: str) -> list[str]:
        """The names of a group's entry points, without importing any."""
        return [point.name for point in self._entry_points if point.group == group]

    def load(self, group: str, name: str | None = None) -> None:
        """Import and register a group's entry points, or only those called `name`."""
        with self._lock:
            for index, point in enumerate(self._entry_points):
                if point.group == group and name in (None, point.name) and index not in self._tried:
                    self._tried.add(index)
                    try:
                        with printing_aside():
                            self.add(point.load(), point)
                    except (Exception, SystemExit) as error:
                        problem = _describe(error) + _place(error, point.module)
                        self._report(point, f"it cannot be loaded: {problem}")

    def add(self, plugin: object, origin: str | metadata.EntryPoint) -> None:
        """Register a plugin. If that raises, nothing of it stays."""
        if isinstance(plugin, Rules) or (isinstance(plugin, type) and issubclass(plugin, Rules)):
            raise RulesError("a plugin is a game, not its rules: pegbox.Game(MyRules)")
        with self._lock:
            if self._manager.is_registered(plugin):
                return
            self._origins[id(plugin)] = origin
            try:
                self._manager.register(plugin, name=str(id(plugin)))
            except Exception:
                self.remove(plugin)
                raise
        for name in dir(plugin):
            is_marked = self._manager.parse_hookimpl_opts(plugin, name) is not None
            if name in _HOOKS and not is_marked:
                self._report(origin, f"{name} needs the decorator @pegbox.hookimpl")
            elif is_marked and name not in _HOOKS and not self._is_renamed(plugin, name):
                self._report(origin, unknown("hook", name, _HOOKS))
        is_a_game = not isinstance(origin, str) and origin.group == GAMES
        if is_a_game and not self._manager.get_hookcallers(plugin):
            self._report(origin, "its entry point must name a pegbox.Game")

    def _is_renamed(self, plugin: object, name: str) -> bool:
        marking = self._manager.parse_hookimpl_opts(plugin, name)
        return marking is not None and marking.get("specname") in _HOOKS

    def remove(self, plugin: object) -> None:
        """Forget a plugin, if it is registered."""
        with self._lock:
            if self._manager.is_registered(plugin):
                self._manager.unregister(plugin)

    def call(self, hook: str, **arguments: object) -> Iterator[tuple[object, Any]]:
        """Each plugin with its answer to a hook, latest first. One that fails is passed over."""
        for implementation in reversed(getattr(self._manager.hook, hook).get_hookimpls()):
            try:
                answer = implementation.function(*(arguments[n] for n in implementation.argnames))
                answer = list(answer) if isinstance(answer, Iterable) else answer
            except (Exception, SystemExit) as error:
                self.report(implementation.plugin, f"{hook} failed: {_describe(error)}")
                continue
            if answer is not None:
                yield implementation.plugin, answer

    def entry_name(self, plugin: object) -> str | None:
        """The name of a plugin's entry point, or None if it came from `pegbox.register`."""
        origin = self._origins.get(id(plugin), "")
        return None if isinstance(origin, str) else origin.name

    def origin(self, plugin: object) -> str:
        """The name of a plugin's distribution."""
        return _name(self._origins.get(id(plugin), "?"))

    def report(self, plugin: object, problem: str) -> None:
        """Log a plugin's problem, once."""
        self._report(self.origin(plugin), problem)

    def _report(self, origin: str | metadata.EntryPoint, problem: str) -> None:
        if (message := f"plugin {_name(origin)}: {problem}") not in self._reported:
            self._reported.add(message)
            _log.warning("%s", message)


def _name(origin: str | metadata.EntryPoint) -> str:
    if isinstance(origin, str):
        return origin
    return _name_of(origin.dist) if origin.dist else origin.name


@cache  # a distribution reads its metadata file each time it is asked
def _name_of(distribution: metadata.Distribution) -> str:
    return distribution.name


def _place(error: BaseException, module: str) -> str:
    """The last line of the plugin's own package that ran, for its author."""
    place = ""
    for frame, line in walk_tb(error.__traceback__):
        if frame.f_globals.get("__name__", "").split(".")[0] == module.split(".")[0]:
            place = f" ({frame.f_code.co_filename}, line {line})"
    return "" if isinstance(error, SyntaxError) else place  # that one names its own


def _describe(error: BaseException) -> str:
    return f"{type(error).__name__}: {' '.join(str(error).split())}"
