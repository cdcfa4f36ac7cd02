"""Seats that choose at the same time. To the rules and the engines, theirs are ordinary steps."""

from typing import Any

from pegbox.rules import Rules, State
from pegbox.turns import CHANCE

__all__ = ["is_sealed", "sealed_seats_after"]


class Simultaneous:
    """A second base class for rules in which several seats choose at the same time.

    Write such a round as one step for each seat, one after another. No seat's moves may depend
    on what the others have chosen. A match takes the moves in any order, keeps them sealed, and
    plays them when the last has come. A round lasts until a state is not sealed, or until it is
    the turn of a seat that has chosen.
    """

    def is_sealed(self, state: Any) -> bool:
        """Whether the move from `state` belongs to such a round. By default all do."""
        return True


def is_sealed(rules: Rules[State], state: State) -> bool:
    """Whether the move from `state` is sealed, in any game."""
    if isinstance(rules, Simultaneous):
        return rules.turn(state) != CHANCE and rules.is_sealed(state)
    return False


def sealed_seats_after(rules: Rules[State], seats: int, before: State, after: State) -> int:
    """A bit for each seat whose move is still sealed once a step has led from `before` to `after`.

    `seats` is the same at `before`. It is 0 at the start, and again whenever a round is complete.
    """
    if not (is_sealed(rules, before) and is_sealed(rules, after)):
        return 0
    seats |= 1 << rules.turn(before)
    return 0 if seats >> rules.turn(after) & 1 or rules.outcome(after) is not None else seats
