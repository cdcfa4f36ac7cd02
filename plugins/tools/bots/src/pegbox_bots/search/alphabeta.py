"""Alpha-beta search to a fixed depth: principal variation, with a transposition table.

Depth counts turns, not steps, so no position is judged in the middle of a turn. With more than two
seats, the others are expected to play the move that the advice likes best.
"""

from array import array
from typing import TYPE_CHECKING, Any

from attrs import frozen

from pegbox import CHANCE, Advice, Chance, Rules
from pegbox.search import fingerprint
from pegbox.timeline import NO_POSITION, position_key
from pegbox_bots.search.listing import list_moves, write_moves
from pegbox_bots.search.ordering import (
    BY_HISTORY,
    BY_PRIOR,
    BY_WEIGHTS,
    NUMBER,
    NUMBER_BITS,
    rank_moves,
    take_best,
    weighed_value,
)
from pegbox_bots.search.values import DECIDED, WIN, final_value, guess_at, sign_for

if TYPE_CHECKING:
    from pegbox_bots.learning.evaluator import Evaluator

MOST_PLIES = 120
PAST_SLOTS = 1 << 12
# The places in `Search.notes`. GUESSES counts the values that are not from finished games.
NODES, MOST_NODES, GUESSES, BEST, VALUE, ROOTS, SEAT, BLUR, NOTES = range(9)

_INFINITY = 2 * WIN - 1
_MOST_FORCING_PLIES = 16
_SOLVED = 127  # the depth of an entry that rests on no guess
_AT_LEAST, _AT_MOST, _EXACTLY = 1, 2, 3
_UNREDUCED = 3  # so many moves of a position are searched to the full depth at once
_GAIN_A_TURN = 50  # the most that a learned value is expected to rise with each turn of search


@frozen
class Search:
    """One thread's memory.

    Attributes:
        table: two words for each entry. The first is the key xor the second, so that threads can
            share it without locks.
        stack: the moves of each position on the path, beginning with those of the root.
        history: for each move's number, how often it has been the best.
        killers: for each ply, the move that last refuted another.
        past: the keys of the positions that a repetition would bring back.
        evaluator: takes the place of the advice's score, where there are weights.
    """

    table: "array[int]"
    stack: "array[int]"
    history: "array[int]"
    killers: "array[int]"
    past: "array[int]"
    notes: "array[int]"
    stop: "array[int]"
    chance: Chance
    evaluator: "Evaluator | None"


def search_to(
    rules: Rules[Any], advice: Advice[Any], search: Search, state: Any, depth: int, ply: int
) -> bool:
    """Note the VALUE of `state` for the side to move, and at `ply` 0 the BEST of the ROOTS.

    Returns False if the search was stopped on the way.
    """
    value = _value(rules, advice, search, state, depth, ply, 0, -_INFINITY, _INFINITY)
    if ply:
        search.notes[VALUE] = value
    return not _is_stopped(search)


