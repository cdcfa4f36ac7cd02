"""Finding the sets of cells and the numbers in a game's state, from its annotations."""

import dataclasses
from collections.abc import Iterator, Mapping, Sequence, Set
from typing import Any, get_args, get_origin, get_type_hints

import attrs

from pegbox import Cells, Counts, Lineup, PieceType, Position, Rules, each
from pegbox_gym.expressions import Expression, as_tuple

_LARGEST_NUMBER = 1 << 16  # a larger one that is not annotated is taken for a set of cells


class Features:
    """The parts of a state, each named by the expression that reads it, such as "state.ko".

    `samples` are states from play, which show the parts that keep their shape.

    Attributes:
        cells: the parts that are annotated as `Cells`, or are `Counts`.
        numbers: those that are annotated as int, float or bool.
        loose: all others, such as dicts, lists and strings, whose shape may change in play.
    """

    def __init__(self, rules: Rules[Any], samples: Sequence[object]) -> None:
        self.cells: list[str] = []
        self.numbers: list[str] = []
        self.loose: list[str] = []
        kinds = {colour.kind for colour in rules.colours if isinstance(colour, PieceType)}
        self._lengths = (len(rules.seats), len(rules.colours), len(kinds) or len(rules.colours))
        self._shown_anyway = {"state.pieces"} if type(rules).pieces is Rules.pieces else set()
        if self._shown_anyway and isinstance(samples[0], Position):
            self._shown_anyway |= {"state.mine", "state.theirs", "state.seat"}
        self._find("state", type(samples[0]), samples)

    def reader(self) -> Expression:
        """A function that gives the values of `cells`, `numbers` and `loose` in a state."""
        numbers = [f"float({part})" for part in self.numbers]
        return Expression(as_tuple([as_tuple(self.cells), as_tuple(numbers), as_tuple(self.loose)]))

    def _find(self, path: str, kind: object, values: Sequence[Any]) -> None:
        if path in self._shown_anyway:
            return
        are_numbers = all(isinstance(value, int | float) for value in values)
        if (kind == Cells and are_numbers) or all(isinstance(value, Counts) for value in values):
            self.cells.append(path)
        elif all(isinstance(value, Lineup) for value in values):
            for name in ("owners", "kinds"):
                sets = range(len(getattr(values[0], name)))
                self.cells += [f"{path}.{name}[{index}]" for index in sets]
        elif kind in (int, float, bool) and are_numbers and path != "state":
            self.numbers.append(path)
        elif all(type(value) is kind for value in values) and (hints := field_kinds(values[0])):
            for name, hint in hints.items():
                self._find(f"{path}.{name}", hint, [getattr(value, name) for value in values])
        elif kinds := self._item_kinds(kind, values):
            for index, item in enumerate(kinds):
                self._find(f"{path}[{index}]", item, [value[index] for value in values])
        else:
            self.loose.append(path)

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
    if isinstance(value, int) and value > _LARGEST_NUMBER:
        yield from ((f"{path}&{bit.bit_length()}", 1) for bit in each(value))
    elif isinstance(value, int | float):
        yield path, max(-_LARGEST_NUMBER, min(value, _LARGEST_NUMBER))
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


def _field_names(value: Any) -> list[str]:
    if attrs.has(type(value)):
        return [field.name for field in attrs.fields(type(value))]
    if dataclasses.is_dataclass(value):
        return [field.name for field in dataclasses.fields(value)]
    if isinstance(value, tuple):
        return list(getattr(value, "_fields", ()))
    has_only_an_address = repr(value) == object.__repr__(value)
    return sorted(getattr(value, "__dict__", ())) if has_only_an_address else []


def field_kinds(value: object) -> dict[str, object]:
    """The annotation of each field, or None where there is none."""
    try:
        hints = get_type_hints(type(value), include_extras=True)
    except NameError:  # an annotation that only a type checker can see
        hints = {}
    return {name: hints.get(name) for name in _field_names(value) if name.isidentifier()}
