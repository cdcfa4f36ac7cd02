"""What a board is made of: named cells, where each is drawn, and the rows that they stand in."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, NoReturn, TypeAlias, TypeVar, get_args

from pegbox.cells import Cells, each
from pegbox.counts import MOST, Counts
from pegbox.errors import NotFoundError, OptionError, RulesError
from pegbox.text import fold, quoted, unknown

Place: TypeAlias = tuple[float, float]
Label: TypeAlias = tuple[str, float, float]
Axes: TypeAlias = Mapping[tuple[str, str], Sequence[Sequence[str]]]
CellShape: TypeAlias = Literal["", "dark", "edge", "pit", "spike", "slot", "card"]
Style: TypeAlias = Literal["squares", "points", "holes", "dots"]
"""Pieces stand inside squares, on the crossings of lines, in drilled holes, or between dots."""

COMPASS = {"up": "n", "right": "e", "down": "s", "left": "w"}
_Value = TypeVar("_Value")


class Area(NamedTuple):
    """A place with a shape. It is 1 wide, and runs from (x - dx, y - dy) to (x + dx, y + dy).

    A "pit" is a hollow for a heap. A "spike" is a triangle and a "slot" a strip, in which pieces
    line up from the first end. A "dark" square is one of a chequered board, an "edge" is a line,
    and a "card" is drawn only where someone holds it.
    """

    shape: CellShape
    x: float
    y: float
    dx: float = 0
    dy: float = 0


class Lookup(dict[str, _Value]):
    """A dict whose missing key is the author's mistake."""

    what = "direction"

    def __missing__(self, name: str) -> NoReturn:
        raise RulesError(unknown(self.what, name, list(self)))


class _Parts(Lookup[Cells]):
    what = "part"


class Places:
    """The part of a `Board` that names things."""

    def __init__(
        self,
        places: Mapping[str, Place | Area],
        axes: Axes,
        labels: Iterable[Label] = (),
        bits: Iterable[int] | None = None,
        *,
        style: Style = "points",
        parts: Mapping[str, Iterable[str]] | None = None,
        sides: Mapping[str, Mapping[str, str]] | None = None,
    ) -> None:
        numbered = sorted(zip(bits or range(len(places)), places, strict=True))
        self._names = {1 << bit: name for bit, name in numbered}
        self._by_name = {fold(name): cell for cell, name in self._names.items()}
        self._areas = {cell: _as_area(places[name]) for cell, name in self._names.items()}
        self._in_order: tuple[Cells, ...] = tuple(self._names)
        if len(self._by_name) < len(places) or any(len(name.split()) != 1 for name in places):
            raise RulesError("cell names must hold no spaces, and differ by more than letter case")

        self._rows: Lookup[tuple[tuple[Cells, ...], ...]] = Lookup()
        self._opposites: Lookup[str] = Lookup()
        for (forward, backward), lines in axes.items():
            self._rows[forward] = tuple(tuple(map(self.cell, line)) for line in lines)
            self._rows[backward] = tuple(row[::-1] for row in self._rows[forward])
            self._opposites.update({forward: backward, backward: forward})
        self._parts = _Parts({k: sum(map(self.cell, names)) for k, names in (parts or {}).items()})
        # In each direction: a square, with the edge on that side of it.
        self._side_pairs = {
            way: [(self.cell(square), self.cell(edge)) for square, edge in edges.items()]
            for way, edges in (sides or {}).items()
        }

        for way, pairs in self._side_pairs.items():
            for square, edge in pairs if way in COMPASS else ():  # "b2s" is "b1n" too
                self._by_name.setdefault(fold(self._names[square]) + COMPASS[way], edge)

        self.cells: Cells = sum(self._names)
        self.dark, self.edges, self.cards = map(self._shaped, ("dark", "edge", "card"))
        self.squares: Cells = self.cells & ~self.edges & ~self.cards
        self.directions = tuple(self._rows)
        self.axes = self.directions[::2]
        self.labels = tuple(labels)
        self.style = style
        self.parts = tuple(self._parts)

    def _shaped(self, shape: str) -> Cells:
        return sum(cell for cell, area in self._areas.items() if area.shape == shape)

    def __len__(self) -> int:
        return len(self._names)

    def cell(self, name: str) -> Cells:
        """The cell with this name, in any letter case. Raises `NotFoundError`."""
        if cell := self._by_name.get(fold(name)):
            return cell
        raise NotFoundError(f"there is no cell {quoted(name)} on this board")

    def named(self, names: str) -> Cells:
        """The cells whose names are listed, with spaces or commas between them."""
        return sum({self.cell(name) for name in names.replace(",", " ").split()})

    def counted(self, names: str) -> Counts:
        """The numbers in a list such as "a1:5 b2:3 c3", where a name alone has 1.

        Raises `NotFoundError` for a cell, and `OptionError` for a number, that there cannot be.
        """
        counts = Counts()
        for entry in names.replace(",", " ").split():
            name, colon, digits = entry.rpartition(":")
            if fold(entry) in self._by_name or not colon or fold(name) not in self._by_name:
                name, digits = entry, "1"
            cell = self.cell(name)
            count = int(digits) if digits.isdecimal() and len(digits) < 10 else -1
            if not 0 <= count <= MOST - counts[cell]:
                raise OptionError(f"{quoted(entry)}: a cell holds from 0 to {MOST} of a colour")
            counts = counts.plus(cell, count)
        return counts

    def name(self, cell: Cells) -> str:
        """The name of one cell. Raises `KeyError` for anything else."""
        return self._names[cell]

    def names(self, cells: Cells) -> list[str]:
        """The names of a set of cells."""
        return [self._names[cell] for cell in each(cells)]

    @property
    def slot(self) -> str:
        """A choice among all the cells, for a `Kind`. Its value is the cell's `index`."""
        return "{" + "|".join(self._names.values()) + "}"

    def place(self, cell: Cells) -> Place:
        """Where to draw a cell: x grows rightwards, y downwards; neighbours are about 1 apart."""
        return self._areas[cell][1:3]

    def area(self, cell: Cells) -> Area:
        """A cell's place with its shape, which is "" for a plain cell."""
        return self._areas[cell]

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

    def part(self, name: str) -> Cells:
        """The cells of one of the boards that stand `side_by_side`."""
        return self._parts[name]

    def carry(self, cells: Cells, source: str, target: str) -> Cells:
        """Those of `cells` in the part `source`, moved to their twins in the like part `target`."""
        start, end = self._parts[source], self._parts[target]
        at_zero = (cells & start) >> (start & -start).bit_length() - 1
        return at_zero << (end & -end).bit_length() - 1 & end


def _as_area(place: Place | Area) -> Area:
    if not isinstance(place, Area):
        return Area("", place[0], place[1])
    if place.shape not in get_args(CellShape):
        raise RulesError(unknown("shape of cell", place.shape, get_args(CellShape)[1:]))
    return place
