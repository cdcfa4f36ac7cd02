"""The one drawing of a scene, which files, notebooks and the page all show.

It is the wood, which moves leave alone, and layers of art that is pinned to cells. Whatever a
scene can hold gets its art here, and so reaches every picture.
"""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from attrs import frozen

from pegbox.scene import Scene
from pegbox.svg import signs
from pegbox.svg.inert import inert
from pegbox.svg.layout import COLUMNS, Ground, Layout, lay_out
from pegbox.svg.looks import Look, palette, rivals
from pegbox.svg.outline import Outline, Point
from pegbox.svg.pieces import PIECE_PAINTS
from pegbox.svg.piles import Pin, pin_pieces
from pegbox.svg.trays import LaidTray, lay_trays
from pegbox.svg.wood import wood_paints


@frozen
class Drawing:
    """`corner` and `size` are those of the whole picture, in which trays may flank the wood."""

    ground: Ground
    layout: Layout
    below: list[Pin]
    pieces: list[Pin]
    above: list[Pin]
    trays: list[LaidTray]
    corner: Point
    size: Point

    @staticmethod
    def of(scene: Scene, colours: tuple[str, ...]) -> "Drawing":
        """Raises `RulesError` for bad art, even if this scene does not show it."""
        looks, art = palette(colours), {key: inert(key, text) for key, text in scene.art.items()}
        # A thin blue alone would turn grey on maple.
        ground = Ground.of(scene, (looks[zone.colour].lit(0.38) for zone in scene.zones))
        layout = lay_out(ground, scene.rotation)
        pieces, numbers = pin_pieces(scene, layout, colours, art)
        tops = {pin.cell: pin.shift for pin in pieces if pin.shift}
        footprints = (Pin(signs.FOOTPRINT, cell) for cell in scene.path[:-1])
        below = [*_marks(scene, layout, looks, tops, "dot", "highlight", "last"), *footprints]
        # Territory must show even where a dead piece lies.
        above = [*_marks(scene, layout, looks, tops, "territory"), *_trail(scene, layout), *numbers]
        trays, corners = lay_trays(scene, layout, colours, art)
        near, _, far, _ = Outline.box([0j, layout.size, *corners]).corners
        return Drawing(ground, layout, below, pieces, above, trays, near, far - near)


def paints() -> str:
    """The definitions that any drawing may refer to."""
    return wood_paints() + PIECE_PAINTS


def colours_of(scene: Scene) -> tuple[str, ...]:
    """The colours that compete for looks on both sides of a scene, the game's own first."""
    named: set[str | None] = set()
    for side in filter(None, (scene, scene.reverse)):
        named.update([piece.colour for piece in side.pieces], [piece.back for piece in side.pieces])
        named.update([hand.colour for hand in side.hands], [hand.back for hand in side.hands])
        named.update([zone.colour for zone in side.zones], [mark.colour for mark in side.marks])
        held = [piece for tray in side.trays for piece in tray.pieces]
        named.update([piece.colour for piece in held], [piece.back for piece in held])
    seats = (seat for seat in scene.seats if seat in named)
    return rivals([*scene.colours, *seats, *sorted(name for name in named if name is not None)])


def _marks(
    scene: Scene, layout: Layout, looks: Mapping[str, Look], tops: Mapping[str, Point], *kinds: str
) -> Iterator[Pin]:
    for mark in (mark for kind in kinds for mark in scene.marks if mark.kind == kind):
        tint = None if mark.colour is None else looks[mark.colour].paint
        shape, half = layout.forms.get(mark.cell, ("", 0j))
        if mark.kind in ("dot", "territory") or not shape:
            yield Pin(signs.mark(mark.kind, tint), mark.cell)
        elif shape in COLUMNS:
            yield Pin(signs.mark(mark.kind, tint), mark.cell, shift=tops.get(mark.cell, 0j))
        else:
            walls = (piece.length for piece in scene.pieces if piece.cell == mark.cell)
            length = max(walls, default=1) if shape == "edge" else 1
            art = signs.long_mark(mark.kind, tint, round(abs(half) * length), shape == "edge")
            yield Pin(art, mark.cell, half or None, half * (length - 1))


def _trail(scene: Scene, layout: Layout) -> Iterator[Pin]:
    places = layout.places
    for leg, (start, end) in enumerate(pairwise(scene.path), 2):
        length, middle = abs(places[end] - places[start]), (places[start] + places[end]) / 2
        is_hop = length < 3 * layout.gap and any(abs(p - middle) < 1 for p in places.values())
        if length:
            yield Pin(signs.arrow(round(length), is_hop, leg == len(scene.path)), start, end)
