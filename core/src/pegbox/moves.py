"""Moves, and groups of them."""

from collections.abc import Iterable
from typing import NewType

from attrs import frozen

from pegbox.cells import Cells, nth

Kind = NewType("Kind", str)
"""A kind of move, named by how it is written.

`{source}` and `{target}` stand for cells, and a repeated `{target}` for a set of so many.
A choice slot gives the move's `piece`: `{rock|paper}`
is a position in that list, and `{1..6}` is the number itself. For several, see `choices`.
"""

PLACE = Kind("{target}")
SLIDE = Kind("{source}-{target}")
REMOVE = Kind("x{target}")
PASS = Kind("pass")
DONE = Kind("done")

MOST_CHOICES = 4
_CHOICE_BITS = 15
CHOICE_SPAN = 1 << _CHOICE_BITS


def choices(first: int, second: int, third: int = 0, fourth: int = 0) -> int:
    """The `piece` of a move whose kind has several choice slots, from their values in order."""
    return first + CHOICE_SPAN * (second + CHOICE_SPAN * (third + CHOICE_SPAN * fourth))


@frozen
class Move:
    """One step by one seat. The parts that its kind does not write stay 0."""

    kind: Kind
    source: Cells = 0
    target: Cells = 0
    piece: int = 0

    def choice(self, index: int) -> int:
        """The value in one of the kind's choice slots, which are counted from 0."""
        return self.piece >> _CHOICE_BITS * index & CHOICE_SPAN - 1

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


def is_among(move: Move, groups: Iterable[Move | Moves]) -> bool:
    """Whether any of `groups` holds `move`."""
    for group in groups:  # noqa: SIM110 - `any` would slow down every move of a match
        if group.holds(move):
            return True
    return False
