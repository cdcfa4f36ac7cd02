"""Making `Rows` in the form that a stepper needs."""

from typing import Any

import numpy as np
from attrs import evolve

from pegbox import Chance
from pegbox_gym.positions import Counters, KeyTable
from pegbox_gym.rows import COUNTERS, Results, Rows, words
from pegbox_gym.stepper import Stepper

_CACHE_LINE = 16  # words, which keep two threads' numbers apart


def new_rows(stepper: Stepper, count: int, max_steps: int, restarts: bool) -> Rows:
    """Room for so many games, none of which has begun."""
    rules = stepper.rules
    return Rows(
        states=stepper.new_states(count + 1),
        shown=stepper.new_states(count * stepper.ring),
        positions=KeyTable.empty(rules, count) if stepper.is_compiled else Counters(count),
        **{name: words(count) for name in COUNTERS},
        cursor=words(_CACHE_LINE),
        chance=Chance(),
        results=Results(
            action_mask=np.zeros((count, rules.notation.count), np.bool_),
            reward=np.zeros((count, len(rules.seats))),
            terminated=np.zeros(count, np.bool_),
            truncated=np.zeros(count, np.bool_),
            seat=np.zeros(count, np.int64),
        ),
        max_steps=max_steps,
        restarts=restarts,
        deals=True,
    )


def for_a_thread(rows: Rows) -> Rows:
    """The same games, with a cursor and a generator that no other thread uses."""
    return evolve(rows, cursor=words(_CACHE_LINE), chance=Chance())


def converted(rows: Rows, old: Stepper, new: Stepper) -> Rows:
    """The same games, with their states as the `new` stepper keeps them."""

    def copied(states: Any, count: int) -> Any:
        copies = new.new_states(count)
        for row in range(count):
            new.layout.write(copies, row, old.layout.read(states, row))
        return copies

    count = len(rows.actions)
    return evolve(
        rows, states=copied(rows.states, count + 1), shown=copied(rows.shown, count * new.ring)
    )
