"""Where a scene's cells and labels go in the picture, and the outline of the wood."""

from collections.abc import Sequence
from math import cos, dist, inf, pi, radians, sin, sqrt

from attrs import frozen

from pegbox.board import Label, Place
from pegbox.scene import Scene
from pegbox.svg.markup import tag

CELL = 100
"""The distance between the closest cells."""

_ROUND_CELLS = 0.95 * CELL  # the wood that a cell or a label needs on every side
_ROUND_LABELS = 0.42 * CELL
_CORNER = 0.3 * CELL


@frozen
class Layout:
    """Places within a slab of wood whose top left is (0, 0)."""

    places: dict[str, Place]
    labels: list[Label]
    width: float
    height: float
    is_round: bool
    rotation: float

    @staticmethod
    def of(scene: Scene) -> "Layout":
        scale = CELL / _closest([(spot.x, spot.y) for spot in scene.cells])
        along, across = (scale * turn(radians(scene.rotation)) for turn in (cos, sin))

        def turned(x: float, y: float) -> Place:
            return x * along - y * across, x * across + y * along

        places = {spot.name: turned(spot.x, spot.y) for spot in scene.cells}
        labels = [(words, *turned(x, y)) for words, x, y in scene.labels]
        axes = zip(*places.values() or [(0, 0)], strict=True)
        middle_x, middle_y = ((min(values) + max(values)) / 2 for values in axes)
        needs = [(x, y, _ROUND_CELLS) for x, y in places.values() or [(0, 0)]]
        needs += [(x, y, _ROUND_LABELS) for _, x, y in labels]
        half_width = max(abs(x - middle_x) + room for x, _, room in needs)
        half_height = max(abs(y - middle_y) + room for _, y, room in needs)
        radius = max(dist((x, y), (middle_x, middle_y)) + room for x, y, room in needs)
        if is_round := pi * radius**2 < 4 * half_width * half_height:  # whichever needs less wood
            half_width = half_height = radius
        right, down = half_width - middle_x, half_height - middle_y
        return Layout(
            {name: (x + right, y + down) for name, (x, y) in places.items()},
            [(words, x + right, y + down) for words, x, y in labels],
            2 * half_width,
            2 * half_height,
            is_round,
            scene.rotation,
        )

    def square(self, cell: str) -> list[Place]:
        """The corners of a cell's square."""
        (x, y), reach = self.places[cell], CELL / sqrt(2)
        angles = (radians(self.rotation + corner) for corner in (45, 135, 225, 315))
        return [(x + reach * cos(angle), y + reach * sin(angle)) for angle in angles]

    def outline(self, inset: float = 0, drop: float = 0, /, **attributes: str | float) -> str:
        """The slab's shape, smaller by `inset` all round and lower by `drop`."""
        corner = self.width / 2 if self.is_round else _CORNER
        width, height = self.width - 2 * inset, self.height - 2 * inset
        rounding = max(corner - inset, 0)
        return tag(
            "rect", x=inset, y=inset + drop, width=width, height=height, rx=rounding, **attributes
        )


def _closest(places: Sequence[Place]) -> float:
    """The least distance between two different places, so that pieces never overlap."""
    ordered, best = sorted(set(places)), inf
    for index, place in enumerate(ordered):
        for other in ordered[index + 1 :]:
            if other[0] - place[0] >= best:
                break
            best = min(best, dist(place, other))
    return 1 if best == inf else best
