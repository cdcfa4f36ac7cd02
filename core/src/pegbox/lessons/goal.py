"""What a lesson asks the learner to achieve."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from attrs import frozen

from pegbox.view import View


@frozen(kw_only=True)
class Goal:
    """Conditions that must all hold at once, in the learner's view.

    Attributes:
        win: whether the learner must have won.
        cells: the colour that each of these cells must show, or None for an empty one.
        counts: how many pieces of each of these colours must be on the board.
        moves: if there are any, the learner's latest step must be one of them.
    """

    win: bool
    cells: Mapping[str, str | None]
    counts: Mapping[str, int]
    moves: tuple[str, ...]

    def is_met(self, view: View[Any], latest: str | None) -> bool:
        """Whether the learner, who sees `view` and whose `latest` step is given, has got there."""
        pieces, stacks = view.pieces, view.counts
        counts = Counter(colour for cell, colour in pieces.items() if cell not in stacks)
        for stack in stacks.values():
            counts.update(stack)
        has_won = view.outcome is not None and view.seat in view.outcome.winners
        return (
            (has_won or not self.win)
            and all(pieces.get(cell) == colour for cell, colour in self.cells.items())
            and all(counts[colour] == count for colour, count in self.counts.items())
            and (latest in self.moves or not self.moves)
        )
