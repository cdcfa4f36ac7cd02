"""The board and camps of Halma. How buttons move and win is in `pegbox.race`."""

from functools import cached_property

from attrs import frozen

from pegbox import Board, Cells, grid, option
from pegbox.race import Race

# The buttons in each row of a camp, from the edge inwards, for each size of board.
CAMP_ROWS = {8: (4, 3, 2, 1), 10: (5, 4, 3, 2, 1), 16: (5, 5, 4, 3, 2)}


@frozen
class Halma(Race):
    """Step and hop your buttons into the far corner."""

    size: int = option(8, tuple(CAMP_ROWS), "Squares along a side, with 10, 15 or 19 buttons each")

    seats = ("red", "blue")

    @cached_property
    def board(self) -> Board:
        return grid(self.size, diagonals=True)

    @cached_property
    def camps(self) -> tuple[Cells, ...]:
        rows = enumerate(CAMP_ROWS[self.size])
        corner = [row * self.size + column for row, buttons in rows for column in range(buttons)]
        last = len(self.board) - 1
        red = sum(self.board.cell_at(index) for index in corner)
        blue = sum(self.board.cell_at(last - index) for index in corner)
        return red, blue

    @cached_property
    def targets(self) -> tuple[Cells, ...]:
        return self.camps[::-1]
