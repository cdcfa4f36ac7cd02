"""Sets of cells."""

from collections.abc import Iterator
from typing import Annotated, TypeAlias

Cells: TypeAlias = Annotated[int, "cells"]
"""A set of cells, one bit each: combine sets with `|`, `&`, `^` and `~`. One cell is a set of one.

The annotation tells a compiling engine that the number may be wider than a machine word.
"""


def each(cells: Cells) -> Iterator[Cells]:
    """The cells of a set, one at a time."""
    while cells:
        cell = cells & -cells
        yield cell
        cells ^= cell


def nth(cells: Cells, index: int) -> Cells:
    """The cell that `each(cells)` gives in position `index`, counted from 0."""
    for _ in range(index):
        cells &= cells - 1
    return cells & -cells
