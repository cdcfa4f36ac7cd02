"""A number on each cell: seeds in pits, men in stacks, the rank of each piece."""

from collections.abc import Iterator
from typing import Final

from attrs import frozen

from pegbox.cells import Cells
from pegbox.errors import RulesError

_DIGITS = 8
MOST: Final = (1 << _DIGITS) - 1


@frozen
class Counts:
    """A number from 0 to 255 on each cell. `Counts()` has 0 on all; see also `Board.counted`.

    It holds a set of cells for each binary digit, so every verb handles many cells at once.
    """

    _digits: tuple[Cells, ...] = (0,) * _DIGITS

    __iter__ = None  # or Python would go through `__getitem__` for ever

    def __getitem__(self, cells: Cells) -> int:
        """The number on a cell, or the sum over several."""
        total = 0
        for place, digit in enumerate(self._digits):
            total += (digit & cells).bit_count() << place
        return total

    @property
    def cells(self) -> Cells:
        """The cells whose number is not 0."""
        found = 0
        for digit in self._digits:
            found |= digit
        return found

    def at_least(self, count: int) -> Cells:
        """The cells with `count` or more. Those with 0 are never among them."""
        found, wanted = self.cells, max(count, 0)
        for place, digit in enumerate(self._digits):
            found = found & digit if wanted >> place & 1 else found | digit
        return found if count <= MOST else 0

    def exactly(self, count: int) -> Cells:
        """The cells with just `count`. Those with 0 are never among them."""
        found = self.cells if 0 < count <= MOST else 0
        for place, digit in enumerate(self._digits):
            found &= digit if count >> place & 1 else ~digit
        return found

    def plus(self, cells: Cells, count: int = 1) -> "Counts":
        """These numbers with `count` more on each of `cells`.

        Raises `RulesError` if one would pass 255, or fall below 0.
        """
        return Counts(tuple(_sums(self._digits, cells, count)))

    def minus(self, cells: Cells, count: int = 1) -> "Counts":
        """These numbers with `count` fewer on each of `cells`. Raises as `plus` does."""
        return self.plus(cells, -count)

    def moved(self, source: Cells, target: Cells, count: int = 1) -> "Counts":
        """These numbers with `count` taken from `source` to `target`. Raises as `plus` does."""
        return self.minus(source, count).plus(target, count)

    def without(self, cells: Cells) -> "Counts":
        """These numbers with 0 on each of `cells`."""
        return Counts(tuple(digit & ~cells for digit in self._digits))


def occupied(pieces: Cells | Counts) -> Cells:
    """The cells that an entry of `Rules.pieces` has anything on."""
    return pieces.cells if isinstance(pieces, Counts) else pieces


def _sums(digits: tuple[Cells, ...], cells: Cells, count: int) -> Iterator[Cells]:
    """Long addition, on all the cells at once. A negative count is added as its complement."""
    carry = 0
    for place, digit in enumerate(digits):
        added = cells if count >> place & 1 else 0
        yield digit ^ added ^ carry
        carry = digit & added | carry & (digit ^ added)
    if carry != (cells if count < 0 else 0) or (cells != 0 and abs(count) > MOST):
        raise RulesError("a number in Counts must stay between 0 and 255")
