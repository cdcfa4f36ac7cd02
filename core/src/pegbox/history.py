"""The steps of a line of play, as each seat saw them."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic

from pegbox.moves import PASS, Move
from pegbox.own_notation import OwnNotation
from pegbox.rules import Rules, State
from pegbox.sealing import is_sealed
from pegbox.timeline import Moment, Timeline
from pegbox.turns import CHANCE, Seat
from pegbox.view import Step


class History(Generic[State]):
    """Words each step of a timeline once for each viewer."""

    def __init__(self, timeline: Timeline[State]) -> None:
        self._rules, self._moments = timeline.rules, timeline.moments
        self._steps: dict[Seat | None, list[Step]] = {}

    def copied_for(self, timeline: Timeline[State]) -> "History[State]":
        """The history of a copy of its timeline, with the steps that are worded already."""
        twin = History(timeline)
        twin._steps = {viewer: steps.copy() for viewer, steps in list(self._steps.items())}
        return twin

    def seen_by(self, viewer: Seat | None) -> tuple[Step, ...]:
        """The steps as `viewer` saw them. Chance sees everything."""
        steps = self._steps.setdefault(viewer, [])
        for index in range(len(steps), len(self._moments) - 1):
            step = self._step(self._moments[index], self._moments[index + 1], viewer)
            steps[index : index + 1] = [step]  # two threads that look at once add it only once
        return tuple(steps)

    def path(self, steps: Sequence[Step], viewer: Seat | None) -> tuple[str, ...]:
        """The cells that the last of `steps` visited, as far as `viewer` can tell."""
        if not steps or not (move := steps[-1].move):
            return ()
        rules, state = self._rules, self._moments[len(steps) - 1].state
        known = state if viewer == CHANCE else rules.seen(state, viewer)
        return tuple(map(rules.board.name, rules.path(known, move)))

    def turn_start(self, seat: Seat, has_resigned: bool, past_forced_passes: bool) -> int | None:
        """The number of steps before the last turn of `seat`, or None if it has had none."""
        start = None
        # A seat that resigns in its own turn has made that its last one.
        acted_in = self._moments if has_resigned else self._moments[:-1]
        for step, moment in reversed(list(enumerate(acted_in))):
            if moment.turn == seat:
                if start is None and past_forced_passes and moment.groups == [Move(PASS)]:
                    continue
                if len(self._rules.seats) == 1 or is_sealed(self._rules, moment.state):
                    return step if start is None else start  # such a step is a turn in itself
                start = step
            elif moment.turn != CHANCE and start is not None:
                break
        return start

    def cut(self, steps: int) -> None:
        """Forget all but so many steps."""
        for known in self._steps.values():
            del known[steps:]

    def _step(self, before: Moment[State], after: Moment[State], viewer: Seat | None) -> Step:
        rules, move, state = self._rules, after.move, before.state
        text = public = rules.notation.text(move)
        if rules.has_secrets:
            public = rules.seen_move(state, move, None)
            if viewer not in (after.mover, CHANCE):
                seen = rules.seen_move(state, move, viewer)
                is_whole = seen.partition(" ")[0] == text  # a remark may follow
                return Step(after.mover, seen, public, move if is_whole else None, seen)
        if not isinstance(rules, OwnNotation):
            return Step(after.mover, text, public, move, text)
        known = state if after.mover == CHANCE else rules.seen(state, after.mover)
        return Step(after.mover, text, public, move, rules.write_move(known, move))


def sealed_steps(
    moves: Mapping[Seat, Move], rules: Rules[Any], viewer: Seat | None
) -> tuple[Step, ...]:
    """Moves that are still sealed, of which a viewer can read only its own."""
    return tuple(
        Step(seat, rules.notation.text(moves[seat]), "?", moves[seat])
        if seat == viewer
        else Step(seat, "?", "?", None)
        for seat in sorted(moves)
    )
