"""The board itself: maple in a walnut frame, with its squares, lines or holes, zones and labels."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations, product

from pegbox.svg.areas import draw_areas
from pegbox.svg.grain import grain
from pegbox.svg.inert import inert
from pegbox.svg.layout import CELL, Ground, Layout, lay_out
from pegbox.svg.markup import (
    CLOTH,
    INK,
    gradient,
    lettering,
    moved,
    named,
    paint,
    polyline,
    tag,
    text,
    text_width,
)
from pegbox.svg.outline import Outline, Point

_GROOVE, _LIGHT = "#4d2c10", "#fff6dc"
_VARNISH = (0, "#fff", 0.24), (0.45, "#fff", 0), (0.45, "#3a1a00", 0), (1, "#3a1a00", 0.2)
_BRASS = (0, "#fff3c4", 1), (0.45, "#d9ab4c", 1), (1, "#6f4a12", 1)
_HOLE = (0, "#8a5a2c", 1), (0.55, "#55300f", 1), (1, "#221003", 1)
_HOLLOW = (0, "#4a2509", 1), (0.45, "#8a5526", 1), (1, "#b9834a", 1)


def wood_paints() -> str:
    """The definitions that the wood refers to."""
    return (
        grain()
        + gradient("linear", "varnish", *_VARNISH, y2=1)
        + gradient("radial", "brass", *_BRASS, cx=0.35, cy=0.3, r=0.8)
        + gradient("linear", "hollow", *_HOLLOW, x1=0.3, x2=0.7, y2=1)
        + gradient("radial", "hole", *_HOLE, cx=0.56, cy=0.68, r=0.7)
    )


@lru_cache(maxsize=32)
def draw_wood(ground: Ground, rotation: float) -> str:
    layout = lay_out(ground, rotation)
    slabs = [part for face in layout.faces for part in _slab(face, layout)]
    boards = zip(ground.boards, layout.faces, strict=False)
    titles = (_title(title, face, layout) for (title, _), face in boards if title)
    zones = (_zone(cells, tint, ground, layout) for cells, tint in ground.zones)
    names = _labels(layout) + ("" if ground.labels else _cell_names(layout))
    under = _own_art(ground, layout, rotation) + _chequers(ground, layout)
    return "".join([*slabs, *titles, under, *zones, *_cuts(ground, layout), names])


def _slab(outline: Outline, layout: Layout) -> Iterator[str]:
    hair = 0.003 * max(layout.size.real, layout.size.imag)
    face, whole = (outline.path(layout.rounding + grow) for grow in (0, layout.frame))

    def edge(path: str, tint: str, hairs: float, **more: str | float) -> str:
        return tag("path", d=path, fill="none", stroke=tint, stroke_width=hairs * hair, **more)

    # Stacked outlines make a soft shadow without a blur, which is slow to rasterise.
    shadow = (edge(whole, "#000", hairs, stroke_opacity=0.05) for hairs in (2, 5, 8, 11))
    side = tag("path", d=whole, fill="#2b160a")
    yield tag("g", *shadow, side, transform=f"translate(0 {3.2 * hair:.1f})")
    yield tag("path", d=whole, fill="#6c3c1d")
    yield tag("path", d=face, fill="#f3d49d")
    yield tag("path", d=whole, fill=paint("grain"))
    if not layout.places:
        yield tag("path", d=face, fill=CLOTH)
    yield tag("path", d=whole, fill=paint("varnish"))
    rim = outline.path(layout.rounding + layout.frame - hair / 2)
    yield edge(rim, "#ffd6a0", 1, stroke_opacity=0.3)
    yield edge(outline.path(layout.rounding + hair), "#2e1708", 2)
    yield edge(face, "#d8ab58", 0.9)
    for pin in outline.tips(layout.rounding + 0.54 * layout.frame):
        yield _disc(pin, 0.17 * layout.frame, fill=paint("brass"), stroke="#3a2008")


def _title(title: str, face: Outline, layout: Layout) -> str:
    """A board's name, on a plate that stands on its frame."""
    left, right, *_ = face.corners
    middle, width = (left + right) / 2 - (layout.frame + 30) * 1j, text_width(title, 46) + 40
    plate = tag("rect", x=-width / 2, y=-32, width=width, height=64, rx=12, fill="#6c3c1d")
    words = lettering(text(title[:1].upper() + title[1:], 0, 0, 46), fill="#f3d9a0")
    return tag("g", plate, words, transform=moved(middle.real, middle.imag))


