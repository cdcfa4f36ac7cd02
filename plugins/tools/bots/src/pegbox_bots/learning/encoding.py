"""A design as the constant tables that compiled code looks things up in.

A *slot* is one colour or mark on one cell, or a gauge. It has a level, and a row of the network's
inputs for each level above 0: at level 3 its first three rows are on. A *place* is a cell or a
gauge. It has a code, and the codes of a pattern's places are the digits of its entry in its table.
Marks have no part in the codes.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from pegbox import Layout, OptionError, Rules, each
from pegbox_bots.learning.design import MOST_GAUGES, MOST_MARKS, MOVES, SETS, Design, codes_of

WIDTH = 64
"""The network's hidden units."""

_MOST_LEVEL, _MOST_ROWS, _MOST_PATTERNS, _MOST_ENTRIES = 255, 100_000, 10_000, 10_000_000
_LONGEST_PATTERN = 24


class Encoding:
    """One design's tables, for one game. Raises `OptionError` if the design does not fit it.

    Attributes:
        bits: the slots of one colour, of which those that are no cell stay at level 0.
        heights: the levels of each colour, and then of each mark.
        marks: (its place among the `heights`, field).
        fields, amounts, moves: (slot, gauge), then what the gauge reads: a field, or a colour.
        first_rows: where each slot's rows begin. Row 0 is always on.
        places: each slot's place.
        worths: what each row adds to the code of its place.
        top_codes: each place's highest code, which several colours on one cell might pass.
        uses: for each place, (pattern, the value of the place's digit there).
        origins: where each pattern's table begins, among the `entries` of one layer.
        few_changes: up to so many changed slots, mending the sum of the entries beats adding anew.
        layers: sets of tables, one for each phase, seat to move and output.
    """

    def __init__(self, rules: Rules[Any], design: Design) -> None:
        if not _is_sound(rules, design):
            raise OptionError(f"the design of the model does not fit {rules.id}")
        self.design, self.phase, self.outputs = design, design.phase, design.outputs
        self.heights = design.heights + (1,) * len(design.marks)
        self.bits = rules.board.cells.bit_length()
        self.words = -(-self.bits // 64)
        self.turns = len(rules.seats) + design.has_chance
        self.heads = self.turns * self.outputs
        self.layers = self.heads * (design.phase.levels + 1)
        self._cell_bits = [cell.bit_length() - 1 for cell in each(rules.board.cells)]
        self._find_fields(rules)
        self._lay_out_rows()
        self._lay_out_patterns()
        if self.layers * self.entries > _MOST_ENTRIES:
            raise OptionError(f"the model has more than {_MOST_ENTRIES:,} weights")

    def _find_fields(self, rules: Rules[Any]) -> None:
        colours, marks = range(len(self.design.heights)), self.design.marks
        numbered = list(enumerate(self.design.gauges, len(self.heights) * self.bits))
        fields = {field.name: field for field in Layout(rules).fields}
        sets = {name: field for name, field in fields.items() if field.kind in SETS}
        self.marks = tuple(enumerate((sets[name] for name in marks if name in sets), len(colours)))

        def reading(sources: dict[str, Any]) -> tuple[tuple[Any, ...], ...]:
            return tuple((n, g, sources[g.name]) for n, g in numbered if g.name in sources)

        self.fields = reading(fields)
        self.amounts = reading({f"pieces {colour}": colour for colour in colours})
        self.moves = reading({MOVES: None})
        if len(self.fields + self.amounts + self.moves + self.marks) < len(numbered) + len(marks):
            raise OptionError(f"the state of {rules.id} has other fields than the model reads")

    def _lay_out_rows(self) -> None:
        design, slots, top = self.design, [], 0
        for height, codes in zip(design.heights, codes_of(design.heights), strict=True):
            worths = [top + 1] + [1] * (codes - 1) + [0] * (height - codes)
            slots += [(bit, worths * (bit in self._cell_bits)) for bit in range(self.bits)]
            top += codes
        slots += [(bit, [0] * (bit in self._cell_bits)) for bit in range(self.bits)] * len(
            self.marks
        )
        slots += [(place, [1] * g.levels) for place, g in enumerate(design.gauges, self.bits)]
        self.places = tuple(place for place, _ in slots)
        self.first_rows = tuple(accumulate((len(worths) for _, worths in slots), initial=1))
        self.worths = (0, *(worth for _, worths in slots for worth in worths))
        self.top_codes = (top,) * self.bits + tuple(gauge.levels for gauge in design.gauges)

    def _lay_out_patterns(self) -> None:
        families = [
            [[self._cell_bits[index] for index in pattern] for pattern in family]
            for family in self.design.families
        ]
        families += [[[place]] for place in range(self.bits, len(self.top_codes))]
        uses: list[list[tuple[int, int]]] = [[] for _ in self.top_codes]
        origins, self.entries = [0], 1  # a pattern of no places is the bias
        for family in families:
            base = self.top_codes[family[0][0]] + 1
            for pattern in family:
                for digit, place in enumerate(pattern):
                    uses[place].append((len(origins), base**digit))
                origins.append(self.entries)
            self.entries += base ** len(family[0])
        self.uses, self.origins = tuple(map(tuple, uses)), tuple(origins)
        self.few_changes = len(origins) * len(self._cell_bits) // max(sum(map(len, uses)), 1)

    def mirrored_rows(self, cells: Sequence[int]) -> list[int]:
        """What each row becomes, under a symmetry that takes cell index i to `cells[i]`."""
        rows, bits = list(range(len(self.worths))), self._cell_bits
        for colour, height in enumerate(self.heights):
            for index, image in enumerate(cells):
                old, new = (self.first_rows[colour * self.bits + bits[n]] for n in (index, image))
                rows[old : old + height] = range(new, new + height)
        return rows


def _is_sound(rules: Rules[Any], design: Design) -> bool:
    """Whether a design, which may come from any file, is of the game's shape and of a sane size."""
    gauges, cells = (design.phase, *design.gauges), range(len(rules.board))
    levels = [*design.heights, *(gauge.levels for gauge in gauges)]
    patterns = [pattern for family in design.families for pattern in family]
    return (
        len(design.heights) == len(rules.colours)
        and design.outputs in (1, len(rules.seats))
        and all(0 <= level <= _MOST_LEVEL for level in levels)
        and all(design.heights)
        and sum(design.heights) * len(cells) <= _MOST_ROWS
        and len(design.marks) <= MOST_MARKS
        and len(gauges) <= MOST_GAUGES + 1
        and all(0 < gauge.step < 1 << 62 and abs(gauge.low) < 1 << 62 for gauge in gauges)
        and len(patterns) <= _MOST_PATTERNS
        and all(len(set(map(len, family))) == 1 for family in design.families)
        and all(0 < len(pattern) <= _LONGEST_PATTERN for pattern in patterns)
        and all(cell in cells for pattern in patterns for cell in pattern)
    )
