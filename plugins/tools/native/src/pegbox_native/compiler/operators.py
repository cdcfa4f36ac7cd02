"""What the arithmetic operators and truth mean for each kind of value."""

import operator
from collections.abc import Callable
from functools import partial, reduce
from typing import Any

from pegbox.packing import code_of
from pegbox_native.compiler import floats, integers, numpy_numbers, vectors
from pegbox_native.compiler.constants import fold, refuse_or_raise
from pegbox_native.compiler.division import divide
from pegbox_native.compiler.floats import Number, as_float, as_number
from pegbox_native.compiler.flow import Flow
from pegbox_native.compiler.integers import constant, plain
from pegbox_native.compiler.records import ask_in_turn, is_subclassed, own_method
from pegbox_native.compiler.sequences import is_sequence, items_of, length, tuple_of
from pegbox_native.compiler.structure import opened
from pegbox_native.compiler.values import (
    SOME_TEXT,
    Choice,
    Compound,
    Float,
    Int,
    Known,
    Stream,
    Symbol,
    Value,
    class_of,
    in_words,
    is_record,
)
from pegbox_native.refusal import UnsupportedError
from pegbox_native.shapes import MOST
from pegbox_native.substitutes import numbers

Operator = Callable[..., Any]

_ON_WHOLES: dict[Operator, Callable[..., Int]] = {
    operator.add: lambda c, a, b: integers.arithmetic(c, "add", a, b),
    operator.sub: lambda c, a, b: integers.arithmetic(c, "sub", a, b),
    operator.mul: lambda c, a, b: integers.arithmetic(c, "mul", a, b),
    operator.and_: lambda c, a, b: integers.bitwise(c, "and", a, b),
    operator.or_: lambda c, a, b: integers.bitwise(c, "or", a, b),
    operator.xor: lambda c, a, b: integers.bitwise(c, "xor", a, b),
    operator.lshift: integers.shift_left,
    operator.rshift: integers.shift_right,
    operator.floordiv: partial(divide, wants_rest=False),
    operator.mod: partial(divide, wants_rest=True),
}
_ON_FLOATS = (operator.add, operator.sub, operator.mul, operator.truediv)
_MOST_FACTORS = 4


def binary(c: Flow, op: Operator, left: Value, right: Value) -> Value:
    if isinstance(left, Known) and isinstance(right, Known):
        return fold(c, op, left.value, right.value)
    if isinstance(left, Choice):
        return c.split(left, lambda variant: binary(c, op, variant, right))
    if isinstance(right, Choice):
        return c.split(right, partial(binary, c, op, left))
    if vectors.is_array(left) or vectors.is_array(right):
        return vectors.operate(c, op, left, right)
    if (a := as_number(c, left)) and (b := as_number(c, right)):
        if found := _on_numbers(c, op, a, b):
            return found
    elif op in (operator.add, operator.mod) and _is_text(left):
        return SOME_TEXT
    elif is_record(left) or is_record(right):
        return _on_records(c, op, left, right)
    elif numpy_numbers.is_numpys(left) or numpy_numbers.is_numpys(right):
        return numpy_numbers.operate(c, op, partial(binary, c, op), left, right)
    if found := _on_tuples(c, op, left, right):
        return found
    return refuse_or_raise(c, op, left, right)


def _on_records(c: Flow, op: Operator, left: Value, right: Value) -> Value:
    name = op.__name__.strip("_")
    mirrored = f"__r{name}__"
    sides = [(left, f"__{name}__", right), (right, mirrored, left)]
    if class_of(left) is class_of(right):
        del sides[1]
    elif is_subclassed(left, right) and own_method(left, mirrored) != own_method(right, mirrored):
        sides.reverse()
    return ask_in_turn(c, sides, partial(refuse_or_raise, c, op, left, right))


def _is_text(value: Value) -> bool:
    return value is SOME_TEXT or class_of(value) is str


