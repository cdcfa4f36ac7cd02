"""How a model judges a state.

A state's logit is the sum of its patterns' entries and of a network with one hidden layer. Both are
kept up to date from what differs from the state before, so a search pays only for what has moved.
"""

from array import array
from math import log
from typing import Any, ClassVar

from attrs import field, frozen

from pegbox import CHANCE, Cells, Counts, Rules, Seat, each
from pegbox.payoffs import payoff_of
from pegbox_bots.learning.design import Gauge, amount, cells_of, reading
from pegbox_bots.learning.encoding import WIDTH, Encoding
from pegbox_bots.learning.model import Floats, Model, aligned_rows
from pegbox_bots.search.values import share_of

LAYER, CHANGES = range(2)  # the places in `Evaluator.notes`

_NO_LAYER = -1
_SURE, _CERTAIN = 20.0, 30.0  # the largest logits of a running game, and of a finished one
_WORD = (1 << 64) - 1
_PADDING = 16  # numbers that keep an array apart from other threads'


@frozen(eq=False)
class Evaluator:
    """One thread's use of a model. `reset` it whenever the weights have changed.

    Attributes:
        hidden: the hidden units, in one row.
        shown: the cells of each colour in the latest state, in words of 64.
        levels: each slot's level.
        codes: for each place, the sum of its rows' worths, and the code that `entries` reflect.
        entries: each pattern's entry within a layer.
        changes: the slots that differ from the latest state, each above its new level's byte.
        total: the sum of the entries in the LAYER of `notes`.
    """

    encoding: ClassVar[Encoding]  # of a subclass, so that it is a constant to the compiler
    model: Model
    hidden: Floats
    shown: "array[int]"
    levels: "array[int]"
    codes: "array[int]"
    entries: "array[int]"
    changes: "array[int]"
    notes: "array[int]"
    total: "array[float]"

    def reset(self) -> None:
        """Go back to an empty board."""
        for numbers in (self.shown, self.levels, self.codes):
            for index in range(len(numbers)):
                numbers[index] = 0
        for pattern, origin in enumerate(self.encoding.origins):
            self.entries[pattern] = origin
        self.hidden[0, :WIDTH] = self.model.inputs[0, :WIDTH]
        self.notes[LAYER] = _NO_LAYER

    def judge(self, rules: Rules[Any], state: Any, seat: Seat) -> float:
        """The `logit` of any state. That of a finished game is its payoff's."""
        outcome = rules.outcome(state)
        if outcome is None:
            return min(max(self.logit(rules, state, seat), -_SURE), _SURE)
        share = share_of(rules, payoff_of(rules, state, outcome, seat))
        return _CERTAIN if share >= 1 else -_CERTAIN if share <= 0 else log(share / (1 - share))

    def logit(self, rules: Rules[Any], state: Any, seat: Seat) -> float:
        """How well `seat` stands in a running game, where 0 is half of the prize."""
        encoding, turn = self.encoding, rules.turn(state)
        turn = encoding.turns - 1 if turn == CHANCE else turn
        head = turn * encoding.outputs + (seat if encoding.outputs > 1 else 0)
        phase = _level(encoding.phase, self._list_changes(rules, state))
        self._update_units()
        units, weights = self.hidden[0, :WIDTH], self.model.heads[head, :WIDTH]
        found = float((units * (units > 0) * weights).sum())
        found += self._update_entries(phase * encoding.heads + head)
        return -found if encoding.outputs == 1 and seat else found

    def _list_changes(self, rules: Rules[Any], state: Any) -> int:
        """Returns the number of pieces."""
        encoding, pieces, count = self.encoding, rules.pieces(state, 0), 0
        self.notes[CHANGES] = 0
        for colour, some in enumerate(pieces):
            count += amount(some)
            for word in range(encoding.words):
                self._list_cells(some, colour, word)
        for colour, mark in encoding.marks:
            for word in range(encoding.words):
                self._list_cells(cells_of(mark.of(state)), colour, word)
        for slot, gauge, part in encoding.fields:
            self._list(slot, _level(gauge, reading(part, state)))
        for slot, gauge, colour in encoding.amounts:
            self._list(slot, _level(gauge, amount(pieces[colour])))
        for slot, gauge, _ in encoding.moves:
            self._list(slot, _level(gauge, sum(group.size for group in rules.moves(state))))
        return count

    def _list_cells(self, pieces: Cells | Counts, colour: int, word: int) -> None:
        encoding, at = self.encoding, colour * self.encoding.words + word
        now = cells_of(pieces) >> 64 * word & _WORD
        before, self.shown[at] = self.shown[at], now
        for bit in each(now | before if isinstance(pieces, Counts) else now ^ before):
            level = 1 if now & bit else 0
            if isinstance(pieces, Counts):
                level = min(pieces[bit << 64 * word], encoding.heights[colour])
            self._list(colour * encoding.bits + 64 * word + bit.bit_length() - 1, level)

    def _list(self, slot: int, level: int) -> None:
        count = self.notes[CHANGES]
        self.changes[count] = slot << 8 | level
        self.notes[CHANGES] = count + (level != self.levels[slot])

    def _update_units(self) -> None:
        encoding = self.encoding
        for index in range(self.notes[CHANGES]):
            slot, level = self.changes[index] >> 8, self.changes[index] & 255
            old, first = self.levels[slot], encoding.first_rows[slot]
            sign, self.levels[slot] = 1 if level > old else -1, level
            for row in range(first + min(old, level), first + max(old, level)):
                self.hidden[0, :WIDTH] += self.model.inputs[row, :WIDTH] * sign
                self.codes[2 * encoding.places[slot]] += sign * encoding.worths[row]

    def _update_entries(self, layer: int) -> float:
        """Returns their sum in `layer`."""
        encoding, tables, entries = self.encoding, self.model.tables, self.entries
        start, total = layer * encoding.entries, self.total[0]
        is_cheaper = layer == self.notes[LAYER] and self.notes[CHANGES] <= encoding.few_changes
        for index in range(self.notes[CHANGES]):
            place = encoding.places[self.changes[index] >> 8]
            code = min(self.codes[2 * place], encoding.top_codes[place])
            rise, self.codes[2 * place + 1] = code - self.codes[2 * place + 1], code
            if rise:
                for pattern, digit in encoding.uses[place]:
                    entry = entries[pattern]
                    entries[pattern] = entry + rise * digit
                    if is_cheaper:
                        total += tables[start + entry + rise * digit] - tables[start + entry]
        if not is_cheaper:
            count = len(encoding.origins)
            total = tables[start] if count % 2 else 0.0
            for pattern in range(count % 2, count, 2):  # in pairs, to wait for fewer additions
                total += tables[start + entries[pattern]] + tables[start + entries[pattern + 1]]
        self.total[0], self.notes[LAYER] = total, layer
        return total


def _level(gauge: Gauge, number: int) -> int:
    return min(max(number - gauge.low, 0) // gauge.step, gauge.levels)


@frozen(eq=False)
class Learned:
    """A model that is ready to play with."""

    encoding: Encoding
    model: Model
    _class: type[Evaluator] = field(init=False)

    def evaluator(self) -> Evaluator:
        """A new one, for one thread."""

        def zeros(code: str, count: int) -> Any:
            return array(code, [0]) * (count + _PADDING)

        encoding = self.encoding
        made = self._class(
            self.model,
            hidden=aligned_rows(1),
            shown=zeros("Q", len(encoding.heights) * encoding.words),
            levels=zeros("i", len(encoding.places)),
            codes=zeros("i", 2 * len(encoding.top_codes)),
            entries=array("i", encoding.origins) + zeros("i", 0),
            changes=zeros("i", len(encoding.places)),
            notes=zeros("i", CHANGES),
            total=zeros("d", 1),
        )
        made.hidden[0], made.notes[LAYER] = self.model.inputs[0], _NO_LAYER
        return made

    @_class.default
    def _evaluator_class(self) -> type[Evaluator]:
        return type(Evaluator.__name__, (Evaluator,), {"encoding": self.encoding})