def best_known(table: "array[int]", state: Any) -> int:
    """The number of the move that was found to be the best in `state`, or else -1."""
    key = fingerprint(state)
    slot = 2 * (key & (len(table) // 2 - 1))
    entry = table[slot + 1]
    is_known = entry and table[slot] ^ entry == key and entry >> NUMBER_BITS & 3 != _AT_MOST
    return entry & NUMBER if is_known else -1


def _is_stopped(search: Search) -> bool:
    return search.stop[0] != 0 or search.notes[NODES] >= search.notes[MOST_NODES]


def _value(
    rules: Rules[Any],
    advice: Advice[Any],
    search: Search,
    state: Any,
    depth: int,
    ply: int,
    start: int,
    alpha: int,
    beta: int,
) -> int:
    """The value of `state` for the side to move, exact if it is between `alpha` and `beta`."""
    notes, table, stack = search.notes, search.table, search.stack
    notes[NODES] += 1
    seat = notes[SEAT]
    sign = sign_for(rules, state, seat)
    outcome = rules.outcome(state)
    if outcome is not None:
        return sign * final_value(rules, advice, state, outcome, seat, ply)

    mover, guesses = rules.turn(state), notes[GUESSES]
    is_leaf = depth <= 0 or ply >= MOST_PLIES or 2 * start > len(stack) or mover == CHANCE
    position = position_key(rules, state) if rules.repetition == "draw" else NO_POSITION
    if position != NO_POSITION and ply > 0 and search.past[position % PAST_SLOTS] == position:
        notes[GUESSES] += 1
        return 0
    if is_leaf:
        notes[GUESSES] += 1
        blur = search.chance.below(notes[BLUR]) if notes[BLUR] else 0
        if advice.forcing is not None and len(rules.seats) <= 2:
            low, high = alpha - sign * blur, beta - sign * blur
            return (
                _quiet_value(rules, advice, search, state, 0, start, low, high, True) + sign * blur
            )
        return sign * (guess_at(rules, advice, search.evaluator, state, seat) + blur)

    key = fingerprint(state)
    slot = 2 * (key & (len(table) // 2 - 1))
    entry, favourite = table[slot + 1], -1
    if entry and table[slot] ^ entry == key:
        favourite = entry & NUMBER
        bound, reach = entry >> NUMBER_BITS & 3, entry >> NUMBER_BITS + 2 & _SOLVED
        known = entry >> NUMBER_BITS + 9
        is_enough = bound == _EXACTLY or (known >= beta if bound == _AT_LEAST else known <= alpha)
        if ply > 0 and reach >= depth and is_enough:
            notes[GUESSES] += 0 if reach == _SOLVED else 1
            return known

    end = list_moves(rules, advice, state, stack, start) if ply else notes[ROOTS]
    is_bystander = len(rules.seats) > 2 and mover != seat
    is_free = is_bystander or end == start + 1  # a step without a choice costs no depth
    is_ending = advice.turns_left is not None and depth >= advice.turns_left(state)
    order = BY_PRIOR if is_bystander or depth > 1 or ply == 0 else BY_HISTORY
    if ply == 0 and notes[BEST] >= 0:
        favourite = notes[BEST]
    first_weighed = end
    if search.evaluator is not None and order == BY_PRIOR and end > start + 1 and not is_ending:
        # Weighing costs so much that it waits until the favourite has failed to settle the matter.
        first_weighed, order = start + (favourite >= 0), BY_HISTORY
    if first_weighed > start and end > start + 1:
        rank_moves(rules, advice, search, state, start, end, ply, favourite, order)
    may_reduce = depth > 2 and ply > 0 and not is_ending

    forgotten = search.past[position % PAST_SLOTS]
    if rules.repetition == "draw":
        search.past[position % PAST_SLOTS] = position
    best, best_number, floor = -_INFINITY, 0, alpha
    for index in range(start, start + 1 if is_bystander else end):
        if index == first_weighed:
            rank_moves(rules, advice, search, state, index, end, ply, -1, BY_WEIGHTS)
        number = take_best(stack, index, end)
        after = rules.play(state, rules.notation.move(number))
        flip = sign * sign_for(rules, after, seat)
        full = depth if is_free or rules.turn(after) == mover else depth - 1
        # A later move is first only shown to be no better, and at less depth if it is very late.
        ceiling = beta if index == start or full == 0 else alpha + 1
        left = full - 1 if may_reduce and index >= start + _UNREDUCED else full
        if index >= first_weighed and ply > 0 and -DECIDED < best <= alpha < DECIDED:
            glance = weighed_value(stack[index])
            lag = max(alpha - glance, 0) // _GAIN_A_TURN
            if lag >= max(full, 1):  # it cannot catch up, and the moves after it are worse
                notes[GUESSES] += 1
                best = max(best, glance)
                break
            left = max(left - lag, 0)
        while True:
            low, high = (alpha, ceiling) if flip > 0 else (-ceiling, -alpha)
            value = flip * _value(rules, advice, search, after, left, ply + 1, end, low, high)
            if _is_stopped(search):
                return 0
            if value > alpha and left < full:
                left = full
            elif alpha < value < beta and ceiling < beta:
                ceiling = beta
            else:
                break
        if value > best:
            best, best_number, alpha = value, number, max(alpha, value)
            if ply == 0:
                notes[BEST], notes[VALUE] = number, value
        if value >= beta:
            search.killers[ply] = number
            break
    if rules.repetition == "draw":
        search.past[position % PAST_SLOTS] = forgotten

    if best > floor:
        search.history[best_number] += depth * depth
    bound = _AT_LEAST if best >= beta else _EXACTLY if best > floor else _AT_MOST
    reach = _SOLVED if notes[GUESSES] == guesses else depth
    entry = ((best * 128 + reach) * 4 + bound) * (1 << NUMBER_BITS) + best_number
    table[slot], table[slot + 1] = key ^ entry, entry
    return best


def _quiet_value(
    rules: Rules[Any],
    advice: Advice[Any],
    search: Search,
    state: Any,
    ply: int,
    start: int,
    alpha: int,
    beta: int,
    may_stop: bool,
) -> int:
    """The value of a running game at the horizon, once its forcing moves have been played out.

    The side to move may take the score instead, but not in the middle of its turn.
    """
    seat, mover, stack = search.notes[SEAT], rules.turn(state), search.stack
    sign = sign_for(rules, state, seat)
    is_last = ply >= _MOST_FORCING_PLIES or 2 * start > len(stack) or mover == CHANCE
    best = -_INFINITY
    if may_stop or is_last:
        best = sign * guess_at(rules, advice, search.evaluator, state, seat)
    if is_last or best >= beta or advice.forcing is None:
        return best
    if may_stop:
        end = write_moves(rules, advice.forcing(state), stack, start)
    else:
        end = list_moves(rules, advice, state, stack, start)
    rank_moves(rules, advice, search, state, start, end, ply, -1, BY_PRIOR)
    for index in range(start, end):
        after = rules.play(state, rules.notation.move(take_best(stack, index, end)))
        search.notes[NODES] += 1
        outcome, alpha = rules.outcome(after), max(alpha, best)
        if outcome is not None:
            value = sign * final_value(rules, advice, after, outcome, seat, MOST_PLIES)
        else:
            flip, is_over = sign * sign_for(rules, after, seat), rules.turn(after) != mover
            low, high = (alpha, beta) if flip > 0 else (-beta, -alpha)
            value = flip * _quiet_value(
                rules, advice, search, after, ply + 1, end, low, high, is_over
            )
        best = max(best, value)
        if best >= beta or _is_stopped(search):
            break
    return best
