"""The states that a match has been through, and the draws that depend on them."""

from collections.abc import Hashable
from typing import Generic

from attrs import define

from pegbox.errors import RulesError
from pegbox.moves import Move, Moves
from pegbox.rules import Rules, State
from pegbox.search import NO_MOVE
from pegbox.turns import CHANCE, Outcome, Seat

_APPEARANCES_TO_DRAW = 3


@define
class Moment(Generic[State]):
    """A state, the step that led to it, and what may follow."""

    mover: Seat
    move: Move
    state: State
    turn: Seat
    idle_turns: int
    position: Hashable | None
    groups: list[Move | Moves]
    outcome: Outcome | None = None


class Timeline(Generic[State]):
    """A stack of moments. It trusts that the moves it is given are legal."""

    def __init__(self, rules: Rules[State], start: State) -> None:
        self.rules = rules
        self.moments: list[Moment[State]] = []
        self._appearances: dict[Hashable, int] = {}
        self._enter(CHANCE, NO_MOVE, start, rules.turn(start), 0)

    def push(self, move: Move) -> None:
        """Add the moment after `move`."""
        rules, before = self.rules, self.moments[-1]
        state = rules.play(before.state, move)
        turn = rules.turn(state)
        idle_turns = before.idle_turns
        if rules.turn_limit is not None:
            if rules.is_progress(before.state, move):
                idle_turns = -1  # the turn that makes progress does not count when it ends
            # Whoever plays alone never hands the turn on, so each of their steps is one.
            if before.turn != CHANCE and (turn != before.turn or len(rules.seats) == 1):
                idle_turns += 1
        self._enter(before.turn, move, state, turn, idle_turns)

    def cut(self, length: int) -> None:
        """Drop the latest moments until `length` are left."""
        while len(self.moments) > length:
            if (position := self.moments.pop().position) is not None:
                self._appearances[position] -= 1

    def is_forbidden(self, move: Move) -> bool:
        """Whether `move` would bring back an earlier position where that is not allowed."""
        if self.rules.repetition != "forbidden":
            return False
        position = self.rules.position(self.rules.play(self.moments[-1].state, move))
        return position is not None and self._appearances.get(position, 0) > 0

    def _enter(self, mover: Seat, move: Move, state: State, turn: Seat, idle_turns: int) -> None:
        rules = self.rules
        position = rules.position(state) if rules.repetition else None
        groups = [group for group in rules.moves(state) if group.size]
        moment = Moment(mover, move, state, turn, idle_turns, position, groups)
        appearances = 0
        if position is not None:
            appearances = self._appearances[position] = self._appearances.get(position, 0) + 1
        self.moments.append(moment)
        moment.outcome = self._outcome(moment, appearances)

    def _outcome(self, now: Moment[State], appearances: int) -> Outcome | None:
        rules = self.rules
        if not now.groups:
            if (outcome := rules.outcome(now.state)) is None:
                raise RulesError(f"{rules.id} has no move here, and no outcome either")
            return outcome
        if rules.turn_limit is not None and now.idle_turns >= rules.turn_limit:
            return Outcome.draw(rules.limit_reason)
        if rules.repetition == "draw" and appearances >= _APPEARANCES_TO_DRAW:
            return Outcome.draw("the same position has come up three times")
        if rules.repetition == "forbidden" and all(
            self.is_forbidden(group.nth(index))
            for group in now.groups
            for index in range(group.size)
        ):
            return Outcome.draw("every move would bring back an earlier position")
        return None
