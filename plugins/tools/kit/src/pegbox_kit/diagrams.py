"""Positions as ASCII diagrams, and back."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from string import ascii_uppercase
from typing import Any, TypeVar

from pegbox import Board, Cells, Match, OptionError, Rules, Seat, View

State = TypeVar("State")

_EMPTY = "."
_DECORATION = set("-|/\\ \t")
_WIDEST = 100


def position(
    rules: Rules[State],
    diagram: str,
    turn: Seat | str = 0,
    *,
    legend: Mapping[str, str] | None = None,
) -> Match[State]:
    """A match that starts from a picture of the board, with `turn` to move.

    Args:
        rules: the game, with its options.
        diagram: a line for each row of the board; a smaller one sits at the bottom left. `.` is an
            empty cell, `X` the first of `rules.colours` and `O` the second. Any colour also goes
            by its initial, or by 1, 2, ... if that is taken. Spaces and `- | / \\` are decoration.
        turn: a seat's number or name.
        legend: further symbols, each with its colour.

    Raises:
        OptionError: the diagram does not fit the board, or holds an unknown symbol.
    """
    symbols = _colours_by_symbol(rules.colours) | dict(legend or {})
    lines = ([s for s in line if s not in _DECORATION] for line in diagram.splitlines())
    drawn, rows = [line for line in lines if line], _rows(rules.board)
    if len(drawn) > len(rows):
        raise OptionError(f"the diagram has {len(drawn)} rows, and the board only {len(rows)}")

    cells: dict[str, list[str]] = {}
    covered = rows[len(rows) - len(drawn) :]
    for number, (line, row) in enumerate(zip(drawn, covered, strict=True), 1):
        if len(line) > len(row):
            raise OptionError(
                f"row {number} of the diagram has {len(line)} cells, and the board's {len(row)}"
            )
        for symbol, cell in zip(line, row, strict=False):
            if colour := symbols.get(symbol) or symbols.get(symbol.upper()):
                cells.setdefault(colour, []).append(rules.board.name(cell))
            elif symbol != _EMPTY:
                known = ", ".join(f"{key} ({colour})" for key, colour in symbols.items())
                raise OptionError(
                    f"row {number} of the diagram holds {symbol!r}; use {_EMPTY} (empty), {known}"
                )
    pieces = [f"{colour}={','.join(names)}" for colour, names in cells.items()]
    return Match(rules, seed=0, setup=" ".join([*pieces, f"turn={turn}"]))


def diagram(source: Match[Any] | View[Any], *, labels: bool = False) -> str:
    """The board of a view, or of a match as seat 0 sees it, in the symbols of `position`.

    `labels` adds the names of each row's cells and a line that says what the symbols mean.
    """
    view = source.view(0) if isinstance(source, Match) else source
    board, pieces = view.rules.board, view.pieces
    symbols = _symbols_by_colour(view.rules.colours)
    rows = _rows(board)
    columns = _columns(board, rows)
    lines = []
    for row in rows:
        line = ""
        for cell in row:
            symbol = symbols.get(pieces.get(board.name(cell), ""), _EMPTY)
            line = (f"{line} " if line else "").ljust(columns[cell]) + symbol
        lines.append(line)
    if labels:
        width = max(map(len, lines))
        lines = [f"{a:{width}}   {_span(board, row)}" for a, row in zip(lines, rows, strict=True)]
        lines.append(", ".join(f"{symbol} is {colour}" for colour, symbol in symbols.items()))
    return "\n".join(lines)


def _colours_by_symbol(colours: Sequence[str]) -> dict[str, str]:
    symbols = dict(zip("XO", colours, strict=False))
    for colour in colours:
        symbols.setdefault(colour[0].upper(), colour)
    left_out = [colour for colour in colours if colour not in symbols.values()]
    spare = (symbol for symbol in f"123456789{ascii_uppercase}" if symbol not in symbols)
    return symbols | dict(zip(spare, left_out, strict=False))


def _symbols_by_colour(colours: Sequence[str]) -> dict[str, str]:
    known = _colours_by_symbol(colours)
    symbols = {colour: symbol for symbol, colour in reversed(known.items())}
    return {colour: symbols.get(colour, "?") for colour in colours}


def _rows(board: Board) -> list[list[Cells]]:
    """The cells as they are drawn: from top to bottom, and from left to right."""
    rows: dict[float, list[Cells]] = {}
    for cell in sorted(map(board.cell_at, range(len(board))), key=board.place):
        rows.setdefault(round(board.place(cell)[1], 3), []).append(cell)
    return [rows[y] for y in sorted(rows)]


def _columns(board: Board, rows: list[list[Cells]]) -> dict[Cells, int]:
    """How far along its line of text each cell stands."""
    across = {cell: board.place(cell)[0] for row in rows for cell in row}
    gaps = (across[right] - across[left] for row in rows for left, right in pairwise(row))
    left, right = min(across.values()), max(across.values())
    unit = max(min(gaps, default=1) / 2, (right - left) / _WIDEST) or 1
    return {cell: round((x - left) / unit) for cell, x in across.items()}


def _span(board: Board, row: list[Cells]) -> str:
    names = [board.name(cell) for cell in row]
    return " ".join(names) if len(names) <= 6 else f"{names[0]} to {names[-1]}"
