"""A scene's board as lines of text."""

from collections.abc import Collection

from attrs import define, field
from rich.cells import cell_len
from rich.text import Text

import pegbox
from pegbox_cli.drawing.canvas import Canvas
from pegbox_cli.drawing.layout import Layout, lay_out, tags
from pegbox_cli.drawing.theme import Surface, Theme
from pegbox_cli.streams import printable


@define
class _Cell:
    """What one cell shows. Without a `sign`, the board shows through."""

    sign: str = ""
    ink: str = ""
    extras: list[tuple[str, str]] = field(factory=list)  # texts after the sign, with their inks
    brackets: str = ""
    tint: str = ""

    @property
    def width(self) -> int:
        return 1 + sum(cell_len(text) for text, _ in self.extras)


def draw_board(
    scene: pegbox.Scene, theme: Theme, columns: int, rows: int, targets: Collection[str] = ()
) -> list[Text]:
    """The board within `columns` and `rows`, if it can be. `targets` are cells to point out."""
    cells, surface = _cells(scene, theme, targets), theme.surface
    widest = max(cell.width for cell in cells.values())
    layout = lay_out(scene, widest, columns, rows)
    canvas = Canvas(theme.unicode)
    is_ruled = scene.style == "squares" and _draw_squares(canvas, layout, theme)
    for start, end in scene.lines if layout.has_lines else ():
        canvas.line(layout.cells[start], layout.cells[end], surface.line)
    for text, at in layout.labels:
        canvas.write(at, printable(text), surface.label)

    for name, (column, row) in layout.cells.items():
        cell = cells[name]
        is_crossing = canvas.is_joint((column, row)) and theme.unicode and not cell.extras
        if cell.sign:
            canvas.write((column, row), cell.sign, cell.ink)
        elif not (is_ruled or (is_crossing and scene.style == "points")):
            canvas.write((column, row), _vacancy(scene, layout, theme, cell), surface.faint)
        end_column = column + 1
        for text, ink in cell.extras:
            end_column = canvas.write((end_column, row), text, ink)
        if cell.tint:
            width = layout.pitch[0] - is_ruled if layout.pitch else cell.width + 2
            canvas.tint((column - 1, row), width, cell.tint)
    for name, (column, row) in layout.cells.items():
        if brackets := cells[name].brackets:
            canvas.write((column - 1, row), brackets[0], surface.accent)
            canvas.write((column + cells[name].width, row), brackets[1], surface.accent)

    for column, row in layout.cells.values():  # room for brackets, so that the size never changes
        canvas.reserve((column - 1, row), (column + widest, row))
    lines = canvas.lines(surface.background, margin=1)
    return _framed(lines, surface, rows) if theme.painted else lines


def _vacancy(scene: pegbox.Scene, layout: Layout, theme: Theme, cell: _Cell) -> str:
    """The sign of an empty cell. Among slanting lines a dot would be lost."""
    if layout.pitch is None:
        return theme.sign("∘", "+")
    return theme.sign("·" if cell.extras or scene.style == "squares" else "∘", ".")


def _cells(scene: pegbox.Scene, theme: Theme, targets: Collection[str]) -> dict[str, _Cell]:
    cells, surface = {spot.name: _Cell() for spot in scene.cells}, theme.surface

    def sign(name: str, text: str, ink: str) -> None:
        cells[name].sign, cells[name].ink = text, ink

    def shade(name: str, colour: str) -> None:
        if theme.painted:
            cells[name].tint = theme.tint(colour)
        else:
            sign(name, theme.small(colour), theme.ink(colour).replace("bold", "not bold"))

    for zone in scene.zones:
        for name in zone.cells:
            shade(name, zone.colour)
    for mark in scene.marks:
        if mark.kind == "dot":
            sign(mark.cell, theme.sign("•", "+"), surface.line)
    for name in scene.path[:-1]:
        sign(name, theme.sign("◦", "'"), surface.accent)
    for mark in scene.marks:
        cell = cells[mark.cell]
        if mark.kind == "territory":
            shade(mark.cell, mark.colour or "plain")
        elif mark.kind == "highlight" and theme.painted:
            cell.tint = surface.highlight
        elif mark.kind != "dot":
            cell.brackets = "()" if mark.kind == "last" and not cell.brackets else "[]"
    for name in targets:
        sign(name, "+" if theme.painted else "*", surface.accent)
    for piece in scene.pieces:
        cell, ink = cells[piece.cell], theme.ink(piece.colour)
        sign(piece.cell, theme.piece(piece.colour), ink)
        if piece.faded and theme.painted:
            cell.sign = "✕"
        elif piece.faded:
            cell.brackets = "{}"
        if piece.text:
            cell.extras.append((printable(piece.text), ink))
        if piece.back:
            cell.extras.append((theme.small(piece.back), theme.ink(piece.back)))
    occupied = {piece.cell for piece in scene.pieces}
    for name, tag in tags(scene).items():
        cell = cells[name]
        gap = ":" if cell.extras or (cell.sign.isalpha() and tag[:1].isalpha()) else ""
        cell.extras.append((gap + printable(tag), cell.ink if name in occupied else surface.faint))
    return cells


def _draw_squares(canvas: Canvas, layout: Layout, theme: Theme) -> bool:
    """Rule lines between the squares if there is room, and say so. Or else chequer them."""
    if layout.pitch is None:
        return False
    across, down = layout.pitch
    places = set(layout.cells.values())
    columns, rows = sorted({c for c, _ in places}), sorted({r for _, r in places})
    if down == 1 or len(places) < len(columns) * len(rows) or 1 in (len(columns), len(rows)):
        for column, row in places if theme.painted else ():
            if (column // across + row // down) % 2:
                canvas.tint((column - 1, row), across, theme.surface.chequer)
        return False
    for column in columns[1:]:
        canvas.line((column - 2, rows[0]), (column - 2, rows[-1]), theme.surface.line)
    for row in rows[1:]:
        left, right = columns[0] - 1, columns[-1] + across - 3
        canvas.line((left, row - 1), (right, row - 1), theme.surface.line)
    return True


def _framed(lines: list[Text], surface: Surface, rows: int) -> list[Text]:
    """The board in a wooden rim, without the top and bottom of it if there is no room."""
    side, width = (" ", f"on {surface.frame}"), lines[0].cell_len
    if len(lines) + 2 <= rows:
        ink = f"{surface.frame} on {surface.background}"
        lines = [Text.assemble(("▀" * width, ink)), *lines, Text.assemble(("▄" * width, ink))]
    return [Text.assemble(side, line, side) for line in lines]
