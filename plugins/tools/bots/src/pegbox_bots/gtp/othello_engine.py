"""`pegbox gtp reversi`."""

from collections.abc import Mapping
from typing import Any

import pegbox
from pegbox_bots.gtp.engine import GtpEngine, spelled_lead
from pegbox_bots.gtp.protocol import CommandError, read_number
from pegbox_bots.gtp.timed_bot import TimedBot


class OthelloEngine(GtpEngine):
    """Takes Reversi's options as the user gave them. Raises `OptionError`.

    Colours take turns, and a controller may tell a forced pass or leave it out.
    """

    _TITLE = "Othello"

    def __init__(
        self, options: Mapping[str, object], bot: TimedBot, encoding: str | None = None
    ) -> None:
        super().__init__(bot, encoding)
        self._options = {"opening": "othello", **options}
        self._match = pegbox.Match(pegbox.load("reversi", **self._options))
        self._steps_of_moves: list[int] = []  # with a pass that was left out, a move has two

    def komi(self, points: str) -> None:
        """Controllers send it in any game."""
        read_number(points)

    def undo(self) -> None:
        if not self._steps_of_moves:
            raise CommandError("cannot undo")
        for _ in range(self._steps_of_moves.pop()):
            self._match.undo()

    def final_score(self) -> str:
        """As in tournaments, the empty squares go to the winner."""
        if not self._match.outcome:
            raise CommandError("cannot score")
        black, white = (cells.bit_count() for cells in self._pieces)
        empty, lead = len(self._rules.board) - black - white, black - white
        return spelled_lead(lead + empty if lead > 0 else lead - empty if lead < 0 else 0)

    @property
    def _rules(self) -> pegbox.Rules[Any]:
        return self._match.rules

    @property
    def _pieces(self) -> tuple[pegbox.Cells, ...]:
        return tuple(self._rules.pieces(self._match.state, None))

    def _begin(self, size: int) -> None:
        self._match = pegbox.Match(pegbox.load("reversi", **self._options | {"size": size}))
        self._steps_of_moves = []

    def _load(self, match: pegbox.Match[Any], most_moves: int | None) -> None:
        """Passes have no number, as in Othello's records."""
        self._match, self._steps_of_moves = pegbox.Match(match.rules, setup=match.setup), []
        for step in [step for step in match.history if step.text != pegbox.PASS][:most_moves]:
            self._play(step.seat, step.text)

    def _play(self, seat: pegbox.Seat, move: str) -> None:
        steps = [pegbox.PASS, move] if self._follows_a_pass(seat) else [move]
        if self._match.outcome and move == pegbox.PASS:
            steps = []
        elif move not in self._view(seat).legal:
            raise pegbox.MoveError("illegal move")
        for step in steps:
            self._match.play(step)
        self._steps_of_moves.append(len(steps))

    def _view(self, seat: pegbox.Seat) -> pegbox.View[Any]:
        match = self._match
        if self._follows_a_pass(seat):
            match.play(pegbox.PASS)
            view = match.view(seat)
            match.undo()
            return view
        if match.turn not in (seat, None):
            raise pegbox.MoveError(f"it is {'black' if seat else 'white'}'s turn")
        return match.view(seat)

    def _follows_a_pass(self, seat: pegbox.Seat) -> bool:
        return self._match.turn != seat and self._match.legal() == [pegbox.PASS]
