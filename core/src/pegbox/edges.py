"""The verbs of a `Board` for the edges between its squares, where lines and walls go."""

from functools import cached_property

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
