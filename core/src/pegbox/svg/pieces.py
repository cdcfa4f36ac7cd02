"""The art of pieces: buttons, tiles, seeds and bars, each drawn round the point (0, 0)."""

from collections.abc import Mapping
from functools import lru_cache

from pegbox.scene import Piece
from pegbox.svg import cards
from pegbox.svg.inert import Art
from pegbox.svg.looks import Look
from pegbox.svg.markup import CREAM, INK, gradient, lettering, named, paint, tag, text, text_width

RADIUS = 43

_DOME = (0, "#fff", 0.42), (0.42, "#fff", 0.04), (0.62, "#000", 0.03), (1, "#000", 0.42)
_DISH = (0, "#000", 0.26), (0.5, "#000", 0.03), (1, "#fff", 0.22)
PIECE_PAINTS = (
    gradient("radial", "shadow", (0.68, "#2a1200", 0.6), (1, "#2a1200", 0))
    + gradient("radial", "dome", *_DOME, cx=0.36, cy=0.26, r=0.82)
    + gradient("linear", "dish", *_DISH, x1=0.25, x2=0.75, y2=1)
)
"""The definitions that pieces refer to. They are see-through, and so serve every colour."""

_SHADOW = tag("circle", cx=3, cy=6.5, r=RADIUS + 7, fill=paint("shadow"))
_PEBBLES = "#2f8fd0", "#e2503c", "#f2c230", "#3aa85c", "#f4efe2", "#a468cf"
_AS_TEXT = {ord("♟"): "♟\N{VARIATION SELECTOR-15}"}  # phones would show it as an emoji


def art_of(piece: Piece, looks: Mapping[str, Look], own: Art | None = None) -> str:
    """What one piece looks like, on the board and beside it. `own` is its author's drawing."""
    look, words = looks[piece.colour], piece.text or piece.sign.translate(_AS_TEXT)
    if piece.shape == "card":
        suit = piece.sign if piece.text else ""
        art = cards.card(look, piece.text or piece.sign or piece.kind, suit, own)
    elif own:
        art = own.within(96, 96, look.paint)
    elif piece.shape == "die":
        art = cards.die(look, piece.text)
    elif piece.shape == "tile":
        art = _tile(look, words)
    else:
        art = _SHADOW + _face(look, words)
    if piece.angle:
        art = tag("g", art, transform=f"rotate({piece.angle:g})")
    if piece.back:  # a known back peeps out as a small second button
        rim, back = tag("circle", r=RADIUS + 8, fill=CREAM), _face(looks[piece.back])
        art += tag("g", rim, back, transform="translate(27 27) scale(.48)", **named("back"))
    return faded(art) if piece.faded else art


def faded(art: str) -> str:
    return tag("g", art, opacity=0.5, transform="scale(.86)")


def scaled(art: str, scale: float) -> str:
    return art if scale == 1 else tag("g", art, transform=f"scale({scale:.3f})")


@lru_cache(maxsize=64)
def seed(look: Look | None, number: int) -> str:
    """One of a heap. Those that nobody owns are pebbles of many colours."""
    tint = look.paint if look else _PEBBLES[number % len(_PEBBLES)]
    shadow = tag("circle", cx=1, cy=2.5, r=15, fill=paint("shadow"))
    body = tag("circle", r=12.5, fill=tint) + tag("circle", r=12.5, fill=paint("dome"))
    return shadow + body + tag("circle", cx=-4, cy=-5, r=2.6, fill="#fff", opacity=0.8)


def bar(look: Look, length: float, width: float) -> str:
    """A piece on an edge: a line or a wall, lying to the left and the right."""
    box = {"x": -length / 2, "y": -width / 2, "width": length, "height": width, "rx": width / 3}
    shine = f"M{8 - length / 2:.0f} 0H{length / 2 - 8:.0f}"
    body = tag("rect", **box, fill=look.paint, stroke=look.shaded(0.6), stroke_width=2)
    return body + tag("path", d=shine, stroke=look.lit(0.35), stroke_width=width / 5)


def badge(count: int) -> str:
    """How many a stack or a heap holds."""
    disc = tag("circle", r=23, fill=CREAM, stroke=INK, stroke_width=2)
    return disc + lettering(text(str(count), 0, 0, 34 if count < 100 else 24), fill=INK)


@lru_cache(maxsize=256)
def _tile(look: Look, words: str) -> str:
    square = {"x": -45, "y": -45, "width": 90, "height": 90, "rx": 7}
    body = tag("rect", **square, fill=look.lit(0.22), stroke=look.shaded(0.4), stroke_width=1.4)
    return body + tag("rect", **square, fill=paint("dome"), opacity=0.3) + _engraving(look, words)


@lru_cache(maxsize=1024)
def _face(look: Look, words: str = "") -> str:
    glint = {"d": "M-33-15A36.5 36.5 0 0 1-6-36", "fill": "none", "stroke_linecap": "round"}
    parts = [
        tag("circle", r=RADIUS, fill=look.paint),
        tag("circle", r=30, fill=paint("dish")),
        tag("circle", r=RADIUS, fill=paint("dome"), stroke=look.shaded(0.55), stroke_width=1.4),
        tag("path", **glint, stroke=look.lit(0.6), stroke_width=3),
    ]
    return "".join(parts) + _engraving(look, words)


def _engraving(look: Look, words: str) -> str:
    if words and not words[0].isalnum() and len(words.rstrip("\N{VARIATION SELECTOR-15}")) == 1:
        return lettering(text(words, 0, -1, 66), fill=look.ink)  # a picture needs all the room
    placing = "translate(0 -26) scale(.45)" if words else "scale(1)"
    shape = {"d": look.shape, "fill_rule": "evenodd", "transform": placing}
    art = tag("path", **shape, fill=look.engraving) if look.shape else ""
    if words:
        size = min(56, 62 / text_width(words, 1))
        art += lettering(text(words, 0, 7 if look.shape else 0, size), fill=look.ink)
    return art
