"""What a node knows beside its state, in one array: its dice, its counts, and past positions."""

from array import array
from collections.abc import Hashable
from typing import Any, TypeAlias

from pegbox.chance import SharedChance
from pegbox.rules import Rules
from pegbox.timeline import NO_POSITION, has_true_keys, position_key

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
_HASH_BITS = (1 << 63) - 1


class _Position(int):
    """The key of a position with an equality of its own: its hash, but compared like itself."""

    position: Hashable

    def __new__(cls, position: Hashable) -> "_Position":
        key = super().__new__(cls, hash((position,)) & _HASH_BITS)
        key.position = position
        return key

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Position) and self.position == other.position

    __hash__ = int.__hash__

    def __reduce__(self) -> tuple[Any, ...]:
        return _Position, (self.position,)


def blank(rules: Rules[Any]) -> Words:
    """The words of a game that has not begun. They are a list if they must hold `_Position`s."""
    words: Any = array("q", [0]) * (FIRST_KEY + _FIRST_ROOM if rules.repetition else _FILTER)
    return words if has_true_keys(rules) else list(words)  # type: ignore[return-value]


def key_of(rules: Rules[Any], words: Any, state: Any) -> int:
    """What stands for a state's position among these words, or `NO_POSITION`."""
    if not isinstance(words, list):
        return position_key(rules, state)
    position = rules.position(state)
    return NO_POSITION if position is None else _Position(position)


def refresh(words: Words) -> None:
    """Mark every key in the filter again, as another process may hash a `_Position` otherwise."""
    for index in range(words[KEYS]):
        note(words, index, words[FIRST_KEY + index])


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
