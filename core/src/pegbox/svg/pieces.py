"""The art of pieces: turned and painted wooden buttons, each drawn round the point (0, 0)."""

from collections.abc import Mapping
from functools import lru_cache
from math import ceil, sqrt

from pegbox.scene import Piece
from pegbox.svg.looks import Look
from pegbox.svg.markup import CREAM, gradient, lettering, moved, named, paint, tag, text, text_width

RADIUS = 43

_DOME = (0, "#fff", 0.42), (0.42, "#fff", 0.04), (0.62, "#000", 0.03), (1, "#000", 0.42)
_DISH = (0, "#000", 0.26), (0.5, "#000", 0.03), (1, "#fff", 0.22)
PIECE_PAINTS = (
    gradient("radial", "shadow", (0.68, "#2a1200", 0.6), (1, "#2a1200", 0))
    + gradient("radial", "dome", *_DOME, cx=0.36, cy=0.26, r=0.82)
    + gradient("linear", "dish", *_DISH, x1=0.25, x2=0.75, y2=1)
)
"""The definitions that pieces refer to. They are see-through, and so serve every colour."""


def art_of(piece: Piece, looks: Mapping[str, Look]) -> str:
    """What a piece looks like, on the board and beside it."""
    back = looks[piece.back] if piece.back else None
    return _button(looks[piece.colour], back, piece.text, piece.faded)


@lru_cache(maxsize=1024)
def _button(look: Look, back: Look | None, words: str, is_faded: bool) -> str:
    """A button. A known `back` peeps out as a small second one."""
    art = tag("circle", cx=3, cy=6.5, r=RADIUS + 7, fill=paint("shadow")) + _face(look, words)
    if back:
        rim = tag("circle", r=RADIUS + 8, fill=CREAM)
        art += tag("g", rim, _face(back), transform="translate(27 27) scale(.48)", **named("back"))
    return tag("g", art, opacity=0.5, transform="scale(.86)") if is_faded else art


def in_pile(art: str, index: int, count: int) -> str:
    """Pieces that share a cell shrink, and stand side by side."""
    if count == 1:
        return art
    columns = ceil(sqrt(count))
    row, column = divmod(index, columns)
    across, down = column - (columns - 1) / 2, row - (ceil(count / columns) - 1) / 2
    place = moved(90 * across / columns, 90 * down / columns)
    return tag("g", art, transform=f"{place} scale({1.08 / columns:.3f})")


def _face(look: Look, words: str = "") -> str:
    glint = {"d": "M-33-15A36.5 36.5 0 0 1-6-36", "fill": "none", "stroke_linecap": "round"}
    parts = [
        tag("circle", r=RADIUS, fill=look.paint),
        tag("circle", r=30, fill=paint("dish")),
        tag("circle", r=RADIUS, fill=paint("dome"), stroke=look.shaded(0.55), stroke_width=1.4),
        tag("path", **glint, stroke=look.lit(0.6), stroke_width=3),
    ]
    if look.shape:
        placing = "translate(0 -26) scale(.45)" if words else "scale(1)"
        shape = {"d": look.shape, "fill_rule": "evenodd", "transform": placing}
        parts.append(tag("path", **shape, fill=look.engraving))
    if words:
        size = min(56, 62 / text_width(words, 1))
        parts.append(lettering(text(words, 0, 7 if look.shape else 0, size), fill=look.ink))
    return "".join(parts)
