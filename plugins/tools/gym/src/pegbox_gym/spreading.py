"""Sets of cells as the bytes of an array. On arrays this small, NumPy's own calls cost more."""

from collections.abc import Callable
from functools import cache
from operator import getitem

from pegbox import Board, Cells


def spreader(board: Board, one: bytes) -> Callable[[Cells], bytes]:
    """A function that gives `one` for each cell in a set, and as many zeros for each other cell."""
    whole, join = board.cells, b"".join
    length = (whole.bit_length() + 7) // 8
    tables = [_table(on_board, one) for on_board in whole.to_bytes(length, "little")]
    return lambda cells: join(map(getitem, tables, (cells & whole).to_bytes(length, "little")))


@cache
def _table(on_board: int, one: bytes) -> list[bytes]:
    """The entries for each value of one byte of a set. Bits that are no cells get none."""
    bits = [1 << shift for shift in range(8) if on_board >> shift & 1]
    return [b"".join(one if n & bit else bytes(len(one)) for bit in bits) for n in range(256)]
