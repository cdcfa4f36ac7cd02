"""What a node knows beside its state, in one array: its dice, its counts, and past positions."""

from array import array
from typing import TypeAlias

from pegbox.chance import SharedChance

Words: TypeAlias = "array[int]"

# After the generator's words: the seat to move or an ending; the steps so far; the turns without
# progress; the seats whose moves are sealed; whether chance moves by itself; how many keys follow.
TURN, STEPS, IDLE_TURNS, SEALED, ROLLS, KEYS, _FILTER = range(
    SharedChance.WORDS, SharedChance.WORDS + 7
)
# A Bloom filter, which spares most positions the search through all earlier keys.
_FILTER_WORDS = 64
FIRST_KEY = _FILTER + _FILTER_WORDS
_FIRST_ROOM = 64


def blank(has_keys: bool) -> Words:
    """The words of a game that has not begun."""
    return array("q", [0]) * (FIRST_KEY + _FIRST_ROOM if has_keys else _FILTER)


def note(words: Words, count: int, key: int) -> None:
    """Put a position's key after the first `count`. Setting `KEYS` is left to the caller."""
    words[FIRST_KEY + count] = key
    words[_FILTER + key % _FILTER_WORDS] |= _mark(key)


def appearances(words: Words, count: int, key: int) -> int:
    """How many of the first `count` keys are this one."""
    if ~words[_FILTER + key % _FILTER_WORDS] & _mark(key):
        return 0
    return sum(words[FIRST_KEY + index] == key for index in range(count))


def _mark(key: int) -> int:
    return 1 << (key >> 8 & 31) | 1 << 31 + (key >> 16 & 31)
