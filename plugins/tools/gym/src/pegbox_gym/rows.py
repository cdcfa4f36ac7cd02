"""Some games in progress, as arrays with a row for each."""

from array import array
from typing import Any, Final, TypeAlias

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from pegbox import Chance
from pegbox_gym.positions import Counters, KeyTable

Words: TypeAlias = "array[int]"

NO_ACTION: Final = -1
NOBODY: Final = -1
COUNTERS = (
    "actions",
    "lengths",
    "steps",
    "idle_turns",
    "sealed",
    "appearances",
    "seeds",
    "next_seeds",
)
"""The fields of `Rows` that hold a word for each row."""


@frozen(eq=False)
class Results:
    """What a step leaves behind, beside its observations. A `seat` may be `NOBODY`."""

    action_mask: NDArray[np.bool_]
    reward: NDArray[np.float64]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    seat: NDArray[np.int64]


@frozen(eq=False)
class Rows:
    """All that a `Stepper` changes. Machine code takes it as one argument.

    Attributes:
        states: the true states, and after them the one that games start from unless they `deal`.
        shown: for each row, a ring of the states that its latest observations were made from.
        actions: what is to be played next, or `NO_ACTION`.
        lengths: the states that the game has had, or 0 if it has yet to begin.
        steps: the actions that it has taken.
        sealed: a bit for each seat whose move the others may not see yet.
        appearances: how often the present position has come up.
        seeds: the seed of the game.
        next_seeds: the place in the `Chance` that gives the seeds of the games after it.
        cursor: two numbers: the row that is being stepped, and the end of those to step.
        max_steps: the `steps` that truncate a game, or -1.
        restarts: whether a finished game makes way for the next.
    """

    states: Any
    shown: Any
    positions: KeyTable | Counters
    actions: Words
    lengths: Words
    steps: Words
    idle_turns: Words
    sealed: Words
    appearances: Words
    seeds: Words
    next_seeds: Words
    cursor: Words
    chance: Chance
    results: Results
    max_steps: int
    restarts: bool
    deals: bool


def words(count: int) -> Words:
    return array("q", [0]) * count
