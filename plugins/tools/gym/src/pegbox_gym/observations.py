"""Observations: what one seat sees, as planes over the board."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from pegbox import Board, Cells, Chance, Counts, Rules, Seat, each
from pegbox.search import NO_MOVE, random_move
from pegbox_gym.features import Features, leaves
from pegbox_gym.kernel import Planes
from pegbox_gym.spreading import spreader

_SAMPLE_STEPS = 40
_MOST_NAMED = 32  # loose values that get a plane each
_BUCKETS = 1024  # at least, for the other loose values
_REMEMBERED = 512
_FLOAT = np.dtype(np.float32)
_ONE = np.float32(1)


class Observer:
    """Turns states into arrays of one shape.

    Attributes:
        planes: what each entry along the last axis holds.
        shape: (rows, columns, planes) on a grid, and else (cells, 1, planes). Without a board,
            there is one cell.
        plain_planes: the same for machine code, unless the state has loose parts.
    """

    def __init__(self, rules: Rules[Any]) -> None:
        self._rules, self._has_secrets = rules, rules.has_secrets
        board, seats = rules.board, range(len(rules.seats))
        samples = list(_samples(rules))
        features = Features(rules, samples)
        self._read = features.reader().call
        self._loose = features.loose
        first_leaves = dict(self._leaves(self._read(samples[0])[2]))
        self._named = list(first_leaves)[:_MOST_NAMED]

        # Where each seat has its own colour, the viewer's comes first.
        is_own = tuple(rules.colours) == tuple(rules.seats)
        colours = range(len(rules.colours))
        pieces = [
            f"pieces of seat +{n}" if is_own else f"{rules.colours[n]} pieces" for n in colours
        ]
        cells = len(board) or 1
        spare = -(-_BUCKETS // cells) if self._loose else 0
        self.planes = (
            *pieces,
            *features.cells,
            *features.numbers,
            *(f"seat +{n} is to move" for n in seats),
            *(f"viewer is seat {n}" for n in seats),
            *self._named,
            *(f"hashed {n}" for n in range(spare)),
        )
        self.shape = (*_layout(board), len(self.planes))
        plain = Planes(features.reader(), is_own, len(self.planes))
        self.plain_planes = None if self._loose else plain

        # The planes are joined one after another, and most of them are the same as a step ago.
        _, columns, _ = self.shape
        self._strides = (columns * _ONE.itemsize, _ONE.itemsize, cells * _ONE.itemsize)
        self._cells_plane = lru_cache(_REMEMBERED)(
            partial(_plane, board, spreader(board, _ONE.tobytes()))
        )
        self._number_planes = lru_cache(_REMEMBERED)(partial(_filled, cells))
        self._buckets = spare * cells
        self._has_own_colours = is_own
        self._seat_planes = {
            (seat, turn): _filled(
                cells, [(seat + n) % len(seats) == turn for n in seats] + [n == seat for n in seats]
            )
            for seat in seats
            for turn in (*seats, None)
        }

    def __reduce__(self) -> tuple[type["Observer"], tuple[Rules[Any]]]:
        return Observer, (self._rules,)

    def observe(self, state: object, seat: Seat, turn: Seat | None) -> NDArray[np.float32]:
        """What `seat` sees of the true `state`."""
        rules = self._rules
        if self._has_secrets:
            state = rules.seen(state, seat)
        sets, numbers, loose = self._read(state)
        pieces = rules.pieces(state, seat)
        if seat and self._has_own_colours:
            pieces = (*pieces[seat:], *pieces[:seat])
        parts = [
            *map(self._cells_plane, (*pieces, *sets)),
            self._number_planes(numbers),
            self._seat_planes[seat, turn],
        ]
        if loose:
            parts.append(self._loose_planes(loose))
        return np.ndarray(self.shape, _FLOAT, b"".join(parts), 0, self._strides).copy()

    def _loose_planes(self, values: tuple[object, ...]) -> bytes:
        named, buckets = dict.fromkeys(self._named, 0.0), np.zeros(self._buckets, _FLOAT)
        for name, number in self._leaves(values):
            if name in named:
                named[name] = number
            else:  # a value of 0 must differ from none at all
                buckets[crc32(name.encode()) % self._buckets] += number or -1
        return self._number_planes(tuple(named.values())) + buckets.tobytes()

    def _leaves(self, values: tuple[object, ...]) -> Iterator[tuple[str, float]]:
        for path, value in zip(self._loose, values, strict=True):
            yield from leaves(path, value)


def _plane(board: Board, spread: Callable[[Cells], bytes], shown: Cells | Counts) -> bytes:
    """The number on each cell, which for a set of cells is 1 or 0."""
    if not board.cells:
        return bytes(_ONE.itemsize)
    if isinstance(shown, Counts):
        return np.array([shown[cell] for cell in each(board.cells)], _FLOAT).tobytes()
    return spread(shown)


def _filled(cells: int, numbers: Sequence[float]) -> bytes:
    """A plane for each number."""
    return np.array(numbers, _FLOAT).repeat(cells).tobytes()


def _samples(rules: Rules[Any]) -> Iterator[object]:
    """What the seats see in the first steps of one game, which is always the same."""
    chance = Chance(0)
    state = rules.start(chance)
    for _ in range(_SAMPLE_STEPS):
        yield from (rules.seen(state, seat) for seat in range(len(rules.seats)))
        if (move := random_move(rules, state, chance)) == NO_MOVE:
            return
        state = rules.play(state, move)


def _layout(board: Board) -> tuple[int, int]:
    """Rows and columns, if the cells in their order fill a rectangle row by row."""
    if not board.cells:
        return 1, 1
    places = [board.place(board.cell_at(index)) for index in range(len(board))]
    across, down = ([*dict.fromkeys(values)] for values in zip(*places, strict=True))
    is_grid = places == [(x, y) for y in down for x in across]
    return (len(down), len(across)) if is_grid else (len(board), 1)
