"""Marks, and the path of the last move."""

from pegbox.scene import Scene
from pegbox.svg.layout import Layout
from pegbox.svg.markup import INK, polyline, tag
from pegbox.svg.pieces import RADIUS, Pieces

_LAST = "#7a1f6e"
_HIGHLIGHT = "#00b89c"
_HALO = "#fffaf0"


def marks_below(scene: Scene, layout: Layout, pieces: Pieces) -> str:
    """What lies on the wood, under the pieces."""
    parts = []
    for mark in sorted(scene.marks, key=lambda mark: mark.kind):  # "last" over "highlight"
        x, y = layout.places[mark.cell]
        tint = None if mark.colour is None else pieces.looks[mark.colour].paint
        if mark.kind == "dot":
            parts.append(tag("circle", cx=x, cy=y, r=10, fill=tint or INK))
        elif mark.kind == "highlight":
            parts += [_ring(x, y, _HALO, 15), _ring(x, y, tint or _HIGHLIGHT, 10)]
        elif mark.kind == "last":
            # Dashes tell it from a highlight without the help of colour.
            dashes = _ring(x, y, tint or _LAST, 8, stroke_dasharray="16 8.6")
            parts += [_ring(x, y, _HALO, 8), dashes]
    if len(scene.path) > 1:
        places = [layout.places[cell] for cell in scene.path]
        line = polyline(places)
        trail = [
            tag("path", d=line, stroke=_HALO, stroke_width=16, stroke_opacity=0.7),
            tag("path", d=line, stroke=_LAST, stroke_width=8),
            *(tag("circle", cx=x, cy=y, r=13, fill=_LAST, stroke=_HALO) for x, y in places[:-1]),
        ]
        parts.append(tag("g", *trail, fill="none", stroke_width=4, stroke_linejoin="round"))
    return "".join(parts)


def marks_above(scene: Scene, layout: Layout, pieces: Pieces) -> str:
    """Territory, which must show even where a dead piece lies."""
    parts = []
    for mark in scene.marks:
        if mark.kind == "territory":
            x, y = layout.places[mark.cell]
            tint = INK if mark.colour is None else pieces.looks[mark.colour].paint
            square = {"x": x - 15, "y": y - 15, "width": 30, "height": 30, "rx": 5}
            parts.append(tag("rect", **square, fill=tint, stroke=INK, stroke_width=2))
    return "".join(parts)


def _ring(x: float, y: float, tint: str, width: float, **more: str) -> str:
    radius = RADIUS + 5
    return tag("circle", cx=x, cy=y, r=radius, fill="none", stroke=tint, stroke_width=width, **more)
