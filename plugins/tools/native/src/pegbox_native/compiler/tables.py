"""Indexing with a number that varies: constants, and tuples that are copied to memory for it."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from pegbox_native.compiler.integers import bits, constant, within
from pegbox_native.compiler.ir import Builder
from pegbox_native.compiler.structure import encoded, joint_shape, load, store
from pegbox_native.compiler.values import Compound, Int, Known, Table, Value
from pegbox_native.shapes import LEAST, MOST, WORD, Parts, Shape, Whole, size_of

_LONGEST_LOADED = 8  # rows up to this length are read whole


def checked_index(b: Builder, index: Int, length: Int, what: str = "tuple") -> Int:
    """The place that an index stands for. A negative one counts from the end."""
    error = IndexError(f"{what} index out of range")
    index = within(b, index, LEAST, MOST, error)
    if index.low >= 0 and index.high < length.low:
        return index
    if index.low >= length.high or index.high < -length.high:
        b.fail(error)
    place, count = bits(b, index, WORD), bits(b, length, WORD)
    if index.low < 0:
        is_negative = b.emit(f"ashr i64 {place}, 63")
        place = b.emit(f"add i64 {place}, {b.emit(f'and i64 {is_negative}, {count}')}")
    b.fail_if(b.emit(f"icmp uge i64 {place}, {count}"), error)
    return Int(0, max(length.high - 1, 0), place)


def _address(b: Builder, start: str, place: Int, shape: Shape) -> str:
    return b.emit(f"getelementptr [{size_of(shape)} x i8], ptr {start}, i64 {bits(b, place, WORD)}")


def row_of(b: Builder, values: Any) -> Compound:
    """A constant sequence in memory."""
    if id(values) not in b.module.tables:
        b.module.tables[id(values)] = values, _table(b, list(values), type(values))
    return Compound(b.module.tables[id(values)][1], (Known(0), Known(len(values))))


def _table(b: Builder, values: Sequence[Any], owner: type) -> Table:
    classes = set(map(type, values))
    if classes <= {int}:
        shape: Shape = Whole(min(values, default=0), max(values, default=0))
        size, is_signed = size_of(shape), min(values, default=0) < 0
        data = b"".join(n.to_bytes(size, "little", signed=is_signed) for n in values if size)
        return Table(b.module.constant(data), shape, owner)
    items: list[Value] = list(map(Known, values))
    if classes in ({tuple}, {list}):
        lengths = list(map(len, values))
        if min(lengths) < max(lengths) or lengths[0] > _LONGEST_LOADED:
            inner = _table(b, [item for row in values for item in row], classes.pop())
            bounds = zip(accumulate(lengths, initial=0), lengths, strict=False)
            items = [Compound(inner, (Known(start), Known(count))) for start, count in bounds]
    shape = joint_shape(items)
    data = b"".join(encoded(b, item, shape) for item in items)
    return Table(b.module.constant(data), shape, owner)


def item_of_row(b: Builder, table: Table, start: Int, place: Int) -> Value:
    first = _address(b, table.name, start, table.shape)
    return load(b, _address(b, first, place, table.shape), table.shape)


def _copy(b: Builder, values: Compound) -> tuple[str, Shape]:
    """A tuple in memory. It is written once, where the tuple is made, and never changed."""
    if values.copy is None:
        shape = joint_shape(values.parts)
        whole = Parts(tuple, (shape,) * len(values.parts))
        address = b.reserve(size_of(whole))
        with b.inside(values.home or b.block):
            store(b, address, values, whole)
        if values.home is None:
            return address, shape
        values.copy = address, shape
    copy: tuple[str, Shape] = values.copy
    return copy


def item_of_tuple(b: Builder, values: Compound, place: Int) -> Value:
    address, shape = _copy(b, values)
    return load(b, _address(b, address, place, shape), shape)


def with_item(b: Builder, values: Compound, place: Int, value: Value) -> Compound:
    """A copy of a tuple, with the item at `place` changed."""
    shape = joint_shape([*values.parts, value])
    whole = Parts(tuple, (shape,) * len(values.parts))
    address = b.reserve(size_of(whole))
    store(b, address, values, whole)
    store(b, _address(b, address, place, shape), value, shape)
    changed = load(b, address, whole)
    assert isinstance(changed, Compound)
    changed.copy = address, shape
    return changed


def whole(value: Value) -> Int:
    """A part of a row or a buffer, all of which are whole numbers."""
    number = constant(value.value) if isinstance(value, Known) else value
    assert isinstance(number, Int)
    return number