def _on_numbers(c: Flow, op: Operator, left: Number, right: Number) -> Value | None:
    if isinstance(left, Int) and isinstance(right, Int):
        if op in _ON_WHOLES:
            return plain(_ON_WHOLES[op](c, left, right))
        if op is operator.pow and 0 <= right.low == right.high <= _MOST_FACTORS:
            return plain(
                reduce(partial(_ON_WHOLES[operator.mul], c), [left] * right.low, constant(1))
            )
        if op is operator.pow:
            return c.call(numbers.power, plain(left), plain(right))
        if op is divmod:
            parts = (binary(c, part, left, right) for part in (operator.floordiv, operator.mod))
            return tuple_of(c, parts)
    if op in _ON_FLOATS:
        return floats.arithmetic(c, op, left, right)
    if op not in (operator.pow, divmod, operator.floordiv, operator.mod):
        return None
    a, b = Float(as_float(c, left)), Float(as_float(c, right))
    if op is operator.pow:
        return c.call(numbers.float_power, a, b, Known(ZeroDivisionError))
    both = c.call(numbers.float_divmod, a, b)
    return both if op is divmod else (items_of(c, both) or [])[op is operator.mod]


def _on_tuples(c: Flow, op: Operator, left: Value, right: Value) -> Value | None:
    if op is operator.mul and class_of(right) is tuple:
        left, right = right, left
    if class_of(left) is not tuple or (items := items_of(c, left)) is None:
        return None
    if op is operator.add and class_of(right) is tuple:
        return None if (more := items_of(c, right)) is None else tuple_of(c, items + more)
    if op is operator.mul and isinstance(right, Known) and isinstance(right.value, int):
        return tuple_of(c, items * min(right.value, 1000))
    return None


def unary(c: Flow, op: Operator, value: Value) -> Value:
    """`op` is `neg`, `pos`, `invert` or `abs`."""
    if isinstance(value, Known):
        return fold(c, op, value.value)
    if isinstance(value, Choice):
        return c.split(value, partial(unary, c, op))
    number = as_number(c, value)
    if isinstance(number, Int):
        if op is abs:
            number = integers.settled(number)
            size = integers.magnitude(c, number)
            return plain(integers.within(c, size, 0, MOST) if integers.is_word(number) else size)
        if op is operator.invert:
            return plain(integers.inverted(c, number))
        return plain(
            integers.arithmetic(c, "sub" if op is operator.neg else "add", constant(0), number)
        )
    if number and op is abs:
        return floats.call_library(c, "fabs", number.ref)
    if number and op is not operator.invert:
        return Float(c.emit(f"fneg double {number.ref}")) if op is operator.neg else number
    if numpy_numbers.is_numpys(value):
        return numpy_numbers.operate(c, op, partial(unary, c, op), value)
    if method := own_method(value, f"__{op.__name__}__"):
        return c.call(method, value)
    return refuse_or_raise(c, op, value)


def truth(c: Flow, value: Value) -> Int:
    match value:
        case Int():
            return value if value.is_bool else integers.compare(c, "!=", value, constant(0))
        case Known(known):
            return constant(fold(c, bool, known).value)
        case Float():
            return floats.compare(c, "!=", value, constant(0))
        case Choice():
            return as_flag(c.split(value, lambda variant: truth(c, variant)))
        case Symbol(ref) if value.shape.family is str:
            return integers.flag(c.emit(f"icmp ne i64 {ref}, {code_of('')}"))
        case Symbol():
            return as_flag(c.spell_out(value, lambda member: Known(bool(member))))
        case Stream():
            return constant(True)
    if numpy_numbers.is_numpys(value):
        return truth(c, numpy_numbers.unwrapped(value))
    if method := own_method(value, "__bool__") or own_method(value, "__len__"):
        return truth(c, c.call(method, value))
    if is_record(value):
        return constant(True)
    if is_sequence(value) and isinstance(value, Compound) and not getattr(value.maker, "scalar", 0):
        return truth(c, length(c, value))
    raise UnsupportedError(f"machine code cannot tell whether {in_words(value)} is true")


def as_flag(value: Value) -> Int:
    """A value that is known to be a bool."""
    condition = opened(value)
    assert isinstance(condition, Int)
    return condition
