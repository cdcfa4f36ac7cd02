"""What annotations tell the compiler: above all, which numbers are sets of cells."""

import types
import typing
from functools import lru_cache
from typing import Any, TypeAlias

import attrs

from pegbox import Cells
from pegbox.packing import annotations_of

Hint: TypeAlias = Any
"""None for no opinion; "cells", "int", "float", "bool" or "symbol"; an attrs class;
("tuple", hint, ...); ("many", hint) for a tuple of any length; or ("optional", hint)."""

_SCALARS = {int: "int", float: "float", bool: "bool", str: "symbol"}


def hint_of(annotation: object) -> Hint:
    if annotation == Cells:
        return "cells"
    origin, parts = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is tuple and parts[1:] == (...,):
        return ("many", hint_of(parts[0]))
    if origin is tuple:
        return ("tuple", *(hint_of(part) for part in parts))
    if origin in (typing.Union, types.UnionType) and len(parts) == 2 and type(None) in parts:
        return ("optional", hint_of(parts[parts[0] is type(None)]))
    if isinstance(annotation, type):
        return annotation if attrs.has(annotation) else _SCALARS.get(annotation)
    return None


def part_hints(hint: Hint, length: int) -> list[Hint]:
    """The hint for each part of a tuple."""
    if isinstance(hint, tuple) and hint[0] == "many":
        return [hint[1]] * length
    if isinstance(hint, tuple) and hint[0] == "tuple" and len(hint) == length + 1:
        return list(hint[1:])
    return [None] * length


def is_optional(hint: Hint) -> bool:
    return isinstance(hint, tuple) and hint[0] == "optional"


@lru_cache(maxsize=4096)
def field_hints(cls: type) -> dict[str, Hint]:
    """The fields of an attrs class, in order."""
    return {name: hint_of(annotation) for name, annotation in annotations_of(cls).items()}


@lru_cache(maxsize=4096)
def parameter_hints(function: types.FunctionType) -> dict[str, Hint]:
    """The annotated parameters of a function, and its result as "return"."""
    return {name: hint_of(annotation) for name, annotation in annotations_of(function).items()}
