"""Where a board's cells and labels go in the picture, and the shape of its wood."""

from cmath import rect
from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import inf, radians
from operator import attrgetter
from typing import NamedTuple

from attrs import evolve, frozen

from pegbox.board import Label
from pegbox.scene import Scene, Style
from pegbox.svg.outline import Outline, Point

CELL = 100
"""A piece fits into a square with sides of this length."""
TABLE = 740 + 700j
"""The width and height of the cloth on which a game without a board is played."""
COLUMNS = ("spike", "slot")
"""The shapes of cell in which pieces line up."""

_AREAS = ("pit", *COLUMNS)
_MAP_SPAN = 8 * CELL  # a small map is spread this wide, so that its lines and names stay in sight
_WIDEST_GAP = 1.9 * CELL
_WITH_WALLS = 1.2 * CELL
_FEWEST_TO_HUG = 20  # fewer cells make no shape worth cutting out
_ON_THE_EDGE = 0.3 * CELL
_TITLE = 70
_place_of = attrgetter("name", "x", "y", "shape", "dx", "dy")


@frozen(cache_hash=True)
class Ground:
    """The part of a scene that moves leave alone.

    Attributes:
        cells: each one's name, x, y, shape, dx and dy.
        zones: each one's cells and paint.
        art: the author's SVG for the board, or "".
    """

    style: Style
    cells: tuple[tuple[str, float, float, str, float, float], ...]
    lines: tuple[tuple[str, ...], ...]
    labels: tuple[Label, ...]
    zones: tuple[tuple[tuple[str, ...], str], ...]
    boards: tuple[tuple[str, tuple[str, ...]], ...]
    art: str

    @staticmethod
    def of(scene: Scene, zone_paints: Iterable[str]) -> "Ground":
        return Ground(
            scene.style,
            tuple(map(_place_of, scene.cells)),
            tuple(map(tuple, scene.lines)),
            tuple((words, x, y) for words, x, y in scene.labels),
            tuple(zip((zone.cells for zone in scene.zones), zone_paints, strict=True)),
            tuple((title, tuple(cells)) for title, cells in scene.boards),
            scene.art.get("board", ""),
        )


class Form(NamedTuple):
    """A cell that is no mere point. `half` leads from its middle to its far end, before turning."""

    shape: str
    half: Point

    @property
    def has_two_ends(self) -> bool:
        """Whether it is a slot long enough for a column from either end."""
        return self.shape == "slot" and abs(self.half) >= 4 * CELL


@frozen
class Layout:
    """Places within a picture whose top left is 0.

    Attributes:
        forms: those of the edges, pits, spikes and slots.
        labels: each with its place, and whether that is on the frame.
        gap: the distance between the closest cells, edges apart.
        turn: what turns a step on the board into a step in the picture.
        faces: each board's playing surface is such an outline, grown by `rounding`.
        frame: the width of the frame round it.
    """

    places: dict[str, Point]
    forms: dict[str, Form]
    labels: list[tuple[str, Point, bool]]
    gap: float
    turn: Point
    faces: tuple[Outline, ...]
    rounding: float
    frame: float
    size: Point

    def ends(self, cell: str) -> tuple[Point, Point]:
        """Where a cell begins and ends in the picture."""
        half = self.forms[cell].half * self.turn if cell in self.forms else 0
        return self.places[cell] - half, self.places[cell] + half


