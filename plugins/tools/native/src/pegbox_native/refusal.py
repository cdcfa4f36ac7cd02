"""Refusing what machine code cannot do exactly, and finding the author's line to blame."""

import inspect
import logging
import re
import threading
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import TypeAlias

import pegbox
from pegbox import Obstacle

Place: TypeAlias = tuple[str, int]
"""A file, and a line in it."""

CANNOT_HOLD = "machine code cannot hold"
TOO_MANY_KINDS = "values of different types, or tuples of different lengths"

_OUR_FOLDERS = (Path(pegbox.__file__).parent, Path(__file__).parent)
_CURE = (
    "To compile it, keep to numbers, Cells, tuples, frozen attrs objects and plain loops, and work "
    'out the rest in a cached_property of the rules: see "Staying compilable" in the manual.'
)
_logged: set[Obstacle] = set()


class UnsupportedError(Exception):
    """Raised with plain words, where the compiler meets something that it cannot do.

    `trail` gathers the places that led there, the innermost first.
    """

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.trail: list[Place] = []

    def obstacle(self) -> Obstacle:
        return blame(str(self), self.trail)


@lru_cache(maxsize=1024)
def is_authors(file: str) -> bool:
    return bool(file) and not any(Path(file).is_relative_to(folder) for folder in _OUR_FOLDERS)


def blame(reason: str, trail: Sequence[Place]) -> Obstacle:
    """An obstacle at the first place that is the author's, rather than the framework's."""
    theirs = (place for place in trail if is_authors(place[0]))
    return Obstacle(reason, *next(theirs, trail[0] if trail else ("", 0)))


def log_once(what: str, obstacle: Obstacle) -> None:
    """Say that something runs in Python. While Python exits, all work fails, and nobody cares."""
    if obstacle not in _logged and threading.main_thread().is_alive():
        _logged.add(obstacle)
        logging.getLogger("pegbox").warning(
            "%s runs in Python, many times slower:\n%s\n%s", what, obstacle, _CURE
        )


def with_article(name: str) -> str:
    return f"{'an' if name[0].lower() in 'aeiou' else 'a'} {name}"


@lru_cache(maxsize=256)
def field_place(cls: type, name: str) -> tuple[Place, ...]:
    """Where a class declares a field, if its source can be found."""
    owner = next((base for base in cls.__mro__ if name in inspect.get_annotations(base)), cls)
    try:
        file, (lines, first) = inspect.getfile(owner), inspect.getsourcelines(owner)
    except (OSError, TypeError):
        return ()
    numbers = [n for n, line in enumerate(lines, first) if re.match(rf"\s+{name}\s*[:=]", line)]
    return tuple((file, number) for number in numbers[:1])
