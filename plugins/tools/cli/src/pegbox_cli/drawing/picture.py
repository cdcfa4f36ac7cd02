"""A whole view: the board, and beside it the seats, hands, scores and latest moves."""

from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from typing import Any

from attrs import evolve, frozen
from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

import pegbox
from pegbox_cli.drawing import words
from pegbox_cli.drawing.board import draw_board
from pegbox_cli.drawing.theme import Theme
from pegbox_cli.streams import printable
from pegbox_cli.wording import spelled

_GAP = 2
_NARROWEST_PANEL, _WIDEST_PANEL = 18, 44
_ROWS_BELOW = 4  # for the prompt, a message and what is typed
_RECENT_TURNS = 6


def new_console() -> Console:
    """A console on standard output, for which text is only ever text."""
    return Console(markup=False, emoji=False, highlight=False)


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
        view, scene = self.view, self.view.scene(aid=self.aid)
        theme = Theme(console, _colours(view, scene))
        columns, rows = options.max_width, console.height - _ROWS_BELOW
        targets = set() if self.is_record else words.targets(view)
        scene = evolve(
            scene, marks=(*scene.marks, *(pegbox.Mark(c, "highlight") for c in self.pointed_out))
        )
        board = draw_board(scene, theme, columns - _GAP - _NARROWEST_PANEL, rows, targets)
        if scene.reverse:
            reverse = draw_board(scene.reverse, theme, columns - _GAP - _NARROWEST_PANEL, rows)
            reverse.append(Text(printable(scene.reverse.prompt), "italic"))
            fits = _width(board) + _GAP + _width(reverse) <= columns
            board = _side_by_side(board, reverse) if fits else [*board, *reverse]

        room = min(columns - _width(board) - _GAP, _WIDEST_PANEL)
        is_beside = room >= _NARROWEST_PANEL
        width = room if is_beside else columns
        panel = [
            part
            for line in self._panel(scene, theme, width, is_beside)
            for part in line.wrap(console, width)
        ]
        top = [Text()] if theme.painted else []
        for line in _side_by_side(board, top + panel) if is_beside else board + panel:
            if not theme.painted:
                line.rstrip()
            yield from line.render(console, end="\n")
        yield Text(printable(scene.prompt), "bold")

    def _panel(
        self, scene: pegbox.Scene, theme: Theme, width: int, is_roomy: bool
    ) -> Iterator[Text]:
        view, game = self.view, pegbox.game_of(self.view.rules)
        gap = [Text()] if is_roomy else []
        changed = (o.name for o in game.options if view.rules.options[o.name] != o.default)
        options = "".join(f" {name}={spelled(view.rules.options[name])}" for name in changed)
        yield Text.assemble((printable(game.title), "bold"), (printable(options), "dim"))
        yield from gap
        for seat in range(len(view.rules.seats)):
            yield from self._seat(scene, theme, seat, width)
        if key := _key(view, scene, theme):
            yield Text(printable(key), "dim")
        if view.history and not self.is_record:
            yield from gap
            count = _RECENT_TURNS if is_roomy and len(view.rules.seats) <= 6 else 2
            recent = list(words.turns(view, self.aid))[-count:]
            names = [words.seat_name(view.rules, seat) for seat, _ in recent]
            for index, (name, (_, steps)) in enumerate(zip(names, recent, strict=True), 1):
                shown = " ".join(steps if len(steps) <= 4 else ["...", *steps[-3:]])
                line = f"{name:{max(map(len, names))}}  {shown}"
                yield Text(printable(line), "" if index == len(recent) else "dim")
        if view.legal and not self.is_record:
            yield from gap
            heading, moves = words.examples(view, scene)
            yield Text.assemble((f"{heading}: ", "dim"), printable(", ".join(moves)))

    def _seat(
        self, scene: pegbox.Scene, theme: Theme, seat: pegbox.Seat, width: int
    ) -> Iterator[Text]:
        view, name = self.view, self.view.rules.seats[seat]
        has_won = view.outcome is not None and seat in view.outcome.winners
        is_lit = has_won or seat == view.turn
        pointer = theme.sign("★", "*") if has_won else theme.sign("▸", ">") if is_lit else " "
        line = Text(f"{pointer} ")
        if name in view.rules.colours:
            line.append_text(theme.sample(name)).append(" ")
        line.append(printable(name), "bold" if is_lit else "")
        if seat < len(self.callings) and self.callings[seat]:
            line.append(f" ({printable(self.callings[seat])})", "dim")
        scores = [score for score in scene.scores if score.seat == seat]
        if not scene.scores and view.outcome and view.outcome.scores:
            scores = [pegbox.Score(seat, view.outcome.scores[seat])]
        sums = []
        for score in scores:
            line.append(f"  {spelled(score.points)}", "bold")
            detail = Text(printable(score.detail), "dim")
            if line.cell_len + detail.cell_len >= width:
                sums.append(Text("    ") + detail)
            elif detail:
                line.append(" ").append_text(detail)
        yield line
        yield from sums
        hands = (hand for hand in scene.hands if hand.seat == seat)
        for label, group in groupby(hands, key=lambda hand: hand.label):
            held = (Text.assemble(f"{h.count} ", theme.sample(h.colour, h.back)) for h in group)
            yield Text.assemble((f"    {printable(label)}: ", "dim"), Text(" ").join(held))


def _colours(view: pegbox.View[Any], scene: pegbox.Scene) -> Iterator[str]:
    """Every colour in the picture, the declared ones first so that each keeps its look."""
    yield from view.rules.colours
    things: list[pegbox.Piece | pegbox.Hand] = [*scene.pieces, *scene.hands]
    yield from sorted({colour for t in things for colour in (t.colour, t.back) if colour})
    yield from (zone.colour for zone in scene.zones)
    yield from (mark.colour or "plain" for mark in scene.marks if mark.kind == "territory")
    if scene.reverse:
        yield from _colours(view, scene.reverse)


def _key(view: pegbox.View[Any], scene: pegbox.Scene, theme: Theme) -> str:
    """What the letters on the board mean, where the list of seats does not say."""
    colours = sorted({piece.colour for piece in scene.pieces} - set(view.rules.seats))
    entries = [f"{theme.piece(c)} {c}" for c in colours if theme.piece(c).isascii()]
    if any(piece.faded for piece in scene.pieces):
        entries.append(f"{'✕' if theme.painted else '{ }'} out of play")
    return ", ".join(entries)


def _width(lines: list[Text]) -> int:
    return max(line.cell_len for line in lines)


def _side_by_side(left: list[Text], right: list[Text]) -> list[Text]:
    width = _width(left) + _GAP
    pairs = zip_longest(left, right, fillvalue=Text())
    return [Text.assemble(a, " " * (width - a.cell_len), b) if b else a for a, b in pairs]
