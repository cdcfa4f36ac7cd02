"""The planes of a game's observations: their order, their names and their bounds."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any
from zlib import crc32

import numpy as np
from gymnasium import spaces

from pegbox import Board, Chance, Counts, Rules
from pegbox.search import NO_MOVE, random_move
from pegbox_gym.features import LARGEST_NUMBER, Features, clipped, leaves

HASHED_BOUND = 4.0 * LARGEST_NUMBER  # several values may fall into one entry
_SAMPLE_STEPS = 40
_MOST_NAMED = 32  # loose values that get a plane each
_BUCKETS = 1024  # at least, for the other loose values
_MOST_COUNTED = 255  # on a cell of `Counts`
_HEADROOM = 256  # between the numbers in the samples and their bound
_WIDEST_BOUND = 2.0**126  # the distance between two bounds must be a float32 too


class Planes:
    """What an observation holds. As a flat array, it has each cell's planes side by side.

    Attributes:
        names: what each plane holds.
        bounds: the least and the greatest number of each.
        shape: (rows, columns, planes) on a grid, and else (cells, 1, planes). Without a board,
            there is one cell.
        size: the numbers in an observation.
        features: the parts of a state that have planes after the pieces', unless `only_pieces`.
        has_own_colours: whether each seat has its own colour. The viewer's then comes first.
        first_set, first_number, first_seat, first_hashed, first_earlier: where the planes of the
            `features`, of the seats, of hashed values and of earlier positions begin.
    """

    def __init__(self, rules: Rules[Any], only_pieces: bool, history: int) -> None:
        self.names: tuple[str, ...] = ()
        self.bounds: tuple[tuple[float, float], ...] = ()
        self.cells, self.colours = len(rules.board) or 1, len(rules.colours)
        self.has_own_colours = tuple(rules.colours) == tuple(rules.seats)
        self.dtype: np.dtype[Any] = np.dtype(np.uint8 if only_pieces else np.float32)
        views = list(sample_views(rules, _SAMPLE_STEPS))
        bounds = _cells_bounds([shown for view in views for shown in rules.pieces(*view)])
        pieces = [
            f"pieces of seat +{n}" if self.has_own_colours else f"{colour} pieces"
            for n, colour in enumerate(rules.colours)
        ]
        for name in pieces:
            self._add(name, bounds)
        samples = [state for state, _ in views]
        self.features = None if only_pieces else Features(rules, samples)
        if self.features:
            self._add_features(self.features, samples, len(rules.seats))
        self.first_earlier = len(self.names)
        for age in range(1, history):
            for name in pieces:
                self._add(f"{name}, {age} back", bounds)
        self.shape = (*_rows_and_columns(rules.board), len(self.names))
        self.size = self.cells * len(self.names)

    def _add(self, name: str, bounds: tuple[float, float]) -> None:
        self.names += (name,)
        self.bounds += (bounds,)

    def _add_features(self, features: Features, samples: Sequence[object], seats: int) -> None:
        self.first_set = len(self.names)
        for part in features.cells:
            self._add(part.name, _cells_bounds([*map(part.of, samples)]))
        self.first_number = len(self.names)
        for part in features.numbers:
            bound = _number_bound([*map(part.of, samples)])
            self._add(part.name, (0.0, 1.0) if part in features.flags else (-bound, bound))
        self.first_seat = len(self.names)
        for pattern in ("seat +{} is to move", "viewer is seat {}"):
            for seat in range(seats):
                self._add(pattern.format(seat), (0.0, 1.0))
        first = (leaf for part in features.loose for leaf in leaves(part.name, part.of(samples[0])))
        self._named: dict[str, int] = {}
        for name in islice(dict(first), _MOST_NAMED):
            self._named[name] = len(self.names)
            self._add(name, (-float(LARGEST_NUMBER), float(LARGEST_NUMBER)))
        self.first_hashed = len(self.names)
        self._hashed = -(-_BUCKETS // self.cells) if features.loose else 0
        for plane in range(self._hashed):
            self._add(f"hashed {plane}", (-HASHED_BOUND, HASHED_BOUND))

    def place_of(self, leaf: str) -> tuple[int, int]:
        """The plane and the cell of a loose value. The cell is -1 if it has a whole plane."""
        if leaf in self._named:
            return self._named[leaf], -1
        plane, cell = divmod(crc32(leaf.encode()) % (self._hashed * self.cells), self.cells)
        return self.first_hashed + plane, cell

    def first_of_pieces(self, age: int) -> int:
        """The first plane of the pieces as they stood `age` actions ago."""
        return self.first_earlier + (age - 1) * self.colours if age else 0

    def space(self) -> spaces.Box:
        """The space of an observation."""
        low, high = (
            np.full(self.shape, ends, self.dtype) for ends in zip(*self.bounds, strict=True)
        )
        return spaces.Box(low, high, self.shape, self.dtype.type)


def sample_views(rules: Rules[Any], steps: int, seed: int = 0) -> Iterator[tuple[Any, int]]:
    """What each seat sees in the first steps of one random game, with that seat."""
    chance = Chance(seed)
    state = rules.start(chance)
    for _ in range(steps):
        yield from ((rules.seen(state, seat), seat) for seat in range(len(rules.seats)))
        if (move := random_move(rules, state, chance)) == NO_MOVE:
            return
        state = rules.play(state, move)


def _cells_bounds(samples: Sequence[object]) -> tuple[float, float]:
    return 0, _MOST_COUNTED if any(isinstance(sample, Counts) for sample in samples) else 1


def _number_bound(samples: Sequence[float]) -> float:
    """Rules declare no range for their numbers, so this is a power of two far beyond them."""
    largest = int(clipped(max(map(abs, samples)) * _HEADROOM, LARGEST_NUMBER, _WIDEST_BOUND))
    return 2.0 ** (largest - 1).bit_length()


def _rows_and_columns(board: Board) -> tuple[int, int]:
    """Those of a rectangle that the cells in their order fill row by row, or else one column."""
    if not board.cells:
        return 1, 1
    places = [board.place(board.cell_at(index)) for index in range(len(board))]
    across, down = ([*dict.fromkeys(values)] for values in zip(*places, strict=True))
    is_grid = places == [(x, y) for y in down for x in across]
    return (len(down), len(across)) if is_grid else (len(board), 1)
