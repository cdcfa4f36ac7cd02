"""Observations: what one seat sees, as planes over the board."""

from collections.abc import Iterator
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from pegbox import Board, Chance, Rules, Seat
from pegbox.search import NO_MOVE, random_move
from pegbox_gym.features import Features, leaves

_SAMPLE_STEPS = 40
_MOST_NAMED = 32  # loose values that get a plane each
_BUCKETS = 1024  # at least, for the other loose values


class Observer:
    """Turns states into arrays of one shape.

    Attributes:
        planes: what each entry along the last axis holds.
        shape: (rows, columns, planes) on a grid, and else (cells, 1, planes).
    """

    def __init__(self, rules: Rules[Any]) -> None:
        self._rules = rules
        board, seats = rules.board, range(len(rules.seats))
        samples = list(_samples(rules))
        features = Features(rules, samples)
        self._read = features.reader()
        self._loose = features.loose
        first_leaves = dict(self._leaves(self._read(samples[0])[2]))
        self._named = {name: n for n, name in enumerate(list(first_leaves)[:_MOST_NAMED])}

        # Where each seat has its own colour, the planes go round the table from the viewer.
        is_own = tuple(rules.colours) == tuple(rules.seats)
        colours = range(len(rules.colours))
        pieces = [
            f"pieces of seat +{n}" if is_own else f"{rules.colours[n]} pieces" for n in colours
        ]
        sets, numbers = [*pieces, *features.cells], [*features.numbers, *self._named]
        spare = -(-_BUCKETS // len(board)) if self._loose else 0
        self.planes = (
            *sets,
            *numbers,
            *(f"seat +{n} is to move" for n in seats),
            *(f"viewer is seat {n}" for n in seats),
            *(f"hashed {n}" for n in range(spare)),
        )
        self.shape = (*_layout(board), len(self.planes))

        # An observation is gathered from one row: 0, 1, the bits of the sets, numbers, buckets.
        self._stride = (board.cells.bit_length() + 7) // 8
        self._numbers_at = 2 + 8 * self._stride * len(sets)
        self._named_at = self._numbers_at + len(features.numbers)
        self._buckets_at = self._named_at + len(self._named)
        self._buckets = spare * len(board)
        self._row = np.zeros(self._buckets_at + self._buckets, np.float32)
        self._row[1] = 1
        self._counts = (len(pieces), len(sets), is_own)
        self._gathers: dict[tuple[Seat, Seat | None], NDArray[np.intp]] = {}

    def __reduce__(self) -> tuple[type["Observer"], tuple[Rules[Any]]]:
        return Observer, (self._rules,)

    def observe(self, state: object, seat: Seat, turn: Seat | None) -> NDArray[np.float32]:
        """What `seat` sees of the true `state`."""
        rules, row, stride, board = self._rules, self._row, self._stride, self._rules.board.cells
        if rules.has_secrets:
            state = rules.seen(state, seat)
        sets, numbers, loose = self._read(state)
        packed = b"".join(
            [
                (cells & board).to_bytes(stride, "little")
                for cells in (*rules.pieces(state, seat), *sets)
            ]
        )
        row[2 : self._numbers_at] = np.unpackbits(
            np.frombuffer(packed, np.uint8), bitorder="little"
        )
        if numbers:
            row[self._numbers_at : self._named_at] = numbers
        if loose:
            self._add_loose(loose)
        gather = self._gathers.get((seat, turn))
        if gather is None:
            gather = self._gathers[seat, turn] = self._gather(seat, turn)
        return row[gather]

    def _add_loose(self, values: tuple[object, ...]) -> None:
        self._row[self._named_at :] = 0
        for name, number in self._leaves(values):
            if name in self._named:
                self._row[self._named_at + self._named[name]] = number
            else:  # a value of 0 must differ from none at all
                self._row[self._buckets_at + crc32(name.encode()) % self._buckets] += number or -1

    def _leaves(self, values: tuple[object, ...]) -> Iterator[tuple[str, float]]:
        for path, value in zip(self._loose, values, strict=True):
            yield from leaves(path, value)

    def _gather(self, seat: Seat, turn: Seat | None) -> NDArray[np.intp]:
        """For each entry of an observation, its place in the row."""
        board, seats = self._rules.board, len(self._rules.seats)
        colours, sets, is_own = self._counts
        order = [(n + seat * is_own) % colours for n in range(colours)] + [*range(colours, sets)]
        bits = np.array([board.cell_at(n).bit_length() - 1 for n in range(len(board))])
        planes: list[Any] = [2 + 8 * self._stride * n + bits for n in order]
        planes += range(self._numbers_at, self._buckets_at)
        planes += [int((seat + n) % seats == turn) for n in range(seats)]
        planes += [int(n == seat) for n in range(seats)]
        planes += list(np.arange(self._buckets_at, len(self._row)).reshape(-1, len(board)))
        return np.stack(np.broadcast_arrays(*planes), axis=-1).astype(np.intp).reshape(self.shape)


def _samples(rules: Rules[Any]) -> Iterator[object]:
    """What the seats see in the first steps of one game, which is always the same."""
    chance = Chance(0)
    state = rules.start(chance)
    for _ in range(_SAMPLE_STEPS):
        yield from (rules.seen(state, seat) for seat in range(len(rules.seats)))
        if (move := random_move(rules, state, chance)) == NO_MOVE:
            return
        state = rules.play(state, move)


def _layout(board: Board) -> tuple[int, ...]:
    """Rows and columns, if the cells in their order fill a rectangle row by row."""
    places = [board.place(board.cell_at(index)) for index in range(len(board))]
    across, down = ([*dict.fromkeys(values)] for values in zip(*places, strict=True))
    is_grid = places == [(x, y) for y in down for x in across]
    return (len(down), len(across)) if is_grid else (len(board), 1)
