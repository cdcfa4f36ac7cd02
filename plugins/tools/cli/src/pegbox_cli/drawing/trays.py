"""Cards, dice and pieces off the board."""

from collections.abc import Iterator
from itertools import groupby

from rich.text import Text

import pegbox
from pegbox_cli.drawing.board import width_of
from pegbox_cli.drawing.theme import Theme
from pegbox_cli.streams import printable

_FACES = {
    "1": ("     ", "  o  ", "     "),
    "2": ("    o", "     ", "o    "),
    "3": ("    o", "  o  ", "o    "),
    "4": ("o   o", "     ", "o   o"),
    "5": ("o   o", "  o  ", "o   o"),
    "6": ("o   o", "o   o", "o   o"),
}
_MOST_BACKS = 13
_PAPER, _FADED_PAPER, _BACK = "on color(231)", "on color(245)", "color(25) on color(231)"


def draw_trays(scene: pegbox.Scene, theme: Theme, columns: int, rows: int) -> list[Text]:
    """A line or a few for each tray: the others', the table's, and last the viewer's own."""
    pickable = {name for names in scene.picks.values() for name in names}
    trays = sorted(scene.trays, key=lambda tray: _order(tray, scene.viewer))
    indent = 1 + max((len(_heading(scene, tray)) for tray in trays), default=0)
    lines: list[Text] = []
    has_gaps = rows > 2 * len(trays) + 3
    for heading, group in groupby(trays, key=lambda tray: _heading(scene, tray)):
        things = []
        lines += [Text()] * (has_gaps and bool(lines))
        for tray in group:
            names = pickable if tray.seat in (None, scene.viewer) else set()
            for piece in tray.pieces:
                below = piece.cell if piece.cell in names else ""
                if tray.in_middle and tray.seat is not None:
                    below = scene.seats[tray.seat]
                face = _piece(piece, theme, is_tall=rows - len(lines) > len(trays) + 1)
                things.append(face + [Text(printable(f" {below}"), "dim")] * bool(below))
            things += [[_backs(tray.hidden, theme)]] * bool(tray.hidden)
        for index, line in enumerate(_flowed(things, columns - indent) or [Text()]):
            start = printable("" if index else heading).ljust(indent)
            lines.append(Text.assemble((start, "dim"), line))
    return lines


def _order(tray: pegbox.Tray, viewer: pegbox.Seat | None) -> int:
    return 1 if tray.seat is None or tray.in_middle else 2 if tray.seat == viewer else 0


def _heading(scene: pegbox.Scene, tray: pegbox.Tray) -> str:
    if tray.seat is None or tray.in_middle:
        return tray.label
    joint = ": " if " " in tray.label else "'s "  # "red: to place", but "red's hand"
    return scene.seats[tray.seat] + joint + tray.label


def _piece(piece: pegbox.Piece, theme: Theme, is_tall: bool) -> list[Text]:
    """Stars stand round one that is chosen, and braces round one that is out of play."""
    left, right = list("**" if piece.marked else "{}" if piece.faded else "[]")
    if piece.shape not in ("card", "die"):
        sign = Text.assemble((theme.stack(piece), theme.ink(piece.colour)))
        if theme.painted:
            sign = Text.assemble(" ", sign, " ", style=f"on {theme.surface.background}")
        return [sign if left == "[" else Text.assemble(left, sign, right)]
    faces = [theme.stack(piece)]
    if piece.shape == "die" and is_tall and piece.text in _FACES:
        faces = [row.replace("o", theme.sign("●", "o")) for row in _FACES[piece.text]]
        left, right = [theme.sign("│", "|")] * 2 if left == "[" else (left, right)
    if not theme.painted:
        ink = "red" if piece.colour == "red" and theme.coloured else ""
        return [Text.assemble(left, (face, ink), right) for face in faces]
    ink = "color(160)" if piece.colour == "red" else "color(16)"
    style = f"{ink} {_FADED_PAPER if piece.faded else _PAPER}"
    rim = "*" if piece.marked else " "
    return [Text.assemble((f"{rim}{face}{rim}", style)) for face in faces]


def _backs(count: int, theme: Theme) -> Text:
    backs = (theme.sign("▊", "#") if theme.painted else theme.sign("▒", "#")) * min(
        count, _MOST_BACKS
    )
    return Text.assemble((backs, _BACK if theme.painted else ""), (f" {count}", "dim"))


def _flowed(things: list[list[Text]], columns: int) -> list[Text]:
    return [line for row in _rows(things, columns) for line in _joined(row)]


def _rows(things: list[list[Text]], columns: int) -> Iterator[list[list[Text]]]:
    row: list[list[Text]] = []
    for thing in things:
        if row and sum(width_of(other) + 1 for other in (*row, thing)) > columns:
            yield row
            row = []
        row.append(thing)
    yield from filter(None, [row])


def _joined(row: list[list[Text]]) -> Iterator[Text]:
    for index in range(max(map(len, row))):
        line = Text()
        for thing in row:
            part = thing[index] if index < len(thing) else Text()
            line.append_text(part).append(" " * (width_of(thing) + 1 - part.cell_len))
        yield line
