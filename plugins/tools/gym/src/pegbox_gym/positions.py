"""How often each position has come up in the games of some rows."""

from collections import Counter
from collections.abc import Hashable
from typing import Any

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from pegbox import Rules
from pegbox.timeline import NO_POSITION, position_key

_FEWEST_CELLS, _SLOTS_A_CELL = 64, 8  # few games are so long that the table has to grow
_COUNT = 3  # the lowest bits of an entry, which count up to a draw by repetition


class TableFullError(Exception):
    """A game has outgrown its row of a `KeyTable`."""


@frozen(eq=False)
class KeyTable:
    """For machine code: a hash table in each row of `slots`, which holds `position_key`s."""

    slots: NDArray[np.int64]

    @staticmethod
    def empty(rules: Rules[Any], rows: int) -> "KeyTable":
        slots = 1 << (max(len(rules.board), _FEWEST_CELLS) * _SLOTS_A_CELL - 1).bit_length()
        return KeyTable(np.zeros((rows, slots if rules.repetition else 0), np.int64))

    def key(self, rules: Rules[Any], state: Any) -> int:
        """What stands for a state's position in `count` and `add`."""
        return position_key(rules, state)

    def count(self, row: int, key: int) -> int:
        """How often a position has come up, but at most 3."""
        return 0 if key == NO_POSITION else int(self.slots[row, self._slot(row, key)]) & _COUNT

    def add(self, row: int, key: int) -> int:
        """Note that a position has come up, and give its `count`."""
        if key == NO_POSITION:
            return 0
        slot = self._slot(row, key)
        count = min((int(self.slots[row, slot]) & _COUNT) + 1, _COUNT)
        self.slots[row, slot] = key & ~_COUNT | count
        return count

    def clear(self, row: int) -> None:
        self.slots[row][:] = 0

    def check_room(self, positions: int) -> None:
        """Raise `TableFullError` unless a row can take one more than so many."""
        if 4 * positions >= 3 * self.slots.shape[1]:
            raise TableFullError

    def doubled(self) -> "KeyTable":
        """The same positions, with twice the room."""
        rows, slots = self.slots.shape
        larger = KeyTable(np.zeros((rows, 2 * slots), np.int64))
        for row, entries in enumerate(self.slots):
            for entry in entries[entries != 0].tolist():
                larger.slots[row, larger._slot(row, entry)] = entry
        return larger

    def _slot(self, row: int, key: int) -> int:
        """The one that holds a key, or else the free one where it belongs."""
        last: int = self.slots.shape[1] - 1
        slot = key >> 2 & last
        while (entry := int(self.slots[row, slot])) and entry >> 2 != key >> 2:
            slot = slot + 1 & last
        return slot


class Counters:
    """For Python, where positions may be of any class: a `KeyTable` of the positions themselves."""

    def __init__(self, rows: int) -> None:
        self._counters: list[Counter[Hashable]] = [Counter() for _ in range(rows)]

    def key(self, rules: Rules[Any], state: Any) -> Any:
        return rules.position(state) if rules.repetition else None

    def count(self, row: int, key: Any) -> int:
        return self._counters[row][key]

    def add(self, row: int, key: Any) -> int:
        if key is None:
            return 0
        count = self._counters[row][key] = self._counters[row][key] + 1
        return count

    def clear(self, row: int) -> None:
        self._counters[row].clear()

    def check_room(self, positions: int) -> None:
        """There always is."""
