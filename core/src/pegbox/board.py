"""A board: named cells on straight lines, and the verbs that rules are written in."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NoReturn, TypeAlias, TypeVar

from attrs import frozen

from pegbox.cells import Cells, each
from pegbox.errors import NotFoundError, RulesError
from pegbox.text import fold, quoted, unknown

Place: TypeAlias = tuple[float, float]
Label: TypeAlias = tuple[str, float, float]
# The cells of each mask move by the same number of bits: so far left, or so far right.
_Shifts: TypeAlias = tuple[tuple[Cells, int, int], ...]
_Value = TypeVar("_Value")


class _ByDirection(dict[str, _Value]):
    def __missing__(self, direction: str) -> NoReturn:
        raise RulesError(unknown("direction", direction, list(self)))


@frozen
class Line:
    """Cells in a row, from `first` to `last`."""

    first: Cells
    last: Cells
    cells: Cells


class Board:
    """Make one with `grid`, `star`, `morris` or `graph`.

    Attributes:
        cells: every cell.
        directions: the names that `step` takes.
        axes: one of each pair of opposite directions.
        labels: the coordinates round the edge, as (text, x, y).
    """

    def __init__(
        self,
        places: Mapping[str, Place],
        axes: Mapping[tuple[str, str], Sequence[Sequence[str]]],
        labels: Iterable[Label] = (),
        bits: Iterable[int] | None = None,
    ) -> None:
        numbered = sorted(zip(bits or range(len(places)), places, strict=True))
        self._names = {1 << bit: name for bit, name in numbered}
        self._by_name = {fold(name): cell for cell, name in self._names.items()}
        self._places = {cell: places[name] for cell, name in self._names.items()}
        self._in_order: tuple[Cells, ...] = tuple(self._names)
        if len(self._by_name) < len(places) or any(len(name.split()) != 1 for name in places):
            raise RulesError("cell names must hold no spaces, and differ by more than letter case")

        self._rows: _ByDirection[tuple[tuple[Cells, ...], ...]] = _ByDirection()
        self._opposites: _ByDirection[str] = _ByDirection()
        for (forward, backward), lines in axes.items():
            self._rows[forward] = tuple(tuple(map(self.cell, line)) for line in lines)
            self._rows[backward] = tuple(row[::-1] for row in self._rows[forward])
            self._opposites.update({forward: backward, backward: forward})

        self.cells: Cells = sum(self._names)
        self.directions = tuple(self._rows)
        self.axes = self.directions[::2]
        self.labels = tuple(labels)
        self._steps = _ByDirection({way: _shifts(self, (way,), 1) for way in self.directions})
        self._around = _shifts(self, self.directions, 1)

    def __len__(self) -> int:
        return len(self._names)

    def __repr__(self) -> str:
        return f"<Board of {len(self)} cells>"

    def _repr_svg_(self) -> str:
        from pegbox.scene import Scene  # scenes are built on boards

        return Scene.of_board(self).svg()

    # Names and places

    def cell(self, name: str) -> Cells:
        """The cell with this name, in any letter case. Raises `NotFoundError`."""
        if cell := self._by_name.get(fold(name)):
            return cell
        raise NotFoundError(f"there is no cell {quoted(name)} on this board")

    def named(self, names: str) -> Cells:
        """The cells whose names are listed, with spaces or commas between them."""
        return sum({self.cell(name) for name in names.replace(",", " ").split()})

    def name(self, cell: Cells) -> str:
        """The name of one cell."""
        return self._names[cell]

    def names(self, cells: Cells) -> list[str]:
        """The names of a set of cells."""
        return [self._names[cell] for cell in each(cells)]

    def place(self, cell: Cells) -> Place:
        """Where to draw a cell: x grows rightwards, y downwards; neighbours are about 1 apart."""
        return self._places[cell]

    def index(self, cell: Cells) -> int:
        """The number of a cell, from 0 up to `len(board)`."""
        return (self.cells & (cell - 1)).bit_count()

    def cell_at(self, index: int) -> Cells:
        """The cell with this `index`."""
        return self._in_order[index]

    def rows(self, direction: str) -> tuple[tuple[Cells, ...], ...]:
        """The board's straight lines along a direction, each as its cells in order."""
        return self._rows[direction]

    def opposite(self, direction: str) -> str:
        """The direction that leads back."""
        return self._opposites[direction]

    # Neighbours and regions

    def step(self, cells: Cells, direction: str) -> Cells:
        """Where `cells` land after one step. Those that step off the board are lost."""
        found = 0
        for mask, left, right in self._steps[direction]:
            found |= (cells & mask) << left >> right
        return found

    def touching(self, cells: Cells) -> Cells:
        """The cells that are next to any of `cells`."""
        found = 0
        for mask, left, right in self._around:
            found |= (cells & mask) << left >> right
        return found

    def neighbours(self, cell: Cells) -> Cells:
        """`touching` for a single cell, which is faster."""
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
        """Split `cells` into its connected regions."""
        while cells:
            region = self.chain(cells & -cells, cells)
            yield region
            cells ^= region

    def hemmed_in(self, seeds: Cells, within: Cells, exits: Cells, most: int) -> Cells:
        """The chains of `within` through `seeds` that each touch at most `most` `exits`."""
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
        """The unbroken runs of `over` that begin one step from `cells`."""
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
                key = _bits_between(hurdle, source), _bits_between(source, target)
                masks[key] = masks.get(key, 0) | source
        return tuple((mask, *_shift(back), *_shift(on)) for (back, on), mask in masks.items())

    def hop_chains(self, cells: Cells, over: Cells, onto: Cells, stop: Cells = 0) -> Cells:
        """The cells reached by one or more `hops` in a row. A chain goes no further from `stop`."""
        found = 0
        edge = cells & ~stop
        while edge:
            edge = self.hops(edge, over, onto & ~found)
            found |= edge
            edge &= ~stop
        return found


def _shifts(board: Board, directions: Iterable[str], distance: int) -> _Shifts:
    masks: dict[int, Cells] = {}
    for direction in directions:
        for row in board.rows(direction):
            for source, target in zip(row, row[distance:], strict=False):
                bits = _bits_between(source, target)
                masks[bits] = masks.get(bits, 0) | source
    return tuple((mask, *_shift(bits)) for bits, mask in masks.items())


def _bits_between(source: Cells, target: Cells) -> int:
    return target.bit_length() - source.bit_length()


def _shift(bits: int) -> tuple[int, int]:
    return max(bits, 0), max(-bits, 0)


@lru_cache(maxsize=1024)
def _doublings(board: Board, direction: str, length: int) -> tuple[_Shifts, ...]:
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
            offsets = tuple(_bits_between(lowest, cell) for cell in others)
            masks[offsets] = masks.get(offsets, 0) | lowest
    return tuple(masks.items())
