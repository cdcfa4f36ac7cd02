"""A board as a scene shows it: its cells' places, its printed lines and its coordinates."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

from attrs import evolve, field, frozen

from pegbox.board import Board
from pegbox.cells import Cells, each
from pegbox.places import CellShape, Label


@frozen(cache_hash=True)
class Spot:
    """A cell's place in the picture, its shape as for `Area`, and what a screen reader says."""

    name: str
    x: float
    y: float
    label: str
    shape: CellShape = field(default="", kw_only=True)
    dx: float = field(default=0, kw_only=True)
    dy: float = field(default=0, kw_only=True)


def spot_data(spot: Spot) -> dict[str, Any]:
    """A spot as JSON data. A plain one has no `shape`, `dx` or `dy`."""
    data = {"name": spot.name, "x": spot.x, "y": spot.y, "label": spot.label}
    return data | {"shape": spot.shape, "dx": spot.dx, "dy": spot.dy} if spot.shape else data


@lru_cache(maxsize=1 << 14)
def saying(spot: Spot, words: str) -> Spot:
    """The spot, with its name and `words` as its label."""
    return evolve(spot, label=f"{spot.name}, {words}")


def further_edges(spots: Sequence[Spot], first: str, length: int) -> list[str]:
    """The other edges under a wall that begins on the edge `first`."""
    places = {
        (spot.x + 2 * step * spot.dx, spot.y + 2 * step * spot.dy)
        for spot in spots
        if spot.name == first and spot.shape == "edge"
        for step in range(1, length)
    }
    return [spot.name for spot in spots if (spot.x, spot.y) in places]


def placed(board: Board, mirrored: bool) -> tuple[tuple[Spot, ...], tuple[Label, ...]]:
    """The spots of all cells but the cards, and the coordinates."""
    areas = {board.name(cell): board.area(cell) for cell in each(board.cells & ~board.cards)}
    across = [area.x for area in areas.values()] or [0]
    flip, offset = (-1, min(across) + max(across)) if mirrored else (1, 0)
    spots = tuple(
        Spot(name, offset + flip * x, y, name, shape=shape, dx=flip * dx, dy=dy)
        for name, (shape, x, y, dx, dy) in areas.items()
    )
    return spots, tuple((text, offset + flip * x, y) for text, x, y in board.labels)


def lines_of(board: Board) -> tuple[tuple[str, str], ...]:
    """The pairs of neighbours that a real board would print a line between."""

    def is_printed(a: Cells, b: Cells) -> bool:
        start, end = board.area(a), board.area(b)
        # A grid's diagonals would cross between the cells.
        is_diagonal = "up" in board.axes and start.x != end.x and start.y != end.y
        return not is_diagonal and {start.shape, end.shape} <= {"", "dark"}

    pairs = (pair for axis in board.axes for row in board.rows(axis) for pair in pairwise(row))
    return tuple((board.name(a), board.name(b)) for a, b in pairs if is_printed(a, b))


def boards_of(board: Board) -> tuple[tuple[str, tuple[str, ...]], ...]:
    """The title and the cells of each part that is drawn, if they are several."""
    parts = ((title, tuple(board.names(board.part(title) & ~board.cards))) for title in board.parts)
    drawn = tuple((title, names) for title, names in parts if names)
    return drawn if len(drawn) > 1 else ()
