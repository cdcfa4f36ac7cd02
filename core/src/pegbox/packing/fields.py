"""One part of a state: what it holds, and where its words lie."""

from collections.abc import Iterator
from enum import Enum, Flag
from typing import Any, Literal, TypeAlias

from attrs import field, frozen

from pegbox.counts import Counts

WORD = 64
FieldKind: TypeAlias = Literal[
    "cells", "counts", "number", "flag", "float", "choice", "text", "parts", "constant"
]
_ZEROS = {"counts": Counts(), "flag": False, "float": 0.0}


@frozen(eq=False)
class Field:
    """A part of a game's states, as a `Layout` packs it.

    Attributes:
        name: how it is reached from a state, such as "prisoners[0]".
        kind: what it holds. "parts" and "constant" are never among a layout's `fields`.
        start: its first word in a row.
        size: how many words it takes.
        low: the least whole number that it can hold.
        high: the greatest.
        choices: for a "choice", the form of each alternative; for a "text", those that are known.
        parts: the fields of a tuple or an attrs object, or the alternatives of a "choice".
        form: None or an enum's member as it is, `(tuple, length)`, or else the class of its values.
        path: the way to it from a state, as pairs of a class and an attribute's name or an index.
    """

    name: str
    kind: FieldKind
    start: int
    size: int
    low: int = field(default=0, repr=False)
    high: int = field(default=0, repr=False)
    choices: tuple[Any, ...] = field(default=(), repr=False)
    parts: tuple["Field", ...] = field(default=(), repr=False)
    form: Any = field(default=None, repr=False)
    path: tuple[tuple[Any, str | int], ...] = field(default=(), repr=False)

    def of(self, state: Any) -> Any:
        """Its value in a state; for a "choice" or a "text", the index in `choices`.

        What is not among `choices` gives their number. A field of an alternative that the state
        does not hold gives zero.
        """
        value = state
        for form, key in self.path:
            if type(value) is not form or (isinstance(key, int) and key >= len(value)):
                return _ZEROS.get(self.kind, 0)
            value = getattr(value, key) if isinstance(key, str) else value[key]
        if self.kind == "choice":
            value = form_of(value)
        elif form_of(value) != self.form:
            return _ZEROS.get(self.kind, 0)
        elif self.kind != "text":
            return value
        return self.choices.index(value) if value in self.choices else len(self.choices)


def leaves(field: Field) -> Iterator[Field]:
    """The fields that a layout lists, from this one down. Those that are shared come again."""
    if field.kind not in ("parts", "constant"):
        yield field
    if field.kind != "counts":
        for part in field.parts:
            yield from leaves(part)


def form_of(value: object) -> Any:
    """What values must share to lie in the same words: see `Field.form`."""
    cls = type(value)
    if cls is tuple:
        return tuple, len(value)  # type: ignore[arg-type]
    if value is None or (isinstance(value, Enum) and not isinstance(value, Flag)):
        return value
    return int if cls is bool else cls
