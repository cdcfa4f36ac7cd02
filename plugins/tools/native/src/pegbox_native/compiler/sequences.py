"""Tuples, tables, ranges and buffers: their lengths and their items."""

import operator
from collections.abc import Iterable, Mapping, Sized
from functools import partial

from pegbox_native.buffers import Buffer
from pegbox_native.compiler import arrays, tables, vectors
from pegbox_native.compiler.constants import fold, refuse_or_raise
from pegbox_native.compiler.floats import as_number
from pegbox_native.compiler.flow import Flow
from pegbox_native.compiler.integers import compare, constant, settled
from pegbox_native.compiler.numpy_numbers import unwrapped
from pegbox_native.compiler.records import own_method
from pegbox_native.compiler.structure import kept, opened, select
from pegbox_native.compiler.tables import checked_index, whole
from pegbox_native.compiler.values import (
    Choice,
    Compound,
    Int,
    Known,
    Symbol,
    Table,
    Value,
    class_of,
    in_words,
)
from pegbox_native.refusal import UnsupportedError
from pegbox_native.shapes import LONGEST_TUPLE, Text
from pegbox_native.substitutes import sequences

_LONGEST_SELECTED = 4  # a longer tuple is indexed in memory


def tuple_of(c: Flow, items: Iterable[Value], maker: type = tuple) -> Value:
    parts = tuple(map(kept, items))
    if all(isinstance(part, Known) for part in parts):
        return Known(maker(part.value for part in parts if isinstance(part, Known)))
    if len(parts) > LONGEST_TUPLE:
        raise UnsupportedError(f"machine code cannot make a tuple of more than {LONGEST_TUPLE}")
    return Compound(maker, parts, c.block)


def is_sequence(value: Value) -> bool:
    """Whether it varies, and has a length and items by number."""
    if not isinstance(value, Compound):
        return False
    return isinstance(value.maker, Buffer | Table) or value.maker in (tuple, list, range)


def known_length(value: Value) -> int | None:
    """The number of items that a loop would get, if it is known now."""
    match value:
        case Known(known) if isinstance(known, Sized) and isinstance(known, Iterable):
            return len(known)
        case Compound(Table(), (_, Known(count))):
            return int(count)
        case Compound(maker, parts) if maker in (tuple, list):
            return len(parts)
    return None


def items_of(c: Flow, value: Value) -> list[Value] | None:
    """The items of a short sequence whose length is known now; None for anything else."""
    count = known_length(value)
    if count is None or count > LONGEST_TUPLE:
        return None
    if isinstance(value, Known):
        return list(map(Known, value.value))
    return [get_item(c, value, Known(index)) for index in range(count)]


def length(c: Flow, value: Value) -> Value:
    match value:
        case Known(known):
            return fold(c, len, known)
        case Choice():
            return c.split(value, partial(length, c))
        case Compound(Buffer() | Table(), (_, count, *_)):
            return count
        case Compound(maker, parts) if maker in (tuple, list):
            return Known(len(parts))
        case Compound(maker, parts) if maker is range:
            return c.call(sequences.range_length, *parts)
        case Symbol():
            return c.spell_out(value, lambda text: fold(c, len, text))
    if method := own_method(value, "__len__"):
        return c.call(method, value)
    return refuse_or_raise(c, len, value)


def _as_index(c: Flow, container: Value, index: Value) -> Int:
    number = as_number(c, unwrapped(index))
    is_numpys = hasattr(class_of(container), "__array_interface__")
    if not isinstance(number, Int) or (
        number.is_bool and (is_numpys or index is not unwrapped(index))
    ):
        refuse_or_raise(c, operator.getitem, container, index)
    return settled(number)


