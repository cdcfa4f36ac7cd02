"""Actions: the fixed numbers of a game's moves."""

from collections.abc import Iterator
from contextlib import contextmanager
from operator import index
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pegbox import MoveError, Rules
from pegbox.search import each_move
from pegbox.text import quoted
from pegbox_gym.runner import Runner

_MOST_LISTED = 16


def number_of(rules: Rules[Any], move: str) -> int:
    """The action for one step's text. Raises `MoveError` for any other text."""
    return rules.notation.number(rules.notation.parse(move))


def text_of(rules: Rules[Any], action: object) -> str:
    """How an action is written. Raises `MoveError` for what is not one."""
    return rules.notation.text(rules.notation.move(_in_the_space(rules, action)))


def as_numbers(rules: Rules[Any], actions: Any, count: int) -> NDArray[np.integer[Any]]:
    """A whole number for each of so many rows. Raises `MoveError` for anything else."""
    try:
        numbers = np.asarray(actions)
    except ValueError:  # some are lists
        numbers = np.asarray(actions, object)
    if numbers.shape != (count,):
        raise MoveError(f"actions must have the shape ({count},), not {numbers.shape}")
    if numbers.dtype.kind not in "iu":
        for row, action in enumerate(actions if isinstance(actions, list) else numbers.tolist()):
            with naming_row(row):
                _in_the_space(rules, action)
        raise MoveError(f"actions must have an integer dtype, not {numbers.dtype}")
    return numbers


@contextmanager
def naming_row(row: int) -> Iterator[None]:
    try:
        yield
    except MoveError as error:
        raise MoveError(f"row {row}: {error}") from None


def check_ready(runner: Runner) -> None:
    """Raises `MoveError` unless its games can be played on."""
    if not runner.is_ready:
        raise MoveError("there is no game yet, or an error has cut a step short: call reset()")


def checked(runner: Runner, row: int, action: object) -> int:
    """An action that is legal in a row. Raises `MoveError`, with the reason, for any other."""
    check_ready(runner)
    number = _in_the_space(runner.stepper.rules, action)
    if not runner.results.action_mask[row, number]:
        raise MoveError(_why_not(runner, row, number))
    return number


def _in_the_space(rules: Rules[Any], action: Any) -> int:
    try:
        number = index(action)
    except TypeError:
        number = -1
    if not 0 <= number < rules.notation.count:
        last = rules.notation.count - 1
        raise MoveError(f"an action is a number from 0 to {last}, not {quoted(action)}")
    return number


def _why_not(runner: Runner, row: int, action: int) -> str:
    rules, rows = runner.stepper.rules, runner.rows
    move, text = rules.notation.move(action), text_of(rules, action)
    state = runner.stepper.layout.read(rows.states, row)
    if any(group.holds(move) for group in rules.moves(state)):
        return f"{text} brings back an earlier position"
    if rows.sealed[row]:  # the reason must not tell of the others' moves
        state = runner.stepper.shown(rows, row, 0)
        while rules.turn(state) != runner.results.seat[row]:
            state = rules.play(state, next(each_move(rules, state)))
    if reason := rules.explain(rules.seen(state, rules.turn(state)), move):
        return reason
    legal = np.flatnonzero(runner.results.action_mask[row])
    listed = ", ".join(text_of(rules, other) for other in legal[:_MOST_LISTED])
    more = f" and {len(legal) - _MOST_LISTED} more" if len(legal) > _MOST_LISTED else ""
    return f"{text} cannot be played now; choose from {listed}{more}"
