"""A node's work, by the same laws as a match. It runs in Python and compiles alike."""

from collections.abc import Iterator
from typing import Any

from pegbox.chance import SharedChance
from pegbox.errors import RulesError
from pegbox.moves import Move, Moves, is_among
from pegbox.nodes.words import (
    FIRST_KEY,
    IDLE_TURNS,
    KEYS,
    ROLLS,
    SEALED,
    STEPS,
    TURN,
    Words,
    appearances,
    key_of,
    note,
)
from pegbox.rules import Rules
from pegbox.sealing import is_sealed, sealed_seats_after
from pegbox.search import NO_MOVE, each_move, fingerprint, random_move
from pegbox.timeline import (
    MOST_CHANCE_STEPS,
    NO_POSITION,
    forbids,
    idle_turns_after,
    is_drawn,
    may_repeat,
)
from pegbox.turns import CHANCE

ENTER, PLAY, LIST, HASH = range(4)
DONE, REFUSED, FULL = range(3)
ENDED, AT_THE_LIMIT, REPEATED, STUCK = range(CHANCE - 1, CHANCE - 5, -1)  # in place of a turn

_CHUNK = 62  # bits of a set of cells that are listed in one machine word


def cell_indices(rules: Rules[Any]) -> tuple[int, ...]:
    """For each bit of a set of cells, the index of its cell."""
    return tuple(rules.board.index(1 << bit) for bit in range(rules.board.cells.bit_length()))


def perform(
    rules: Rules[Any],
    indices: tuple[int, ...],
    layout: Any,
    row: Any,
    words: Words,
    task: int,
    action: int,
    listed: Words,
) -> int:
    """Do a task for the node whose state is in `row`. All are one function, to compile once.

    ENTER judges a new state, and PLAY makes an action. Unless they give DONE, nothing has changed.
    LIST gives the number of actions, and puts as many as fit in `listed`. HASH gives the key.
    """
    state = layout.read(row, 0)
    if task == LIST:
        return _list(rules, indices, state, words, listed) if words[TURN] > ENDED else 0
    if task == HASH:
        return fingerprint(state)
    move = NO_MOVE
    if task == PLAY:
        if words[TURN] <= ENDED or not 0 <= action < rules.notation.count:
            return REFUSED
        move = rules.notation.move(action)
        if not (is_among(move, rules.moves(state)) and _is_allowed(rules, state, words, move)):
            return REFUSED
    return _advance(rules, layout, row, words, state, move)


def _advance(rules: Rules[Any], layout: Any, row: Any, words: Words, state: Any, move: Move) -> int:
    """Make a move, if there is one, and then those of chance."""
    steps, idle_turns, sealed, keys = words[STEPS], words[IDLE_TURNS], words[SEALED], words[KEYS]
    for _ in range(MOST_CHANCE_STEPS):
        if move != NO_MOVE:
            before, state = state, rules.play(state, move)
            idle_turns = idle_turns_after(rules, idle_turns, before, move, state)
            steps, sealed = steps + 1, sealed_seats_after(rules, sealed, before, state)
        times = 0
        if (key := key_of(rules, words, state)) != NO_POSITION:
            if FIRST_KEY + keys == len(words):
                return FULL
            times = appearances(words, keys, key) + 1
            note(words, keys, key)
            keys += 1
        turn = rules.turn(state)
        if not sealed:  # a round is always played to its end
            turn = _ending(rules, state, words, keys, idle_turns, times) or turn
        if turn != CHANCE or not words[ROLLS]:
            layout.write(row, 0, state)
            words[TURN], words[STEPS], words[IDLE_TURNS] = turn, steps, idle_turns
            words[SEALED], words[KEYS] = sealed, keys
            return DONE
        chance: Any = SharedChance(words)
        chance.restart(steps + 1)
        if (move := random_move(rules, state, chance)) == NO_MOVE:
            raise RulesError(f"every chance move of {rules.id} has the weight 0")
    raise RulesError(f"the chance seat of {rules.id} never hands the turn on")


def _ending(
    rules: Rules[Any], state: Any, words: Words, keys: int, idle_turns: int, times: int
) -> int:
    """Why the game is over, or else 0."""
    if not any(group.size for group in rules.moves(state)):
        return ENDED
    if is_drawn(rules, idle_turns, times):
        return AT_THE_LIMIT if is_drawn(rules, idle_turns, 0) else REPEATED
    if forbids(rules) and all(
        _is_forbidden(rules, state, words, keys, move) for move in each_move(rules, state)
    ):
        return STUCK
    return 0


def _is_forbidden(rules: Rules[Any], state: Any, words: Words, keys: int, move: Move) -> bool:
    if may_repeat(rules, move):
        return False
    key = key_of(rules, words, rules.play(state, move))
    return key != NO_POSITION and appearances(words, keys, key) > 0


def _is_allowed(rules: Rules[Any], state: Any, words: Words, move: Move) -> bool:
    """Whether one of the rules' moves is open to a node."""
    if rules.turn(state) == CHANCE:
        return rules.weight(state, move) > 0
    if not forbids(rules) or is_sealed(rules, state):
        return True
    return not _is_forbidden(rules, state, words, words[KEYS], move)


def _list(
    rules: Rules[Any], indices: tuple[int, ...], state: Any, words: Words, listed: Words
) -> int:
    count, room = 0, len(listed)
    for number in _actions(rules, indices, state, words):
        if count < room:
            listed[count] = number
        count += 1
    return count


def _actions(
    rules: Rules[Any], indices: tuple[int, ...], state: Any, words: Words
) -> Iterator[int]:
    are_all_allowed = not forbids(rules) and rules.turn(state) != CHANCE
    for group in rules.moves(state):
        if are_all_allowed and isinstance(group, Moves):
            yield from _numbers(rules, indices, group)
        else:
            for index in range(group.size):
                if are_all_allowed or _is_allowed(rules, state, words, group.nth(index)):
                    yield rules.notation.number(group.nth(index))


def _numbers(rules: Rules[Any], indices: tuple[int, ...], group: Any) -> Iterator[int]:
    """The moves of a group are numbered like their targets."""
    if group.targets:
        one = group.nth(0)
        first = rules.notation.number(one) - rules.board.index(one.target)
        for start in range(0, len(indices), _CHUNK):
            bits = group.targets >> start & (1 << _CHUNK) - 1
            while bits:
                yield first + indices[start + (bits & -bits).bit_length() - 1]
                bits &= bits - 1
