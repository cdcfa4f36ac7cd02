"""Where a board's cells and labels go in the picture, and the shape of its wood."""

from cmath import rect
from collections.abc import Iterable
from functools import lru_cache
from math import inf, radians

from attrs import evolve, frozen

from pegbox.board import Label
from pegbox.scene import Scene, Style
from pegbox.svg.outline import Outline, Point

CELL = 100
"""A piece fits into a square with sides of this length."""

_MAP_SPAN = 8 * CELL  # a small map is spread this wide, so that its lines and names stay in sight
_WIDEST_GAP = 1.9 * CELL
_FEWEST_TO_HUG = 20  # fewer cells make no shape worth cutting out
_ON_THE_EDGE = 0.3 * CELL


@frozen(cache_hash=True)
class Ground:
    """The part of a scene that moves leave alone. A zone is its cells and its paint."""

    style: Style
    cells: tuple[tuple[str, float, float], ...]
    lines: tuple[tuple[str, ...], ...]
    labels: tuple[Label, ...]
    zones: tuple[tuple[tuple[str, ...], str], ...]

    @staticmethod
    def of(scene: Scene, zone_paints: Iterable[str]) -> "Ground":
        return Ground(
            scene.style,
            tuple([(spot.name, spot.x, spot.y) for spot in scene.cells]),
            tuple(map(tuple, scene.lines)),
            tuple((words, x, y) for words, x, y in scene.labels),
            tuple(zip((zone.cells for zone in scene.zones), zone_paints, strict=True)),
        )


@frozen
class Layout:
    """Places within a picture whose top left is 0.

    Attributes:
        labels: each with its place, and whether that is on the frame.
        gap: the distance between the closest cells.
        turn: what turns a step on the board into a step in the picture.
        face: the playing surface is this outline, grown by `rounding`.
        frame: the width of the frame round it.
    """

    places: dict[str, Point]
    labels: list[tuple[str, Point, bool]]
    gap: float
    turn: Point
    face: Outline
    rounding: float
    frame: float
    size: Point


@lru_cache(maxsize=64)
def lay_out(ground: Ground, rotation: float) -> Layout:
    given = [complex(x, y) for _, x, y in ground.cells] or [0j]
    nearest, turn = _closest(given), rect(1, radians(rotation))
    gap: float = CELL
    if not ground.labels and ground.style != "squares":
        gap = min(max(_MAP_SPAN * nearest / (_span(given) or 1), CELL), _WIDEST_GAP)
    scale = turn * gap / nearest
    points = [point * scale for point in given]
    frame = 17 + 0.028 * (_span(points) + CELL)

    if ground.style == "squares":
        margin = CELL / 2 * (abs(turn.real) + abs(turn.imag))
    else:
        margin = 0.6 * min(gap, 1.7 * CELL)
    cells, hull = Outline.box(points, 1), Outline.hull(points)
    is_shaped = len(hull.corners) > 2 and hull.area < 0.82 * cells.area
    if is_shaped and ground.style != "squares" and len(points) >= _FEWEST_TO_HUG:
        # Wood that hugs a star or a rhombus leaves the most room for its cells.
        cells, face, rounding, frame = hull, hull, margin, max(0.6 * frame, 35)
    else:
        face, rounding = Outline.box(points, margin - 2), 2

    def placed(words: str, point: Point) -> tuple[str, Point, bool]:
        if cells.beyond(point)[0] < _ON_THE_EDGE:
            return words, point - origin, False
        outside, way = face.beyond(point)
        return words, point + way * (rounding + frame / 2 - outside) - origin, True

    origin, _, far, _ = Outline.box(face.corners, rounding + frame).corners
    return Layout(
        {name: complex(x, y) * scale - origin for name, x, y in ground.cells},
        [placed(words, complex(x, y) * scale) for words, x, y in ground.labels],
        gap,
        turn,
        evolve(face, corners=tuple(corner - origin for corner in face.corners)),
        rounding,
        frame,
        far - origin,
    )


def _span(points: list[Point]) -> float:
    near, _, far, _ = Outline.box(points).corners
    return max((far - near).real, (far - near).imag)


def _closest(points: list[Point]) -> float:
    """The least distance between two different points, so that pieces never overlap."""
    ordered, best = sorted(set(points), key=lambda point: point.real), inf
    for index, point in enumerate(ordered):
        for other in ordered[index + 1 :]:
            if other.real - point.real >= best:
                break
            best = min(best, abs(other - point))
    return 1 if best == inf else best
