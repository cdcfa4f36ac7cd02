"""Making an attrs object again from the values of its fields."""

from collections.abc import Iterable
from typing import Any

from pegbox.packing.annotations import annotations_of

_CACHED_HASH = "_attrs_cached_hash"


def record_of(cls: type, values: Iterable[Any]) -> Any:
    """An object with these fields, in order. Its converters and validators have had their turn."""
    record: Any = object.__new__(cls)
    for name, value in zip(annotations_of(cls), values, strict=True):
        object.__setattr__(record, name, value)
    if (code := getattr(cls.__hash__, "__code__", None)) and _CACHED_HASH in code.co_names:
        object.__setattr__(record, _CACHED_HASH, None)
    return record
