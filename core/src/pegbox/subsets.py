"""The ways to take so many of some cells, in a fixed order. All of it compiles."""

from collections.abc import Iterator

from pegbox.cells import Cells, nth


def subsets(cells: Cells, size: int) -> Iterator[Cells]:
    """Each set of `size` among `cells`, such as any three cards of a hand."""
    found = _lowest(cells, size)
    for _ in range(ways(cells.bit_count(), size)):
        yield found
        # Of the lowest run of chosen cells, the top one moves up, and the others start again.
        gap = nth(cells & ~(found | found - 1), 0)
        run = found & gap - 1
        found = found ^ run | gap | _lowest(cells, run.bit_count() - 1)


def _lowest(cells: Cells, count: int) -> Cells:
    return cells & nth(cells, count) - 1


def nth_subset(cells: Cells, size: int, number: int) -> Cells:
    """One of `subsets(cells, size)`, counted from 0."""
    found: Cells = 0
    index = cells.bit_count()
    for taken in range(size):
        index -= 1
        while ways(index, size - taken) > number:
            index -= 1
        number -= ways(index, size - taken)
        found |= nth(cells, index)
    return found


def ways(count: int, size: int) -> int:
    """How many sets of `size` there are among `count` things."""
    found = 1
    for taken in range(size):
        found = found * (count - taken) // (taken + 1)
    return found
