"""Moves, and groups of them."""

from typing import NewType

from attrs import frozen

from pegbox.cells import Cells, nth

Kind = NewType("Kind", str)
"""A kind of move, named by how it is written.

`{source}` and `{target}` stand for cells. One further slot may give the move's `piece`:
`{rock|paper}` is a position in that list, and `{1..6}` is the number itself.
"""

PLACE = Kind("{target}")
SLIDE = Kind("{source}-{target}")
REMOVE = Kind("x{target}")
PASS = Kind("pass")
DONE = Kind("done")


@frozen
class Move:
    """One step by one seat. The parts that its kind does not write stay 0."""

    kind: Kind
    source: Cells = 0
    target: Cells = 0
    piece: int = 0

    @property
    def size(self) -> int:
        """1: a move is also a group of one."""
        return 1

    def nth(self, index: int) -> "Move":
        """The move itself, as the only one of its group."""
        return self

    def holds(self, move: "Move") -> bool:
        """Whether `move` is this one."""
        return move == self


@frozen
class Moves:
    """One move for each cell of `targets`. Without targets it is no move at all."""

    kind: Kind
    source: Cells = 0
    targets: Cells = 0
    piece: int = 0

    @property
    def size(self) -> int:
        """How many moves the group holds."""
        return self.targets.bit_count()

    def nth(self, index: int) -> Move:
        """One of the moves, counted from 0."""
        return Move(self.kind, self.source, nth(self.targets, index), self.piece)

    def holds(self, move: Move) -> bool:
        """Whether `move` is in the group."""
        return (
            move.target & self.targets != 0
            and move.source == self.source
            and move.kind == self.kind
            and move.piece == self.piece
        )
