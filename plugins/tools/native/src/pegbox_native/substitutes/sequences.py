"""Built-ins that loop."""

import math
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

_COMPENSATES = sys.version_info >= (3, 12)
_COMPENSATED = (float, int, bool) if sys.version_info >= (3, 14) else (float,)
NO_DEFAULT: Any = object()


def items(values: Sequence[Any]) -> Iterator[Any]:
    for index in range(len(values)):
        yield values[index]


def backwards(values: Sequence[Any]) -> Iterator[Any]:
    for index in range(len(values) - 1, -1, -1):
        yield values[index]


def numbered(values: Iterable[Any], start: int = 0) -> Iterator[tuple[int, Any]]:
    for value in values:
        yield start, value
        start += 1


def zipped(columns: tuple[Sequence[Any], ...], strict: bool) -> Iterator[tuple[Any, ...]]:
    lengths = tuple(len(column) for column in columns)
    for index in range(min(lengths)):
        yield tuple(column[index] for column in columns)
    if strict and min(lengths) < max(lengths):
        raise ValueError("zip() has arguments of different lengths")


def collected(values: Iterable[Any]) -> tuple[Any, ...]:
    items: tuple[Any, ...] = ()
    for value in values:
        items = (*items, value)
    return items


def exactly(values: Sequence[Any], count: int) -> tuple[Any, ...]:
    if len(values) != count:
        raise ValueError("there are too many or too few values to unpack")
    return tuple(values[index] for index in range(count))


def of_a_length(values: Sequence[Any], lengths: tuple[int, ...]) -> Any:
    """The values as a tuple of one of these lengths, or else `...`."""
    for length in lengths:
        if len(values) == length:
            return exactly(values, length)
    return ...


def item_if_any(values: Sequence[Any], index: int) -> Any:
    return values[index] if index < len(values) else ...


def exhaust(values: Iterable[Any]) -> None:
    for _ in values:
        pass


def contains(values: Iterable[Any], wanted: object) -> bool:
    return any((value,) == (wanted,) for value in values)


def index_of(values: Iterable[Any], wanted: object) -> int:
    for index, value in enumerate(values):
        if (value,) == (wanted,):
            return index
    raise ValueError("the value is not in the tuple")


def looked_up(pairs: Iterable[tuple[str, Any]], wanted: str) -> Any:
    for key, value in pairs:
        if key == wanted:
            return value
    raise KeyError("the dict has no such key")


def member_with(pairs: Iterable[tuple[Any, Any]], wanted: object) -> Any:
    for value, member in pairs:
        if wanted in (value, member):
            return member
    raise ValueError("no member of the enum has this value")


def count_of(values: Iterable[Any], wanted: object) -> int:
    return sum((value,) == (wanted,) for value in values)


def are_equal(left: Sequence[Any], right: Sequence[Any]) -> bool:
    if len(left) != len(right):
        return False
    return all((left[index],) == (right[index],) for index in range(len(left)))


def any_of(values: Iterable[object]) -> bool:
    for value in values:  # noqa: SIM110
        if value:
            return True
    return False


def all_of(values: Iterable[object]) -> bool:
    return not any(not value for value in values)


def sum_of(values: Iterable[Any], start: Any = 0) -> Any:
    """From Python 3.12 on, `sum` carries what adding floats has rounded away (Neumaier's way)."""
    lost = 0.0
    for value in values:
        total = start + value
        if _COMPENSATES and type(start) is float and type(value) in _COMPENSATED:
            is_larger = abs(start) >= abs(value)
            lost += (start - total) + value if is_larger else (value - total) + start
        start = total
    if _COMPENSATES and type(start) is float and lost and math.isfinite(lost):
        return start + lost
    return start


def extreme(values: Iterable[Any], is_max: bool, default: Any = NO_DEFAULT) -> Any:
    """`max` or `min` of values whose number is not known when compiling."""
    best = NO_DEFAULT
    for value in values:
        if best is NO_DEFAULT or (value > best if is_max else value < best):
            best = value
    if best is NO_DEFAULT and default is NO_DEFAULT:
        raise ValueError("there is no value to take the max or min of")
    return default if best is NO_DEFAULT else best


def range_length(start: int, stop: int, step: int) -> int:
    return max(-((start - stop) // step), 0)


def range_item(start: int, stop: int, step: int, index: int) -> int:
    length = range_length(start, stop, step)
    if not -length <= index < length:
        raise IndexError("range object index out of range")
    return start + step * (index if index >= 0 else index + length)


def range_holds(start: int, stop: int, step: int, number: int) -> bool:
    is_between = start <= number < stop if step > 0 else stop < number <= start
    return is_between and (step == 1 or (number - start) % step == 0)
