"""Pieces: turned and painted wooden buttons, each defined once and used many times."""

from collections.abc import Iterator, Sequence

from pegbox.scene import Piece, Scene
from pegbox.svg.looks import Look, looks_for
from pegbox.svg.markup import IDS, gradient, paint, tag, text, text_width

RADIUS = 42
_SHADOW = gradient("radial", "shadow", (0.7, "#2a1500", 0.5), (1, "#2a1500", 0))


class Pieces:
    """Draws the pieces of one document, and collects the `definitions` that they need."""

    def __init__(self, sides: Sequence[Scene]) -> None:
        self.looks = looks_for(name for side in sides for name in _colours(side))
        self.definitions = [_SHADOW]
        self._ids: dict[tuple[str, bool], str] = {}

    def on_board(self, piece: Piece, x: float, y: float) -> str:
        drawn = self.button(piece.colour, piece.back, x, y, engraved=not piece.text)
        if piece.text:
            size = min(44, 62 / text_width(piece.text, 1))
            ink = self.looks[piece.colour].ink
            drawn += text(piece.text, x, y, size, fill=ink, font_weight=700, text_anchor="middle")
        return tag("g", drawn, opacity=0.4) if piece.faded else drawn

    def button(
        self,
        colour: str,
        back: str | None,
        x: float,
        y: float,
        scale: float = 1,
        engraved: bool = True,
    ) -> str:
        """A button, with a small one at its lower right for the `back`."""
        if (colour, engraved) not in self._ids:
            name = self._ids[colour, engraved] = f"button{len(self._ids)}"
            self.definitions += _define(name, self.looks[colour], engraved)
        place = f"translate({x:.1f} {y:.1f})" + (f" scale({scale:.2f})" if scale != 1 else "")
        drawn = tag("use", href=f"#{IDS}{self._ids[colour, engraved]}", transform=place)
        if back is None:
            return drawn
        x, y = x + 28 * scale, y + 28 * scale
        rim = tag("circle", cx=x, cy=y, r=21.5 * scale, fill="#fffaf0")
        return drawn + rim + self.button(back, None, x, y, 0.44 * scale)


def _colours(scene: Scene) -> Iterator[str]:
    named = {piece.colour for piece in scene.pieces} | {hand.colour for hand in scene.hands}
    named |= {piece.back for piece in scene.pieces if piece.back is not None}
    named |= {hand.back for hand in scene.hands if hand.back is not None}
    named |= {zone.colour for zone in scene.zones}
    named |= {mark.colour for mark in scene.marks if mark.colour is not None}
    yield from (seat for seat in scene.seats if seat in named)
    yield from sorted(named)


def _define(name: str, look: Look, engraved: bool) -> list[str]:
    shade = 0.2 if look.is_light else 0.38
    dome = (0, look.lit(0.42), 1), (0.5, look.paint, 1), (1, look.shaded(shade), 1)
    dish = (0, look.shaded(shade * 0.55), 1), (1, look.lit(0.13), 1)
    parts = [
        tag("circle", cx=2, cy=6, r=RADIUS + 6, fill=paint("shadow")),
        tag("circle", r=RADIUS, fill=paint(f"{name}-dome"), stroke=look.shaded(0.45)),
        tag("circle", r=29, fill=paint(f"{name}-dish")),
    ]
    if engraved and look.shape:
        parts.append(tag("path", d=look.shape, fill=look.ink, fill_rule="evenodd"))
    return [
        gradient("radial", f"{name}-dome", *dome, cx=0.36, cy=0.28, r=0.8),
        gradient("linear", f"{name}-dish", *dish, x1=0.3, x2=0.7, y2=1),
        tag("g", *parts, id=f"{IDS}{name}"),
    ]
