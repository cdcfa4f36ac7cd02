"""Writing observations and masks where Python runs: a plane at a time, for states of any kind."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pegbox import Cells, Counts, Move, Moves, Rules, Seat, each
from pegbox_gym.features import Features, clipped, leaves
from pegbox_gym.planes import HASHED_BOUND, Planes
from pegbox_gym.spreading import spreader

_REMEMBERED = 512  # most planes are the same as a step ago


class PythonEncoder:
    """It has the methods of an `Encoder`, and gives the same numbers."""

    def __init__(self, rules: Rules[Any], planes: Planes) -> None:
        self.planes, self._rules = planes, rules
        self._spread = spreader(rules.board, planes.dtype.type(1).tobytes())
        self._spread_targets = spreader(rules.board, b"\1")
        self._cells_plane = lru_cache(_REMEMBERED)(self._plane)
        self._number_planes = lru_cache(_REMEMBERED)(self._filled)
        self._number = lru_cache(None)(self._first_number)

    def observe(self, state: Any, seat: Seat, turn: Seat, out: NDArray[Any]) -> None:
        seen = self._rules.seen(state, seat)
        shown = self._pieces(seen, seat)
        if (features := self.planes.features) is None:
            return self._write(0, shown, b"", out)
        shown += [part.of(seen) for part in features.cells]
        numbers = tuple([part.of(seen) for part in features.numbers])
        self._write(0, shown, self._number_planes(numbers, seat, turn), out)
        return self._add_loose(features, seen, out)

    def recall(self, state: Any, seat: Seat, age: int, out: NDArray[Any]) -> None:
        pieces = self._pieces(self._rules.seen(state, seat), seat)
        self._write(self.planes.first_of_pieces(age), pieces, b"", out)

    def allow(self, group: Move | Moves, mask: NDArray[np.bool_]) -> None:
        if isinstance(group, Move):
            mask[self._rules.notation.number(group)] = True
        elif group.targets:
            targets = np.frombuffer(self._spread_targets(group.targets), np.bool_)
            first = self._number(group.kind, group.source, group.piece)
            mask[first : first + len(targets)] |= targets

    def _first_number(self, kind: Any, source: Cells, piece: int) -> int:
        return self._rules.notation.number(Move(kind, source, self._rules.board.cell_at(0), piece))

    def _pieces(self, seen: Any, seat: Seat) -> list[Cells | Counts]:
        pieces = list(self._rules.pieces(seen, seat))
        return pieces[seat:] + pieces[:seat] if self.planes.has_own_colours else pieces

    def _write(
        self, first: int, shown: Sequence[Cells | Counts], rest: bytes, out: NDArray[Any]
    ) -> None:
        """Fill the planes from `first` on: one for each of `shown`, and then those in `rest`."""
        planes = self.planes
        joined = b"".join(map(self._cells_plane, shown, planes.bounds[first:])) + rest
        block = np.frombuffer(joined, planes.dtype).reshape(-1, planes.cells)
        out.reshape(planes.cells, -1).T[first : first + len(block)] = block

    def _plane(self, shown: Cells | Counts, bounds: tuple[float, float]) -> bytes:
        """The number on each cell, which for a set of cells is 1 or 0."""
        board, dtype = self._rules.board, self.planes.dtype
        if not board.cells:
            return bytes(dtype.itemsize)
        if isinstance(shown, Counts):
            counts = [min(shown[cell], bounds[1]) for cell in each(board.cells)]
            return np.array(counts, dtype).tobytes()
        return self._spread(shown)

    def _filled(self, numbers: tuple[float, ...], seat: Seat, turn: Seat) -> bytes:
        """A plane for each number, and the planes of the seats."""
        planes, seats = self.planes, range(len(self._rules.seats))
        bounds = planes.bounds[planes.first_number : planes.first_seat]
        values = [float(clipped(n, *ends)) for n, ends in zip(numbers, bounds, strict=True)]
        values += [(seat + n) % len(seats) == turn for n in seats] + [n == seat for n in seats]
        return np.array(values, planes.dtype).repeat(planes.cells).tobytes()

    def _add_loose(self, features: Features, seen: Any, out: NDArray[Any]) -> None:
        width = len(self.planes.names)
        for part in features.loose:
            for name, number in leaves(part.name, part.of(seen)):
                plane, cell = self.planes.place_of(name)
                if cell < 0:
                    out[plane::width] = number
                else:
                    add_hashed(out, cell * width + plane, number)


def add_hashed(out: NDArray[Any], index: int, number: float) -> None:
    """Add a loose value to its entry. A value of 0 must differ from none at all."""
    out[index] = clipped(float(out[index]) + (number or -1.0), -HASHED_BOUND, HASHED_BOUND)
