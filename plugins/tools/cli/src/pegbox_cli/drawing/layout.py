"""Where each cell and coordinate of a scene goes on a sheet of characters."""

import math
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import combinations, pairwise
from typing import TypeAlias

from attrs import frozen
from rich.cells import cell_len

import pegbox
from pegbox_cli.drawing.canvas import Point

_Place: TypeAlias = tuple[float, float]

_SLACK = 0.02  # how far places may be off and still count as the same
_EDGE = 10  # columns for coordinates, margins and the frame
_MOST_ROWS_APART = 4  # between the closest cells of an irregular board
_LEAST = (40, 14)  # the size below which such a board is not squeezed


@frozen
class Layout:
    """The places of a scene's parts.

    Attributes:
        edges: the two ends of each edge, which is not among the `cells`.
        pitch: the columns and rows between neighbours on a regular board, or else None.
        has_lines: whether to draw the scene's lines. They are left out where they say nothing.
    """

    cells: Mapping[str, Point]
    edges: Mapping[str, tuple[Point, Point]]
    labels: list[tuple[str, Point]]
    pitch: Point | None
    has_lines: bool


def tags(scene: pegbox.Scene) -> dict[str, str]:
    """The part of each cell's name that the coordinates do not give, to be written beside it."""
    found = {}
    for spot in (spot for spot in scene.cells if spot.shape in ("", "dark")):
        rows = [text for text, _, y in scene.labels if abs(y - spot.y) < _SLACK]
        columns = [text for text, x, _ in scene.labels if abs(x - spot.x) < _SLACK]
        if not any(spot.name in (a + b, b + a) for a in columns for b in rows):
            rests = [spot.name.removeprefix(row) for row in rows]
            rests += [spot.name.removesuffix(row) for row in rows]
            found[spot.name] = min([spot.name, *rests], key=len)
    return found


def lay_out(
    scene: pegbox.Scene, cell_width: int, columns: int, rows: int, is_flat: bool = False
) -> Layout:
    """The roomiest layout within `columns` and `rows`, or else the smallest that can be read.

    A flat one has no line between the rows of a regular board.
    """
    places = {spot.name: (spot.x, spot.y) for spot in scene.cells if spot.shape != "edge"}
    edges = [spot for spot in scene.cells if spot.shape == "edge"]
    unit, closest_pairs = _closest(tuple(places.values()))
    xs, ys = zip(*places.values(), strict=True)
    left, top = min(xs), min(ys)
    width, height = max(xs) - left, max(ys) - top
    rows -= 1 + any(y < top or y > top + height for _, _, y in scene.labels)

    lines = [(places[a], places[b]) for a, b in scene.lines]
    slants = any(abs(a[0] - b[0]) > _SLACK and abs(a[1] - b[1]) > _SLACK for a, b in lines)
    are_obvious = len(lines) == closest_pairs and all(
        math.dist(*line) < unit * (1 + _SLACK) for line in lines
    )
    step_x, step_y = _step(xs, unit), _step(ys, unit)
    pitch: Point | None = None
    if step_x and step_y and ((are_obvious and not edges) or not slants):
        has_lines = bool(lines) and not (are_obvious and (slants or scene.style == "holes"))
        shifts = 2 if step_x < 0.75 * unit else 1  # every other row is half a cell along
        least = cell_width + 1
        wishes = [
            (max(least + (has_lines or scene.style == "squares"), 4), 2),
            (max(least, 3), 1),
            (least, 1),
        ]
        if has_lines and not are_obvious:
            wishes = [(max(least + 2, 6), 2), *wishes[:1]]
        if edges:
            wishes = [(least // 2 * 2 + 2 + 2 * bool(lines), 2)]
        for across, down in wishes[1:] if is_flat and not edges else wishes:
            stride = math.ceil(across / shifts)
            pitch, scale = (stride * shifts, down), (stride / step_x, down / step_y)
            if width * scale[0] + _EDGE <= columns and round(height * scale[1]) <= rows:
                break
    else:
        has_lines = True
        columns, rows = max(columns - _EDGE - cell_width, _LEAST[0]), max(rows - 2, _LEAST[1])
        tall = min(_MOST_ROWS_APART / unit, rows / (height or unit))
        wide = min(max(2 * tall, (cell_width + 6) / unit), columns / (width or unit))
        scale = wide, min(tall, wide / 2)

    def point(x: float, y: float) -> Point:
        return round((x - left) * scale[0]), round((y - top) * scale[1])

    cells = _spread({name: point(*place) for name, place in places.items()}, cell_width)
    ends = {s.name: (point(s.x - s.dx, s.y - s.dy), point(s.x + s.dx, s.y + s.dy)) for s in edges}
    taken = [*cells.values(), *(point(spot.x, spot.y) for spot in edges)]
    labels = [(a, _beside(taken, a, point(x, y), cell_width)) for a, x, y in scene.labels]
    return Layout(cells, ends, labels, pitch, has_lines)


@lru_cache(maxsize=4)
def _closest(places: tuple[_Place, ...]) -> tuple[float, int]:
    """The least distance between two cells, and how many pairs are that close."""
    distances = [d for pair in combinations(places, 2) if (d := math.dist(*pair)) > 0]
    least = min(distances, default=1)
    return least, sum(distance < least * (1 + _SLACK) for distance in distances)


def _step(values: Iterable[float], unit: float) -> float | None:
    """The distance between rows, or between columns, if the cells stand in regular ones."""
    ordered = sorted(values)
    gaps = [b - a for a, b in pairwise(ordered) if b - a > _SLACK * unit]
    step = min(gaps, default=unit)
    is_regular = all(abs(gap / step - round(gap / step)) < _SLACK for gap in gaps)
    return step if is_regular and step > 0.45 * unit else None


def _spread(wishes: dict[str, Point], cell_width: int) -> dict[str, Point]:
    """Move cells rightwards until none covers another."""
    cells, first_free = {}, dict[int, int]()
    for name, (column, row) in sorted(wishes.items(), key=lambda item: item[1]):
        column = max(column, first_free.get(row, column))
        cells[name], first_free[row] = (column, row), column + cell_width + 1
    return cells


def _beside(cells: Iterable[Point], text: str, wish: Point, cell_width: int) -> Point:
    """Where a coordinate starts: near its place, and clear of the cells."""
    column, row = wish
    everything = list(cells)
    in_row = [c for c, r in everything if r == row]
    if not in_row:
        rows = [r for _, r in everything]
        return column, max(min(rows) - 1, min(row, max(rows) + 1))
    if column <= min(in_row):
        return min(column, min(in_row) - 3) - cell_len(text) + 1, row
    return max(column, max(in_row) + cell_width + 2), row
