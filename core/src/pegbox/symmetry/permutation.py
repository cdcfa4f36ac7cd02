"""One permutation of a board's cells, and what it does to sets, moves and actions."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from attrs import field, frozen

from pegbox.cells import Cells, each
from pegbox.forms import Form
from pegbox.moves import CHOICE_SPAN, Kind, Move
from pegbox.rules import Rules


@frozen
class Symmetry:
    """A turn or a mirror of a game. `symmetries` finds them.

    Attributes:
        cells: for the `index` of each cell, that of the cell where it lands.
    """

    _rules: Rules[Any] = field(repr=False, eq=False)
    cells: tuple[int, ...]

    @cached_property
    def actions(self) -> tuple[int, ...]:
        """For the number of each move, that of the move it becomes."""
        notation = self._rules.notation
        found: list[int] = []
        for form in notation._forms:
            if form.target_slots > 1:
                moves = map(notation.move, range(form.first, form.end))
                found += (notation.number(self.move(move)) for move in moves)
            else:
                found += self._numbers(form)
        return tuple(found)

    def image(self, cells: Cells) -> Cells:
        """Where a set of cells lands."""
        found = 0
        for table in self._images_by_byte:
            found |= table[cells & 0xFF]
            cells >>= 8
        return found

    def move(self, move: Move) -> Move:
        """The move that `move` becomes."""
        piece = self._piece(move.kind, move.piece)
        return Move(move.kind, self.image(move.source), self.image(move.target), piece)

    def _numbers(self, form: Form) -> list[int]:
        sources: Sequence[int] = self.cells if form.has_source else (0,)
        targets: Sequence[int] = self.cells if form.target_slots else (0,)
        pieces = map(form.piece, range(form.combinations))
        chosen = (form.combination(self._piece(form.kind, piece)) for piece in pieces)
        rows = (choice * form.sources + source for choice in chosen for source in sources)
        return [form.first + row * form.targets + target for row in rows for target in targets]

    def _piece(self, kind: Kind, piece: int) -> int:
        for unit in self._cell_slots.get(kind, ()):
            index = piece // unit % CHOICE_SPAN
            piece += (self.cells[index] - index) * unit
        return piece

    @cached_property
    def _cell_slots(self) -> dict[Kind, list[int]]:
        """For each kind, the unit of each choice that is a `Board.slot`, and so names a cell."""
        names = tuple(self._rules.board.names(self._rules.board.cells))
        return {
            form.kind: [choice.unit for choice in form.choices if choice.words == names]
            for form in self._rules.notation._forms
        }

    @cached_property
    def _images_by_byte(self) -> list[list[Cells]]:
        board = self._rules.board
        images = dict(zip(each(board.cells), map(board.cell_at, self.cells), strict=True))
        tables = []
        for lowest in range(0, board.cells.bit_length(), 8):
            table = [0]
            for bit in range(lowest, lowest + 8):
                image = images.get(1 << bit, 0)
                table += [others | image for others in table]
            tables.append(table)
        return tables
