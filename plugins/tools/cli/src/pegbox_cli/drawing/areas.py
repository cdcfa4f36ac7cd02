"""A board of pits for heaps, or of spikes and slots for columns of pieces."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from rich.cells import cell_len

import pegbox
from pegbox_cli.drawing.canvas import Canvas, Point
from pegbox_cli.drawing.cells import Cell
from pegbox_cli.drawing.theme import Theme
from pegbox_cli.streams import printable

AREAS = ("pit", "spike", "slot")
_PIT_ROWS = 3
_TWO_ENDED = 8  # in a slot this long, the second colour lines up from the far end


def draw_areas(
    canvas: Canvas, scene: pegbox.Scene, cells: Mapping[str, Cell], theme: Theme
) -> None:
    has_pits = any(spot.shape == "pit" for spot in scene.cells)
    width = max(3, *(cell_len(spot.name) for spot in scene.cells))
    xs = sorted({round(spot.x, 2) for spot in scene.cells})
    apart = max(min((b - a for a, b in pairwise(xs)), default=1), 1)
    across, down = (
        (max(width + 2, 6) if has_pits else width + 1) / apart,
        _PIT_ROWS if has_pits else 1,
    )

    def point(x: float, y: float) -> Point:
        return int((x - xs[0]) * across + 0.5), int(y * down + 100.5)

    spikes = 0
    for spot in scene.cells:
        cell = cells[spot.name]
        reach = complex(spot.dx, spot.dy)
        if reach and spot.shape != "pit":  # to the middle of the last piece
            reach *= max(1 - 0.5 / abs(reach), 0)
        dx, dy = reach.real, reach.imag
        ends = point(spot.x - dx, spot.y - dy), point(spot.x + dx, spot.y + dy)
        name = _name(spot.name, cell, theme)
        if spot.shape == "pit":
            _draw_pit(canvas, ends, max(3, cell_len(spot.name)), name, cell, theme)
        elif spot.shape in AREAS:
            spikes += spot.shape == "spike"
            places = list(_along(*ends))
            _draw_ground(canvas, places, spikes % 2 if spot.shape == "spike" else None, theme)
            _centre(canvas, _before(places, width), *name)
            pieces = [piece for piece in scene.pieces if piece.cell == spot.name]
            is_long = spot.shape == "slot" and len(places) >= _TWO_ENDED
            far = [piece for piece in pieces if is_long and piece.colour in scene.colours[1:2]]
            near = [piece for piece in pieces if piece not in far]
            room = len(places) // 2 if near and far else len(places)
            for pile, strip in (near, places), (far, places[::-1]):
                for at, (sign, colour) in zip(strip, _column(pile, room, theme), strict=False):
                    _centre(canvas, at, sign, theme.ink(colour))
        else:
            column = canvas.write(ends[0], cell.sign or theme.sign("∘", "."), cell.ink)
            for text, ink in cell.extras:
                column = canvas.write((column, ends[0][1]), text, ink)


def _name(name: str, cell: Cell, theme: Theme) -> tuple[str, str]:
    """A cell's name and its ink, which also carry its marks."""
    is_lit = theme.painted and cell.tint == theme.surface.highlight
    brackets = cell.brackets or "[]" * is_lit
    ink = theme.surface.accent if brackets else theme.surface.label
    return printable(brackets[:1] + name + brackets[1:]), ink


def _draw_pit(
    canvas: Canvas,
    ends: tuple[Point, Point],
    width: int,
    name: tuple[str, str],
    cell: Cell,
    theme: Theme,
) -> None:
    (left, right), (top, bottom) = map(sorted, zip(*ends, strict=True))
    middle = (left + right) // 2, (top + bottom) // 2
    left, inside = left - width // 2 - 1, right - left + width
    upper, side, lower = theme.sign("╭─╮,│ │,╰─╯", ".-.,| |,'-'").split(",")
    for row in range(top - 1, bottom + 2):
        rim = upper if row < top else lower if row > bottom else side
        canvas.write((left, row), rim[0] + rim[1] * inside + rim[2], theme.surface.line)
    _centre(canvas, (middle[0], top - 1), *name)
    heap = cell.sign + "".join(text for text, _ in cell.extras) if cell.is_occupied else "0"
    _centre(canvas, middle, heap, cell.ink if cell.is_occupied else theme.surface.faint)


def _along(start: Point, end: Point) -> Iterator[Point]:
    """The places for pieces from one end of a strip to the other."""
    across, down = end[0] - start[0], end[1] - start[1]
    steps = max(abs(across) // 2, abs(down))
    for step in range(steps + 1):
        yield start[0] + across * step // (steps or 1), start[1] + down * step // (steps or 1)


def _before(places: list[Point], width: int) -> Point:
    """Where the name of a strip goes: before its first place."""
    (column, row), (last_column, last_row) = places[0], places[-1]
    if row == last_row and column != last_column:
        return column + (width if column > last_column else -width), row
    return column, row + (1 if row > last_row else -1)


def _draw_ground(canvas: Canvas, places: list[Point], spike: int | None, theme: Theme) -> None:
    """A spike narrows towards its tip, and differs from its neighbours. A slot has None."""
    surface = theme.surface
    for index, (column, row) in enumerate(places):
        if theme.painted:
            half = int(spike is None or 2 * index < len(places))
            tint = surface.light if spike is None else surface.dark if spike else surface.frame
            canvas.tint((column - half, row), 1 + 2 * half, tint)
        else:
            canvas.write(
                (column, row), " " if spike is None else "|" if spike else ":", surface.faint
            )


def _column(pieces: list[pegbox.Piece], room: int, theme: Theme) -> Iterator[tuple[str, str]]:
    """A sign and a colour for each place. A stack that is too tall ends in its number."""
    fits = sum(piece.count for piece in pieces) <= room
    for piece in pieces:
        share = piece.count if fits else min(piece.count, max(room // len(pieces), 1))
        signs = [theme.face(piece)] * share
        if share < piece.count:
            signs[-1] = str(piece.count) if share > 1 else theme.stack(piece)
        yield from ((sign, piece.colour) for sign in signs)


def _centre(canvas: Canvas, at: Point, text: str, ink: str) -> None:
    canvas.write((at[0] - cell_len(text) // 2, at[1]), text, ink)
