"""The paint and the engraved shape that each colour's name stands for."""

from collections.abc import Iterable
from math import cos, pi, sin
from zlib import crc32

from attrs import evolve, frozen

from pegbox.svg.markup import polyline


@frozen
class Look:
    """`shape` is path data about 36 across, for those who cannot tell the paints apart."""

    paint: str
    shape: str

    @property
    def is_light(self) -> bool:
        red, green, blue = bytes.fromhex(self.paint[1:])
        return 0.3 * red + 0.59 * green + 0.11 * blue > 150

    @property
    def ink(self) -> str:
        """A colour that can be read on the paint."""
        return self.shaded(0.55) if self.is_light else self.lit(0.85)

    def shaded(self, part: float) -> str:
        return _mixed(self.paint, 0, part)

    def lit(self, part: float) -> str:
        return _mixed(self.paint, 255, part)


def _mixed(paint: str, level: int, part: float) -> str:
    return "#" + bytes(round(c + (level - c) * part) for c in bytes.fromhex(paint[1:])).hex()


def _polygon(corners: int, *radii: float) -> str:
    angles = (2 * pi * corner / corners for corner in range(corners))
    reaches = radii * corners
    return polyline((r * sin(a), -r * cos(a)) for a, r in zip(angles, reaches, strict=False)) + "Z"


def _circle(radius: int, x: int = 0) -> str:
    arc = f"a{radius} {radius} 0 1 0"
    return f"M{x - radius} 0{arc} {2 * radius} 0{arc} {-2 * radius} 0Z"


_USUAL = {
    "red": Look("#d2382c", "M0 16C-30-4-11-24 0-8C11-24 30-4 0 16Z"),
    "blue": Look("#2366c2", _polygon(4, 18, 15)),
    "yellow": Look("#f5c431", _polygon(10, 19, 8)),
    "green": Look("#2c9150", _polygon(3, 18)),
    "white": Look("#f4f0e6", _circle(14) + _circle(10)),
    "black": Look("#2b2a2e", _circle(6)),
    "plain": Look("#b98d57", ""),
}
_SPARE = {
    "orange": Look("#e8761c", "M-12-12H12V12H-12Z"),
    "purple": Look("#7b43ab", "M-5-16H5V-5H16V5H5V16H-5V5H-16V-5H-5Z"),
    "teal": Look("#12898c", _polygon(6, 16)),
    "pink": Look("#f29bbd", "M6-16A16 16 0 1 0 14 9A14 14 0 0 1 6-16Z"),
    "brown": Look("#6f4222", "M-16-5H16V5H-16Z"),
    "grey": Look("#83888f", "M-13-14H13L-13 14H13Z"),
    "lime": Look("#abd141", _circle(7, -10) + _circle(7, 10)),
    "navy": Look("#1d2f66", _polygon(8, 19, 6)),
}
_ALSO = {"gray": "grey", "silver": "grey", "violet": "purple", "cyan": "teal", "gold": "yellow"}


def looks_for(names: Iterable[str]) -> dict[str, Look]:
    """A look for each name. Unknown names share out the spare ones, earlier names first."""
    known = _USUAL | _SPARE
    plain = {name: _ALSO.get(name.lower(), name.lower()) for name in names}
    found = {name: known[word] for name, word in plain.items() if word in known}
    for name in (name for name in plain if name not in found):
        # Starting from the name keeps its look from one position to the next.
        first = crc32(name.encode(errors="replace"))
        free = (look for look in _spares(first) if look not in found.values())
        found[name] = next(free, _USUAL["plain"])
    return found


def _spares(first: int) -> Iterable[Look]:
    """Each spare look, then the spare paints with one another's shapes."""
    spares, count = list(_SPARE.values()), len(_SPARE)
    for offset in range(count * count):
        look = spares[(first + offset) % count]
        yield evolve(look, shape=spares[(first + offset + offset // count) % count].shape)
