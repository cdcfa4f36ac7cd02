"""Python values as bytes that machine code can read, and its results as Python values."""

import struct
from array import array
from collections.abc import Mapping
from typing import Any

import attrs

from pegbox import Chance, Outcome, Rules
from pegbox.packing import code_of, record_of, text_with
from pegbox_native.buffers import array_kind, numpy_scalar, open_buffer
from pegbox_native.hints import Hint, field_hints, is_optional, part_hints
from pegbox_native.refusal import CANNOT_HOLD, UnsupportedError, field_place, with_article
from pegbox_native.shapes import (
    ANY_TEXT,
    BOOL,
    DUELLIST,
    INT,
    LEAST,
    LONGEST_TUPLE,
    MOST,
    NONE,
    REAL,
    Either,
    Fixed,
    Parts,
    Real,
    Room,
    Shape,
    Text,
    Unknown,
    Whole,
    is_text,
    size_of,
    text_among,
    width_of,
)
from pegbox_native.substitutes.outcomes import Winners, winners_of

_INT, _FLOAT, _TWO = struct.Struct("=q"), struct.Struct("=d"), struct.Struct("=qq")
_COUNT = Whole(0, MOST)
_EXAMPLES = {"int": 0, "cells": 0, "bool": False, "float": 0.0, "symbol": ""}


class Arguments:
    """The `data` of one call. Keep this until the call is over: it holds the buffers in place.

    Attributes:
        texts: those among the arguments, by their codes.
    """

    def __init__(self, room: Room, *, is_lasting: bool = False) -> None:
        self._room, self._is_lasting = room, is_lasting
        self._held: list[object] = []
        self.data = bytearray()
        self.texts: dict[int, str] = {}

    def add(self, value: Any, hint: Hint) -> Shape:
        """Append a value, and return its shape. The `hint` only keeps shapes from varying."""
        cls = type(value)
        if is_optional(hint) and (value is not None or hint[1] in _EXAMPLES):
            self.data += _INT.pack(value is not None)
            return Either((NONE, self.add(_EXAMPLES[hint[1]] if value is None else value, hint[1])))
        if cls is int or cls is bool:
            return self._whole(value, hint)
        if cls is array:
            if self._is_lasting:  # a view keeps it from being resized
                self._held.append(memoryview(value))
            self.data += _TWO.pack(*value.buffer_info())
            return Parts(array_kind(value.typecode), (INT, _COUNT))
        if cls is float:
            self.data += _FLOAT.pack(value)
            return REAL
        if cls is tuple and len(value) <= LONGEST_TUPLE:
            return Parts(tuple, tuple(map(self.add, value, part_hints(hint, len(value)))))
        if cls is Chance:
            return self._chance(value)
        if attrs.has(cls) and not isinstance(value, Rules):
            return self._record(value)
        return self._other(value, hint)

    def _whole(self, number: int, hint: Hint) -> Shape:
        if hint != "cells" and LEAST <= number <= MOST:
            self.data += _INT.pack(number)
            return BOOL if type(number) is bool and hint != "int" else INT
        shape = self._room.around(number, max(number, (1 << self._room.bits) - 1))
        if not shape.low <= number <= shape.high:
            raise UnsupportedError(
                f"a number here is wider than the board's {self._room.width} bits"
            )
        self.data += number.to_bytes(width_of(*shape[:2]) // 8, "little", signed=number < 0)
        return shape

    def _chance(self, chance: Chance) -> Shape:
        """Its array has a known length, which spares every draw a check."""
        (words,) = attrs.astuple(chance, recurse=False)
        self.data += _INT.pack(words.buffer_info()[0])
        length = Whole(len(words), len(words))
        return Parts(Chance, (Parts(array_kind(words.typecode), (INT, length)),))

    def _record(self, record: Any) -> Shape:
        cls: type = type(record)
        parts = []
        for name, hint in field_hints(cls).items():
            try:
                value = field_of(record, name)
                parts.append(self.add(value, hint))
                if parts[-1] is INT and self._room.is_a_duellist(name, value, value):
                    parts[-1] = DUELLIST
            except UnsupportedError as error:
                error.trail += field_place(cls, name)
                raise
        return Parts(cls, tuple(parts))

    def _other(self, value: Any, hint: Hint) -> Shape:
        if value is None:
            return NONE
        if is_text(value):
            self.texts[code := code_of(value, keep=False)] = value
            self.data += _INT.pack(code)
            family: Any = type(value)
            return ANY_TEXT if family is str else text_among(family, family)
        if scalar := numpy_scalar(value):
            return Parts(scalar, (self.add(value.item(), None),))
        if opened := open_buffer(value, self._held):
            kind, address, lengths = opened
            self.data += struct.pack(f"=q{len(lengths)}q", address, *lengths)
            return Parts(kind, (INT, *[_COUNT] * len(lengths)))
        raise UnsupportedError(
            f"{CANNOT_HOLD} {kind_of(value)}; "
            "it holds numbers, Cells, short tuples and frozen attrs objects of these"
        )


def field_of(record: object, name: str) -> Any:
    """A field as machine code holds it."""
    value = getattr(record, name)
    return winners_of(value) if type(record) is Outcome and name == "winners" else value


def kind_of(value: object) -> str:
    if type(value) is tuple:
        return f"a tuple of more than {LONGEST_TUPLE} values"
    return with_article(type(value).__name__)


def check_result(shape: Shape) -> None:
    """Refuse a result that `restore` cannot make."""
    match shape:
        case Unknown(reason):
            raise UnsupportedError(reason)
        case Parts(maker, parts) if maker in (tuple, list, range) or _is_plain_class(maker):
            for part in parts:
                check_result(part)
        case Either(variants):
            for variant in variants:
                check_result(variant)
        case Parts():
            raise UnsupportedError("it returns an array, or a row of a table")


def _is_plain_class(maker: object) -> bool:
    return isinstance(maker, type) and not issubclass(maker, Chance)


def restore(shape: Shape, data: bytes, texts: Mapping[int, str]) -> Any:
    """The value that machine code wrote to `data`, in a call that was given these `texts`."""
    match shape:
        case Whole(low, high, is_bool):
            size = width_of(low, high) // 8
            number = int.from_bytes(data[:size], "little", signed=low < 0) if low < high else low
            return bool(number) if is_bool else number
        case Real():
            return _FLOAT.unpack_from(data)[0]
        case Text(_, choices):
            (code,) = _INT.unpack_from(data)
            if choices:
                return next(choice for choice in choices if code_of(choice) == code)
            return texts[code] if code in texts else text_with(code)
        case Either(variants):
            (which,) = _INT.unpack_from(data)
            return restore(variants[which], data[8 + sum(map(size_of, variants[:which])) :], texts)
        case Parts(maker, parts):
            values = []
            for part in parts:
                values.append(restore(part, data, texts))
                data = data[size_of(part) :]
            return _made(maker, values)
    assert isinstance(shape, Fixed)
    return shape.value


def _made(maker: Any, values: list[Any]) -> Any:
    if maker is tuple or maker is list:
        return maker(values)
    if maker is Winners:
        return tuple(Winners(*values))
    return record_of(maker, values) if attrs.has(maker) else maker(*values)
