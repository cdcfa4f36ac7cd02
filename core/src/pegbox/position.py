"""The ready-made state for two players with one kind of piece each."""

from typing import Self

from attrs import evolve, frozen

from pegbox.cells import Cells
from pegbox.turns import Seat


@frozen
class Position:
    """The pieces as the seat to move sees them. Subclass it to add fields."""

    mine: Cells = 0
    theirs: Cells = 0
    seat: Seat = 0

    @classmethod
    def of(cls, pieces: tuple[Cells, ...], seat: Seat) -> Self:
        """The position with `seat` to move, from the pieces of seats 0 and 1."""
        return cls(pieces[seat], pieces[1 - seat], seat)

    @property
    def pieces(self) -> tuple[Cells, Cells]:
        """The pieces of seats 0 and 1."""
        return (self.theirs, self.mine) if self.seat else (self.mine, self.theirs)

    @property
    def occupied(self) -> Cells:
        """The cells with a piece on them."""
        return self.mine | self.theirs

    def after(self, mine: Cells, theirs: Cells) -> Self:
        """The position with the other seat to move, once the mover has left these pieces."""
        return evolve(self, mine=theirs, theirs=mine, seat=1 - self.seat)
