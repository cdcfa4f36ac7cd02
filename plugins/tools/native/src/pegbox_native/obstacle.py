"""Why something runs in Python."""

import inspect
import linecache
import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import TypeAlias

from attrs import frozen

import pegbox

Place: TypeAlias = tuple[str, int]
"""A file, and a line in it."""

_OUR_FOLDERS = (Path(pegbox.__file__).parent, Path(__file__).parent)


def is_authors(file: str) -> bool:
    return bool(file) and not any(Path(file).is_relative_to(folder) for folder in _OUR_FOLDERS)


@frozen
class Obstacle:
    """What kept code from compiling, and where, if one line is to blame."""

    reason: str
    file: str = ""
    line: int = 0

    @staticmethod
    def along(reason: str, trail: Sequence[Place]) -> "Obstacle":
        """Blame the first line that is the author's, rather than the framework's."""
        theirs = (place for place in trail if is_authors(place[0]))
        return Obstacle(reason, *next(theirs, trail[0] if trail else ("", 0)))

    def __str__(self) -> str:
        if not self.file:
            return self.reason
        source = linecache.getline(self.file, self.line).strip()
        return f"{self.file}, line {self.line}: {self.reason}\n    {source}".rstrip()


class UnsupportedError(Exception):
    """Raised with plain words, where the compiler meets something that it cannot do.

    `trail` gathers the places that led there, the innermost first.
    """

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.trail: list[Place] = []

    def obstacle(self) -> Obstacle:
        return Obstacle.along(str(self), self.trail)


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
