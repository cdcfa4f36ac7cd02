"""Comparing states of any type, whether or not they define equality."""

from collections.abc import Hashable, Iterable, Mapping, Set, Sized
from enum import Enum

import attrs

from pegbox import Board, Rules

_PLAIN = frozenset((int, float, bool, str, bytes, type(None)))


def snapshot(value: object) -> Hashable:
    """A deep, frozen copy. Two snapshots are equal if the values hold the same data."""
    kind = type(value)
    if kind in _PLAIN:
        return value
    if isinstance(value, tuple | list):
        return tuple(map(snapshot, value))
    if isinstance(value, Rules | Board) or callable(value):
        return kind.__name__  # these belong to the game, not to one of its states
    if attrs.has(kind):
        return tuple(snapshot(getattr(value, f.name)) for f in attrs.fields(kind) if f.eq)
    if isinstance(value, Mapping):
        return frozenset(map(snapshot, value.items()))
    if isinstance(value, Set):
        return frozenset(map(snapshot, value))
    if hasattr(value, "tolist"):  # the arrays of the standard library and of NumPy
        return snapshot(value.tolist())
    if isinstance(value, Iterable) and isinstance(value, Sized):  # such as a deque
        return tuple(map(snapshot, value))
    if not isinstance(value, Enum) and (fields := value.__getstate__()):
        return snapshot(fields)
    return value
