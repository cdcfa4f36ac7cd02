"""A board's verbs, in the forms that suit machine code."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from pegbox import Board, Cells, RulesError, each

_SHORT_ROW = 12


def run(board: Board, cells: Cells, direction: str, over: Cells) -> Cells:
    """`Board.run`. On short rows, taking every step costs less than guessing where to stop."""
    longest = _longest_row(board, direction)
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


@lru_cache(maxsize=1024)
def _longest_row(board: Board, direction: str) -> int:
    return max(map(len, board.rows(direction)), default=0)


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
