"""Finding the fields of a game's states, from their annotations and from random games."""

from collections.abc import Iterator, Sequence
from enum import Enum, EnumType
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin

import attrs

from pegbox.cells import Cells
from pegbox.chance import Chance
from pegbox.counts import Counts
from pegbox.errors import RulesError
from pegbox.packing.annotations import annotations_of
from pegbox.packing.fields import WORD, Field, FieldKind, form_of, leaves
from pegbox.rules import Rules
from pegbox.search import NO_MOVE, random_move
from pegbox.turns import Outcome

_LEAST, _MOST = -(1 << 63), (1 << 63) - 1
_STEPS, _STEPS_A_GAME = 1000, 400
_LONGEST_TUPLE, _MOST_LENGTHS, _DEEPEST = 64, 9, 12
_UNSEEN_LENGTHS = 5

Path = tuple[tuple[Any, str | int], ...]


def random_states(rules: Rules[Any]) -> list[Any]:
    """The states of some random games, which are the same every time."""
    states: list[Any] = []
    chance = Chance()
    while len(states) < _STEPS:
        states.append(state := rules.start(chance))
        for _ in range(_STEPS_A_GAME):
            if (move := random_move(rules, state, chance)) == NO_MOVE:
                break
            states.append(state := rules.play(state, move))
    return states


