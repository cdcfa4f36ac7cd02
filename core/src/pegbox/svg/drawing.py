"""The one drawing of a scene, which files, notebooks and the page all show.

It is the wood, which moves leave alone, and layers of art that is pinned to cells. Whatever a
scene can hold gets its art here, and so reaches every picture.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from attrs import frozen

from pegbox.scene import Piece, Scene
from pegbox.svg import signs
from pegbox.svg.layout import Ground, Layout, lay_out
from pegbox.svg.looks import Look, palette, rivals
from pegbox.svg.pieces import PIECE_PAINTS, art_of, in_pile
from pegbox.svg.wood import wood_paints


class Pin(NamedTuple):
    """Art on a cell. It stands upright, unless its right side is turned `towards` another cell."""

    art: str
    cell: str
    towards: str | None = None


@frozen
class Drawing:
    """`pieces` has a pin for each of the scene's pieces, in order."""

    ground: Ground
    layout: Layout
    below: list[Pin]
    pieces: list[Pin]
    above: list[Pin]

    @staticmethod
    def of(scene: Scene, colours: tuple[str, ...]) -> "Drawing":
        looks = palette(colours)
        # A thin blue alone would turn grey on maple.
        ground = Ground.of(scene, (looks[zone.colour].lit(0.38) for zone in scene.zones))
        layout = lay_out(ground, scene.rotation)
        footprints = (Pin(signs.FOOTPRINT, cell) for cell in scene.path[:-1])
        below = [*_marks(scene, looks, "dot", "highlight", "last"), *footprints]
        # Territory must show even where a dead piece lies.
        above = [*_marks(scene, looks, "territory"), *_trail(scene, layout)]
        return Drawing(ground, layout, below, _pieces(scene, colours), above)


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
    seats = (seat for seat in scene.seats if seat in named)
    return rivals([*scene.colours, *seats, *sorted(name for name in named if name is not None)])


def _pieces(scene: Scene, colours: tuple[str, ...]) -> list[Pin]:
    pins = [_alone(piece, colours) for piece in scene.pieces]
    counts, drawn = Counter([pin.cell for pin in pins]), Counter[str]()
    if len(counts) < len(pins):
        for index, (art, cell, _) in enumerate(pins):
            pins[index] = Pin(in_pile(art, drawn[cell], counts[cell]), cell)
            drawn[cell] += 1
    return pins


@lru_cache(maxsize=1 << 13)  # a server draws the same pieces after every move
def _alone(piece: Piece, colours: tuple[str, ...]) -> Pin:
    return Pin(art_of(piece, palette(colours)), piece.cell)


def _marks(scene: Scene, looks: Mapping[str, Look], *kinds: str) -> Iterator[Pin]:
    for kind in kinds:
        for mark in scene.marks:
            if mark.kind == kind:
                tint = None if mark.colour is None else looks[mark.colour].paint
                yield Pin(signs.mark(kind, tint), mark.cell)


def _trail(scene: Scene, layout: Layout) -> Iterator[Pin]:
    places = layout.places
    for leg, (start, end) in enumerate(pairwise(scene.path), 2):
        length, middle = abs(places[end] - places[start]), (places[start] + places[end]) / 2
        is_hop = length < 3 * layout.gap and any(abs(p - middle) < 1 for p in places.values())
        if length:
            yield Pin(signs.arrow(round(length), is_hop, leg == len(scene.path)), start, end)
