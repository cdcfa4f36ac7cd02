"""The board itself: a slab of wood with its squares, lines or holes, zones and coordinates."""

from itertools import combinations
from math import dist

from pegbox.chance import Chance
from pegbox.scene import Scene, Zone
from pegbox.svg.layout import CELL, Layout
from pegbox.svg.markup import IDS, gradient, paint, polyline, tag, text
from pegbox.svg.pieces import Pieces

_GRAIN_SEED = 7
_LIGHT = "#fff6dc"
_HOLE = 17

WOOD_PAINTS = "".join(
    [
        gradient(
            "linear",
            "wood",
            (0, "#f0d39c", 1),
            (0.5, "#e6c083", 1),
            (1, "#d9ab69", 1),
            y2=1,
            x2=0.6,
        ),
        gradient("linear", "bevel", (0, _LIGHT, 0.9), (1, "#8a5724", 0.7), x2=0.3, y2=1),
        gradient("radial", "hole", (0, "#8a5c2c", 1), (1, "#2f1a07", 1), cy=0.85, r=0.85),
    ]
)


def draw_board(scene: Scene, layout: Layout, pieces: Pieces, number: int) -> str:
    parts = [_slab(layout, f"slab{number}")]
    if scene.style == "squares":
        parts.append(
            tag("path", d=_squares(layout, list(layout.places)), fill=_LIGHT, fill_opacity=0.3)
        )
    parts += [
        _zone(zone, pieces.looks[zone.colour].lit(0.4), scene, layout) for zone in scene.zones
    ]
    lines = "".join(polyline([layout.places[a], layout.places[b]]) for a, b in scene.lines)
    if scene.style == "squares":
        parts.append(_grooves(_squares(layout, list(layout.places)) + lines, 3, 0.75))
    elif scene.style == "points":
        parts.append(_grooves(lines, 3.5, 0.85))
    else:
        parts.append(_grooves(lines, 2.5, 0.32))
        for x, y in layout.places.values():
            parts.append(tag("circle", cx=x, cy=y + 2, r=_HOLE + 2, fill=_LIGHT, fill_opacity=0.7))
            parts.append(tag("circle", cx=x, cy=y, r=_HOLE, fill=paint("hole")))
    labels = [text(words, x, y, 30) for words, x, y in layout.labels]
    if not labels:  # an author's own graph: no coordinates say where its cells are
        for cell, (x, y) in layout.places.items():
            labels.append(text(cell, x + 14, y - 26, 20, text_anchor="start"))
            labels += [tag("circle", cx=x, cy=y, r=9)] if scene.style == "points" else []
    parts.append(tag("g", *labels, fill="#5d3a15", font_weight=600, text_anchor="middle"))
    return "".join(parts)


def _slab(layout: Layout, name: str) -> str:
    # Stacked outlines make a soft shadow without a blur, which is slow to rasterise.
    shadow = [
        layout.outline(0, 14, fill="none", stroke="#3a2000", stroke_width=wide, stroke_opacity=0.07)
        for wide in (8, 16, 26)
    ]
    return "".join(
        [
            tag("clipPath", layout.outline(), id=f"{IDS}{name}"),
            *shadow,
            layout.outline(0, 12, fill="#8d5a27"),
            layout.outline(fill=paint("wood")),
            tag("g", *_grain(layout), clip_path=paint(name), fill="none", stroke="#94591c"),
            layout.outline(2, fill="none", stroke=paint("bevel"), stroke_width=4),
        ]
    )


def _grain(layout: Layout) -> list[str]:
    """Wavy streaks that drift together, as growth rings do. Every board of a size is alike."""
    chance, width = Chance(_GRAIN_SEED), layout.width
    streaks = []
    y, rise, fall = -40.0, 30, -20
    while y < layout.height + 40:
        y += (4 + chance.below(26)) * max(1, layout.height / 1200)
        rise = max(-70, min(70, rise + chance.below(17) - 8))
        fall = max(-70, min(70, fall + chance.below(17) - 8))
        bends = f"{width * 0.3:.0f} {y + rise:.0f} {width * 0.65:.0f} {y + fall:.0f}"
        is_band = chance.below(5) == 0
        streaks.append(
            tag(
                "path",
                d=f"M0 {y:.0f}C{bends} {width:.0f} {y + rise / 4:.0f}",
                stroke_width=12 + chance.below(24) if is_band else 1 + chance.below(3),
                stroke_opacity=0.04 if is_band else (5 + chance.below(9)) / 100,
            )
        )
    return streaks


def _grooves(path: str, width: float, depth: float) -> str:
    if not path:
        return ""
    light = tag("path", d=path, stroke=_LIGHT, stroke_opacity=0.6, transform="translate(1.5 2)")
    dark = tag("path", d=path, stroke="#5d3a15", stroke_opacity=depth)
    return tag("g", light, dark, fill="none", stroke_width=width, stroke_linecap="round")


def _squares(layout: Layout, cells: list[str]) -> str:
    return "".join(polyline(layout.square(cell)) + "Z" for cell in cells)


def _zone(zone: Zone, tint: str, scene: Scene, layout: Layout) -> str:
    if scene.style == "squares":
        return tag("path", d=_squares(layout, list(zone.cells)), fill=tint, fill_opacity=0.8)
    # A broad stroke between neighbours melts the cells into one rounded patch.
    places = [layout.places[cell] for cell in zone.cells]
    pairs = [(a, b) for a, b in combinations(places, 2) if dist(a, b) < 1.5 * CELL]
    path = "".join(map(polyline, pairs + [(place, place) for place in places]))
    return tag(
        "path", d=path, stroke=tint, stroke_width=CELL, stroke_linecap="round", stroke_opacity=0.8
    )