def get_item(c: Flow, container: Value, index: Value) -> Value:
    match container, index:
        case Known(known), Known(key):
            return fold(c, operator.getitem, known, key)
        case Compound(maker, parts), Known(key) if maker in (tuple, list):
            found = fold(c, operator.getitem, parts, key).value
            return tuple_of(c, found, maker) if isinstance(key, slice) else found
        case Choice(), _:
            return c.split(container, lambda variant: get_item(c, variant, index))
        case _, Choice():
            return c.split(index, partial(get_item, c, container))
        case Known(known), Symbol(_, Text(choices=None)) if type(known) is dict:
            return c.call(sequences.looked_up, Known(tuple(known.items())), index)
        case Known(known), Symbol():
            return c.spell_out(index, lambda key: fold(c, operator.getitem, known, key))
        case Known(known), _ if isinstance(known, Mapping):
            raise UnsupportedError("it looks into a dict while the game runs; use a tuple")
        case Compound(Table()), Known(slice() as key) if items := items_of(c, container):
            return tuple_of(c, items[key], class_of(container))
        case Compound(Buffer(scalar=scalar)), Known(slice() as key) if scalar:
            return vectors.sliced(c, container, key)
        case Compound(Buffer(scalar=scalar)), _ if scalar and class_of(index) is tuple:
            indices = items_of(c, index) or []
            if slice in map(class_of, indices[:-1]):
                raise UnsupportedError("machine code slices only the last dimension of an array")
            for part in indices:
                container = get_item(c, container, part)
            return container
    if (method := own_method(container, "__getitem__")) and class_of(index) is not slice:
        return c.call(method, container, index)
    return _numbered_item(c, container, _as_index(c, container, index))


def _numbered_item(c: Flow, container: Value, index: Int) -> Value:
    if isinstance(container, Known):
        values = container.value
        is_plain = isinstance(values, tuple | list | str | bytes | bytearray)
        is_pair = is_plain and len(values) == 2 and all(type(value) is int for value in values)
        if is_pair or isinstance(values, range):
            container = opened(Known(values if isinstance(values, range) else tuple(values)))
        elif is_plain or hasattr(values, "itemsize"):
            container = tables.row_of(c, values)
    match container:
        case Compound(Buffer()):
            return arrays.load_item(c, container, index)
        case Compound(Table() as table, (start, count)):
            return tables.item_of_row(c, table, whole(start), checked_index(c, index, whole(count)))
        case Compound(maker, parts) if maker is range:
            return c.call(sequences.range_item, *parts, index)
        case Compound(maker, parts) if maker in (tuple, list):
            place = checked_index(c, index, constant(len(parts)))
            if len(parts) > _LONGEST_SELECTED:
                return tables.item_of_tuple(c, container, place)
            found = parts[place.low]
            for number in range(place.low + 1, place.high + 1):
                found = select(c, compare(c, "==", place, constant(number)), parts[number], found)
            return found
    return refuse_or_raise(c, operator.getitem, container, index)


def set_item(c: Flow, container: Value, index: Value, value: Value) -> None:
    c.split_all([container, index, value], partial(_set_item, c))


def _set_item(c: Flow, container: Value, index: Value, value: Value) -> None:
    if not (isinstance(container, Compound) and isinstance(container.maker, Buffer)):
        raise UnsupportedError("it changes a collection in place, and only an array allows that")
    parts = items_of(c, index) if class_of(index) is tuple else [index]
    if container.maker.scalar and _is_known(index, slice(None)) and _is_known(value, 0):
        arrays.clear(c, container)
    elif container.maker.scalar and slice in map(class_of, parts or ()):
        part = get_item(c, container, index)
        assert isinstance(part, Compound)
        vectors.store(c, part, value)
    elif container.maker.scalar and class_of(index) is tuple and parts:
        row = get_item(c, container, tuple_of(c, parts[:-1]))
        set_item(c, row, parts[-1], value)
    else:
        arrays.store_item(c, container, _as_index(c, container, index), kept(value))


def _is_known(value: Value, expected: object) -> bool:
    return (
        isinstance(value, Known) and class_of(value) is type(expected) and value.value == expected
    )


def replaced(c: Flow, values: Value, index: Value, value: Value) -> Value:
    if isinstance(values, Choice):
        return c.split(values, lambda variant: replaced(c, variant, index, value))
    if isinstance(index, Choice):
        return c.split(index, lambda variant: replaced(c, values, variant, value))
    if (items := items_of(c, values)) is None:
        raise UnsupportedError(f"`replaced` needs a short tuple, and is given {in_words(values)}")
    value = kept(value)
    place = checked_index(c, _as_index(c, Known([]), index), constant(len(items)), "list")
    if len(items) > _LONGEST_SELECTED and place.low < place.high:
        return tables.with_item(c, Compound(tuple, tuple(items)), place, value)
    pairs = enumerate(items)
    return tuple_of(
        c, (select(c, compare(c, "==", place, constant(n)), value, old) for n, old in pairs)
    )
