"""Moving many cells at once: any map from cells to cells is a few masked shifts."""

from collections.abc import Iterable
from typing import TypeAlias

from pegbox.cells import Cells

Shifts: TypeAlias = tuple[tuple[Cells, int, int], ...]
"""The cells of each mask move by the same number of bits: so far left, or so far right."""


def shifts_for(pairs: Iterable[tuple[Cells, Cells]]) -> Shifts:
    """The shifts that take the first cell of each pair to the second."""
    masks: dict[int, Cells] = {}
    for source, target in pairs:
        bits = bits_between(source, target)
        masks[bits] = masks.get(bits, 0) | source
    return tuple((mask, *shift(bits)) for bits, mask in masks.items())


def shifted(cells: Cells, shifts: Shifts) -> Cells:
    found = 0
    for mask, left, right in shifts:
        found |= (cells & mask) << left >> right
    return found


def bits_between(source: Cells, target: Cells) -> int:
    return target.bit_length() - source.bit_length()


def shift(bits: int) -> tuple[int, int]:
    return max(bits, 0), max(-bits, 0)
