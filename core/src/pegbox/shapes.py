"""The ready-made boards, and boards from an author's own list of cells."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from math import sqrt
from string import ascii_lowercase
from typing import TypeAlias

from pegbox.board import Board, Label, Place
from pegbox.errors import RulesError

_Point: TypeAlias = tuple[int, int]
_STAR_ROWS = (1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1)
_ROW_HEIGHT = sqrt(3) / 2  # where every cell has six neighbours
_MARGIN = 0.85  # from the outermost cells to their coordinates


@cache
def grid(
    columns: int,
    rows: int | None = None,
    *,
    diagonals: bool = False,
    hexagonal: bool = False,
    letters: str = ascii_lowercase,
    top_down: bool = False,
) -> Board:
    """A rectangle, square unless `rows` is given, with a1 at the bottom left.

    Its directions are "right", "left", "up" and "down"; `diagonals` adds "up-right",
    "down-left", "down-right" and "up-left". `letters` names the columns, and `top_down` puts a1
    at the top left. `hexagonal` sets each row half a cell to the right of the one above it, so a
    cell has six neighbours: there is no "up" or "down", and the four slanting directions join in.
    Raises `RulesError` if there is no row, no column, or a column without a letter.
    """
    height = columns if rows is None else rows
    if not (0 < columns <= len(letters) and height > 0):
        raise RulesError(f"a grid needs 1 to {len(letters)} columns and at least one row")
    heights = range(height) if top_down else range(height - 1, -1, -1)
    names = {
        (x, y): f"{letters[x]}{row}" for row, y in enumerate(heights, 1) for x in range(columns)
    }
    if hexagonal:
        return _rhombus(names)
    ways = {("right", "left"): (1, 0), ("up", "down"): (0, -1)}
    if diagonals:
        ways |= {("up-right", "down-left"): (1, -1), ("down-right", "up-left"): (1, 1)}
    places = {name: point for point, name in names.items()}
    return Board(places, _axes(names, ways), _edge_labels(places))


@cache
def star() -> Board:
    """The six-pointed star of 121 holes: rows a (bottom) to q, holes counted from the left."""
    # x counts half holes from the middle, so that every hole has whole coordinates.
    names = {
        (2 * hole - holes + 1, row): f"{ascii_lowercase[row]}{hole + 1}"
        for row, holes in enumerate(_STAR_ROWS)
        for hole in range(holes)
    }
    ways = {
        ("right", "left"): (2, 0),
        ("up-right", "down-left"): (1, 1),
        ("down-right", "up-left"): (1, -1),
    }
    places = {name: (6 + x / 2, (16 - row) * _ROW_HEIGHT) for (x, row), name in names.items()}
    firsts = (places[f"{letter}1"] for letter in ascii_lowercase[: len(_STAR_ROWS)])
    labels = [(a, x - _MARGIN, y) for a, (x, y) in zip(ascii_lowercase, firsts, strict=False)]
    # Rows 12.5 bits apart never overlap, and make each direction a single shift.
    bits = [(25 * row + x) // 2 for x, row in names]
    return Board(places, _axes(names, ways), labels, bits)


@cache
def morris() -> Board:
    """Three squares, one inside the other, joined at the middle of their sides: a1 to g7."""
    # Listing the points ring by ring keeps the number of different shifts small.
    round_a_ring = ((-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0))
    points = [(3 + x * ring, 3 + y * ring) for ring in (3, 2, 1) for x, y in round_a_ring]
    places = {f"{ascii_lowercase[x]}{7 - y}": (x, y) for x, y in points}

    def mills(key: Callable[[str], str]) -> list[list[str]]:
        ordered = sorted(places, key=key)
        return [ordered[start : start + 3] for start in range(0, len(ordered), 3)]

    axes = {("right", "left"): mills(lambda name: name[::-1]), ("up", "down"): mills(str)}
    return Board(places, axes, _edge_labels(places))


def graph(places: Mapping[str, Place], lines: Iterable[str | Sequence[str]]) -> Board:
    """Any board: its cells with their (x, y) for drawing, and the lines that join them.

    A line lists its cells in order, as "a b c" or ("a", "b", "c"). Cells that follow each other
    on a line are neighbours, and rows and hops run along lines. A plain edge is a line of two.
    Raises `RulesError` for a name that holds a space, or a line that names no cell of `places`.
    """
    if not (isinstance(places, Mapping) and all(isinstance(name, str) for name in places)):
        raise RulesError('places give each name its (x, y), as in {"a": (0, 0), "b": (1, 0)}')
    if odd := [name for name in places if "," in name]:
        raise RulesError(f"the cell {odd[0]!r} holds a comma, which sets cells apart in lists")
    if isinstance(lines, str | Mapping):
        raise RulesError('lines come in a list, as in ["a b c", "b d"]')
    bundles: list[list[Sequence[str]]] = []  # lines that share no cell can share a direction
    for line in lines:
        names = line.split() if isinstance(line, str) else line
        if strangers := [name for name in names if name not in places]:
            raise RulesError(f"the line {line!r} names {strangers[0]!r}, which has no place")
        if len(set(names)) < len(names):
            raise RulesError(f"the line {line!r} visits a cell twice: split it in two")
        free = (b for b in bundles if all(set(names).isdisjoint(other) for other in b))
        if (bundle := next(free, None)) is None:
            bundles.append([names])
        else:
            bundle.append(names)
    return Board(places, {(f"along-{n}", f"back-{n}"): b for n, b in enumerate(bundles)})


def _rhombus(names: Mapping[_Point, str]) -> Board:
    ways = {
        ("right", "left"): (1, 0),
        ("up-right", "down-left"): (1, -1),
        ("down-right", "up-left"): (0, 1),
    }
    places = {name: (x + y / 2, y * _ROW_HEIGHT) for (x, y), name in names.items()}
    labels = [(name[0], float(x), -_MARGIN) for (x, y), name in names.items() if y == 0]
    firsts = (name for (x, _), name in names.items() if x == 0)
    labels += [(name[1:], places[name][0] - _MARGIN, places[name][1]) for name in firsts]
    return Board(places, _axes(names, ways), labels)


def _axes(
    names: Mapping[_Point, str], ways: Mapping[tuple[str, str], _Point]
) -> dict[tuple[str, str], list[list[str]]]:
    def line(x: int, y: int, dx: int, dy: int) -> list[str]:
        return [names[x, y], *line(x + dx, y + dy, dx, dy)] if (x, y) in names else []

    return {
        axis: [line(x, y, dx, dy) for x, y in names if (x - dx, y - dy) not in names]
        for axis, (dx, dy) in ways.items()
    }


def _edge_labels(places: Mapping[str, Place]) -> list[Label]:
    bottom = max(y for _, y in places.values())
    columns = {(name[0], x, bottom + _MARGIN) for name, (x, _) in places.items()}
    rows = {(name[1:], -_MARGIN, y) for name, (_, y) in places.items()}
    return sorted(columns) + sorted(rows, key=lambda label: int(label[0]))
