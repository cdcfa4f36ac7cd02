"""Go as a GTP controller sees it, which is looser than a match.

Either colour may play at any time, passes end nothing, and no repetition is a draw. So this works
on the rules' states, and never plays on from one that holds two passes.
"""

from typing import Any

from attrs import evolve, frozen

import pegbox


@frozen
class _Moment:
    state: Any
    step: pegbox.Step | None = None


class LooseGo:
    """A position and the moves that led to it. The komi of the `rules` may change."""

    def __init__(self, rules: pegbox.Rules[Any], start: Any = None) -> None:
        self.rules: Any = rules  # Go's own methods are used, and no tool imports a game
        self._moments = [_Moment(start or rules.arrange((0, 0), 0))]

    @property
    def state(self) -> Any:
        return self._moments[-1].state

    def adopt(self, rules: pegbox.Rules[Any]) -> None:
        """Go on under another rule set, which has its own view of the handicap."""
        self.rules, start = rules, self._moments[0].state
        count = self.rules.arrange(start.pieces, start.seat).count
        self._moments = [evolve(old, state=evolve(old.state, count=count)) for old in self._moments]

    def play(self, seat: pegbox.Seat, text: str) -> None:
        """Raises `MoveError`."""
        rules, is_pass = self.rules, text == pegbox.PASS
        move = rules.notation.parse(text)
        before = self._afresh(seat) if is_pass else self._with_turn(seat)
        if not any(group.holds(move) for group in rules.moves(before)):
            raise pegbox.MoveError("illegal move")
        after = rules.play(before, move)
        if rules.ko == "superko" and not is_pass and rules.position(after) in self._positions():
            raise pegbox.MoveError(f"{text} brings back an earlier position")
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
            if text == pegbox.PASS
            or rules.position(rules.play(state, rules.notation.parse(text))) not in seen
        ]
        history = tuple(moment.step for moment in self._moments if moment.step)
        return pegbox.View(
            rules, seat, state, seat, tuple(legal), history, None, setup=self._setup()
        )

    # If the game ended here

    def dead(self) -> pegbox.Cells:
        """The buttons that our bots would mark."""
        advise: Any = pegbox.game_of(self.rules).advice
        return int(advise(self.rules).dead_buttons(self.state)) if self.rules.agree_dead else 0

    def seki(self) -> pegbox.Cells:
        counted = self._counted()
        return sum(self.rules.in_seki(counted, seat) & counted.pieces[seat] for seat in (0, 1))

    def lead(self) -> int:
        """Black's, without the komi."""
        rules, counted = self.rules, self._counted()
        return round(float(rules.score(counted, 0) - rules.score(counted, 1) + rules.komi))

    def _counted(self) -> Any:
        state = self.state
        count = evolve(state.count, dead=self.dead(), first_passer=state.seat)
        return evolve(state, passes=2, count=count)

    def _with_turn(self, seat: pegbox.Seat) -> Any:
        return self.state if self.state.seat == seat else self._afresh(seat)

    def _afresh(self, seat: pegbox.Seat) -> Any:
        """The state with `seat` to move, and with no ko and no pass behind it."""
        state = evolve(self.state, ko=0, last=0, passes=0)
        return state if state.seat == seat else state.after(state.mine, state.theirs)

    def _positions(self) -> set[object]:
        return {self.rules.position(moment.state) for moment in self._moments} - {None}

    def _setup(self) -> str | None:
        rules, start = self.rules, self._moments[0].state
        shown = zip(rules.colours, start.pieces, strict=True)
        parts = [f"{name}={','.join(rules.board.names(cells))}" for name, cells in shown if cells]
        return " ".join([*parts, f"turn={start.seat}"]) if parts else None
