"""A whole view: the board, and beside it the seats, hands, scores and latest moves."""

import errno
from collections.abc import Iterator, Sequence
from typing import Any

from attrs import evolve, frozen
from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

import pegbox
from pegbox_cli.drawing import words
from pegbox_cli.drawing.board import GAP, draw_board, side_by_side, width_of
from pegbox_cli.drawing.panel import Panel
from pegbox_cli.drawing.theme import Theme
from pegbox_cli.drawing.trays import draw_trays
from pegbox_cli.streams import printable

_NARROWEST_PANEL, _WIDEST_PANEL = 16, 44
_NARROWEST_TRAY = 50
_ROWS_BELOW = 4  # for the prompt, a message and what is typed


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError(errno.EPIPE, "Broken pipe")  # Rich would silence all later output


def new_console() -> Console:
    """A console on standard output, for which text is only ever text."""
    return _Console(markup=False, emoji=False, highlight=False)


@frozen
class Picture:
    """A view, for a Rich console to print.

    Attributes:
        callings: who sits in each seat.
        is_record: whether nobody is about to move, so that moves need not be offered.
        pointed_out: cells to draw attention to, such as those of a hint.
    """

    view: pegbox.View[Any]
    callings: Sequence[str] = ()
    aid: bool = False
    is_record: bool = False
    pointed_out: frozenset[str] = frozenset()

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        view, scene = self.view, _pointing_out(self.view.scene(aid=self.aid), self.pointed_out)
        theme = Theme(console, colours_in(view, scene))
        columns, rows = options.max_width, console.height - _ROWS_BELOW
        targets = set() if self.is_record else words.targets(view)
        board = _boards(scene, theme, columns, rows, targets)
        for_trays = max(columns - GAP - _NARROWEST_PANEL, min(columns, _NARROWEST_TRAY))
        board += draw_trays(scene, theme, for_trays, rows - len(board))

        room = min(columns - width_of(board) - GAP, _WIDEST_PANEL)
        is_beside = room >= _NARROWEST_PANEL
        width = room if is_beside else columns
        panel = Panel(view, scene, theme, self.callings, self.aid, self.is_record, width)
        if is_beside:
            lines = side_by_side(board, panel.lines(console, max(rows, len(board))))
        else:
            lines = board + panel.lines(console, rows - len(board))
        for line in lines:
            if not theme.painted:
                line.rstrip()
            yield from line.render(console, end="\n")
        yield Text(printable(scene.prompt), "bold")


def _pointing_out(scene: pegbox.Scene, names: frozenset[str]) -> pegbox.Scene:
    cells = [spot.name for spot in scene.cells if spot.name in names]
    cards = names.difference(cells)
    trays = (
        evolve(tray, pieces=(evolve(p, marked=p.marked or p.cell in cards) for p in tray.pieces))
        for tray in scene.trays
    )
    pointers = (pegbox.Mark(cell, "highlight") for cell in cells)
    return evolve(scene, marks=(*scene.marks, *pointers), trays=tuple(trays))


def _boards(
    scene: pegbox.Scene, theme: Theme, columns: int, rows: int, targets: set[str]
) -> list[Text]:
    """The board, and its other side if the scene has one."""
    if scene.reverse is None:
        return draw_board(scene, theme, columns - GAP - _NARROWEST_PANEL, rows, targets)
    half = (columns - GAP) // 2
    front = draw_board(scene, theme, half, rows, targets)
    reverse = draw_board(scene.reverse, theme, half, rows)
    reverse.append(Text.assemble((printable(scene.reverse.prompt), "italic")))
    fits = width_of(front) + GAP + width_of(reverse) <= columns
    return side_by_side(front, reverse) if fits else [*front, Text(), *reverse]


def colours_in(view: pegbox.View[Any], scene: pegbox.Scene) -> Iterator[str]:
    """Every colour in the picture, the declared ones first so that each keeps its look."""
    yield from scene.colours or view.rules.colours
    things: list[pegbox.Piece | pegbox.Hand] = [*scene.pieces, *scene.hands]
    things += (piece for tray in scene.trays for piece in tray.pieces)
    yield from sorted({colour for t in things for colour in (t.colour, t.back) if colour})
    yield from (zone.colour for zone in scene.zones)
    yield from (mark.colour or "plain" for mark in scene.marks if mark.kind == "territory")
    if scene.reverse:
        yield from colours_in(view, scene.reverse)
