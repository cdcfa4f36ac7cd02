"""A value from 0 to 1 over the steps of a game, as columns of blocks."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence

from attrs import frozen

_BLOCKS, _PLAIN_BLOCKS = " ▁▂▃▄▅▆▇█", "   ...###"
_WIDEST_STEP = 4  # columns


@frozen
class Chart:
    """The frame for a game of so many `steps`, in at most `room` columns."""

    steps: int
    room: int
    unicode: bool

    @property
    def width(self) -> int:
        """Where it can, each position gets the same number of columns."""
        positions = self.steps + 1
        return positions * min(self.room // positions, _WIDEST_STEP) or self.room

    def rows(self, values: Mapping[int, float], height: int) -> list[str]:
        """The picture from the top down. A value stands until the next."""
        blocks, steps = _BLOCKS if self.unicode else _PLAIN_BLOCKS, list(values)
        shown = (steps[max(bisect_right(steps, self._step(x)) - 1, 0)] for x in range(self.width))
        eighths = [round(8 * height * values[step]) for step in shown]
        return [
            "".join(blocks[min(max(each - 8 * row, 0), 8)] for each in eighths)
            for row in reversed(range(height))
        ]

    def numbers(self, steps: Sequence[int]) -> str:
        """A row that counts `steps` from 1, each under its column or as near as there is room."""
        row = ""
        for number, step in enumerate(steps, 1):
            row = row.ljust(step * self.width // (self.steps + 1)) + str(number)
        return row

    def _step(self, column: int) -> int:
        """The last step that a column stands for."""
        return ((column + 1) * (self.steps + 1) - 1) // self.width
