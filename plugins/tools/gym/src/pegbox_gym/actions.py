"""Actions: the fixed numbers of a game's moves."""

from collections.abc import Iterable
from operator import index, or_
from typing import Any

from pegbox import Cells, Kind, Move, MoveError, Moves, Rules
from pegbox.text import quoted
from pegbox_gym.spreading import spreader


class Actions:
    """Turns actions into texts, and moves into masks."""

    def __init__(self, rules: Rules[Any]) -> None:
        self.count = rules.notation.count
        self._rules = rules
        self._texts: dict[int, str] = {}
        self._firsts: dict[tuple[Kind, Cells, int], int] = {}
        self._cells = len(rules.board)
        self._spread = spreader(rules.board, b"\1")

    def __reduce__(self) -> tuple[type["Actions"], tuple[Rules[Any]]]:
        return Actions, (self._rules,)

    def text(self, action: Any) -> str:
        """How an action is written. Raises `MoveError` for what is not one."""
        try:
            number = index(action)
        except TypeError:
            number = -1
        if text := self._texts.get(number):
            return text
        if not 0 <= number < self.count:
            last = self.count - 1
            raise MoveError(f"an action is a number from 0 to {last}, not {quoted(action)}")
        text = self._texts[number] = self._rules.notation.text(self._rules.notation.move(number))
        return text

    def mask(self, groups: Iterable[Move | Moves]) -> bytearray:
        """A byte for each action: 1 if its move is in `groups`."""
        mask = bytearray(self.count)
        for group in groups:
            if isinstance(group, Move) and group.target & group.target - 1:  # a set of cells
                mask[self._rules.notation.number(group)] = 1
                continue
            # The moves of a group are numbered like their targets, from that of the first cell.
            first = self._firsts.get((group.kind, group.source, group.piece))
            if first is None:
                first = self._first(group)
            if isinstance(group, Move):
                mask[first + self._rules.board.index(group.target) if group.target else first] = 1
            elif mask.find(1, first, end := first + self._cells) < 0:
                mask[first:end] = self._spread(group.targets)
            else:  # an earlier group differs from this one only in its targets
                mask[first:end] = map(or_, mask[first:end], self._spread(group.targets))
        return mask

    def _first(self, group: Move | Moves) -> int:
        cells = self._rules.board.cells
        move = Move(group.kind, group.source, cells & -cells, group.piece)
        first = self._firsts[move.kind, move.source, move.piece] = self._rules.notation.number(move)
        return first
