"""In which order alpha-beta tries moves. On its stack, each move's rank stands above its number."""

from array import array
from typing import TYPE_CHECKING, Any

from pegbox import Advice, Rules
from pegbox_bots.search.values import CLEAR_LEAD, clamped

if TYPE_CHECKING:
    from pegbox_bots.search.alphabeta import Search

NUMBER_BITS = 27
NUMBER = (1 << NUMBER_BITS) - 1
BY_HISTORY, BY_PRIOR, BY_WEIGHTS = range(3)  # ways to order moves, from the cheapest up

_FIRST = 1 << 34  # a rank above all others
_HISTORY_BITS = 10  # that break the ties between priors


def rank_moves(
    rules: Rules[Any],
    advice: Advice[Any],
    search: "Search",
    state: Any,
    start: int,
    end: int,
    ply: int,
    favourite: int,
    order: int,
) -> None:
    """Rank the moves from `start` to `end`, in the best way up to `order`."""
    for index in range(start, end):
        number = search.stack[index] & NUMBER
        rank = min(search.history[number], _FIRST - 2)
        if number == favourite:
            rank = _FIRST
        elif search.evaluator is not None and order >= BY_WEIGHTS:
            after = rules.play(state, rules.notation.move(number))
            rank = _ranked(
                CLEAR_LEAD * search.evaluator.judge(rules, after, rules.turn(state)), rank
            )
        elif advice.prior is not None and order >= BY_PRIOR:
            rank = _ranked(16 * advice.prior(state, rules.notation.move(number)), rank)
        elif number == search.killers[ply]:
            rank = _FIRST - 1
        search.stack[index] = rank * (1 << NUMBER_BITS) + number
        if search.stop[0]:
            break


def _ranked(prior: float, history: int) -> int:
    return clamped(prior) * (1 << _HISTORY_BITS) + min(history, (1 << _HISTORY_BITS) - 1)


def weighed_value(entry: int) -> int:
    """What a move that was ranked `BY_WEIGHTS` is worth at a glance."""
    return entry >> NUMBER_BITS + _HISTORY_BITS


def take_best(stack: "array[int]", start: int, end: int) -> int:
    """Bring the highest rank to `start`, and return its move's number."""
    best = start
    for index in range(start + 1, end):
        if stack[index] > stack[best]:
            best = index
    stack[start], stack[best] = stack[best], stack[start]
    return stack[start] & NUMBER
