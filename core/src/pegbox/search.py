"""Pieces for code that walks a game. All of them run in every engine: see `Engine.compile`."""

from collections.abc import Iterable, Iterator, Mapping, Set
from zlib import crc32

import attrs

from pegbox.chance import Chance, scramble
from pegbox.moves import Kind, Move, Moves
from pegbox.rules import Rules, State
from pegbox.turns import CHANCE

__all__ = ["NO_MOVE", "each_move", "fingerprint", "pick", "random_move", "scramble"]

NO_MOVE = Move(Kind(""))
"""What `pick` and `random_move` give when there is no move."""


def each_move(rules: Rules[State], state: State) -> Iterator[Move]:
    """The legal moves, one at a time."""
    for group in rules.moves(state):
        for index in range(group.size):
            yield group.nth(index)


def pick(groups: Iterable[Move | Moves], chance: Chance) -> Move:
    """One move of `groups`, each as likely as any other, or `NO_MOVE` if they hold none."""
    chosen: Move | Moves = NO_MOVE
    total = index = 0
    for group in groups:
        size = group.size
        if size:
            total += size
            draw = chance.below(total)
            if draw < size:
                chosen, index = group, draw
    return chosen.nth(index)


def random_move(rules: Rules[State], state: State, chance: Chance) -> Move:
    """A legal move at random: by weight for the chance seat, and evenly for the others.

    Gives `NO_MOVE` if there is none.
    """
    if rules.turn(state) != CHANCE:
        return pick(rules.moves(state), chance)
    chosen, total = NO_MOVE, 0
    for move in each_move(rules, state):
        weight = rules.weight(state, move)
        total += weight
        if weight and chance.below(total) < weight:
            chosen = move
    return chosen


def fingerprint(state: object) -> int:
    """A 63-bit hash of a state that is the same in every process and every engine."""
    if isinstance(state, int):
        found, limb, rest = -(state < 0), 0, ~state if state < 0 else state
        while rest:
            found += (rest & 0xFFFFFFFF) * (scramble(limb) | 1)
            limb, rest = limb + 1, rest >> 32
        return scramble(found)
    if isinstance(state, float):
        return fingerprint(int(state)) ^ int(state % 1 * (1 << 32))
    if isinstance(state, tuple | list):
        found = 0
        for part in state:
            found = found * 31 + fingerprint(part)
        return scramble(found)
    if attrs.has(type(state)):
        return fingerprint(attrs.astuple(state, recurse=False))  # type: ignore[arg-type]
    if isinstance(state, Mapping | Set):
        parts = state.items() if isinstance(state, Mapping) else state
        return scramble(sum(map(fingerprint, parts)))
    return crc32(repr(state).encode())
