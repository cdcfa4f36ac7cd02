"""Writing observations and masks in machine code, which visits only what is not zero."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pegbox import Cells, Counts, Layout, Move, Moves, Rules, Seat, each
from pegbox_gym.plane_sources import sources_of
from pegbox_gym.planes import Planes
from pegbox_gym.python_encoder import add_hashed

_WORD = 63  # bits that a machine word holds beside its sign
_LONGEST_UNROLLED = 64  # of the loops that engines turn into straight code


class Encoder:
    """A constant for `Engine.compile`. Its methods write to flat arrays that come full of zeros.

    `layout` is that of the states as the seats see them. Raises `RulesError` if it has a field
    that does not suit its plane.
    """

    def __init__(self, rules: Rules[Any], planes: Planes, layout: Layout[Any]) -> None:
        self.planes, self._rules, self._width = planes, rules, len(planes.names)
        self._words = tuple(_words_of(rules.board.cells))
        sources = tuple(sources_of(planes, layout))
        starts = range(0, len(sources), _LONGEST_UNROLLED)
        self._sources = tuple(sources[start : start + _LONGEST_UNROLLED] for start in starts)

    def observe(self, state: Any, seat: Seat, turn: Seat, out: NDArray[Any]) -> None:
        """Write what `seat` sees of the true `state`. If nobody is to move, `turn` is negative."""
        seen, seats = self._rules.seen(state, seat), len(self._rules.seats)
        self._pieces(seen, seat, 0, out)
        if self.planes.features is not None:
            for sources in self._sources:
                for source in sources:
                    source.write(self, seen, out)
            if turn >= 0:
                self.fill(self.planes.first_seat + (turn - seat) % seats, 1.0, out)
            self.fill(self.planes.first_seat + seats + seat, 1.0, out)

    def recall(self, state: Any, seat: Seat, age: int, out: NDArray[Any]) -> None:
        """Write the pieces that `seat` saw `age` actions ago, when the true state was `state`."""
        self._pieces(self._rules.seen(state, seat), seat, self.planes.first_of_pieces(age), out)

    def allow(self, group: Move | Moves, mask: NDArray[np.bool_]) -> None:
        """Put a move or a group of moves in the mask."""
        notation = self._rules.notation
        if isinstance(group, Move):
            mask[notation.number(group)] = True
        elif group.targets:  # its moves are numbered like their targets
            first = Move(group.kind, group.source, self._rules.board.cell_at(0), group.piece)
            self._mark(group.targets, notation.number(first), 1, mask)

    def show(self, plane: int, shown: Cells | Counts, out: NDArray[Any]) -> None:
        """Write a 1 for each cell of a set, or each cell's count."""
        if isinstance(shown, Counts):
            board, most = self._rules.board, int(self.planes.bounds[plane][1])
            for cell in each(shown.cells & board.cells):
                out[board.index(cell) * self._width + plane] = min(shown[cell], most)
        else:
            self._mark(shown, plane, self._width, out)

    def fill(self, plane: int, number: float, out: NDArray[Any]) -> None:
        """Write one number to every cell."""
        if number:
            for cell in range(self.planes.cells):
                out[cell * self._width + plane] = number

    def put(self, place: tuple[int, int], number: float, out: NDArray[Any]) -> None:
        """Write a loose value where `Planes.place_of` says."""
        plane, cell = place
        if cell < 0:
            self.fill(plane, number, out)
        else:
            add_hashed(out, cell * self._width + plane, number)

    def _pieces(self, seen: Any, seat: Seat, first: int, out: NDArray[Any]) -> None:
        colours, own = self.planes.colours, seat if self.planes.has_own_colours else 0
        for colour, shown in enumerate(self._rules.pieces(seen, seat)):
            self.show(first + (colour + colours - own) % colours, shown, out)

    def _mark(self, cells: Cells, first: int, stride: int, out: NDArray[Any]) -> None:
        for shift, on_board, cells_before in self._words:
            word, start = cells >> shift & on_board, first + stride * cells_before
            has_gaps = on_board & on_board + 1  # without any, one instruction finds the index
            while word:
                below = ~word & word - 1
                out[start + stride * (below & on_board if has_gaps else below).bit_count()] = True
                word &= word - 1


def _words_of(cells: Cells) -> Iterator[tuple[int, int, int]]:
    """For each machine word of a board: its first bit, its cells, and how many come before it."""
    for shift in range(0, cells.bit_length(), _WORD):
        yield shift, cells >> shift & (1 << _WORD) - 1, (cells & (1 << shift) - 1).bit_count()
