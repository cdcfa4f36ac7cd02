"""The art of marks and of the last move's trail, each drawn round the point (0, 0)."""

from cmath import phase
from functools import lru_cache
from math import degrees

from pegbox.svg.markup import CREAM, INK, moved, named, tag
from pegbox.svg.pieces import RADIUS

_TRAIL = "#f26a00"
_HIGHLIGHT = "#ffd91f"

FOOTPRINT = tag("circle", r=19, fill=_TRAIL, stroke=CREAM, stroke_width=5, **named("footprint"))


@lru_cache(maxsize=256)
def mark(kind: str, tint: str | None) -> str:
    if kind == "territory":
        square = {"x": -15, "y": -15, "width": 30, "height": 30, "rx": 5, "stroke_width": 2}
        return tag("rect", **square, fill=tint or INK, stroke=INK, **named(kind))
    if kind == "highlight":  # its dark edge tells it from the last move without the help of colour
        return _ring(kind, RADIUS + 7, INK, tint or _HIGHLIGHT)
    if kind == "last":
        return _ring(kind, RADIUS + 5, CREAM, tint or _TRAIL)
    return tag("circle", r=9.5, fill=tint or INK)


@lru_cache(maxsize=256)
def long_mark(kind: str, tint: str | None, half: int, is_edge: bool) -> str:
    """A "last" or "highlight" round an edge or a pit, which reaches `half` to either side."""
    radius, half = (13, half - 20) if is_edge else (RADIUS + 7, half)
    box = {"x": -half - radius, "y": -radius, "width": 2 * (half + radius), "height": 2 * radius}
    edge, band = (CREAM, tint or _TRAIL) if kind == "last" else (INK, tint or _HIGHLIGHT)
    pens = (
        tag("rect", **box, rx=radius, stroke=s, stroke_width=w) for s, w in [(edge, 10), (band, 6)]
    )
    return tag("g", *pens, fill="none", **named(kind))


@lru_cache(maxsize=256)
def arrow(length: int, is_hop: bool, is_last: bool) -> str:
    """One leg of a trail, to a cell `length` to the right. A hop curves round what it jumps."""
    bend = complex(length / 2, -95 if is_hop else 0)
    way = (length - bend) / abs(length - bend)
    start, tip = 17 * bend / abs(bend), length - way * (RADIUS - 9 if is_last else 19)
    neck = tip - 24 * way
    curve = "M{} Q{} {}".format(*(f"{p.real:.0f} {p.imag:.0f}" for p in (start, bend, neck)))
    shaft = tag("path", d=curve if is_hop else f"M17 0H{neck.real:.0f}", fill="none")
    placing = f"{moved(tip.real, tip.imag)} rotate({degrees(phase(way)):.0f})"
    head = tag("path", d="M-5 0L-25 -11V11Z", transform=placing)
    return tag(
        "g",
        tag("g", shaft, head, stroke=CREAM, stroke_width=17),
        tag("g", shaft, head, stroke=_TRAIL, stroke_width=10),
        fill=_TRAIL,
        stroke_linejoin="round",
        **named("trail"),
    )


def _ring(name: str, radius: float, edge: str, tint: str) -> str:
    rim = tag("circle", r=radius, stroke=edge, stroke_width=17)
    band = tag("circle", r=radius, stroke=tint, stroke_width=12)
    return tag("g", rim, band, fill="none", **named(name))
