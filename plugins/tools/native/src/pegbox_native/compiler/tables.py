"""Arrays that are passed in, and constant tables that are indexed at run time."""

from array import array
from collections.abc import Sequence
from hashlib import sha256
from typing import Any

from llvmlite import ir
from numba.core import cgutils

from pegbox_native.compiler import kinds
from pegbox_native.compiler.kinds import FLOAT, INT, NONE, WORD, BufferType
from pegbox_native.compiler.values import Emitter, Operand, Reader, Value, cast, number, word
from pegbox_native.hints import Hint
from pegbox_native.layout import Shape, fits_word, flatten, kind_of, size_of
from pegbox_native.obstacle import UnsupportedError

_LONGEST_ROW = 8  # longer or uneven rows become tables of their own
_FLOATS = {"f": ir.FloatType(), "d": ir.DoubleType()}
_SEQUENCES = (tuple, list, range, bytes, bytearray, array)


def _constant(module: Any, name: bytes, content: Any) -> Any:
    label = f"table_{sha256(name).hexdigest()[:24]}"
    if label not in module.globals:
        variable = ir.GlobalVariable(module, content.type, label)
        variable.initializer, variable.global_constant = content, True
        variable.linkage, variable.align = "linkonce_odr", 8
    return module.globals[label].bitcast(cgutils.voidptr_t)


def constant_bytes(module: Any, data: bytes) -> Any:
    """The address of bytes that become part of the machine code."""
    return _constant(module, data, cgutils.make_bytearray(data))


def table(rows: object) -> Value:
    """A constant sequence as a buffer."""
    if not isinstance(rows, _SEQUENCES):
        raise UnsupportedError(
            f"it looks into {kind_of(rows)} while the game runs, and only a tuple compiles"
        )
    kind, address = _layout(list(rows))
    length = len(rows)
    return Value(kind, lambda e: ir.Constant.literal_struct([address(e, rows), WORD(length)]))


def _layout(sample: list[Any]) -> tuple[Any, Any]:
    """The type for tables of rows like `sample`, and how to emit the address of one."""
    if all(type(row) is int and fits_word(row) for row in sample):
        bits = max((row.bit_length() for row in sample), default=0)
        code = next(code for code in "bhiq" if bits < 8 * array(code).itemsize or code == "q")
        return (
            BufferType(code, is_writable=False),
            lambda e, rows: constant_bytes(e.builder.module, array(code, list(rows)).tobytes()),
        )

    if _are_subtables(sample):
        inner, inner_address = _layout([part for row in sample for part in row])

        def nested(e: Emitter, rows: Sequence[Any]) -> Any:
            pairs = [ir.Constant.literal_struct([inner_address(e, r), WORD(len(r))]) for r in rows]
            pair = ir.LiteralStructType([cgutils.voidptr_t, WORD])
            content = ir.Constant(ir.ArrayType(pair, len(pairs)), pairs)
            return _constant(e.builder.module, str(content).encode(), content)

        return BufferType((("table", inner.item),), is_writable=False), nested

    hint, width = _common_hint(sample), kinds.width.get()
    shapes = {flatten(row, hint, width, bytearray()) for row in sample}
    if len(shapes) > 1:
        raise UnsupportedError("the rows of this table differ in type")

    def flat(e: Emitter, rows: Sequence[Any]) -> Any:
        data = bytearray()
        for row in rows:
            flatten(row, hint, width, data)
        return constant_bytes(e.builder.module, bytes(data))

    return BufferType(tuple(shapes), is_writable=False), flat


def _are_subtables(rows: list[Any]) -> bool:
    if not all(isinstance(row, _SEQUENCES) for row in rows):
        return False
    if not all(type(row) is tuple and len(row) == len(rows[0]) <= _LONGEST_ROW for row in rows):
        return True
    return any(_are_subtables(list(column)) for column in zip(*rows, strict=True))


def _common_hint(rows: Sequence[Any]) -> Hint:
    if all(isinstance(row, int | float) for row in rows):
        if any(isinstance(row, float) for row in rows):
            return "float"
        if all(isinstance(row, bool) for row in rows):
            return "bool"
        return "int" if all(map(fits_word, rows)) else "cells"
    if all(type(row) is tuple for row in rows):
        return ("tuple", *map(_common_hint, zip(*rows, strict=False)))
    return None


def length(buffer: Value) -> Value:
    return Value(INT, lambda e: e.builder.extract_value(e(buffer), 1))


def checked_index(e: Emitter, index: Any, count: Any) -> Any:
    """An index as Python reads it: negative ones count from the end, others are errors."""
    b, inside = e.builder, e.builder.block
    with cgutils.if_unlikely(b, b.icmp_unsigned(">=", index, count)):
        wrapped = b.add(index, count)
        e.fail_if(b.icmp_unsigned(">=", wrapped, count), IndexError, "index out of range")
        from_the_end = b.block
    found = b.phi(WORD)
    found.add_incoming(index, inside)
    found.add_incoming(wrapped, from_the_end)
    return found


def _address(e: Emitter, buffer: Value, index: Value, size: int) -> Any:
    start, position = e.builder.extract_value(e(buffer), 0), e(index)
    position = checked_index(e, position, e(length(buffer)))
    return e.builder.gep(start, [e.builder.mul(position, WORD(size))], inbounds=True)


def _item(buffer: Value) -> str | tuple[Shape]:
    assert isinstance(buffer.type, BufferType)
    return buffer.type.item


def _element(e: Emitter, buffer: Value, index: Value) -> Any:
    code = str(_item(buffer))
    size = array(code).itemsize
    stored = _FLOATS.get(code) or ir.IntType(8 * size)
    return e.builder.bitcast(_address(e, buffer, index, size), stored.as_pointer())


def load(buffer: Value, position: Operand) -> Value:
    item, index = _item(buffer), word(position)
    if isinstance(item, tuple):
        size = size_of(("array",) if item[0][0] == "table" else item[0], kinds.width.get())
        return Value(
            kinds.type_of(item[0]),
            lambda e: Reader.at(e, _address(e, buffer, index, size)).read(item[0]),
        )
    is_unsigned_word = item.isupper() and array(item).itemsize == 8
    kind = FLOAT if item in _FLOATS else kinds.cells() if is_unsigned_word else INT

    def emit(e: Emitter) -> Any:
        b = e.builder
        widen = b.fpext if item in _FLOATS else b.zext if item.isupper() else b.sext
        return widen(b.load(_element(e, buffer, index)), e.context.get_value_type(kind))

    return Value(kind, emit)


def store(buffer: Value, position: Operand, operand: Operand) -> Value:
    is_float, index = _item(buffer) in _FLOATS, word(position)
    value = cast(number(operand), FLOAT) if is_float else word(operand)

    def emit(e: Emitter) -> Any:
        narrow = e.builder.fptrunc if is_float else e.builder.trunc
        given, place = e(value), _element(e, buffer, index)
        e.builder.store(narrow(given, place.type.pointee), place)
        return e.context.get_dummy_value()

    return Value(NONE, emit)
