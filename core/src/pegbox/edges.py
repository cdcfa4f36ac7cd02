"""The verbs of a `Board` for the edges between its squares, where lines and walls go."""

from functools import cached_property
from itertools import pairwise

from pegbox.cells import Cells
from pegbox.places import Lookup, Places
from pegbox.shifts import Shifts, shifted, shifts_for


class Edges(Places):
    def side(self, cells: Cells, direction: str) -> Cells:
        """The edges on one side of the squares `cells`."""
        return shifted(cells, self._to_side[direction])

    def sides(self, cells: Cells) -> Cells:
        """The edges on any side of the squares `cells`."""
        return shifted(cells, self._to_sides)

    def beside(self, edges: Cells) -> Cells:
        """The squares that have any of `edges` as a side."""
        return shifted(edges, self._from_sides)

    def through(self, cells: Cells, walls: Cells) -> Cells:
        """The squares that are one step from `cells`, across an edge that is not among `walls`."""
        found = 0
        for to_side, onward in self._crossings:
            found |= shifted(shifted(cells, to_side) & ~walls, onward)
        return found

    def reach(self, cells: Cells, walls: Cells) -> Cells:
        """`cells`, and all the squares that a walk from them gets to without crossing `walls`."""
        found = front = cells
        while front:
            front = self.through(front, walls) & ~found
            found |= front
        return found

    def covered(self, walls: Cells, length: int) -> Cells:
        """All the edges under walls of `length`, each given by its west or south edge."""
        found = 0
        for _ in range(length):
            found |= walls
            walls = shifted(walls, self._onward)
        return found

    def room(self, walls: Cells, length: int) -> Cells:
        """The first edges of each further wall that would neither overlap nor cross `walls`.

        All are `length` long, and lie wholly on the board.
        """
        found = free = self.edges & ~self.covered(walls, length)
        crossed = shifted(self.covered(walls, length - 1), self._across)
        for _ in range(length - 1):
            found = free & ~crossed & shifted(found, self._backward)
        return found

    @cached_property
    def _in_line(self) -> list[tuple[Cells, Cells]]:
        """Each edge of a grid, with the one that goes on from it to the east or the north."""
        level = (row for row in self.rows("right") if self.area(row[0]).dx)
        upright = (row for row in self.rows("up") if self.area(row[0]).dy)
        return [pair for row in (*level, *upright) for pair in pairwise(row)]

    @cached_property
    def _onward(self) -> Shifts:
        return shifts_for(self._in_line)

    @cached_property
    def _backward(self) -> Shifts:
        return shifts_for(pair[::-1] for pair in self._in_line)

    @cached_property
    def _across(self) -> Shifts:
        """Between the north and the east side of a square, which end at the same corner."""
        north = dict(self._side_pairs.get("up", ()))
        pairs = [(north[at], east) for at, east in self._side_pairs.get("right", ()) if at in north]
        return shifts_for([*pairs, *(pair[::-1] for pair in pairs)])

    @cached_property
    def _to_side(self) -> Lookup[Shifts]:
        return Lookup({way: shifts_for(pairs) for way, pairs in self._side_pairs.items()})

    @cached_property
    def _to_sides(self) -> Shifts:
        return shifts_for(pair for pairs in self._side_pairs.values() for pair in pairs)

    @cached_property
    def _from_sides(self) -> Shifts:
        return shifts_for(pair[::-1] for pairs in self._side_pairs.values() for pair in pairs)

    @cached_property
    def _crossings(self) -> tuple[tuple[Shifts, Shifts], ...]:
        """In each direction: from a square to its side, and from there to the square beyond."""
        return tuple(
            (to_side, shifts_for(pair[::-1] for pair in self._side_pairs[self.opposite(way)]))
            for way, to_side in self._to_side.items()
        )
