"""Python values as bytes that machine code can read, and its results as Python values."""

import struct
from array import array
from enum import Enum
from typing import Any, TypeAlias

import attrs

from pegbox import Outcome, Rules
from pegbox.search import fingerprint
from pegbox_native import twins
from pegbox_native.hints import Hint, field_hints, is_optional, part_hints
from pegbox_native.obstacle import UnsupportedError, field_place

Shape: TypeAlias = Any
""""int", "cells", "bool", "float", "symbol" or "none"; ("tuple", shape, ...);
("record", class, shape, ...); ("array", typecode); or ("optional", shape)."""

WORD = 8
LONGEST_TUPLE = 64
CANNOT_HOLD = "machine code cannot hold"
_INT, _FLOAT, _ARRAY = struct.Struct("=q"), struct.Struct("=d"), struct.Struct("=Qq")
_EXAMPLES = {"int": 0, "cells": 0, "bool": False, "float": 0.0, "symbol": ""}


def fits_word(number: int) -> bool:
    return -(1 << 63) <= number < 1 << 63


def flatten(value: object, hint: Hint, width: int, into: bytearray) -> Shape:
    """Append `value` to `into`, with sets of cells `width` bits wide. Returns its shape."""
    if is_optional(hint) and (value is not None or hint[1] in _EXAMPLES):
        into += _INT.pack(value is not None)
        inner = _EXAMPLES[hint[1]] if value is None else value
        return ("optional", flatten(inner, hint[1], width, into))
    if isinstance(value, int | float):
        return _flatten_number(value, hint, width, into)
    if isinstance(value, str | Enum):
        into += _INT.pack(fingerprint(value))
        return "symbol"
    if value is None:
        return "none"
    if isinstance(value, array):
        into += _ARRAY.pack(*value.buffer_info())
        return ("array", value.typecode)
    if type(value) is tuple and len(value) <= LONGEST_TUPLE:
        parts = zip(value, part_hints(hint, len(value)), strict=True)
        return ("tuple", *[flatten(part, part_hint, width, into) for part, part_hint in parts])
    if isinstance(value, Outcome):
        value = twins.ended(value.winners)
    cls: type = type(value)
    if attrs.has(cls) and not isinstance(value, Rules):
        shapes = []
        for name, field in field_hints(cls).items():
            try:
                shapes.append(flatten(getattr(value, name), field, width, into))
            except UnsupportedError as error:
                error.trail += field_place(cls, name)
                raise
        return ("record", cls, *shapes)
    raise UnsupportedError(
        f"{CANNOT_HOLD} {kind_of(value)}; "
        "it holds numbers, Cells, short tuples and frozen attrs objects of these"
    )


def _flatten_number(number: float, hint: Hint, width: int, into: bytearray) -> Shape:
    if isinstance(number, float) or hint == "float":
        into += _FLOAT.pack(number)
        return "float"
    if hint == "cells" or not fits_word(number):
        if number.bit_length() > width:
            raise UnsupportedError(f"a number here is wider than the board's {width} bits")
        into += (number % (1 << width)).to_bytes(width // 8, "little")
        return "cells"
    into += _INT.pack(number)
    is_bool = number in (0, 1) if hint == "bool" else isinstance(number, bool) and hint != "int"
    return "bool" if is_bool else "int"


def kind_of(value: object) -> str:
    if type(value) is tuple:
        return f"a tuple of more than {LONGEST_TUPLE} values"
    name = type(value).__name__
    return f"{'an' if name[0].lower() in 'aeiou' else 'a'} {name}"


def size_of(shape: Shape, width: int) -> int:
    """The bytes that `flatten` writes for a shape."""
    if isinstance(shape, str):
        return {"cells": width // 8, "none": 0}.get(shape, WORD)
    if shape[0] == "array":
        return _ARRAY.size
    parts: tuple[Shape, ...] = shape[2:] if shape[0] == "record" else shape[1:]
    return sum((size_of(part, width) for part in parts), WORD if shape[0] == "optional" else 0)


def restore(shape: Shape, width: int, data: bytes) -> Any:
    """The number, the tuple of numbers or the None that machine code wrote to `data`."""
    if shape == "none":
        return None
    if shape == "cells":
        return int.from_bytes(data[: width // 8], "little")
    if isinstance(shape, str):
        (number,) = (_FLOAT if shape == "float" else _INT).unpack_from(data)
        return bool(number) if shape == "bool" else number
    parts = []
    for part in shape[1:]:
        parts.append(restore(part, width, data))
        data = data[size_of(part, width) :]
    return tuple(parts)
