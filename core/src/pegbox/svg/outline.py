"""The shape of a board's wood: a convex polygon, which can be grown by any width."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from attrs import frozen

Point = complex  # x + y * 1j, so that turning is a product and a distance is `abs`


@frozen
class Outline:
    """`corners` run clockwise on the screen."""

    corners: tuple[Point, ...]

    @staticmethod
    def hull(points: Iterable[Point]) -> "Outline":
        """The tightest outline round some points."""
        ordered = sorted(points, key=lambda point: (round(point.real, 3), point.imag))
        return Outline((*_half_hull(ordered), *_half_hull(ordered[::-1])))

    @staticmethod
    def box(points: Iterable[Point], margin: float = 0) -> "Outline":
        """The upright rectangle round some points, from its top left."""
        across, down = zip(*((point.real, point.imag) for point in points), strict=True)
        left, right = min(across) - margin, max(across) + margin
        top, bottom = min(down) - margin, max(down) + margin
        corners = (left, top), (right, top), (right, bottom), (left, bottom)
        return Outline(tuple(complex(*corner) for corner in corners))

    @property
    def area(self) -> float:
        return sum(_cross(a, b) for a, b in pairwise(self.corners + self.corners[:1])) / 2

    def sides(self) -> Iterator[tuple[Point, Point, Point]]:
        """Each side's start and end, and the step of length 1 that leads straight out of it."""
        for start, end in pairwise(self.corners + self.corners[:1]):
            yield start, end, (end - start) / abs(end - start) * -1j

    def beyond(self, point: Point) -> tuple[float, Point]:
        """How far a point lies outside, and the way out there."""
        corner = min(self.corners, key=lambda corner: abs(point - corner))
        away = point - corner
        if away and all(((other - corner) / away).real <= 0 for other in self.corners):
            return abs(away), away / abs(away)
        gaps = [(((point - start) / out).real, out) for start, _, out in self.sides()]
        return max(gaps, key=lambda gap: gap[0])

    def tips(self, reach: float) -> list[Point]:
        """The points that lie `reach` straight out from the corners."""
        sides = list(self.sides())
        pairs = zip(sides, sides[1:] + sides[:1], strict=True)
        return [end + reach * (a + b) / abs(a + b) for (_, end, a), (_, _, b) in pairs]

    def path(self, reach: float) -> str:
        """Path data for the outline grown by `reach`, which rounds its corners."""
        ends = [(start + reach * out, end + reach * out) for start, end, out in self.sides()]
        arc = f"A{reach:.1f} {reach:.1f} 0 0 1 "
        sides = arc.join(f"{_written(start)}L{_written(end)}" for start, end in ends)
        return f"M{sides}{arc}{_written(ends[0][0])}Z"


def _half_hull(ordered: list[Point]) -> list[Point]:
    kept: list[Point] = []
    for point in ordered:
        while len(kept) > 1 and _cross(kept[-1] - kept[-2], point - kept[-1]) < 1:
            kept.pop()
        kept.append(point)
    return kept[:-1]


def _cross(one: Point, other: Point) -> float:
    return (one.conjugate() * other).imag


def _written(point: Point) -> str:
    return f"{point.real:.1f} {point.imag:.1f}"
