"""The ready-made boards, and boards from an author's own list of cells."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from itertools import groupby, pairwise
from math import sqrt
from string import ascii_lowercase
from typing import Literal, TypeAlias

from pegbox.board import Board
from pegbox.cells import each
from pegbox.errors import NotFoundError, RulesError
from pegbox.places import COMPASS, Area, Label, Place, Style

_Point: TypeAlias = tuple[float, float]
_STAR_ROWS = (1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1)
_ROW_HEIGHT = sqrt(3) / 2  # where every cell has six neighbours
_MARGIN = 0.85  # from the outermost cells to their coordinates
_SIDES = {"up": (0, -0.5), "right": (0.5, 0), "down": (0, 0.5), "left": (-0.5, 0)}


@cache
def grid(
    columns: int,
    rows: int | None = None,
    *,
    diagonals: bool = False,
    hexagonal: bool = False,
    letters: str = ascii_lowercase,
    top_down: bool = False,
    chequered: bool = False,
    edges: Literal["inner", "all"] | None = None,
    without: str = "",
) -> Board:
    """A rectangle, square unless `rows` is given, with a1 at the bottom left.

    Its directions are "right", "left", "up" and "down"; `diagonals` adds "up-right",
    "down-left", "down-right" and "up-left". `letters` names the columns, and `top_down` puts a1
    at the top left. `hexagonal` sets each row half a cell to the right of the one above it, so a
    cell has six neighbours: there is no "up" or "down", and the four slanting directions join in.

    `chequered` makes a1 and every other square `dark`. `edges` makes cells of the "inner" edges,
    between squares, or of "all", with the rim. Those north and east of b2 are "b2n" and "b2e", and
    the rim adds such as "a1s" and "a1w". A `step` takes an edge to the next that lies like it.

    `without` names cells to leave out, such as "c3 d4" for two lakes. Every row ends at such a gap.

    Raises `RulesError` if there is no row, no column, or a column without a letter, if a
    hexagonal grid is to have edges or be chequered, or if `without` names no cell or all of them.
    """
    height = columns if rows is None else rows
    if not (0 < columns <= len(letters) and height > 0):
        raise RulesError(f"a grid needs 1 to {len(letters)} columns and at least one row")
    heights = range(height) if top_down else range(height - 1, -1, -1)
    if edges not in (None, "inner", "all"):
        raise RulesError(f'the edges of a grid are "inner" or "all", not {edges!r}')
    if hexagonal and (edges or chequered):
        raise RulesError("a hexagonal grid cannot be chequered or have edges; use `graph`")
    names: dict[_Point, str] = {
        (x, y): f"{letters[x]}{row}" for row, y in enumerate(heights, 1) for x in range(columns)
    }
    if hexagonal:
        return _without(_rhombus(names), without)
    ways = {("right", "left"): (1, 0), ("up", "down"): (0, -1)}
    if diagonals:
        ways |= {("up-right", "down-left"): (1, -1), ("down-right", "up-left"): (1, 1)}
    places = {name: point for point, name in names.items()}
    areas = {
        name: Area("dark" if chequered and (x + heights.index(int(y))) % 2 == 0 else "", x, y)
        for name, (x, y) in places.items()
    }
    labels = _edge_labels(places)
    style: Style = "squares" if chequered or edges == "inner" else "dots" if edges else "points"
    if not edges:
        return _without(Board(areas, _axes(names, ways), labels, style=style), without)

    lines, sides = _grid_edges(names, with_rim=edges == "all")
    areas |= {name: Area("edge", x, y, y % 1, -(x % 1)) for (x, y), name in lines.items()}
    # Squares, level edges and upright ones lie in like rows, so that each verb is few shifts.
    stride = columns + (edges == "all")

    def bit(x: float, y: float) -> int:
        earlier_rows = height if y % 1 else 2 * height + 1 if x % 1 else 0
        row = y if top_down else height - 1 - y
        return (earlier_rows + int(row + 0.5)) * stride + int(x + 0.5)

    bits = [bit(area.x, area.y) for area in areas.values()]
    whole = Board(areas, _axes(names | lines, ways), labels, bits, style=style, sides=sides)
    return _without(whole, without)


@cache
def star() -> Board:
    """The six-pointed star of 121 holes: rows a (bottom) to q, holes counted from the left."""
    # x counts half holes from the middle, so that every hole has whole coordinates.
    names: dict[_Point, str] = {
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
    bits = [int(25 * row + x) // 2 for x, row in names]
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


def graph(
    places: Mapping[str, Place | Area],
    lines: Iterable[str | Sequence[str]] = (),
    *,
    edges: bool = False,
) -> Board:
    """Any board: its cells with their (x, y) for drawing, and the lines that join them.

    A line lists its cells in order, as "a b c" or ("a", "b", "c"). Cells that follow each other
    on a line are neighbours, and rows and hops run along lines. A plain edge is a line of two.
    A place may be an `Area`, such as a pit. `edges` makes a cell "a-b" between any neighbours.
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
    axes = {(f"along-{n}", f"back-{n}"): bundle for n, bundle in enumerate(bundles)}
    return _with_edges(Board(places, axes)) if edges else Board(places, axes)


