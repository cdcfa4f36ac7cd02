"""Why something runs in Python."""

import linecache

from attrs import frozen


@frozen
class Obstacle:
    """What kept code from compiling, and where, if one line is to blame."""

    reason: str
    file: str = ""
    line: int = 0

    def __str__(self) -> str:
        if not self.file:
            return self.reason
        source = linecache.getline(self.file, self.line).strip()
        return f"{self.file}, line {self.line}: {self.reason}\n    {source}".rstrip()


class UnsupportedError(Exception):
    """Raised with plain words, where the compiler meets something that it cannot do.

    `trail` gathers (file, line) of the calls that led there, the innermost first.
    """

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.trail: list[tuple[str, int]] = []
