"""Several boards as one."""

from collections.abc import Mapping, Sequence

from pegbox.board import Board
from pegbox.cells import each
from pegbox.errors import RulesError
from pegbox.places import Area, Label

_APART = 3  # from the last cell of a board to the first of the next


def side_by_side(boards: Mapping[str, Board], columns: int | None = None) -> Board:
    """One board made of several, which stand in a row, or in rows of `columns`.

    The key of each is its `part`, and goes before its cells' names: "own:a1". The key "" adds
    nothing, and cards keep their names. No step leads from one part to another.
    Raises `RulesError` if there is no board, one has no cell, or two cells get the same name.
    """
    if not (isinstance(boards, Mapping) and boards and all(boards.values())):
        raise RulesError('side_by_side takes boards by name, as in {"own": grid(9), "foe": ...}')
    shown = [board for board in boards.values() if board.squares]
    areas: dict[str, Area] = {}
    axes: dict[tuple[str, str], list[Sequence[str]]] = {}
    sides: dict[str, dict[str, str]] = {}
    labels: list[Label] = []
    bits: list[int] = []
    parts: dict[str, list[str]] = {}
    corners = _corners(boards, columns or len(boards))
    for title, board in boards.items():
        prefix, (dx, dy) = f"{title}:" if title else "", corners[title]
        names = {c: ("" if c & board.cards else prefix) + board.name(c) for c in each(board.cells)}
        first_bit = bits[-1] + 1 if bits else 0
        for cell, name in names.items():
            if name in areas:
                raise RulesError(f"two of the boards side by side have a cell {name!r}")
            area = board.area(cell)
            areas[name] = area._replace(x=area.x + dx, y=area.y + dy)
            bits.append(first_bit + cell.bit_length() - 1)
        for axis in board.axes:
            rows = [[names[cell] for cell in row] for row in board.rows(axis)]
            axes.setdefault((axis, board.opposite(axis)), []).extend(rows)
        for way, pairs in board._side_pairs.items():
            sides.setdefault(way, {}).update({names[square]: names[edge] for square, edge in pairs})
        labels += [(text, x + dx, y + dy) for text, x, y in board.labels]
        parts[title] = list(names.values())
    style = shown[0].style if shown else "points"
    return Board(areas, axes, labels, bits, style=style, parts=parts, sides=sides)


def _corners(boards: Mapping[str, Board], columns: int) -> dict[str, tuple[float, float]]:
    """How far each board is moved. Decks go last, as they take no room in the picture."""
    moves = {}
    left = top = bottom = 0.0
    for index, title in enumerate(sorted(boards, key=lambda title: not boards[title].squares)):
        if index and not index % columns:
            left, top = 0, bottom + _APART
        xs, ys = zip(*map(boards[title].place, each(boards[title].cells)), strict=True)
        moves[title] = left - min(xs), top - min(ys)
        left, bottom = left + max(xs) - min(xs) + _APART, max(bottom, top + max(ys) - min(ys))
    return moves