def deck(ranks: Iterable[str] = "23456789TJQKA", suits: Iterable[str] = "CDHS") -> Board:
    """A card for each rank of each suit, named like "QS". Without `suits`, a rank is a card.

    A card is a cell without a place in the picture, so a hand is a set of cells. A suit is a row,
    in which a later rank is a higher cell. Raises `RulesError` if two cards have the same name.
    """
    ranks = list(ranks)
    rows = [[rank + suit for rank in ranks] for suit in list(suits) or [""]]
    cards = {name: Area("card", x, y) for y, row in enumerate(rows) for x, name in enumerate(row)}
    if len(cards) < len(rows) * len(ranks) or not cards or any("," in name for name in cards):
        raise RulesError('each card needs a name of its own without a comma, such as "7a" and "7b"')
    return Board(cards, {("right", "left"): rows})


NO_BOARD = Board({}, {})


def _grid_edges(
    squares: Mapping[_Point, str], with_rim: bool
) -> tuple[dict[_Point, str], dict[str, dict[str, str]]]:
    """The name of the edge at each point, and in each direction the edge of each square."""
    edges: dict[_Point, str] = {}
    sides: dict[str, dict[str, str]] = {way: {} for way in _SIDES}
    for way, (dx, dy) in _SIDES.items():
        for (x, y), name in squares.items():
            if with_rim or (x + 2 * dx, y + 2 * dy) in squares:
                sides[way][name] = edges.setdefault((x + dx, y + dy), name + COMPASS[way])
    return edges, sides


def _without(board: Board, names: str) -> Board:
    """The board without these cells, and without the edges that then lie beside no square."""
    try:
        gaps = board.named(names)
    except NotFoundError as error:
        raise RulesError(f"`without` is wrong: {error}") from None
    if not gaps:
        return board
    squares = board.squares & ~gaps
    if not squares:
        raise RulesError("`without` leaves no cell of the grid")
    kept = {cell: board.name(cell) for cell in each(squares | board.sides(squares) & ~gaps)}
    axes = {
        (axis, board.opposite(axis)): [
            [kept[cell] for cell in run]
            for row in board.rows(axis)
            for is_kept, run in groupby(row, kept.__contains__)
            if is_kept
        ]
        for axis in board.axes
    }
    sides = {
        way: {kept[square]: kept[edge] for square, edge in pairs if square in kept and edge in kept}
        for way, pairs in board._side_pairs.items()
    }
    areas = {name: board.area(cell) for cell, name in kept.items()}
    bits = [cell.bit_length() - 1 for cell in kept]  # unchanged, so that a step stays one shift
    return Board(areas, axes, board.labels, bits, style=board.style, sides=sides)


def _with_edges(board: Board) -> Board:
    areas = {name: board.area(board.cell(name)) for name in board.names(board.cells)}
    axes = {(axis, board.opposite(axis)): _named_rows(board, axis) for axis in board.axes}
    sides: dict[str, dict[str, str]] = {way: {} for way in board.directions}
    for (along, back), rows in axes.items():
        for first, second in (pair for row in rows for pair in pairwise(row)):
            a, b = areas[first], areas[second]
            name = f"{second}-{first}" if f"{second}-{first}" in areas else f"{first}-{second}"
            dx, dy = (b.x - a.x) / 2, (b.y - a.y) / 2
            areas[name] = Area("edge", a.x + dx, a.y + dy, dx, dy)
            sides[along][first] = sides[back][second] = name
    return Board(areas, axes, sides=sides)


def _named_rows(board: Board, axis: str) -> list[list[str]]:
    return [[board.name(cell) for cell in row] for row in board.rows(axis)]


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
    def line(x: float, y: float, dx: float, dy: float) -> list[str]:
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
