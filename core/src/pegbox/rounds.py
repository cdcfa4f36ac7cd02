"""The sealed moves that a match holds outside its state, until all of a round have come."""

import copy
from typing import Generic

from pegbox.errors import RulesError
from pegbox.moves import Move, Moves, is_among
from pegbox.rules import Rules, State
from pegbox.sealing import Simultaneous, is_sealed, sealed_seats_after
from pegbox.search import each_move
from pegbox.timeline import Timeline
from pegbox.turns import Seat


class Round(Generic[State]):
    """The seats that choose at the same time from one state.

    Attributes:
        states: for each seat, in the rules' order, a state in which it is to move. The seats
            before it have made their first legal move, so it tells nothing of their choices.
        groups: the legal moves of each.
        moves: the moves so far, in the order in which they came.
    """

    def __init__(self, rules: Rules[State], state: State) -> None:
        self.states: dict[Seat, State] = {rules.turn(state): state}
        self.moves: dict[Seat, Move] = {}
        seats = 0
        while move := next(each_move(rules, state), None):
            before, state = state, rules.play(state, move)
            if not (seats := sealed_seats_after(rules, seats, before, state)):
                break
            self.states[rules.turn(state)] = state
        self.groups: dict[Seat, list[Move | Moves]] = {
            seat: list(rules.moves(state)) for seat, state in self.states.items()
        }

    @property
    def movers(self) -> tuple[Seat, ...]:
        """The seats that have yet to choose."""
        return tuple(seat for seat in self.states if seat not in self.moves)


class Rounds(Generic[State]):
    """The rounds of one timeline, whose latest state is never in the middle of one."""

    def __init__(self, timeline: Timeline[State]) -> None:
        self._timeline, self._rules = timeline, timeline.rules
        self._are_played = isinstance(timeline.rules, Simultaneous)
        self._by_start: dict[int, Round[State]] = {}

    def copied_for(self, timeline: Timeline[State]) -> "Rounds[State]":
        """The same rounds, for a copy of their timeline."""
        twin = Rounds(timeline)
        for start, round_ in list(self._by_start.items()):
            twin._by_start[start] = copied = copy.copy(round_)
            copied.moves = round_.moves.copy()
        return twin

    def current(self) -> Round[State] | None:
        """The round that is under way, if there is one."""
        if not self._are_played:
            return None
        steps, now = len(self._timeline) - 1, self._timeline.moments[-1]
        if steps not in self._by_start and not now.outcome and is_sealed(self._rules, now.state):
            self._by_start[steps] = Round(self._rules, now.state)
        return self._by_start.get(steps)

    def start_of(self, step: int) -> int:
        """The first step of the round that `step` belongs to, or else `step` itself."""
        rounds = self._by_start.items()
        return max((n for n, one in rounds if n <= step < n + len(one.states)), default=step)

    def seal(self, round_: Round[State], seat: Seat, move: Move) -> None:
        """Hold a legal move. With the last, all are played. Raises `RulesError`."""
        round_.moves[seat] = move
        for mover in () if round_.movers else round_.states:
            now = self._timeline.moments[-1]
            if now.turn != mover or not is_among(round_.moves[mover], now.groups):
                raise RulesError(f"in {self._rules.id}, a seat's moves depend on a sealed move")
            self._timeline.push(round_.moves[mover])

    def cut(self, steps: int) -> None:
        """Forget the rounds that begin after so many steps."""
        self._by_start = {n: one for n, one in self._by_start.items() if n <= steps}
