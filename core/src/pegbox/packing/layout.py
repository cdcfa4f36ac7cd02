"""A game's states as rows of 64-bit words, which Python and machine code both read and write."""

import struct
from collections.abc import Iterable
from functools import lru_cache
from operator import index
from typing import Any, Generic

from pegbox.errors import RulesError
from pegbox.packing.codes import code_of, text_with
from pegbox.packing.fields import WORD, Field, form_of, leaves
from pegbox.packing.records import record_of
from pegbox.packing.survey import Survey, random_states
from pegbox.rules import Rules, State, check_rules

_FLOAT = struct.Struct("<d")


class Layout(Generic[State]):
    """Where each part of a game's states lies in a row of words. Compile with it as a constant.

    It is found from the annotations, the states of some random games, and any `examples`.
    Raises `RulesError` if they hold what cannot be packed, such as a list.

    Attributes:
        size: the words in a row.
        fields: the state's leaves, in the order of their words.
        root: the field of the whole state, whose `parts` lead to all others.
    """

    def __init__(self, rules: Rules[State], examples: Iterable[State] = ()) -> None:
        check_rules(rules, "Layout")
        examples = list(examples)
        is_hashable = type(rules).__hash__ not in (None, object.__hash__)
        self.root = _remembered(rules) if is_hashable and not examples else _root(rules, *examples)
        self.fields = tuple(sorted(set(leaves(self.root)), key=lambda field: field.start))
        self.size = max((field.start + field.size for field in self.fields), default=1)

    def write(self, array: Any, row: int, state: State) -> None:
        """Put a state in a row of a contiguous int64 array, which begins at word `row * size`.

        Raises `IndexError` for a row outside the array, and `RulesError` for a state that does
        not fit. Nothing is written then.
        """
        self._row(array, row)[:] = _packed(self.root, state).to_bytes(8 * self.size, "little")

    def read(self, array: Any, row: int) -> State:
        """The state that `write` has put in a row. Raises `IndexError`."""
        state: State = _unpacked(self.root, int.from_bytes(self._row(array, row), "little"))
        return state

    def _row(self, array: Any, row: int) -> memoryview:
        view, length = memoryview(array), 8 * self.size
        if view.itemsize != 8 or view.format[-1] not in "ql" or not view.c_contiguous:
            raise TypeError("a layout needs a contiguous array of int64")
        if not 0 <= (row := index(row)) < view.nbytes // length:
            raise IndexError("the array has no such row")
        return view.cast("B")[row * length : (row + 1) * length]


class Unpacked:
    """In place of a `Layout`, for code that runs in Python: a list holds the states as they are."""

    def read(self, states: list[Any], row: int) -> Any:
        """The state in a row."""
        return states[row]

    def write(self, states: list[Any], row: int, state: Any) -> None:
        """Put any state in a row."""
        states[row] = state


def _root(rules: Rules[Any], *examples: Any) -> Field:
    return Survey(rules).field((), Any, [*random_states(rules), *examples])


_remembered = lru_cache(maxsize=256)(_root)


def _packed(field: Field, value: Any) -> int:
    """The bits of a row that a value sets."""
    form, shift = form_of(value), WORD * field.start
    if field.kind == "choice" and form in field.choices:
        which = field.choices.index(form)
        return which << shift | _packed(field.parts[which], value)
    is_outside = form is int and not field.low <= value <= field.high
    if field.kind == "choice" or form != field.form or is_outside:
        raise RulesError(
            f"`{field.name}` does not fit the layout: annotate it, or give an example of it"
        )
    if form is int:
        return (value & (1 << WORD * field.size) - 1) << shift  # type: ignore[no-any-return]
    if form is float:
        return int.from_bytes(_FLOAT.pack(value), "little") << shift
    if form is str:
        return code_of(value) << shift
    bits = 0
    for part in field.parts:
        key = part.path[-1][1]
        bits |= _packed(part, getattr(value, key) if isinstance(key, str) else value[key])
    return bits


def _unpacked(field: Field, row: int) -> Any:
    kind, bits = field.kind, row >> WORD * field.start
    if field.form is int:
        number = (bits & field.high) + (field.low if bits & field.high + 1 else 0)
        return bool(number) if kind == "flag" else number
    word = bits & (1 << WORD) - 1
    if kind == "choice":
        return _unpacked(field.parts[min(word, field.high)], row)
    if kind == "float":
        return _FLOAT.unpack(word.to_bytes(8, "little"))[0]
    if kind == "text":
        return _text(field, word)
    if kind == "constant":
        return field.form
    values = [_unpacked(part, row) for part in field.parts]
    return tuple(values) if type(field.form) is tuple else record_of(field.form, values)


def _text(field: Field, code: int) -> str:
    known = {code_of(text): text for text in field.choices}  # also where nothing has written yet
    try:
        return known[code] if code in known else text_with(code)
    except KeyError:
        raise ValueError(f"the row holds no text that is known for `{field.name}`") from None
