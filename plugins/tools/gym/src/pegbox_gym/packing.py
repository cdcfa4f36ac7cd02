"""A state as words in an array, where machine code can keep it from step to step."""

from array import array
from typing import Any, get_args, get_origin

import attrs
from attrs import frozen

from pegbox import Board, Cells
from pegbox_gym.expressions import Expression, as_tuple
from pegbox_gym.features import field_kinds

_BITS = 32  # of a set of cells in each word


@frozen
class Packing:
    """Where the parts of a state lie: first its sets of cells, then its numbers."""

    take_apart: Expression
    put_together: Expression
    words_per_set: int
    size: int

    def store(self, state: Any, words: "array[int]") -> None:
        sets, numbers = self.take_apart.call(state)
        at = 0
        for cells in sets:
            for word in range(self.words_per_set):
                words[at] = cells >> _BITS * word & (1 << _BITS) - 1
                at += 1
        for number in numbers:
            words[at] = number
            at += 1

    def load(self, words: "array[int]") -> Any:
        return self.put_together.call(words)


def packing_of(board: Board, state: object) -> Packing | None:
    """The packing for states like this one; None if they hold more than cells and whole numbers."""
    per_set = -(-board.cells.bit_length() // _BITS)
    sets: list[str] = []
    numbers: list[str] = []
    uses: list[object] = [_cells_at]

    def rebuilt(path: str, kind: object, value: Any) -> str:
        if kind == Cells:
            sets.append(path)
            return f"uses[0](state, {(len(sets) - 1) * per_set}, {per_set})"
        if kind in (int, bool):
            numbers.append(f"int({path})")
            return f"{'bool' if kind is bool else 'int'}(state[NUMBERS + {len(numbers) - 1}])"
        if get_origin(kind) is tuple:
            kinds = get_args(kind)[:1] * len(value) if ... in get_args(kind) else get_args(kind)
            return as_tuple([rebuilt(f"{path}[{n}]", k, value[n]) for n, k in enumerate(kinds)])
        if type(value) is not kind or not attrs.has(type(value)):
            raise TypeError(path)
        uses.append(kind)
        maker, hints = f"uses[{len(uses) - 1}]", field_kinds(value)
        fields = (
            f"{f.alias}={rebuilt(f'{path}.{f.name}', hints[f.name], getattr(value, f.name))}"
            for f in attrs.fields(type(value))
        )
        return f"{maker}({', '.join(fields)})"

    try:
        expression = rebuilt("state", type(state), state)
    except TypeError:
        return None
    first_number = len(sets) * per_set
    return Packing(
        Expression(as_tuple([as_tuple(sets), as_tuple(numbers)])),
        Expression(expression.replace("[NUMBERS + ", f"[{first_number} + "), tuple(uses)),
        per_set,
        first_number + len(numbers),
    )


def _cells_at(words: "array[int]", first: int, count: int) -> Cells:
    cells: Cells = 0
    for word in range(count):
        cells = cells << _BITS | words[first + count - 1 - word]
    return cells
