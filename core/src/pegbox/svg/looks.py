"""The paint and the engraved shape that each colour's name stands for."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from itertools import chain
from math import cos, pi, sin
from zlib import crc32

from attrs import evolve, frozen

from pegbox.svg.markup import polyline


@frozen(cache_hash=True)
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
        return self.shaded(0.75) if self.is_light else self.lit(0.95)

    @property
    def engraving(self) -> str:
        """The colour of the shape, which is quiet on white and on black."""
        if self.is_light:
            return self.shaded(0.45)
        return self.lit(0.55 if max(bytes.fromhex(self.paint[1:])) < 64 else 0.88)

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
    "red": Look("#cc2b27", "M0 16C-30-4-11-24 0-8C11-24 30-4 0 16Z"),
    "blue": Look("#1c62c2", _polygon(4, 18, 15)),
    "yellow": Look("#fbc21c", _polygon(10, 19, 8)),
    "green": Look("#1f8c48", _polygon(3, 18)),
    "white": Look("#fffcf3", _circle(14) + _circle(10)),
    "black": Look("#1f1e23", _circle(6)),
    "plain": Look("#d3a565", ""),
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
_AKIN = {
    "red": "crimson scarlet",
    "yellow": "gold",
    "white": "ivory cream light",
    "black": "dark",
    "purple": "violet magenta",
    "teal": "cyan turquoise aqua",
    "brown": "maroon",
    "grey": "gray silver",
    "lime": "olive",
    "navy": "indigo",
}
_KNOWN = _USUAL | _SPARE
_NEAREST = {name: _KNOWN[known] for known, names in _AKIN.items() for name in names.split()}


def rivals(names: Iterable[str]) -> tuple[str, ...]:
    """The names that decide one another's looks: each once, or none if all are usual."""
    names = tuple(dict.fromkeys(names))
    return () if all(name in _USUAL for name in names) else names


def looks_for(names: Iterable[str]) -> dict[str, Look]:
    """A look for each name. Unknown names share out the spare ones, earlier names first."""
    names = list(names)
    found = {name: _KNOWN[name.lower()] for name in names if name.lower() in _KNOWN}
    taken = set(found.values())
    for name in (name for name in names if name not in found):
        nearest = [_NEAREST[name.lower()]] if name.lower() in _NEAREST else []
        # Starting from the name keeps its look from one position to the next.
        wishes = chain(nearest, _spares(crc32(name.encode(errors="replace")) % len(_SPARE)))
        found[name] = next((look for look in wishes if look not in taken), _USUAL["plain"])
        taken.add(found[name])
    return found


@lru_cache(maxsize=256)
def palette(names: tuple[str, ...]) -> Mapping[str, Look]:
    """The looks of these names and of the usual colours."""
    return _USUAL | looks_for(names)


@cache
def _spares(first: int) -> list[Look]:
    """Each spare look from the `first`, then the spare paints with one another's shapes."""
    spares = [*_SPARE.values()][first:] + [*_SPARE.values()][:first]
    return [
        evolve(look, shape=spares[(index + shift) % len(spares)].shape)
        for shift in range(len(spares))
        for index, look in enumerate(spares)
    ]
