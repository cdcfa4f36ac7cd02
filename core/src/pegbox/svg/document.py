"""A drawing as a self-contained SVG document, with no filters, styles or scripts."""

from cmath import phase
from collections.abc import Mapping, Sequence
from math import degrees
from zlib import crc32

from pegbox.art import with_art
from pegbox.scene import Piece, Scene
from pegbox.svg.caption import draw_caption
from pegbox.svg.drawing import Drawing, colours_of, paints
from pegbox.svg.inert import inert
from pegbox.svg.layout import CELL, Layout
from pegbox.svg.looks import palette, rivals
from pegbox.svg.markup import IDS, escaped, moved, tag
from pegbox.svg.pieces import PIECE_PAINTS, art_of, scaled
from pegbox.svg.piles import Pin
from pegbox.svg.trays import tray_words
from pegbox.svg.wood import draw_wood

_PAPER = "#f6efe2"
_FONTS = "'Helvetica Neue', Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif"
_MARGIN = 30
_NARROWEST = 7 * CELL  # a caption needs this much
_PIXELS_A_CELL = 48
_WIDEST_PIXELS = 720  # for each side of the board


def draw(scene: Scene) -> str:
    """The scene as an SVG document: its board and trays, any reverse side, and their captions.

    Raises `RulesError` if the scene's `art` is too large or is no SVG.
    """
    sides = [scene] if scene.reverse is None else [scene, scene.reverse]
    colours = colours_of(scene)
    ids: dict[str, str] = {}  # each art is defined once, and used many times
    parts: list[str] = []
    width = height = 0.0
    for side in sides:
        drawing = Drawing.of(side, colours)
        size, corner = drawing.size, drawing.corner
        column = max(size.real, _NARROWEST)
        margin = max(_MARGIN, 0.03 * max(size.real, size.imag))  # room for the shadow
        pins = (*drawing.below, *drawing.pieces, *drawing.above)
        board = [draw_wood(drawing.ground, side.rotation)]
        board += [_use(pin.art, _placing(pin, drawing.layout), ids) for pin in pins]
        for art, at, scale in (item for tray in drawing.trays for item in tray.items):
            board.append(_use(art, f"{moved(at.real, at.imag)} scale({scale:.3f})", ids))
        caption, caption_height = draw_caption(side, column, palette(colours))
        left = width + margin
        origin = complex(left + (column - size.real) / 2, margin) - corner
        parts.append(tag("g", *board, transform=moved(origin.real, origin.imag)))
        parts.append(tag("g", caption, transform=moved(left, size.imag + 2 * margin)))
        width += column + 2 * margin
        height = max(height, size.imag + caption_height + 2 * margin)

    title = scene.prompt or (f"A board of {len(scene.cells)} cells." if scene.cells else "A table.")
    zoom = min(_PIXELS_A_CELL / CELL, _WIDEST_PIXELS * len(sides) / width)
    return _document(
        tag("title", escaped(title)),
        tag("desc", escaped(" The other side: ".join(map(_description, sides)))),
        tag("defs", paints(), *(tag("g", art, id=name) for art, name in ids.items())),
        tag("rect", width=width, height=height, fill=_PAPER),
        *parts,
        width=round(width * zoom),
        height=round(height * zoom),
        viewBox=f"0 0 {width:.0f} {height:.0f}",
        role="img",
        font_family=_FONTS,
    )


def icon(
    piece: Piece,
    colours: Sequence[str] = (),
    *,
    seat: int | None = None,
    art: Mapping[str, str] | None = None,
) -> str:
    """One piece as an SVG document, to stand in a line of text. Its cell plays no part.

    Args:
        colours: the game's colours, so that the piece looks as it does on the board.
        seat: the seat, counted from 0, if the piece's colour is that seat's name. A seat that
            is named for no colour shows its number.
        art: the scene's `art`. Bad art raises `RulesError`.
    """
    if seat is not None and piece.colour not in palette(rivals(colours)):
        piece = Piece(piece.cell, "plain", text=str(seat + 1))
    looks = palette(rivals([*colours, piece.colour, piece.back or piece.colour]))
    key = with_art([piece], art)[0].art if art else ""
    drawn = art_of(piece, looks, inert(key, art[key]) if art and key else None)
    drawn = scaled(drawn, 0.74 if piece.shape == "card" else 1)
    # A page draws a seat's line in a graph with the paint of its icon.
    paint = {} if seat is None or piece.text else {"data-paint": looks[piece.colour].paint}
    return _document(tag("defs", PIECE_PAINTS), drawn, viewBox="-52 -50 108 108", **paint)


def _document(*children: str, **attributes: str | float) -> str:
    document = tag("svg", *children, xmlns="http://www.w3.org/2000/svg", **attributes)
    # The pictures in a notebook share one space of ids.
    return document.replace(IDS, f"pegbox-{crc32(document.encode()):08x}-")


def _placing(pin: Pin, layout: Layout) -> str:
    place = layout.places[pin.cell] + pin.shift * layout.turn
    placing = moved(place.real, place.imag)
    if pin.towards is None:
        return placing
    towards = pin.towards
    way = layout.places[towards] - place if isinstance(towards, str) else towards * layout.turn
    return f"{placing} rotate({degrees(phase(way)):.1f})"


def _use(art: str, placing: str, ids: dict[str, str]) -> str:
    return tag("use", href="#" + ids.setdefault(art, f"{IDS}art{len(ids)}"), transform=placing)


def _description(scene: Scene) -> str:
    cells: dict[str, list[str]] = {}
    for piece in scene.pieces:
        is_plain = piece.count == 1 and not piece.kind
        cells.setdefault(piece.colour if is_plain else piece.words, []).append(piece.cell)
    listed = [f"{words} on {', '.join(names)}" for words, names in cells.items()]
    for tray in scene.trays:
        listed.append(", ".join([tray_words(tray, scene), *(p.words for p in tray.pieces)]))
    return f"{'; '.join(listed) or 'no pieces'}."