def _own_art(ground: Ground, layout: Layout, rotation: float) -> str:
    """The author's board. It covers the cells and half a cell more, and turns with them."""
    if not ground.art:
        return ""
    ends = [end / layout.turn for cell in layout.places for end in layout.ends(cell)]
    box = Outline.box(ends, layout.gap / 2) if ends else layout.faces[0]
    near, _, far, _ = box.corners
    middle, size = (near + far) / 2 * layout.turn, far - near
    art = inert("board", ground.art).within(size.real, size.imag, INK, stretched=True)
    placing = f"{moved(middle.real, middle.imag)} rotate({rotation if ends else 0:g})"
    return tag("g", art, transform=placing)


def _chequers(ground: Ground, layout: Layout) -> str:
    dark = [layout.places[name] for name, _, _, shape, *_ in ground.cells if shape == "dark"]
    if ground.style != "squares" or not dark:
        return ""
    return tag("path", d=_squares(dark, layout), fill="#7a3d0e", fill_opacity=0.58)


def _cuts(ground: Ground, layout: Layout) -> Iterator[str]:
    """What shows where the cells are."""
    lines = "".join(_line(layout.places[cell] for cell in line) for line in ground.lines)
    places = {cell: at for cell, at in layout.places.items() if cell not in layout.forms}
    yield from draw_areas(ground, layout)
    if ground.style == "squares":
        if not (ground.art or any(shape for _, _, _, shape, *_ in ground.cells)):
            first = next(iter(places.values()), 0j)
            steps = {place: (place - first) / layout.turn / CELL for place in places.values()}
            dark = (at for at, step in steps.items() if round(step.real + step.imag) % 2 == 0)
            yield tag("path", d=_squares(dark, layout), fill="#783a08", fill_opacity=0.17)
        if ground.labels and not ground.art and (gaps := _squares(_gaps(ground, layout), layout)):
            yield tag("path", d=gaps, fill="#3b1f0c", **named("gaps"))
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


def _gaps(ground: Ground, layout: Layout) -> Iterator[Point]:
    """The places at which a grid lacks a square."""
    step = layout.gap * layout.turn
    for _, cells in ground.boards or [("", tuple(layout.places))]:
        places = [layout.places[cell] for cell in cells if cell not in layout.forms]
        offsets = [(place - places[0]) / step for place in places]
        squares = {(round(at.real), round(at.imag)) for at in offsets}
        if squares == {(round(at.real, 2), round(at.imag, 2)) for at in offsets} and squares:
            spans = (range(min(along), max(along) + 1) for along in zip(*squares, strict=True))
            missing = (at for at in product(*spans) if at not in squares)
            yield from (places[0] + complex(*at) * step for at in missing)


def _grooves(path: str, depth: float) -> str:
    if not path:
        return ""
    light = tag("path", d=path, stroke=_LIGHT, stroke_opacity=0.55, transform="translate(1.4 2)")
    dark = tag("path", d=path, stroke=_GROOVE, stroke_opacity=depth)
    return tag("g", light, dark, fill="none", stroke_width=3.2, stroke_linecap="round")


def _zone(cells: tuple[str, ...], tint: str, ground: Ground, layout: Layout) -> str:
    places = [layout.places[cell] for cell in cells]
    if all(cell in layout.forms for cell in cells):
        path = "".join(_line(layout.ends(cell)) for cell in cells)
        shapes = {layout.forms[cell].shape for cell in cells}
        pen = {"stroke_width": 24 if "edge" in shapes else 112 if "pit" in shapes else CELL}
        cap = "round" if "pit" in shapes else "butt"
        return tag("path", d=path, stroke=tint, stroke_linecap=cap, stroke_opacity=0.72, **pen)
    if ground.style in ("squares", "dots"):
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
        if name not in layout.forms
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
