"""A sheet of characters to draw on, in any order and at any place."""

from collections import defaultdict
from itertools import groupby
from typing import TypeAlias

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text

Point: TypeAlias = tuple[int, int]
"""A column and a row."""

_LEFT, _RIGHT, _UP, _DOWN = 1, 2, 4, 8
_JOINTS = " ───│┘└┴│┐┌┬│┤├┼"  # by the sum of the ways that lines leave a character
_ASCII_JOINTS = " ---|+++|+++|+++"
_BRAILLE, _BRAILLE_DOTS = 0x2800, ((1, 2, 4, 64), (8, 16, 32, 128))


class Canvas:
    """Letters with an ink each, over a background that can be tinted."""

    def __init__(self, unicode: bool) -> None:
        self._unicode = unicode
        self._letters: dict[Point, tuple[str, str]] = {}
        self._tints: dict[Point, str] = {}
        self._ways: defaultdict[Point, int] = defaultdict(int)
        self._dots: defaultdict[Point, int] = defaultdict(int)

    def write(self, at: Point, text: str, ink: str = "") -> int:
        """Write over whatever is there, and return the column after the text."""
        column, row = at
        for letter in text:
            width = cell_len(letter)
            if width:
                self._letters[column, row] = (letter, ink)
            if width > 1:
                self._letters[column + 1, row] = ("", ink)
            column += width
        return column

    def tint(self, at: Point, width: int, colour: str) -> None:
        """Colour the background of `width` characters."""
        for column in range(at[0], at[0] + width):
            self._tints[column, at[1]] = colour

    def reserve(self, *points: Point) -> None:
        """Make the drawing reach these points."""
        for at in points:
            self._letters.setdefault(at, (" ", ""))

    def is_joint(self, at: Point) -> bool:
        """Whether upright or level lines meet here."""
        return at in self._ways

    def line(self, start: Point, end: Point, ink: str) -> None:
        """Draw a line. Upright and level ones join up where they meet."""
        (left, top), (right, bottom) = sorted((start, end))
        if top == bottom:
            for column in range(left, right):
                self._join((column, top), _RIGHT, ink)
                self._join((column + 1, top), _LEFT, ink)
        elif left == right:
            for row in range(top, bottom):
                self._join((left, row), _DOWN, ink)
                self._join((left, row + 1), _UP, ink)
        else:
            slant = self._dotted if self._unicode else self._slashed
            slant((left, top), right - left, bottom - top, ink)

    def _join(self, at: Point, way: int, ink: str) -> None:
        self._ways[at] |= way
        self.write(at, (_JOINTS if self._unicode else _ASCII_JOINTS)[self._ways[at]], ink)

    def _dotted(self, start: Point, across: int, down: int, ink: str) -> None:
        """A line at any angle, in Braille patterns: they hold two by four dots a character."""
        steps = max(2 * across, 4 * abs(down))
        for step in range(steps + 1):
            column, x = divmod(int(2 * (start[0] + 0.5 + across * step / steps)), 2)
            row, y = divmod(int(4 * (start[1] + 0.5 + down * step / steps)), 4)
            if not self.is_joint((column, row)):
                self._dots[column, row] |= _BRAILLE_DOTS[x][y]
                self.write((column, row), chr(_BRAILLE + self._dots[column, row]), ink)

    def _slashed(self, start: Point, across: int, down: int, ink: str) -> None:
        is_steep = across <= 3 * abs(down) and abs(down) > 1
        letter = ("\\" if down > 0 else "/") if is_steep else "."
        steps = abs(down) if is_steep else across
        for step in range(1, steps):
            at = start[0] + round(across * step / steps), start[1] + round(down * step / steps)
            if at not in self._letters:
                self.write(at, letter, ink)

    def lines(self, background: str | None, margin: int) -> list[Text]:
        """The drawing as lines of one width, with `margin` columns on each side."""
        used = self._letters.keys() | self._tints.keys()
        columns, rows = [column for column, _ in used], [row for _, row in used]
        across = range(min(columns) - margin, max(columns) + margin + 1)
        lines = []
        for row in range(min(rows), max(rows) + 1):
            line = Text()
            letters = (
                (*self._letters.get((c, row), (" ", "")), self._tints.get((c, row), background))
                for c in across
            )
            for (ink, tint), run in groupby(letters, key=lambda letter: letter[1:]):
                style = Style.parse(f"{ink} on {tint}" if tint else ink or "none")
                line.append("".join(letter for letter, _, _ in run), style)
            lines.append(line)
        return lines
