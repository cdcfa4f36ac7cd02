"""Actions: the fixed numbers of a game's moves."""

import operator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pegbox import Cells, Kind, Match, Move, MoveError, Moves, Rules, each


class Actions:
    """Turns actions into move texts, and legal moves into masks."""

    def __init__(self, rules: Rules[Any]) -> None:
        self.count = rules.notation.count
        self._rules = rules
        self._texts: dict[int, str] = {}
        self._firsts: dict[tuple[Kind, Cells, int], int] = {}
        self._lowest = rules.board.cell_at(0)
        self._bytes = (self.count + 7) // 8
        self._has_gaps = rules.board.cells.bit_length() != len(rules.board)

    def text(self, action: Any) -> str:
        """How an action is written. Raises `MoveError` for what is not one."""
        try:
            number = operator.index(action)
        except TypeError:
            number = -1
        if text := self._texts.get(number):
            return text
        if not 0 <= number < self.count:
            raise MoveError(f"an action is a number from 0 to {self.count - 1}, not {action!r:.40}")
        text = self._texts[number] = self._rules.notation.text(self._rules.notation.move(number))
        return text

    def no_mask(self) -> NDArray[np.int8]:
        """The mask of a seat that is not to move."""
        return np.zeros(self.count, np.int8)

    def mask(self, match: Match[Any]) -> NDArray[np.int8]:
        """1 for each legal action of the seat to move."""
        bits = 0
        for group in _groups(match):
            targets = group.targets if isinstance(group, Moves) else group.target or self._lowest
            # The moves of a group are numbered like their targets, so they go in with one shift.
            first = self._firsts.get((group.kind, group.source, group.piece))
            if first is None:
                first = self._first(group)
            bits |= (self._closed_up(targets) if self._has_gaps else targets) << first
        packed = np.frombuffer(bits.to_bytes(self._bytes, "little"), np.uint8)
        return np.unpackbits(packed, count=self.count, bitorder="little").view(np.int8)

    def _first(self, group: Move | Moves) -> int:
        move = Move(group.kind, group.source, self._lowest, group.piece)
        first = self._firsts[move.kind, move.source, move.piece] = self._rules.notation.number(move)
        return first

    def _closed_up(self, cells: Cells) -> int:
        return sum(1 << self._rules.board.index(cell) for cell in each(cells))


def _groups(match: Match[Any]) -> Any:
    if match.rules.repetition == "forbidden":
        return map(match.rules.notation.parse, match.legal())
    return match.rules.moves(match.state)
