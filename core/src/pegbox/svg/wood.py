"""The board itself: maple in a walnut frame, with its squares, lines or holes, zones and labels."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations

from pegbox.svg.grain import grain
from pegbox.svg.layout import CELL, Ground, Layout, lay_out
from pegbox.svg.markup import gradient, lettering, named, paint, polyline, tag, text, text_width
from pegbox.svg.outline import Point

_GROOVE, _LIGHT = "#4d2c10", "#fff6dc"
_VARNISH = (0, "#fff", 0.24), (0.45, "#fff", 0), (0.45, "#3a1a00", 0), (1, "#3a1a00", 0.2)
_BRASS = (0, "#fff3c4", 1), (0.45, "#d9ab4c", 1), (1, "#6f4a12", 1)
_HOLE = (0, "#8a5a2c", 1), (0.55, "#55300f", 1), (1, "#221003", 1)


def wood_paints() -> str:
    """The definitions that the wood refers to."""
    return (
        grain()
        + gradient("linear", "varnish", *_VARNISH, y2=1)
        + gradient("radial", "brass", *_BRASS, cx=0.35, cy=0.3, r=0.8)
        + gradient("radial", "hole", *_HOLE, cx=0.56, cy=0.68, r=0.7)
    )


@lru_cache(maxsize=32)
def draw_wood(ground: Ground, rotation: float) -> str:
    layout = lay_out(ground, rotation)
    zones = (_zone(cells, tint, ground, layout) for cells, tint in ground.zones)
    names = _labels(layout) if ground.labels else _cell_names(layout)
    return "".join([*_slab(layout), *zones, *_cuts(ground, layout), names])


def _slab(layout: Layout) -> Iterator[str]:
    hair = 0.003 * max(layout.size.real, layout.size.imag)
    face, whole = (layout.face.path(layout.rounding + grow) for grow in (0, layout.frame))

    def edge(path: str, tint: str, hairs: float, **more: str | float) -> str:
        return tag("path", d=path, fill="none", stroke=tint, stroke_width=hairs * hair, **more)

    # Stacked outlines make a soft shadow without a blur, which is slow to rasterise.
    shadow = (edge(whole, "#000", hairs, stroke_opacity=0.05) for hairs in (2, 5, 8, 11))
    side = tag("path", d=whole, fill="#2b160a")
    yield tag("g", *shadow, side, transform=f"translate(0 {3.2 * hair:.1f})")
    yield tag("path", d=whole, fill="#6c3c1d")
    yield tag("path", d=face, fill="#f3d49d")
    yield tag("path", d=whole, fill=paint("grain"))
    yield tag("path", d=whole, fill=paint("varnish"))
    rim = layout.face.path(layout.rounding + layout.frame - hair / 2)
    yield edge(rim, "#ffd6a0", 1, stroke_opacity=0.3)
    yield edge(layout.face.path(layout.rounding + hair), "#2e1708", 2)
    yield edge(face, "#d8ab58", 0.9)
    for pin in layout.face.tips(layout.rounding + 0.54 * layout.frame):
        yield _disc(pin, 0.17 * layout.frame, fill=paint("brass"), stroke="#3a2008")


def _cuts(ground: Ground, layout: Layout) -> Iterator[str]:
    """What shows where the cells are."""
    places = layout.places
    lines = "".join(_line(places[cell] for cell in line) for line in ground.lines)
    if ground.style == "squares":
        first = next(iter(places.values()), 0j)
        steps = {place: (place - first) / layout.turn / CELL for place in places.values()}
        dark = (place for place, step in steps.items() if round(step.real + step.imag) % 2 == 0)
        yield tag("path", d=_squares(dark, layout), fill="#783a08", fill_opacity=0.17)
        outlines = _squares(places.values(), layout)
        yield tag(
            "path", d=outlines, fill="none", stroke=_GROOVE, stroke_opacity=0.55, stroke_width=1.8
        )
    yield _grooves(lines, 0.35 if ground.style == "holes" else 1)
    if ground.style == "holes":
        lips = (_disc(place + 1 + 2.5j, 21.5) for place in places.values())
        yield tag("g", *lips, fill="#fff0cf", fill_opacity=0.8)
        yield tag("g", *(_disc(place, 20) for place in places.values()), fill=paint("hole"))
    elif ground.style == "points" and (not ground.labels or len(ground.lines) < 1.5 * len(places)):
        # So few lines do not cross at every cell.
        yield tag("g", *(_disc(place, 9.5) for place in places.values()), fill=_GROOVE)


def _grooves(path: str, depth: float) -> str:
    if not path:
        return ""
    light = tag("path", d=path, stroke=_LIGHT, stroke_opacity=0.55, transform="translate(1.4 2)")
    dark = tag("path", d=path, stroke=_GROOVE, stroke_opacity=depth)
    return tag("g", light, dark, fill="none", stroke_width=3.2, stroke_linecap="round")


def _zone(cells: tuple[str, ...], tint: str, ground: Ground, layout: Layout) -> str:
    places = [layout.places[cell] for cell in cells]
    if ground.style == "squares":
        return tag("path", d=_squares(places, layout), fill=tint, fill_opacity=0.72)
    # A broad stroke between neighbours melts the cells into one rounded patch.
    pairs = [(a, b) for a, b in combinations(places, 2) if abs(a - b) < 1.45 * layout.gap]
    path = "".join(map(_line, pairs + [(place, place) for place in places]))
    return tag(
        "path", d=path, stroke=tint, stroke_width=96, stroke_linecap="round", stroke_opacity=0.72
    )


def _labels(layout: Layout) -> str:
    gilt = max(0.6 * layout.frame, min(0.8 * layout.frame, 28))
    labels = (
        text(words, at.real, at.imag, gilt, fill="#f3d9a0")
        if is_on_frame
        else text(words, at.real, at.imag, 32)
        for words, at, is_on_frame in layout.labels
    )
    return lettering(*labels, fill="#6b461b", **named("label"))


def _cell_names(layout: Layout) -> str:
    """Where there are no coordinates, each cell bears its name: below its piece, given room."""
    names = (
        text(name, at.real, at.imag + 66, 30)
        if layout.gap > 1.3 * CELL
        else text(name, at.real, at.imag + 34, min(22, 90 / text_width(name or " ", 1)))
        for name, at in layout.places.items()
    )
    halo = {"stroke": "#efcf98", "stroke_linejoin": "round", "paint_order": "stroke"}
    return lettering(*names, fill="#55310f", stroke_width=6, **halo, **named("label"))


def _squares(places: Iterable[Point], layout: Layout) -> str:
    corners = [CELL / 2 * layout.turn * way for way in (1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j)]
    return "".join(_line(place + corner for corner in corners) + "Z" for place in places)


def _line(points: Iterable[Point]) -> str:
    return polyline((point.real, point.imag) for point in points)


def _disc(middle: Point, radius: float, **attributes: str | float) -> str:
    return tag("circle", cx=middle.real, cy=middle.imag, r=radius, **attributes)
