"""The one source of randomness. Its arithmetic gives the same numbers in every engine."""

import os
from array import array
from collections.abc import Callable
from numbers import Integral
from operator import index
from typing import ClassVar

from attrs import define, frozen

from pegbox.cells import Cells, nth
from pegbox.errors import OptionError

_WORD = (1 << 63) - 1  # what a machine word keeps of an overflowing product
_MULTIPLIER = 6364136223846793005  # Knuth's, for a linear congruential generator
_INCREMENT = 1442695040888963407
_MOST_CHOICES = 1 << 31
_SEED_BYTES = 6  # few enough for a JavaScript number
# Places in a generator's array. The rest is padding: threads whose words shared a cache line
# would slow each other down at every draw.
_SEED, _CURRENT, _LENGTH = 0, 8, 16


def scramble(number: int) -> int:
    """Spread a number over 63 bits, so that close numbers give unrelated results."""
    number = ((number & _WORD) * _MULTIPLIER + _INCREMENT) & _WORD
    number = ((number ^ number >> 31) * _MULTIPLIER) & _WORD
    number = ((number ^ number >> 29) * _MULTIPLIER) & _WORD
    return number ^ number >> 32


# The pickling that attrs would write drops the attributes of a subclass.
@define(init=False, eq=False, repr=False, getstate_setstate=False)
class Chance:
    """Random numbers from a seed. Each `stream` of one seed gives different ones."""

    # The seed and the current word: in an array, so that compiled code can share it.
    _state: "array[int]"

    def __init__(self, seed: int = 0, stream: int = 0) -> None:
        self._state = array("q", [scramble(index(seed))]) * _LENGTH  # NumPy's would overflow
        self.restart(index(stream))

    def restart(self, stream: int, seed: int | None = None) -> None:
        """Go to the beginning of one of the seed's streams. A `seed` replaces the old one."""
        if seed is not None:
            self._state[_SEED] = scramble(int(seed))
        self._state[_CURRENT] = scramble(self._state[_SEED] ^ stream)

    def tell(self) -> int:
        """The place of the next draw, as 63 bits. So one generator can serve many games."""
        return self._state[_CURRENT]

    def seek(self, place: int) -> None:
        """Go on from a place that `tell` has given, in this generator or any other."""
        self._state[_CURRENT] = place

    def below(self, count: int) -> int:
        """A whole number from 0 up to, but not including, `count`."""
        if not 0 < count <= _MOST_CHOICES:
            raise ValueError("chance.below needs a count from 1 to 2**31")
        word = (self._state[_CURRENT] * _MULTIPLIER + _INCREMENT) & _WORD
        self._state[_CURRENT] = word
        return ((word >> 31) * count & _WORD) >> 32  # the mask only spares machine code a check

    def pick(self, cells: Cells, count: int = 1) -> Cells:
        """`count` different ones of `cells`, such as a hand. Raises `ValueError` for too many."""
        picked = 0
        for _ in range(count):
            left = cells & ~picked
            picked |= nth(left, self.below(left.bit_count()))
        return picked


@frozen
class SharedChance:
    """A `Chance` in the first `WORDS` of another's array. Compiled code can make one."""

    WORDS: ClassVar[int] = _CURRENT + 1

    _state: "array[int]"

    restart, below = Chance.restart, Chance.below

    def seed(self, seed: int) -> None:
        """Take the streams of this seed from the next `restart` on."""
        self._state[_SEED] = scramble(seed)


def checked_seed(seed: int | None) -> int:
    """A game's seed as an `int`, or a fresh one for None. Raises `OptionError`."""
    if seed is None:
        return int.from_bytes(os.urandom(_SEED_BYTES))
    if not (isinstance(seed, int | Integral) and int(seed).bit_length() <= 64):
        raise OptionError("the seed must be a whole number of at most 64 bits")
    return int(seed)


def deals(start: Callable[[Chance], object]) -> bool:
    """Whether a game's `start` draws anything."""
    start(chance := Chance())
    return chance.below(_MOST_CHOICES) != Chance().below(_MOST_CHOICES)
