"""The verbs of a `Board` for pieces that slide and leap."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Final

from pegbox.cells import Cells, each
from pegbox.places import Lookup, Places
from pegbox.shifts import Shifts, shifted, shifts_for

STRAIGHT: Final = ("right", "left", "up", "down")
"""The directions of a rook."""

SLANTING: Final = ("up-right", "down-left", "down-right", "up-left")
"""The directions of a bishop."""


class Rays(Places):
    def slides(self, cell: Cells, directions: Iterable[str], blockers: Cells) -> Cells:
        """Where a piece slides from one cell: in each direction, up to and onto a blocker."""
        found = 0
        for direction in directions:
            rays = self._rays[direction]
            ray = rays[cell.bit_length()]
            hit = ray & blockers
            # Where a row's bits are in order, the first blocker is the lowest or the highest.
            if self._is_rising[direction]:
                ray &= hit ^ (hit - 1)
            elif self._is_rising[self._opposites[direction]]:
                ray ^= rays[hit.bit_length()]
            else:
                for blocker in each(hit):
                    ray &= ~rays[blocker.bit_length()]
            found |= ray
        return found

    def leaps(self, cells: Cells, short: int, long: int) -> Cells:
        """Where `cells` land by leaping `short` one way and `long` across it. A knight has 1, 2."""
        return shifted(cells, _leaps(self, short, long))

    def between(self, cell: Cells, other: Cells) -> Cells:
        """The cells strictly between two that stand in one row; none if they do not."""
        found = 0
        for direction in self.directions:
            ahead, back = self._rays[direction], self._rays[self._opposites[direction]]
            found |= ahead[cell.bit_length()] & back[other.bit_length()]
        return found

    def row(self, cell: Cells, direction: str = "right") -> Cells:
        """The whole row through one cell along a direction: its rank or file, or a card's suit."""
        ahead, back = self._rays[direction], self._rays[self._opposites[direction]]
        return cell | ahead[cell.bit_length()] | back[cell.bit_length()]

    @cached_property
    def _rays(self) -> Lookup[tuple[Cells, ...]]:
        """In each direction, the cells beyond each cell, which is looked up by its bit length."""
        tables: Lookup[tuple[Cells, ...]] = Lookup()
        for direction, rows in self._rows.items():
            rays = [0] * (self.cells.bit_length() + 1)
            for ahead, cell in (pair for row in rows for pair in pairwise(row[::-1])):
                rays[cell.bit_length()] = ahead | rays[ahead.bit_length()]
            tables[direction] = tuple(rays)
        return tables

    @cached_property
    def _is_rising(self) -> dict[str, bool]:
        return {
            direction: all(a < b for row in rows for a, b in pairwise(row))
            for direction, rows in self._rows.items()
        }


@lru_cache(maxsize=1024)
def _leaps(board: Rays, short: int, long: int) -> Shifts:
    ways = [(a * x, b * y) for a, b in ((short, long), (long, short)) for x, y in _SIGNS]
    pairs = []
    for part in [*map(board.part, board.parts)] or [board.cells]:
        cells = {_rounded(*board.place(cell)): cell for cell in each(part & board.squares)}
        for (x, y), cell in cells.items():
            pairs += [(cell, to) for dx, dy in ways if (to := cells.get(_rounded(x + dx, y + dy)))]
    return shifts_for(pairs)


_SIGNS = ((1, 1), (1, -1), (-1, 1), (-1, -1))


def _rounded(x: float, y: float) -> tuple[float, float]:
    return round(x, 3), round(y, 3)
