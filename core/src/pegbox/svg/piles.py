"""How pieces lie on their cells: alone, stacked, heaped, in a column, or along an edge."""

from cmath import rect
from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import ceil, sqrt
from typing import NamedTuple

from pegbox.scene import Piece, Scene
from pegbox.svg.inert import Art
from pegbox.svg.layout import CELL, COLUMNS, Form, Layout, outwards
from pegbox.svg.looks import Look, palette
from pegbox.svg.markup import INK, lettering, moved, tag, text
from pegbox.svg.outline import Point
from pegbox.svg.pieces import art_of, badge, bar, faded, scaled, seed
from pegbox.svg.signs import mark

_MOST_DRAWN = 40  # of one heap or column; its number tells the rest
_NOBODYS = Look("#4a2a12", "")  # plain wood would not show on the board
_SUNFLOWER = 2.39996  # the angle from one seed to the next that fills a disc evenly


class Pin(NamedTuple):
    """Art on a cell. It stands upright, unless its right side is turned `towards` something.

    That is another cell or a direction. Both a direction and the `shift` from the cell's middle
    are on the unturned board, so that a pin suits every rotation.
    """

    art: str
    cell: str
    towards: str | Point | None = None
    shift: Point = 0j


def pin_pieces(
    scene: Scene, layout: Layout, colours: tuple[str, ...], art: Mapping[str, Art]
) -> tuple[list[Pin], list[Pin]]:
    """The pins of the pieces on the board, each pile's top last, and those of their numbers."""
    if not layout.forms:
        alone = [
            _alone(p, colours, art.get(p.art))
            for p in scene.pieces
            if p.count and p.shape != "seed"
        ]
        if len({pin.cell for pin in alone}) == len(scene.pieces):
            return alone, []
    piles: dict[str, list[Piece]] = {}
    for piece in scene.pieces:
        if piece.count > 0:
            piles.setdefault(piece.cell, []).append(piece)
    pins: list[Pin] = []
    numbers: list[Pin] = []
    for cell, pile in piles.items():
        form, total = layout.forms.get(cell), sum([piece.count for piece in pile])
        if form and form.shape == "edge":
            pins += (_on_edge(piece, form, scene, layout, colours, art) for piece in pile)
        elif form and form.shape in COLUMNS and form.half:
            for part, base, tip in _columns(pile, form, scene):
                pins += _column(part, base, tip, colours, art)
                if (count := sum(piece.count for piece in part)) > abs(tip - base) / CELL + 0.5:
                    numbers.append(Pin(scaled(badge(count), 1.3), cell, shift=pins[-1].shift))
        elif (form and form.shape == "pit") or pile[0].shape == "seed":
            pins += _heap(pile, form.half if form else 0j, colours, art)
            numbers.append(_number(total, cell, form, layout))
        else:
            for index, piece in enumerate(pile):
                stack = stacked(piece, colours, art.get(piece.art), True)
                pins.append(Pin(_side_by_side(stack, index, len(pile)), cell))
    return pins, numbers


@lru_cache(maxsize=1 << 13)  # a server draws the same pieces after every move
def _alone(piece: Piece, colours: tuple[str, ...], own: Art | None) -> Pin:
    return Pin(stacked(piece, colours, own, True), piece.cell)


@lru_cache(maxsize=1 << 10)
def stacked(piece: Piece, colours: tuple[str, ...], own: Art | None, is_on_cell: bool) -> str:
    """A piece, with the edges of those under it and their number."""
    art = art_of(piece, palette(colours), own)
    art = scaled(art, 0.7 if is_on_cell and piece.shape == "card" else 1)
    if piece.count > 1:
        heights = (7, 0, -7)[: piece.count]
        layers = (tag("g", art, transform=f"{moved(0, y)} scale(.92)") for y in heights)
        art = "".join(layers) + tag("g", badge(piece.count), transform="translate(28 27) scale(.9)")
    return mark("highlight", None) + art if piece.marked and is_on_cell else art


