"""Arithmetic, comparison and truth."""

import operator
from collections.abc import Callable, Iterable
from functools import reduce
from typing import Any

from numba.core import cgutils, types

from pegbox_native.compiler import kinds
from pegbox_native.compiler.kinds import BOOL, FLOAT, INT, NONE, SYMBOL, CellsType, RecordType
from pegbox_native.compiler.values import (
    Emitter,
    Known,
    Operand,
    Value,
    by_numba,
    number,
    parts_of,
    present,
    runtime,
    select,
    tuple_of,
    unified,
    word,
)
from pegbox_native.obstacle import UnsupportedError

_BITWISE = {operator.and_: "and_", operator.or_: "or_", operator.xor: "xor"}
# These wrap round, without the undefined behaviour that Numba allows itself on overflow.
_WRAPPING = {operator.add: "add", operator.sub: "sub", operator.mul: "mul"}
_ORDER = {operator.lt: "<", operator.le: "<=", operator.gt: ">", operator.ge: ">="}
ANY_TEXT = Known("\0a text that is put together while the game runs")


def _is_whole(value: Value) -> bool:
    return value.type in (INT, BOOL) or isinstance(value.type, CellsType)


def _is_tuple(operand: Operand) -> bool:
    if isinstance(operand, Known):
        return isinstance(operand.value, tuple)
    return isinstance(operand.type, types.BaseTuple)


def binary(op: Callable[..., Any], left: Operand, right: Operand) -> Operand:
    if _is_tuple(left):
        parts = parts_of(left) or []
        if op is operator.add and _is_tuple(right):
            return tuple_of([*parts, *(parts_of(right) or [])])
        if op is operator.mul and isinstance(right, Known):
            return tuple_of(parts * right.value)
        if op in _ORDER and _is_tuple(right):
            return _in_order(op, parts, parts_of(right) or [])
    a, b = present(left), present(right)
    if a.type == SYMBOL and op is operator.add:
        return ANY_TEXT
    if _is_whole(a) and _is_whole(b):
        if op in (operator.lshift, operator.rshift):
            return _shift(op, runtime(a, "int"), word(b))
        if op in _BITWISE or op in _WRAPPING or op in _ORDER:
            return _whole(op, *unified([a, b] if op in _BITWISE else [runtime(a, "int"), b]))
    if not all(_is_whole(value) or value.type == FLOAT for value in (a, b)):
        both = f"{kinds.in_words(a.type)} and {kinds.in_words(b.type)}"
        raise UnsupportedError(f"machine code has no such operation on {both}")
    return by_numba(op, number(a), number(b))


def _in_order(op: Callable[..., Any], left: list[Operand], right: list[Operand]) -> Value:
    """Compare two tuples: the first parts that differ decide, or else the lengths."""
    found = runtime(Known(op(len(left), len(right))))
    for a, b in reversed(list(zip(left, right, strict=False))):
        found = select(equal(a, b), found, binary(op, a, b))
    return found


def _whole(op: Callable[..., Any], a: Value, b: Value) -> Value:
    if op in _ORDER:
        compare = "icmp_unsigned" if isinstance(a.type, CellsType) else "icmp_signed"
        return Value(BOOL, lambda e: getattr(e.builder, compare)(_ORDER[op], e(a), e(b)))
    name = _BITWISE.get(op) or _WRAPPING[op]
    return Value(a.type, lambda e: getattr(e.builder, name)(e(a), e(b)))


def _shift(op: Callable[..., Any], value: Value, amount: Value) -> Value:
    def emit(e: Emitter) -> Any:
        b, bits, by = e.builder, e(value), e(amount)
        is_inside = b.icmp_unsigned("<", by, by.type(bits.type.width))
        if op is operator.rshift and value.type == INT:
            return b.ashr(bits, b.select(is_inside, by, by.type(63)))
        shifted = (b.shl if op is operator.lshift else b.lshr)(bits, b.zext(by, bits.type))
        return b.select(is_inside, shifted, bits.type(0))

    return Value(value.type, emit)


def unary(op: Callable[..., Any], operand: Operand) -> Value:
    value = runtime(present(operand), "int")
    if op is operator.pos:
        return value
    if not _is_whole(value):
        return by_numba(op, number(value))
    name = "not_" if op is operator.invert else "neg"
    return Value(value.type, lambda e: getattr(e.builder, name)(e(value)))


def negated(condition: Value) -> Value:
    return Value(BOOL, lambda e: e.builder.not_(e(condition)))


def every(conditions: Iterable[Value]) -> Value:
    return reduce(lambda a, b: _whole(operator.and_, a, b), conditions, runtime(Known(True)))


def some(conditions: Iterable[Value]) -> Value:
    return reduce(lambda a, b: _whole(operator.or_, a, b), conditions, runtime(Known(False)))


def split_optional(value: Value) -> tuple[Value, Value]:
    """Whether an optional holds something, and what it holds if so."""
    assert isinstance(value.type, types.Optional)
    return (
        Value(BOOL, lambda e: e.builder.extract_value(e(value), 1)),
        Value(value.type.type, lambda e: e.builder.extract_value(e(value), 0)),
    )


def equal(left: Operand, right: Operand) -> Value:
    a, b = sorted(map(runtime, (left, right)), key=lambda v: not isinstance(v.type, types.Optional))
    if isinstance(a.type, types.Optional):
        holds, held = split_optional(a)
        both_none = every([negated(holds), equal(b, Known(None))])
        return some([both_none, every([holds, equal(held, b)])])
    if NONE in (a.type, b.type):
        return runtime(Known(a.type == b.type))
    if SYMBOL in (a.type, b.type) and a.type != b.type:
        return runtime(Known(False))
    parts_a, parts_b = parts_of(a), parts_of(b)
    if parts_a is not None and parts_b is not None:
        if getattr(a.type, "cls", tuple) is not getattr(b.type, "cls", tuple):
            raise UnsupportedError(
                f"it compares {kinds.in_words(a.type)} with {kinds.in_words(b.type)}"
            )
        is_as_long = runtime(Known(len(parts_a) == len(parts_b)))
        return every([is_as_long, *map(equal, parts_a, parts_b)])
    if a.type != SYMBOL and not (_is_whole(a) and _is_whole(b)):
        return by_numba(operator.eq, number(a), number(b))
    a, b = unified([a, b])
    return Value(BOOL, lambda e: e.builder.icmp_unsigned("==", e(a), e(b)))


def identical(left: Operand, right: Operand) -> Value:
    if any(isinstance(runtime(side).type, RecordType) for side in (left, right)) and not any(
        isinstance(side, Known) and side.value is None for side in (left, right)
    ):
        raise UnsupportedError("`is` cannot tell objects apart in machine code; use ==")
    return equal(left, right)


def nonzero(value: Value) -> Value:
    """The truth of a number, a text or None."""
    if value.type == NONE:
        return Value(BOOL, lambda e: cgutils.false_bit)
    if value.type == BOOL:
        return value
    return negated(equal(value, Known("" if value.type == SYMBOL else 0)))
