"""A board: named cells on straight lines, and the verbs that rules are written in."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from attrs import frozen

from pegbox.cells import Cells, each
from pegbox.edges import Edges
from pegbox.places import Label, Lookup, Place
from pegbox.rays import Rays
from pegbox.shifts import Shifts, bits_between, shift, shifts_for

__all__ = ["Board", "Label", "Line", "Place"]


@frozen
class Line:
    """Cells in a row, from `first` to `last`."""

    first: Cells
    last: Cells
    cells: Cells


class Board(Rays, Edges):
    """Make one with `grid`, `star`, `morris`, `graph`, `deck` or `side_by_side`.

    Its verbs take and return sets of cells. A verb with a `direction` raises `RulesError` for one
    that is not among the `directions`.

    Attributes:
        cells: every cell, which is one of the `squares`, the `edges` or the `cards`.
        dark: the dark squares of a chequered board.
        directions: the names that `step` takes.
        axes: one of each pair of opposite directions.
        labels: the coordinates round the edge, as (text, x, y).
        style: how it is drawn, unless the renderer says otherwise.
        parts: the names of the boards that it is made of, if they are several.
    """

    def __repr__(self) -> str:
        return f"<Board of {len(self)} cells>"

    def _repr_svg_(self) -> str:
        from pegbox.scene import Scene  # scenes are built on boards

        return Scene.of_board(self).svg()

    # Neighbours and regions

    def step(self, cells: Cells, direction: str) -> Cells:
        """Where `cells` land after one step. Those that step off the board are lost."""
        found = 0
        for mask, left, right in self._steps[direction]:
            found |= (cells & mask) << left >> right
        return found

    @cached_property
    def _steps(self) -> Lookup[Shifts]:
        return Lookup({way: _shifts(self, (way,), 1) for way in self.directions})

    @cached_property
    def _around(self) -> Shifts:
        return _shifts(self, self.directions, 1)

    def touching(self, cells: Cells) -> Cells:
        """The cells that are next to any of `cells`."""
        found = 0
        for mask, left, right in self._around:
            found |= (cells & mask) << left >> right
        return found

    def neighbours(self, cell: Cells) -> Cells:
        """The cells next to `cell`, which must be exactly one. It is faster than `touching`."""
        return self._neighbours[cell.bit_length()]

    @cached_property
    def _neighbours(self) -> tuple[Cells, ...]:
        return tuple(self.touching(1 << bit >> 1) for bit in range(self.cells.bit_length() + 1))

    def chain(self, seeds: Cells, within: Cells) -> Cells:
        """The cells of `within` that are among `seeds` or joined to them through `within`."""
        found = edge = seeds & within
        while edge:
            edge = self.touching(edge) & within & ~found
            found |= edge
        return found

    def chains(self, cells: Cells) -> Iterator[Cells]:
        """Each connected region of `cells`, beginning with that of the lowest cell."""
        while cells:
            region = self.chain(cells & -cells, cells)
            yield region
            cells ^= region

    def hemmed_in(self, seeds: Cells, within: Cells, exits: Cells, most: int) -> Cells:
        """The cells of each chain of `within` that has a seed, and touches at most `most` exits.

        In Go, `hemmed_in(own, own, empty, most=1)` is all of one's stones that are in atari.
        """
        found = 0
        seeds &= within
        while seeds:
            chain = seeds & -seeds
            around = self.neighbours(chain)
            # Most chains are let off long before they are traced in full.
            while (around & exits).bit_count() <= most:
                if not around & within & ~chain:
                    found |= chain
                    break
                chain |= around & within
                around = self.touching(chain)
            seeds &= ~chain
        return found

    # Lines

    def run(self, cells: Cells, direction: str, over: Cells) -> Cells:
        """The cells of `over` that follow `cells` in `direction`, up to the first gap."""
        found = edge = self.step(cells, direction) & over
        while edge:
            edge = self.step(edge, direction) & over
            found |= edge
        return found

    def has_line(self, cells: Cells, length: int, exactly: bool = False) -> bool:
        """Whether `length` of `cells` stand in a row. With `exactly`, longer rows do not count."""
        found = 0
        if exactly:
            for axis in self.axes:
                ends = self._line_ends(cells, axis, length)
                found |= ends & ~(self.step(ends, axis) | self.step(ends, self.opposite(axis)))
        else:
            for offsets, mask in _line_shapes(self, length):
                lowest = cells & mask
                for offset in offsets:
                    lowest &= cells >> offset
                found |= lowest
        return found != 0

    def in_lines(self, cells: Cells, length: int) -> Cells:
        """Those of `cells` that stand in a row of at least `length`."""
        found = 0
        for offsets, mask in _line_shapes(self, length):
            lowest = cells & mask
            for offset in offsets:
                lowest &= cells >> offset
            found |= lowest
            for offset in offsets:
                found |= lowest << offset
        return found

    def lines(self, cells: Cells, length: int) -> Iterator[Line]:
        """Every row of `length` among `cells`. A longer row holds several."""
        for axis in self.axes:
            for last in each(self._line_ends(cells, axis, length)):
                line = first = last
                for _ in range(length - 1):
                    first = self.step(first, self.opposite(axis))
                    line |= first
                yield Line(first, last, line)

    def _line_ends(self, cells: Cells, direction: str, length: int) -> Cells:
        for shifts in _doublings(self, direction, length):
            moved = 0
            for mask, left, right in shifts:
                moved |= (cells & mask) << left >> right
            cells &= moved
        return cells

    # Hops

    def hops(self, cells: Cells, over: Cells, onto: Cells) -> Cells:
        """The cells of `onto` that `cells` reach by one straight hop across a cell of `over`."""
        found = 0
        for mask, over_left, over_right, left, right in self._hops:
            found |= (over << over_left >> over_right & mask & cells) << left >> right
        return found & onto

    @cached_property
    def _hops(self) -> tuple[tuple[Cells, int, int, int, int], ...]:
        """For the cells of each mask: the shifts from the hurdle to them, and on to the landing."""
        masks: dict[tuple[int, int], Cells] = {}
        for row in (row for rows in self._rows.values() for row in rows):
            for source, hurdle, target in zip(row, row[1:], row[2:], strict=False):
                key = bits_between(hurdle, source), bits_between(source, target)
                masks[key] = masks.get(key, 0) | source
        return tuple((mask, *shift(back), *shift(on)) for (back, on), mask in masks.items())

    def hop_chains(self, cells: Cells, over: Cells, onto: Cells, stop: Cells = 0) -> Cells:
        """The cells reached by one or more `hops` in a row. A chain goes no further from `stop`."""
        found = 0
        edge = cells & ~stop
        while edge:
            edge = self.hops(edge, over, onto & ~found)
            found |= edge
            edge &= ~stop
        return found


def _shifts(board: Board, directions: Iterable[str], distance: int) -> Shifts:
    rows = (row for direction in directions for row in board.rows(direction))
    return shifts_for(pair for row in rows for pair in zip(row, row[distance:], strict=False))


@lru_cache(maxsize=1024)
def _doublings(board: Board, direction: str, length: int) -> tuple[Shifts, ...]:
    """Strides that grow a row of one to `length`, each at most doubling it: 1, 1, 2 for five."""
    if length <= 1:
        return ()
    shorter = (length + 1) // 2
    return (*_doublings(board, direction, shorter), _shifts(board, (direction,), length - shorter))


@lru_cache(maxsize=1024)
def _line_shapes(board: Board, length: int) -> tuple[tuple[tuple[int, ...], Cells], ...]:
    """Rows of `length`, grouped by how many bits their other cells lie above their lowest."""
    masks: dict[tuple[int, ...], Cells] = {(): board.cells} if length <= 1 else {}
    for row in (row for axis in board.axes for row in board.rows(axis) if length > 1):
        for start in range(len(row) - length + 1):
            lowest, *others = sorted(row[start : start + length])
            offsets = tuple(bits_between(lowest, cell) for cell in others)
            masks[offsets] = masks.get(offsets, 0) | lowest
    return tuple(masks.items())
