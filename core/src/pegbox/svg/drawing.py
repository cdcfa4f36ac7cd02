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
from pegbox.svg.layout import CELL, COLUMNS, Ground, Layout, lay_out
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
        tops = _tops(pieces, layout)
        footprints = (Pin(signs.FOOTPRINT, c, shift=tops.get(c, 0j)) for c in scene.path[:-1])
        below = [*_marks(scene, layout, looks, tops, "dot", "highlight", "last"), *footprints]
        # Territory must show even where a dead piece lies.
        territory = _marks(scene, layout, looks, tops, "territory")
        above = [*territory, *(_trail(scene, layout, tops) if scene.path[1:] else ()), *numbers]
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


def _tops(pieces: list[Pin], layout: Layout) -> dict[str, Point]:
    """Where the top piece of each single column is, or else where its first would be."""
    forms = layout.forms.items()
    columns = {c: f.half for c, f in forms if f.shape in COLUMNS and f.half and not f.has_two_ends}
    bases = {cell: half / abs(half) * CELL / 2 - half for cell, half in columns.items()}
    return bases | {pin.cell: pin.shift for pin in pieces if pin.cell in bases}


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


def _trail(scene: Scene, layout: Layout, tops: Mapping[str, Point]) -> Iterator[Pin]:
    places, hurdles = layout.places, layout.places.keys() - layout.forms.keys()
    if any(spot.shape == "dark" for spot in scene.cells[:2]):  # there, pieces also slide far
        hurdles = {piece.cell for piece in scene.pieces}
    for leg, (start, end) in enumerate(pairwise(scene.path), 2):
        shift, is_last = tops.get(start, 0j), leg == len(scene.path)
        way = (places[end] - places[start]) / layout.turn + tops.get(end, 0j) - shift
        length, middle = abs(way), (places[start] + places[end]) / 2
        is_hop = length < 3 * layout.gap and any(abs(places[c] - middle) < 1 for c in hurdles)
        if length:
            towards = way if start in tops or end in tops else end
            yield Pin(signs.arrow(round(length), is_hop, is_last), start, towards, shift)
