"""Lines and walls on the edges between cells."""

from collections.abc import Mapping

import pegbox
from pegbox_cli.drawing.canvas import Canvas, Point
from pegbox_cli.drawing.cells import Cell
from pegbox_cli.drawing.layout import Layout
from pegbox_cli.drawing.theme import Theme


def draw_edges(
    canvas: Canvas, scene: pegbox.Scene, layout: Layout, cells: Mapping[str, Cell], theme: Theme
) -> None:
    """A piece is a heavy line. The last one or a hinted one is double."""
    pieces = {piece.cell: piece for piece in scene.pieces if piece.cell in layout.edges}
    needs_letters = not theme.coloured and len({piece.colour for piece in pieces.values()}) > 1
    for name, (start, end) in layout.edges.items():
        if scene.style == "dots":
            for dot in (start, end):
                canvas.write(dot, theme.sign("•", "+"), theme.surface.label)
        piece, cell = pieces.get(name), cells[name]
        middle = (start[0] + end[0]) // 2, (start[1] + end[1]) // 2
        is_marked = bool(cell.brackets or cell.tint)
        if piece is None:
            canvas.write(middle, "?" * is_marked, theme.surface.accent)
            continue
        across, down = (piece.length * (b - a) for a, b in zip(start, end, strict=True))
        if across and down:
            canvas.line(start, end, cell.ink)
        else:
            # In ASCII the board's own lines have taken the plain strokes.
            is_double = is_marked or (bool(scene.lines) and not theme.unicode)
            strokes = theme.sign("═║", "=#") if is_double else theme.sign("━┃", "-|")
            _stroke(canvas, start, (across, down), strokes[bool(down)], cell.ink)
        if needs_letters or (across and down):
            canvas.write(middle, cell.sign, cell.ink)


def _stroke(canvas: Canvas, start: Point, reach: Point, letter: str, ink: str) -> None:
    steps = max(map(abs, reach))
    for step in range(1, steps):
        at = start[0] + reach[0] * step // steps, start[1] + reach[1] * step // steps
        canvas.write(at, letter, ink)
