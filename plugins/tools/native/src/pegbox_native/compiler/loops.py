"""Handing the items of anything that can be looped over to a `Consumer`."""

from collections.abc import Callable, Mapping, Set
from functools import partial

from pegbox_native.compiler.constants import refuse_or_raise
from pegbox_native.compiler.flow import Flow, Path
from pegbox_native.compiler.integers import arithmetic, bounded, compare, constant, plain, settled
from pegbox_native.compiler.operators import as_flag
from pegbox_native.compiler.records import own_method
from pegbox_native.compiler.sequences import get_item, is_sequence, items_of, known_length, length
from pegbox_native.compiler.structure import opened, select
from pegbox_native.compiler.tables import whole
from pegbox_native.compiler.values import (
    Choice,
    Compound,
    Consumer,
    Int,
    Known,
    Stream,
    Value,
    class_of,
)
from pegbox_native.substitutes.sequences import collected

_LONGEST_UNROLLED = 12
_MOST_COPIES = 64  # of the body of nested loops


def walking(c: Flow, items: Value) -> Stream:
    """An iterator over a sequence."""
    return c.stream(partial(feed, c, items), items)


def indexable(c: Flow, values: Value) -> Value:
    """What a loop would get from a set, a dict or an object of the author's, as a tuple."""
    if isinstance(values, Known):
        is_unordered = isinstance(values.value, Set | Mapping)
        if is_unordered or own_method(values, "__iter__"):
            return c.call(tuple, values)
    elif own_method(values, "__iter__") and class_of(values) is not tuple:
        return c.call(collected, values)
    return values


def feed(c: Flow, values: Value, consumer: Consumer) -> None:
    if isinstance(values, Stream):
        c.use_up(values)
        values.feed(consumer)
    elif isinstance(values, Choice):
        c.split(values, lambda variant: feed(c, variant, consumer))
    elif (count := known_length(values)) is not None and _unrolls(c, values, count, consumer):
        frame, copies = c.frame, c.frame.copies
        frame.copies *= max(count, 1)
        try:
            for item in items_of(c, values) or ():
                consumer.take(item)
        finally:
            frame.copies = copies
    elif isinstance(span := opened(values), Compound) and span.maker is range:
        start, stop, step = map(whole, span.parts)
        _count(c, start, stop, step, consumer, lambda number: number)
    elif count is not None or is_sequence(values):
        if isinstance(values, Known) and not isinstance(values.value, tuple | list):
            values = Known(tuple(values.value))
        stop = whole(length(c, values))
        _count(c, constant(0), stop, constant(1), consumer, partial(get_item, c, values))
    elif method := own_method(values, "__iter__"):
        feed(c, c.call(method, values), consumer)
    else:
        refuse_or_raise(c, iter, values)


def _unrolls(c: Flow, values: Value, count: int, consumer: Consumer) -> bool:
    if count <= _LONGEST_UNROLLED and count * c.frame.copies <= _MOST_COPIES:
        return True
    if count > _MOST_COPIES or consumer.wants_unrolling:
        return count <= _MOST_COPIES
    return isinstance(values, Known) and not all(map(_is_data, values.value))


def _is_data(value: object) -> bool:
    """Whether a loop loses little by not knowing it. A direction is no such value."""
    return all(map(_is_data, value)) if isinstance(value, tuple) else isinstance(value, int | float)


class _Counter:
    """The frame of a loop's hidden variable."""

    site = None


def _count(
    c: Flow, start: Int, stop: Int, step: Int, consumer: Consumer, item: Callable[[Value], Value]
) -> None:
    counter, ends = _Counter(), list[Path]()
    c.variables[counter] = {"count": plain(start)}
    low = start.low if step.low >= 0 else min(start.low, stop.low + 1)
    high = start.high if step.high <= 0 else max(start.high, stop.high - 1)
    if step.low > 0:
        high = stop.high - 1

    def one_round() -> None:
        number = whole(c.read(counter, "count"))
        is_upward = compare(c, ">", step, constant(0))
        goes_on = select(c, is_upward, compare(c, "<", number, stop), compare(c, ">", number, stop))
        inside, outside = c.fork(as_flag(goes_on))
        ends.extend(outside)
        c.meet(inside)
        number = bounded(c, number, low, high)
        consumer.take(item(plain(number)))
        c.write(counter, "count", plain(settled(arithmetic(c, "add", number, step))))

    site = c.frame.site, c.frame.line
    c.attempt(lambda: c.repeat(site, [(counter, "count"), *consumer.carried], one_round))
    c.meet(ends)
    del c.variables[counter]
