"""A board's verbs, in the forms that suit machine code."""

from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from typing import Any

from pegbox import Board, Cells, RulesError, each

SHORT_ROW = 12


@lru_cache(maxsize=1024)
def even_lines(board: Board, length: int) -> tuple[tuple[tuple[int, ...], Cells], ...]:
    """For each spacing, strides that grow a row of one to `length`, and where such rows start."""
    starts: dict[int, Cells] = {}
    for line in board.lines(board.cells, length) if length > 3 else ():
        places = [cell.bit_length() for cell in each(line.cells)]
        gap, *others = {after - before for before, after in pairwise(places)}
        if others:
            return ()
        starts[gap] = starts.get(gap, 0) | line.cells & -line.cells
    lengths = [min(1 << n, length) for n in range((length - 1).bit_length() + 1)]
    growth = [longer - shorter for shorter, longer in pairwise(lengths)]
    return tuple((tuple(gap * n for n in growth), cells) for gap, cells in starts.items())


def run(board: Board, cells: Cells, direction: str, over: Cells) -> Cells:
    """`Board.run`. On short rows, taking every step costs less than guessing where to stop."""
    longest = longest_row(board, direction)
    if longest <= SHORT_ROW and (shift := one_shift(board, direction)):
        # Two steps at a time, over the pairs of `over`.
        arrivals, left, right = shift
        over &= arrivals
        found = cells << left >> right & over
        found |= found << left >> right & over
        pairs = over & over << left >> right
        for _ in range((longest - 2) // 2):
            found |= found << 2 * left >> 2 * right & pairs
        return found
    found = edge = board.step(cells, direction) & over
    if longest <= SHORT_ROW:
        for _ in range(longest - 2):
            edge = board.step(edge, direction) & over
            found |= edge
    else:
        while edge:
            edge = board.step(edge, direction) & over
            found |= edge
    return found


@lru_cache(maxsize=1024)
def longest_row(board: Board, direction: str) -> int:
    return max(map(len, board.rows(direction)), default=0)


@lru_cache(maxsize=1024)
def one_shift(board: Board, direction: str) -> tuple[Cells, int, int] | None:
    """Where steps arrive, and how far left and right they shift, if all shift alike."""
    steps = [pair for row in board.rows(direction) for pair in pairwise(row)]
    shifts = {target.bit_length() - source.bit_length() for source, target in steps}
    if len(shifts) != 1:
        return None
    (shift,) = shifts
    return sum(target for _, target in steps), max(shift, 0), max(-shift, 0)


def some_way(
    verb: Callable[..., Any],
    board: Board,
    before: tuple[Cells, ...],
    direction: str,
    after: tuple[Cells, ...],
) -> Any:
    """A verb in a direction that varies: each is compiled, and one is chosen."""
    for known in board.directions:
        if direction == known:
            return verb(board, *before, known, *after)
    raise RulesError("the board has no such direction")


def place(board: Board, cell: Cells) -> tuple[float, float]:
    if cell <= 0 or cell.bit_count() != 1 or not cell & board.cells:
        raise KeyError("the board has no such cell")
    return _places(board)[board.index(cell)]


@lru_cache(maxsize=64)
def _places(board: Board) -> tuple[tuple[float, float], ...]:
    return tuple(map(board.place, each(board.cells)))