class Survey:
    """Gives out the words of a row, field by field."""

    def __init__(self, rules: Rules[Any]) -> None:
        self._rules, self._bits, self._used = rules, rules.board.cells.bit_length(), 0

    def field(self, path: Path, annotation: Any, values: Sequence[Any]) -> Field:
        """The field that holds these values, and any that the annotation promises."""
        if len(path) > _DEEPEST:
            raise self._refusal(path, "is nested too deeply")
        declared = dict(_declared_forms(annotation))
        found: dict[Any, list[Any]] = {}
        for value in values:
            found.setdefault(form_of(value), []).append(value)
        forms = self._forms(path, declared, found)
        is_choice, start = len(forms) > 1 or isinstance(forms[0], Enum), self._used
        self._used += is_choice
        items = self._items(path, forms, declared, values)
        parts = tuple(
            _composite(path, form, items[: form[1]], start + is_choice)
            if type(form) is tuple
            else self._of_form(path, form, declared.get(form), found.get(form, ()))
            for form in forms
        )
        if not is_choice:
            return parts[0]
        return Field(_name(path), "choice", start, 1, 0, len(forms) - 1, forms, parts, path=path)

    def _items(
        self, path: Path, forms: Sequence[Any], declared: dict[Any, Any], values: Sequence[Any]
    ) -> list[Field]:
        """The fields of a tuple's items. Tuples of several lengths share them."""
        lengths = [form[1] for form in forms if type(form) is tuple]
        longest, any_item = max(lengths, default=0), get_args(declared.get(tuple, tuple[Any]))[0]
        rows = [get_args(declared.get((tuple, n))) or (any_item,) * n for n in lengths]
        tuples = [value for value in values if type(value) is tuple]
        return [
            self.field(
                (*path, (tuple, index)),
                Union[tuple(row[index] for row in rows if index < len(row))],  # noqa: UP007
                [value[index] for value in tuples if index < len(value)],
            )
            for index in range(longest)
        ]

    def _forms(
        self, path: Path, declared: dict[Any, Any], found: dict[Any, Any]
    ) -> tuple[Any, ...]:
        # A class that is only declared may be the base of those that are found.
        classes = [form for form in found if isinstance(form, type)]
        forms = [
            form
            for form in declared
            if form is not tuple
            and not (isinstance(form, type) and any(issubclass(cls, form) for cls in classes))
        ]
        for form in found:
            forms += list(type(form)) if isinstance(form, Enum) else [form]
        lengths = {form[1] for form in found if type(form) is tuple}
        if len(lengths) > _MOST_LENGTHS or max(lengths, default=0) > _LONGEST_TUPLE:
            raise self._refusal(
                path, f"is a tuple that grows, or holds over {_LONGEST_TUPLE} values"
            )
        seats = len(self._rules.seats)
        if path[-1:] == ((Outcome, "winners"),):
            lengths = {0, min(seats, _MOST_LENGTHS - 1)}
        elif path[-1:] == ((Outcome, "scores"),):
            return tuple(dict.fromkeys([*forms, (tuple, seats)]))
        if tuple in declared and len(lengths) > 1 and max(lengths) < _MOST_LENGTHS:
            forms += [(tuple, length) for length in range(max(lengths) + 1)]
        if tuple in declared and lengths <= {0}:  # it is there for something rare
            forms += [(tuple, length) for length in range(_UNSEEN_LENGTHS)]
        return tuple(dict.fromkeys(forms or [int]))

    def _of_form(self, path: Path, form: Any, annotation: Any, values: Sequence[Any]) -> Field:
        start = self._used
        if form is None or isinstance(form, Enum):
            return Field(_name(path), "constant", start, 0, form=form, path=path)
        if form is int:
            return self._integer(path, annotation, values)
        if form is float:
            return self._leaf(path, "float", float, 0, 0)
        if form is str:
            texts = tuple(sorted({*values, *get_args(annotation)}))
            return attrs.evolve(self._leaf(path, "text", str, 0, _MOST), choices=texts)
        if not attrs.has(form) or issubclass(form, Rules | Chance):
            is_record = hasattr(form, "__dataclass_fields__") or hasattr(form, "_fields")
            cure = ", which is not made by attrs' @frozen" * is_record
            raise self._refusal(path, f"is of the class {form.__name__}{cure}")
        values = values or ([Counts()] if form is Counts else [])
        parts = [
            self.field((*path, (form, name)), kind, [getattr(value, name) for value in values])
            for name, kind in annotations_of(form).items()
        ]
        return _composite(path, form, parts, start)

    def _integer(self, path: Path, annotation: Any, values: Sequence[int]) -> Field:
        low, high = min(values, default=0), max(values, default=0)
        classes = {type(value) for value in values} or {annotation}
        if annotation not in (int, Cells) and classes == {bool}:
            return self._leaf(path, "flag", int, 0, 1)
        if path and path[-1][1] == "seat" and len(self._rules.seats) <= 2 and 0 <= low < high <= 1:
            return self._leaf(path, "number", int, 0, 1)  # which spares compilers all code for dice
        # On a wide board, a large number is a set of cells that lacks its annotation.
        is_wide = self._bits >= WORD and (high >> 32 or ~low >> 32 > 0)
        if annotation != Cells and not is_wide and _LEAST <= low <= high <= _MOST:
            return self._leaf(path, "number", int, _LEAST, _MOST)
        bits, needed = max(self._bits, WORD - 1), max(high, ~low).bit_length()
        most = (1 << (bits if needed <= bits else -(-needed // WORD) * WORD)) - 1
        if low < 0:
            return self._leaf(path, "number", int, ~most, most)
        return self._leaf(path, "cells", int, 0, most)

    def _leaf(self, path: Path, kind: FieldKind, form: type, low: int, high: int) -> Field:
        size = max(-(-(high.bit_length() + (low < 0)) // WORD), 1)
        self._used += size
        return Field(_name(path), kind, self._used - size, size, low, high, form=form, path=path)

    def _refusal(self, path: Path, fault: str) -> RulesError:
        return RulesError(
            f"the states of {self._rules.id} cannot be packed: `{_name(path)}` {fault}; a layout "
            "holds numbers, Cells, texts, enums, None, short tuples and attrs objects of these"
        )


def _composite(path: Path, form: Any, parts: Sequence[Field], start: int) -> Field:
    """The field of a tuple or an attrs object."""
    end = max((leaf.start + leaf.size for part in parts for leaf in leaves(part)), default=start)
    kind: FieldKind = "counts" if form is Counts else "parts"
    return Field(_name(path), kind, start, end - start, parts=tuple(parts), form=form, path=path)


def _declared_forms(annotation: Any) -> Iterator[tuple[Any, Any]]:
    """Each form that an annotation allows, with its own annotation. `tuple` has any length."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        for part in parts:
            yield from _declared_forms(part)
    elif origin is Literal:
        for value in parts:
            texts = tuple(part for part in parts if type(part) is str)
            yield form_of(value), Literal[texts] if type(value) is str else type(value)
    elif origin is tuple:
        yield tuple if ... in parts else (tuple, len(parts)), annotation
    elif annotation is type(None):
        yield None, None
    elif annotation in (Cells, int, bool):
        yield int, annotation
    elif isinstance(annotation, EnumType):
        yield from ((form_of(member), None) for member in annotation)  # type: ignore[var-annotated]
    elif annotation in (float, str) or (isinstance(annotation, type) and attrs.has(annotation)):
        yield annotation, annotation


def _name(path: Path) -> str:
    keys = (f".{key}" if isinstance(key, str) else f"[{key}]" for _, key in path)
    name = "".join(keys)
    return name[1:] if name.startswith(".") else f"state{name}"
