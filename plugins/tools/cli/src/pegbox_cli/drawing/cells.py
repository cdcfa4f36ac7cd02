"""What each cell of a scene shows, wherever it is drawn."""

from collections.abc import Collection

from attrs import define, field
from rich.cells import cell_len

import pegbox
from pegbox_cli.drawing.layout import tags
from pegbox_cli.drawing.theme import Theme
from pegbox_cli.streams import printable


@define
class Cell:
    """What one cell shows. Without a `sign`, the board shows through."""

    sign: str = ""
    ink: str = ""
    extras: list[tuple[str, str]] = field(factory=list)  # texts after the sign, with their inks
    brackets: str = ""
    tint: str = ""
    is_occupied: bool = False

    @property
    def width(self) -> int:
        return (cell_len(self.sign) or 1) + sum(cell_len(text) for text, _ in self.extras)


def cells_of(scene: pegbox.Scene, theme: Theme, targets: Collection[str]) -> dict[str, Cell]:
    cells, surface = {spot.name: Cell() for spot in scene.cells}, theme.surface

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
    for name in cells.keys() & targets:
        sign(name, "+" if theme.painted else "*", surface.accent)
    for piece in scene.pieces:
        cell, ink = cells[piece.cell], theme.ink(piece.colour)
        if cell.is_occupied:  # the rest of a mixed stack
            cell.extras.append((f"&{theme.stack(piece)}", ink))
            continue
        cell.is_occupied = True
        sign(piece.cell, theme.stack(piece), ink)
        if piece.shape == "tile" and theme.painted:
            cell.tint = theme.tint(piece.colour)
        if piece.faded and theme.painted:
            cell.sign = "✕"
        elif piece.faded:
            cell.brackets = "{}"
        if piece.text and piece.shape not in ("card", "die"):
            cell.extras.append((printable(piece.text), ink))
        if piece.back:
            cell.extras.append((theme.small(piece.back), theme.ink(piece.back)))
    for name, tag in tags(scene).items():
        cell = cells[name]
        runs_on = cell.sign.isalpha() and tag[:1].isalpha()
        gap = ":" if cell.extras or cell.sign[-1:].isdigit() or runs_on else ""
        cell.extras.append((gap + printable(tag), cell.ink if cell.is_occupied else surface.faint))
    return cells
