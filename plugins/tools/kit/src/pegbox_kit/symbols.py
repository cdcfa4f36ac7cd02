"""What stands for the pieces on a cell in a diagram."""

import re
from collections.abc import Iterator, Mapping
from string import ascii_uppercase
from typing import Any

from pegbox import Chance, Counts, OptionError, PieceType, Rules

EMPTY = "."
_LINE, _UPRIGHT_LINE = "-", "|"


class Symbols:
    """The symbols of one game's colours, with any that a `legend` adds."""

    def __init__(self, rules: Rules[Any], legend: Mapping[str, str] | None = None) -> None:
        self._counted = _counted(rules)
        heaps = [colour for colour in self._counted if colour not in rules.seats]
        self._heap = heaps[0] if heaps == self._counted and len(heaps) == 1 else None
        self._colours = _colours_by_symbol(rules, bool(self._counted)) | dict(legend or {})
        self._symbols = {colour: symbol for symbol, colour in reversed(self._colours.items())}
        self._decoration = r"\s/\\" + ("+" if rules.board.edges else "|-")
        self.key = ", ".join(
            f"numbers count {colour}s"
            if colour == self._heap
            else f"{self._of(colour)} is {colour}"
            for colour in rules.colours
        )

    def write(self, stack: Mapping[str, int], is_upright: bool) -> str:
        """The word for a cell that holds so many of each colour."""
        words = (
            str(count)
            if colour == self._heap
            else f"{count if count > 1 else ''}{self._of(colour)}"
            for colour, count in stack.items()
        )
        word = "&".join(words) or EMPTY
        return _UPRIGHT_LINE if is_upright and word == _LINE else word

    def read(self, line: str) -> Iterator[dict[str, int]]:
        """How many of each colour each cell of a line holds. Raises `OptionError`."""
        known = "|".join(map(re.escape, sorted(self._colours, key=len, reverse=True)))
        count = r"\d{0,3}" if self._counted else ""
        pieces = rf"({count})({known}|[^\d{self._decoration}])|(\d{{1,3}})"
        stack: dict[str, int] | None = None
        for found in re.finditer(rf"(&?)(?:{pieces})", line, re.IGNORECASE):
            is_on_top, number, symbol, alone = found.groups()
            if stack is not None and not is_on_top:
                yield stack
            stack = stack if stack and is_on_top else {}
            if alone and self._heap:
                stack |= {self._heap: int(alone)} if int(alone) else {}
            elif symbol != EMPTY:
                stack[self._colour(symbol or alone)] = int(number or 1)
        if stack is not None:
            yield stack

    def _of(self, colour: str) -> str:
        return self._symbols.get(colour, "?")

    def _colour(self, symbol: str) -> str:
        if colour := self._colours.get(symbol) or self._colours.get(symbol.upper()):
            return colour
        known = ", ".join(f"{key} ({colour})" for key, colour in self._colours.items())
        raise OptionError(f"holds {symbol!r}; use {EMPTY} (empty), {known}")


def _counted(rules: Rules[Any]) -> list[str]:
    """The colours that lie in stacks or heaps."""
    try:
        pieces = rules.pieces(rules.start(Chance()), None)
    except AttributeError:  # a set-up does not need `pieces`
        return []
    return [c for c, entry in zip(rules.colours, pieces, strict=False) if isinstance(entry, Counts)]


def _colours_by_symbol(rules: Rules[Any], has_numbers: bool) -> dict[str, str]:
    symbols: dict[str, str] = {
        sort.letter: sort for sort in rules.colours if isinstance(sort, PieceType) and sort.letter
    }
    unlettered = [colour for colour in rules.colours if colour not in symbols.values()]
    lines = [colour for colour in unlettered if colour not in rules.seats]
    if rules.board.edges and lines:
        symbols.setdefault(_LINE, lines[-1])
    if _LINE in symbols:
        symbols.setdefault(_UPRIGHT_LINE, symbols[_LINE])
    initials = ((colour[0].upper(), colour) for colour in unlettered)
    for symbol, colour in (*zip("XO", unlettered, strict=False), *initials):
        symbols.setdefault(symbol, colour)
    left_out = [colour for colour in unlettered if colour not in symbols.values()]
    choices = ascii_uppercase if has_numbers else f"123456789{ascii_uppercase}"
    spare = (symbol for symbol in choices if symbol not in symbols)
    return symbols | dict(zip(spare, left_out, strict=False))
