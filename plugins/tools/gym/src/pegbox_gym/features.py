"""Finding the sets of cells and the numbers in a game's state, from its annotations."""

import dataclasses
from collections.abc import Iterator, Mapping, Sequence, Set
from typing import Any, get_args, get_origin, get_type_hints

import attrs
from attrs import frozen

from pegbox import Cells, Counts, Lineup, PieceType, Position, Rules, each

LARGEST_NUMBER = 1 << 16  # a larger one that is not annotated is taken for a set of cells


@frozen
class Part:
    """A part of a state, which the attributes' names and the indexes in `keys` lead to."""

    keys: tuple[str | int, ...] = ()

    def __truediv__(self, key: str | int) -> "Part":
        return Part((*self.keys, key))

    @property
    def name(self) -> str:
        """The expression that reads it, such as "state.prisoners[0]"."""
        return "state" + "".join(f".{k}" if isinstance(k, str) else f"[{k}]" for k in self.keys)

    def of(self, state: Any) -> Any:
        for key in self.keys:
            state = getattr(state, key) if isinstance(key, str) else state[key]
        return state


class Features:
    """The parts of a state that get planes. Unlike a `Layout`, it takes states of any kind.

    `samples` are states from play, which show the parts that keep their shape.

    Attributes:
        cells: the parts that are annotated as `Cells`, or are `Counts`.
        numbers: those that are annotated as int, float or bool.
        flags: the bools among the `numbers`.
        loose: all others, such as dicts, lists and strings, whose shape may change in play.
    """

    def __init__(self, rules: Rules[Any], samples: Sequence[object]) -> None:
        self.cells: list[Part] = []
        self.numbers: list[Part] = []
        self.flags: list[Part] = []
        self.loose: list[Part] = []
        kinds = {colour.kind for colour in rules.colours if isinstance(colour, PieceType)}
        self._lengths = (len(rules.seats), len(rules.colours), len(kinds) or len(rules.colours))
        self._shown_anyway = {"state.pieces"} if type(rules).pieces is Rules.pieces else set()
        if self._shown_anyway and isinstance(samples[0], Position):
            self._shown_anyway |= {"state.mine", "state.theirs", "state.seat"}
        self._find(Part(), type(samples[0]), samples)

    def _find(self, part: Part, kind: object, values: Sequence[Any]) -> None:
        if part.name in self._shown_anyway:
            return
        are_numbers = all(isinstance(value, int | float) for value in values)
        if (kind == Cells and are_numbers) or all(isinstance(value, Counts) for value in values):
            self.cells.append(part)
        elif all(isinstance(value, Lineup) for value in values):
            for name in ("owners", "kinds"):
                self.cells += [part / name / n for n in range(len(getattr(values[0], name)))]
        elif kind in (int, float, bool) and are_numbers and part.keys:
            self.numbers.append(part)
            if kind is bool and set(values) <= {0, 1}:
                self.flags.append(part)
        elif all(type(value) is kind for value in values) and (hints := _field_kinds(values[0])):
            for name, hint in hints.items():
                self._find(part / name, hint, [getattr(value, name) for value in values])
        elif kinds := self._item_kinds(kind, values):
            for index, item in enumerate(kinds):
                self._find(part / index, item, [value[index] for value in values])
        else:
            self.loose.append(part)

    def _item_kinds(self, kind: object, values: Sequence[Any]) -> tuple[object, ...]:
        """The kinds in a tuple of a fixed length, or with an item for each seat, colour or kind."""
        if get_origin(kind) is not tuple:
            return ()
        kinds, lengths = get_args(kind), {len(value) for value in values}
        if kinds[-1:] == (...,) and len(values[0]) in self._lengths:
            kinds = kinds[:1] * len(values[0])
        return kinds if lengths == {len(kinds)} and ... not in kinds else ()


def leaves(path: str, value: object) -> Iterator[tuple[str, float]]:
    """Any value as named numbers. A string, or a member of a set, is a name with the number 1."""
    if isinstance(value, int) and value > LARGEST_NUMBER:
        yield from ((f"{path}&{bit.bit_length()}", 1) for bit in each(value))
    elif isinstance(value, int | float):
        yield path, clipped(value, -LARGEST_NUMBER, LARGEST_NUMBER)
    elif isinstance(value, Mapping):
        for key, item in value.items():
            yield from leaves(f"{path}[{key!r}]", item)
    elif isinstance(value, Set):
        yield from ((f"{path}{{{item!r}}}", 1) for item in value)
    elif isinstance(value, tuple | list):
        yield f"len({path})", len(value)
        for index, item in enumerate(value):
            yield from leaves(f"{path}[{index}]", item)
    elif names := _field_names(value):
        for name in names:
            yield from leaves(f"{path}.{name}", getattr(value, name))
    else:
        yield f"{path}={value!r}", 1


def clipped(number: float, low: float, high: float) -> float:
    """The nearest number from `low` to `high`. What is not a number gives `low`."""
    return max(low, min(number, high))


def _field_names(value: Any) -> list[str]:
    if attrs.has(type(value)):
        return [field.name for field in attrs.fields(type(value))]
    if dataclasses.is_dataclass(value):
        return [field.name for field in dataclasses.fields(value)]
    if isinstance(value, tuple):
        return list(getattr(value, "_fields", ()))
    has_only_an_address = repr(value) == object.__repr__(value)
    return sorted(getattr(value, "__dict__", ())) if has_only_an_address else []


def _field_kinds(value: object) -> dict[str, object]:
    """The annotation of each field, or None where there is none."""
    try:
        hints = get_type_hints(type(value), include_extras=True)
    except NameError:  # an annotation that only a type checker can see
        hints = {}
    return {name: hints.get(name) for name in _field_names(value) if name.isidentifier()}
