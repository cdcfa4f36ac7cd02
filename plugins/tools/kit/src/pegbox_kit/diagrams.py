"""Positions as ASCII diagrams, and back."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any, TypeVar

from pegbox import Board, Cells, Counts, Match, OptionError, Rules, Seat, View, each
from pegbox_kit.symbols import Symbols

State = TypeVar("State")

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
            A `PieceType` goes by its letter. `3X` is a stack, `2X&O` a mixed one, and a number
            alone a heap. Edges are cells too: there `-` and `|` are the colour that is no seat's,
            and `+` is decoration. Lines such as `north: 2C QS` and `dice: 6 5` give cards and dice.
        turn: a seat's number or name.
        legend: further symbols, each with its colour.

    Raises:
        OptionError: the diagram does not fit the board, or holds an unknown symbol.
    """
    lines, setup = [], []
    for line in diagram.splitlines():
        holder, colon, held = line.strip().partition(":")
        if colon and holder in (*rules.colours, "dice"):
            setup.append(f"{holder}={held}")
        else:
            lines.append(line)
    drawn, rows = _read(lines, Symbols(rules, legend)), _rows(rules.board)
    if len(drawn) > len(rows):
        raise OptionError(f"the diagram has {len(drawn)} rows, and the board only {len(rows)}")

    cells: dict[str, list[str]] = {}
    covered = rows[len(rows) - len(drawn) :]
    for number, (stacks, row) in enumerate(zip(drawn, covered, strict=True), 1):
        if len(stacks) > len(row):
            raise OptionError(
                f"row {number} of the diagram has {len(stacks)} cells, and the board's {len(row)}"
            )
        for stack, name in zip(stacks, map(rules.board.name, row), strict=False):
            for colour, count in stack.items():
                cells.setdefault(colour, []).append(name if count == 1 else f"{name}:{count}")
    setup += [f"{colour}={','.join(names)}" for colour, names in cells.items()]
    return Match(rules, seed=0, setup=" ".join([*setup, f"turn={turn}"]))


def _read(lines: list[str], symbols: Symbols) -> list[list[dict[str, int]]]:
    rows: list[list[dict[str, int]]] = []
    for line in lines:
        try:
            rows += filter(None, [list(symbols.read(line))])
        except OptionError as error:
            raise OptionError(f"row {len(rows) + 1} of the diagram {error}") from None
    return rows


def diagram(source: Match[Any] | View[Any], *, labels: bool = False) -> str:
    """The board of a view, or of a match as seat 0 sees it, in the symbols of `position`.

    `labels` adds the names of each row's cells and a line that says what the symbols mean.
    """
    view = source.view(0) if isinstance(source, Match) else source
    board, symbols = view.rules.board, Symbols(view.rules)
    stacks = {name: {colour: 1} for name, colour in view.pieces.items()} | view.counts
    rows = _rows(board)
    words = [dict(_words(board, row, stacks, symbols)) for row in rows]
    columns = _columns(words)
    lines = []
    for row in words:
        line = ""
        for x, word in sorted(row.items()):
            line = (f"{line} " if line else "").ljust(columns[x]) + word
        lines.append(line)
    if labels and lines:
        width = max(map(len, lines))
        lines = [f"{a:{width}}   {_span(board, row)}" for a, row in zip(lines, rows, strict=True)]
        lines.append(symbols.key)
    return "\n".join([*lines, *_off_the_board(view)])


def _words(
    board: Board, row: list[Cells], stacks: Mapping[str, Mapping[str, int]], symbols: Symbols
) -> Iterator[tuple[float, str]]:
    """What a row shows, by how far along it is."""
    for cell in row:
        shape, x, _, dx, dy = board.area(cell)
        if shape == "edge" and not dy and "up" in board.directions:
            yield from ((x - dx, "+"), (x + dx, "+"))
        yield x, symbols.write(stacks.get(board.name(cell), {}), shape == "edge" and not dx)


def _off_the_board(view: View[Any]) -> Iterator[str]:
    rules, board = view.rules, view.rules.board
    for colour, cards in zip(rules.colours, rules.pieces(view.state, view.seat), strict=True):
        if isinstance(cards, Counts):
            held = [f"{board.name(c)}:{cards[c]}" for c in each(cards.cells & board.cards)]
        else:
            held = board.names(cards & board.cards)
        if held:
            yield f"{colour}: {' '.join(held)}"
    if view.dice:
        yield f"dice: {' '.join(map(str, view.dice))}"


def _rows(board: Board) -> list[list[Cells]]:
    """The cells as they are drawn: from top to bottom, and from left to right."""
    rows: dict[float, list[Cells]] = {}
    for cell in sorted(each(board.cells & ~board.cards), key=board.place):
        rows.setdefault(round(board.place(cell)[1], 3), []).append(cell)
    return [rows[y] for y in sorted(rows)]


def _columns(rows: list[dict[float, str]]) -> dict[float, int]:
    """How far along its line of text the word at each x stands."""
    across = [x for row in rows for x in row] or [0]
    gaps = (right - left for row in rows for left, right in pairwise(sorted(row)))
    pitch = 1 + max((len(word) for row in rows for word in row.values()), default=1)
    left, right = min(across), max(across)
    unit = max(min(gaps, default=1) / pitch, (right - left) / _WIDEST) or 1
    return {x: round((x - left) / unit) for x in across}


def _span(board: Board, row: list[Cells]) -> str:
    names = [board.name(cell) for cell in row]
    return " ".join(names) if len(names) <= 6 else f"{names[0]} to {names[-1]}"