@lru_cache(maxsize=64)
def lay_out(ground: Ground, rotation: float) -> Layout:
    turn = rect(1, radians(rotation))
    if not ground.cells:
        cloth = Outline.box([34 + 34j, TABLE + 6 + 6j])
        return Layout({}, {}, [], CELL, 1, (cloth,), 14, 20, TABLE + 40 + 40j)
    gap, unit = _gap_and_unit(ground)
    places = {name: complex(x, y) * unit * turn for name, x, y, *_ in ground.cells}
    forms = {
        name: Form(shape, complex(dx, dy) * unit)
        for name, _, _, shape, dx, dy in ground.cells
        if shape in ("edge", *_AREAS)
    }
    boards = [
        [point for cell in cells for point in _reach(places[cell], forms.get(cell), turn, ground)]
        for _, cells in ground.boards or [("", tuple(places))]
    ]
    frame = 17 + 0.028 * (max(map(_span, boards)) + CELL)
    if any(form.shape in _AREAS for form in forms.values()):
        margin = 0.52 * CELL
    elif ground.style == "squares":
        margin = gap / 2 * (abs(turn.real) + abs(turn.imag))
    else:
        margin = 0.3 * CELL if ground.style == "dots" else 0.6 * min(gap, 1.7 * CELL)

    fields = [Outline.box(points, 1) for points in boards]
    faces, rounding = [Outline.box(points, margin - 2) for points in boards], 2.0
    hull = Outline.hull(boards[0])
    is_shaped = len(hull.corners) > 2 and hull.area < 0.82 * fields[0].area
    is_plain = ground.style != "squares" and not (forms or ground.boards or ground.art)
    if is_shaped and is_plain and len(places) >= _FEWEST_TO_HUG:
        # Wood that hugs a star or a rhombus leaves the most room for its cells.
        fields, faces, rounding, frame = [hull], [hull], margin, max(0.6 * frame, 35)

    def placed(words: str, point: Point) -> tuple[str, Point, bool]:
        field, face = min(zip(fields, faces, strict=True), key=lambda f: f[0].beyond(point)[0])
        if field.beyond(point)[0] < (1 if ground.style == "dots" else _ON_THE_EDGE):
            return words, point - origin, False
        outside, way = face.beyond(point)
        return words, point + way * (rounding + frame / 2 - outside) - origin, True

    origin, _, far, _ = Outline.box([c for f in faces for c in f.corners], rounding + frame).corners
    origin -= _TITLE * 1j if ground.boards else 0
    labels = [placed(words, complex(x, y) * unit * turn) for words, x, y in ground.labels]
    if not labels:
        names = (placed(name, point) for name, point in _names_of_areas(places, forms, turn))
        labels = [label for label in names if label[2]]
    return Layout(
        {name: place - origin for name, place in places.items()},
        forms,
        labels,
        gap,
        turn,
        tuple(evolve(face, corners=tuple(c - origin for c in face.corners)) for face in faces),
        rounding,
        frame,
        far - origin,
    )


def _gap_and_unit(ground: Ground) -> tuple[float, float]:
    """The distance in the picture between the closest cells, and that for 1 on the board."""
    given = [complex(x, y) for _, x, y, shape, *_ in ground.cells if shape != "edge"] or [0j]
    nearest, shapes = _closest(given), {cell[3] for cell in ground.cells}
    gap: float = CELL
    if shapes.intersection(_AREAS):
        nearest = min(nearest, 1)
    elif ground.style == "squares":
        gap = _WITH_WALLS if "edge" in shapes else CELL
    elif not ground.labels:
        gap = min(max(_MAP_SPAN * nearest / (_span(given) or 1), CELL), _WIDEST_GAP)
    return gap, gap / nearest


def _reach(place: Point, form: Form | None, turn: Point, ground: Ground) -> list[Point]:
    """The outermost places at which a cell's pieces may have their middles."""
    if form is None:
        return [place]
    half = form.half * turn
    if form.shape == "edge":
        return [place - half, place + half] if ground.style == "dots" else []
    if form.shape in COLUMNS:
        half -= half / abs(half) * min(CELL / 2, abs(half)) if half else 0
        return [place - half, place + half]
    # A pit has room above and below for its number.
    return [place + half * end + way * turn for end in (-1, 1) for way in (10 + 52j, -10 - 52j)]


def _names_of_areas(
    places: dict[str, Point], forms: dict[str, Form], turn: Point
) -> Iterator[tuple[str, Point]]:
    """The name of each pit and spike, just beyond its outer end."""
    for name, (shape, half) in forms.items():
        if shape == "spike" and half:
            yield name, places[name] - (half + half / abs(half)) * turn
        elif shape == "pit" and not half and (way := outwards(name, places, turn)):
            yield name, places[name] + way * turn * 1.05 * CELL


def outwards(cell: str, places: dict[str, Point], turn: Point) -> Point:
    """Straight down or else up on the unturned board, if no cell lies that way. Otherwise 0."""
    steps = [(place - places[cell]) / turn for name, place in places.items() if name != cell]
    ahead = [step.imag for step in steps if abs(step.real) < 0.9 * CELL]
    return 1j if max(ahead, default=0) <= 0 else -1j if min(ahead) >= 0 else 0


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
