"""Plain Python that is compiled in place of built-ins, and of core code that suits only Python."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from attrs import frozen

from pegbox import Board, Cells, Chance, Kind, Move, RulesError, Seat, each, nth
from pegbox.search import NO_MOVE

_SHORT_ROW = 12
_NO_SUCH_DIRECTION = "the board has no such direction"


@frozen
class Choice:
    """A variable that may hold either a `Move` or a `Moves`."""

    kind: Kind
    source: Cells
    targets: Cells
    piece: int
    is_single: bool

    @property
    def size(self) -> int:
        return 1 if self.is_single else self.targets.bit_count()

    def nth(self, index: int) -> Move:
        target = self.targets if self.is_single else nth(self.targets, index)
        return Move(self.kind, self.source, target, self.piece)

    def holds(self, move: Move) -> bool:
        has_target = move.target == self.targets if self.is_single else move.target & self.targets
        return bool(has_target) and move == Move(self.kind, self.source, move.target, self.piece)


@frozen
class Picking:
    """The variables of `pegbox.search.pick`, between one group and the next."""

    chance: Chance
    chosen: Choice
    index: int
    total: int


def begin_pick(chance: Chance) -> Picking:
    return Picking(chance, Choice(NO_MOVE.kind, 0, 0, 0, is_single=True), 0, 0)


def consider(picking: Picking, group: Choice) -> Picking:
    size = group.size
    if not size:
        return picking
    total = picking.total + size
    draw = picking.chance.below(total)
    # Indexing needs no branch, and no processor could predict this one.
    chosen, index = (picking.chosen, group)[draw < size], (picking.index, draw)[draw < size]
    return Picking(picking.chance, chosen, index, total)


def end_pick(picking: Picking) -> Move:
    return picking.chosen.nth(picking.index)


@frozen
class Winners:
    """A tuple of seats of any length, as one bit for each."""

    bits: int

    def __len__(self) -> int:
        return self.bits.bit_count()

    def __contains__(self, seat: Seat) -> bool:
        return seat >= 0 and self.bits >> seat & 1 == 1

    def __iter__(self) -> Iterator[Seat]:
        rest = self.bits
        while rest:
            yield (rest & -rest).bit_length() - 1
            rest &= rest - 1

    def __getitem__(self, index: int) -> Seat:
        return nth(self.bits, index if index >= 0 else index + len(self)).bit_length() - 1


@frozen
class Ended:
    """An outcome without its words and scores."""

    winners: Winners


def ended(winners: Iterable[Seat], reason: object = None, scores: object = None) -> Ended:
    bits = 0
    for seat in winners:
        bits |= 1 << seat
    return Ended(Winners(bits))


def won(seat: Seat, reason: object) -> Ended:
    return Ended(Winners(1 << seat))


def decided_by_score(scores: Sequence[float], reason: object) -> Ended:
    best, bits = max(scores), 0
    for seat, score in enumerate(scores):
        if score == best:
            bits |= 1 << seat
    return Ended(Winners(bits if bits.bit_count() < len(scores) else 0))


def run(board: Board, cells: Cells, direction: str, over: Cells) -> Cells:
    """`Board.run`. On short rows, taking every step costs less than guessing where to stop."""
    longest = max(map(len, board.rows(direction)), default=0)
    found = edge = board.step(cells, direction) & over
    if longest <= _SHORT_ROW:
        for _ in range(longest - 2):
            edge = board.step(edge, direction) & over
            found |= edge
    else:
        while edge:
            edge = board.step(edge, direction) & over
            found |= edge
    return found


def step_some_way(board: Board, cells: Cells, direction: str) -> Cells:
    """`Board.step` in a direction that varies: each is compiled, and one is chosen."""
    for known in board.directions:
        if direction == known:
            return board.step(cells, known)
    raise RulesError(_NO_SUCH_DIRECTION)


def run_some_way(board: Board, cells: Cells, direction: str, over: Cells) -> Cells:
    for known in board.directions:
        if direction == known:
            return board.run(cells, known, over)
    raise RulesError(_NO_SUCH_DIRECTION)


def opposite_of_some_way(board: Board, direction: str) -> str:
    for known in board.directions:
        if direction == known:
            return board.opposite(known)
    raise RulesError(_NO_SUCH_DIRECTION)


def place(board: Board, cell: Cells) -> tuple[float, float]:
    return tuple(map(board.place, each(board.cells)))[board.index(cell)]


def items(values: Sequence[Any]) -> Iterator[Any]:
    for index in range(len(values)):
        yield values[index]


def numbered(values: Iterable[Any], start: int = 0) -> Iterator[tuple[int, Any]]:
    for value in values:
        yield start, value
        start += 1


def contains(values: Iterable[Any], wanted: object) -> bool:
    return any(value == wanted for value in values)


def index_of(values: Iterable[Any], wanted: object) -> int:
    for index, value in enumerate(values):
        if value == wanted:
            return index
    raise ValueError("the value is not in the tuple")


def count_of(values: Iterable[Any], wanted: object) -> int:
    return sum(value == wanted for value in values)


def backwards(start: int, stop: int, step: int) -> range:
    count = max(-((start - stop) // step), 0)
    return range(start + (count - 1) * step, start - step, -step)


def any_of(values: Iterable[object]) -> bool:
    for value in values:  # noqa: SIM110
        if value:
            return True
    return False


def all_of(values: Iterable[object]) -> bool:
    return not any(not value for value in values)


def sum_of(values: Iterable[Any], start: Any = 0) -> Any:
    for value in values:
        start += value
    return start


def extreme(values: Iterable[Any], is_max: bool, default: Any = None) -> Any:
    """`max` or `min` of values whose number is not known when compiling."""
    best, is_first = 0 if default is None else default, True
    for value in values:
        if is_first or (value > best if is_max else value < best):
            best, is_first = value, False
    if is_first and default is None:
        raise ValueError("there is no value to take the max or min of")
    return best


def float_fingerprint(number: float, whole: int) -> int:
    return whole ^ int(number % 1 * (1 << 32))
