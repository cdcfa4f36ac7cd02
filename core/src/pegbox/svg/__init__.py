"""A scene as a self-contained SVG document, with no filters, styles or scripts."""

from zlib import crc32

from pegbox.scene import Scene
from pegbox.svg.caption import draw_caption
from pegbox.svg.layout import CELL, Layout
from pegbox.svg.markup import IDS, escaped, tag
from pegbox.svg.pieces import Pieces
from pegbox.svg.signs import marks_above, marks_below
from pegbox.svg.wood import WOOD_PAINTS, draw_board

_PAPER = "#f6efe2"
_FONTS = "'Helvetica Neue', Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif"
_MARGIN = 30
_NARROWEST = 7 * CELL  # a caption needs this much
_PIXELS_A_CELL = 48
_WIDEST_PIXELS = 720  # for each side of the board


def draw(scene: Scene) -> str:
    sides = [scene] if scene.reverse is None else [scene, scene.reverse]
    pieces = Pieces(sides)
    parts: list[str] = []
    width = height = 0.0
    for number, side in enumerate(sides):
        layout = Layout.of(side)
        column = max(layout.width, _NARROWEST)
        board = [
            draw_board(side, layout, pieces, number),
            marks_below(side, layout, pieces),
            *(pieces.on_board(piece, *layout.places[piece.cell]) for piece in side.pieces),
            marks_above(side, layout, pieces),
        ]
        caption, caption_height = draw_caption(side, column, pieces)
        parts.append(_moved(board, width + _MARGIN + (column - layout.width) / 2, _MARGIN))
        parts.append(_moved([caption], width + _MARGIN, layout.height + 2 * _MARGIN))
        width += column + 2 * _MARGIN
        height = max(height, layout.height + caption_height + 2 * _MARGIN)

    title = scene.prompt or f"A board of {len(scene.cells)} cells."
    zoom = min(_PIXELS_A_CELL / CELL, _WIDEST_PIXELS * len(sides) / width)
    document = tag(
        "svg",
        tag("title", escaped(title)),
        tag("desc", escaped(" The other side: ".join(map(_description, sides)))),
        tag("defs", WOOD_PAINTS, *pieces.definitions),
        tag("rect", width=width, height=height, fill=_PAPER),
        *parts,
        xmlns="http://www.w3.org/2000/svg",
        width=round(width * zoom),
        height=round(height * zoom),
        viewBox=f"0 0 {width:.0f} {height:.0f}",
        role="img",
        font_family=_FONTS,
    )
    # The pictures in a notebook share one space of ids.
    return document.replace(IDS, f"pegbox-{crc32(document.encode()):08x}-")


def _moved(parts: list[str], x: float, y: float) -> str:
    return tag("g", *parts, transform=f"translate({x:.1f} {y:.1f})")


def _description(scene: Scene) -> str:
    cells: dict[str, list[str]] = {}
    for piece in scene.pieces:
        cells.setdefault(piece.colour, []).append(piece.cell)
    listed = "; ".join(f"{colour} on {', '.join(names)}" for colour, names in cells.items())
    return f"{listed or 'no pieces'}."
