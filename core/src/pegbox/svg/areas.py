"""The cells that have a shape in the wood: edges, pits, spikes and slots."""

from collections.abc import Iterable, Iterator

from pegbox.svg.layout import CELL, Ground, Layout
from pegbox.svg.markup import INK, paint, polyline, tag
from pegbox.svg.outline import Outline, Point

_SPIKE_PAINTS = "#a8322a", "#3d5a4a"
_PIT = 47


def draw_areas(ground: Ground, layout: Layout) -> Iterator[str]:
    def ends(shape: str) -> list[tuple[Point, Point]]:
        return [layout.ends(cell) for cell, form in layout.forms.items() if form.shape == shape]

    if edges := ends("edge"):
        yield _edges(edges, ground, layout)
    for start, end in ends("slot"):
        yield _slot(start, end)
    if spikes := [(base, tip) for base, tip in ends("spike") if base != tip]:
        yield from _spikes(spikes)
    for start, end in ends("pit"):
        hollow = Outline((start, end if end != start else end + 0.2)).path(_PIT)
        yield tag("path", d=hollow, fill="#fff0cf", opacity=0.85, transform="translate(1 3)")
        yield tag("path", d=hollow, fill=paint("hollow"), stroke="#4d2c10", stroke_width=1.5)


def _edges(edges: list[tuple[Point, Point]], ground: Ground, layout: Layout) -> str:
    path = "".join(map(_line, edges))
    if ground.style == "squares":  # grooves for walls to stand in
        width = layout.gap - CELL
        return tag("path", d=path, stroke="#783a08", stroke_width=width, stroke_opacity=0.22)
    if ground.style != "dots":
        return ""  # the board's own lines are there
    corners = {(round(end.real, 1), round(end.imag, 1)) for edge in edges for end in edge}
    dots = (tag("circle", cx=x, cy=y, r=9) for x, y in sorted(corners))
    guides = tag("path", d=path, stroke=INK, stroke_width=2.5, stroke_dasharray="4 6", opacity=0.3)
    return guides + tag("g", *dots, fill=INK)


def _slot(start: Point, end: Point) -> str:
    if start == end:
        start, end = start - CELL / 2, end + CELL / 2
    side = (end - start) / abs(end - start) * 0.49j * CELL
    strip = _line([start - side, start + side, end + side, end - side]) + "Z"
    return tag("path", d=strip, fill="#8b5429", stroke="#4d2c10", stroke_width=3)


def _spikes(spikes: list[tuple[Point, Point]]) -> Iterator[str]:
    """They take two paints by turns, in the order of the cells."""
    for first, tint in enumerate(_SPIKE_PAINTS):
        path = ""
        for base, tip in spikes[first::2]:
            side = (tip - base) / abs(tip - base) * 0.48j * CELL
            path += _line([base - side, base + side, tip]) + "Z"
        yield tag("path", d=path, fill=tint, fill_opacity=0.85)


def _line(points: Iterable[Point]) -> str:
    return polyline((point.real, point.imag) for point in points)