def _side_by_side(art: str, index: int, count: int) -> str:
    """Unlike pieces that share a cell shrink."""
    if count == 1:
        return art
    columns = ceil(sqrt(count))
    row, column = divmod(index, columns)
    across, down = column - (columns - 1) / 2, row - (ceil(count / columns) - 1) / 2
    place = moved(90 * across / columns, 90 * down / columns)
    return tag("g", art, transform=f"{place} scale({1.08 / columns:.3f})")


def _singly(pile: list[Piece]) -> list[Piece]:
    most = max(_MOST_DRAWN // len(pile), 1)
    return [piece for piece in pile for _ in range(min(piece.count, most))]


def _columns(pile: list[Piece], form: Form, scene: Scene) -> list[tuple[list[Piece], Point, Point]]:
    """Each column's pieces, base and tip. In a long slot the second colour has the other end.

    The viewer's comes last, so that its top piece is the one to be lifted.
    """
    half = form.half
    if not form.has_two_ends:
        return [(pile, -half, half)]
    second = [piece for piece in pile if piece.colour in scene.colours[1:2]]
    ends = [([piece for piece in pile if piece not in second], -half, 0j), (second, half, 0j)]
    return [end for end in (ends if scene.viewer == 1 else ends[::-1]) if end[0]]


def _column(
    pile: list[Piece], base: Point, tip: Point, colours: tuple[str, ...], art: Mapping[str, Art]
) -> Iterator[Pin]:
    """They line up from the base, and overlap where they are too many."""
    pieces, way = _singly(pile), (tip - base) / abs(tip - base)
    pitch = min(0.96 * CELL, max(abs(tip - base) - CELL, 0) / max(len(pieces) - 1, 1))
    for index, piece in enumerate(pieces):
        drawn = scaled(art_of(piece, palette(colours), art.get(piece.art)), 1.1)
        yield Pin(drawn, piece.cell, shift=base + way * (CELL / 2 + pitch * index))


def _heap(
    pile: list[Piece], half: Point, colours: tuple[str, ...], art: Mapping[str, Art]
) -> Iterator[Pin]:
    """Each seed keeps its place as more arrive. Those that find no room lie on top."""
    looks = palette(colours)
    room = 7 + round(abs(half) / 5)
    for index, piece in enumerate(_singly(pile)):
        spread = sqrt((index + 0.4) % room / room)
        shift = rect(30 * spread, _SUNFLOWER * index)
        if half:
            along = (shift / half * abs(half)).real / 30
            shift += half * along
        if piece.shape == "seed" and piece.art not in art:
            tint = index + sum(piece.cell.encode(errors="replace"))
            drawn = seed(None if piece.colour == "plain" else looks[piece.colour], tint % 6)
            drawn = faded(drawn) if piece.faded else drawn
        else:
            drawn = scaled(art_of(piece, looks, art.get(piece.art)), 0.32)
        yield Pin(drawn, piece.cell, shift=shift)


def _number(total: int, cell: str, form: Form | None, layout: Layout) -> Pin:
    """A heap's size: on the wood beside its pit, if there is room."""
    way = outwards(cell, layout.places, layout.turn) if form else 0
    if not (form and way):
        return Pin(tag("g", badge(total), transform="translate(28 27) scale(.9)"), cell)
    digits = lettering(text(str(total), 0, 0, 48), fill=INK)
    return Pin(digits, cell, shift=way * (abs(form.half.imag) + 77))


def _on_edge(
    piece: Piece,
    form: Form,
    scene: Scene,
    layout: Layout,
    colours: tuple[str, ...],
    art: Mapping[str, Art],
) -> Pin:
    """A bar, which leaves the dots or the pieces at its ends in sight."""
    look = _NOBODYS if piece.colour == "plain" else palette(colours)[piece.colour]
    is_wall = scene.style == "squares"
    length = 2 * abs(form.half) * piece.length - (layout.gap - CELL if is_wall else 18)
    if piece.art in art:
        drawn = art[piece.art].within(length, 26, look.paint, stretched=True)
    else:
        drawn = bar(look, length, 22 if is_wall else 11)
    drawn = tag("g", drawn, opacity=0.45) if piece.faded else drawn
    return Pin(drawn, piece.cell, form.half or None, form.half * (piece.length - 1))
