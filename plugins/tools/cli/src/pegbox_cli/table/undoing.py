"""Taking a match back to a person's last turn."""

from collections.abc import Collection
from typing import Any

import pegbox


def must_pass(match: pegbox.Match[Any]) -> bool:
    """Whether the seat to move has no choice but to pass."""
    return match.legal() == [pegbox.PASS]


def taken_back(match: pegbox.Match[Any], people: Collection[pegbox.Seat]) -> pegbox.Match[Any]:
    """A copy of the match at the start of the last turn in which one of `people` had a choice.

    Raises `MoveError` if there was none.
    """
    earlier = pegbox.Match.from_record(match.to_record(), match.rules)
    earlier.undo()
    while earlier.turn not in people or must_pass(earlier):
        earlier.undo()
    is_alone = len(match.rules.seats) == 1  # then each step is a turn
    while not is_alone and earlier.history and earlier.history[-1].seat == earlier.turn:
        earlier.undo()
    return earlier
