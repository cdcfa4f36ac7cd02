"""Go as a GTP controller sees it, which is looser than a match.

Either colour may play at any time, passes end nothing, and no repetition is a draw. So this works
on the rules' states, and never lets one hold two passes.
"""

from collections.abc import Iterable
from typing import Any

import attrs
from attrs import frozen

import pegbox
from pegbox_bots.gtp.count import ACCEPT, DEAD

_PASS = pegbox.Move(pegbox.PASS)


@frozen
class _Moment:
    state: Any
    step: pegbox.Step | None = None


class LooseGame:
    """A position and the moves that led to it. The `rules` may change, but for their size."""

    def __init__(
        self,
        rules: pegbox.Rules[Any],
        pieces: Iterable[pegbox.Cells] = (0, 0),
        seat: pegbox.Seat = 0,
    ) -> None:
        self.rules = rules
        self._moments = [_Moment(rules.arrange(tuple(pieces), seat))]

    @property
    def state(self) -> Any:
        return self._moments[-1].state

    @property
    def pieces(self) -> tuple[pegbox.Cells, ...]:
        return tuple(self.rules.pieces(self.state, None))

    def play(self, seat: pegbox.Seat, move: pegbox.Move) -> None:
        """Raises `MoveError`."""
        rules = self.rules
        before = self._afresh(seat) if move == _PASS else self._with_turn(seat)
        if not any(group.holds(move) for group in rules.moves(before)):
            raise pegbox.MoveError("illegal move")
        after = rules.play(before, move)
        if rules.repetition == "forbidden" and rules.position(after) in self._positions():
            raise pegbox.MoveError("illegal move")
        text = rules.notation.text(move)
        self._moments.append(_Moment(after, pegbox.Step(seat, text, text, move)))

    def undo(self) -> None:
        """Raises `MoveError`."""
        if len(self._moments) == 1:
            raise pegbox.MoveError("cannot undo")
        self._moments.pop()

    def view(self, seat: pegbox.Seat, rules: pegbox.Rules[Any]) -> pegbox.View[Any]:
        """What a bot needs to move. It is offered no repetition, which may be forbidden."""
        state, seen = self._with_turn(seat), self._positions()
        legal = [
            text
            for text in rules.notation.texts(rules.moves(state))
            if rules.position(rules.play(state, rules.notation.parse(text))) not in seen
        ]
        history = tuple(moment.step for moment in self._moments if moment.step)
        return pegbox.View(
            rules, seat, state, seat, tuple(legal), history, None, setup=self._setup(0)
        )

    def count(self, judge: pegbox.Bot) -> tuple[pegbox.Cells, float]:
        """The buttons that `judge` holds dead, and black's lead without them and without komi."""
        rules = self.rules
        match = pegbox.Match(rules, setup=self._setup(-1))
        match.play(pegbox.PASS)
        match.play(pegbox.PASS)
        dead = 0
        while match.turn is not None:
            move = judge.choose(match.view(match.turn))
            if not move.startswith(DEAD):
                break
            match.play(move)
            cell = rules.board.cell(move.removeprefix(DEAD))
            dead ^= rules.board.chain(cell, next(own for own in self.pieces if own & cell))

        state = self._afresh(rules.turn(self.state))  # unlike the match, this has the prisoners
        for text in [step.text for step in match.history] + [ACCEPT, ACCEPT] * (not match.outcome):
            state = rules.play(state, rules.notation.parse(text))
        outcome = rules.outcome(state)
        assert outcome
        black, white = outcome.scores or (0, 0)
        return dead, round(black - white + float(rules.options["komi"]))

    def _with_turn(self, seat: pegbox.Seat) -> Any:
        return self.state if self.rules.turn(self.state) == seat else self._afresh(seat)

    def _afresh(self, seat: pegbox.Seat) -> Any:
        """The state with `seat` to move, and with no ko and no pass behind it."""
        return attrs.evolve(self.rules.arrange(self.pieces, seat), prisoners=self.state.prisoners)

    def _positions(self) -> set[object]:
        return {self.rules.position(moment.state) for moment in self._moments} - {None}

    def _setup(self, moment: int) -> str | None:
        rules, state = self.rules, self._moments[moment].state
        shown = zip(rules.colours, rules.pieces(state, None), strict=True)
        parts = [f"{name}={','.join(rules.board.names(cells))}" for name, cells in shown if cells]
        return " ".join([*parts, f"turn={rules.turn(state)}"]) if parts else None
