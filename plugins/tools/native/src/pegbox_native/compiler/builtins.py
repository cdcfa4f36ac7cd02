"""What Python's built-in functions and `math` mean."""

import math
import operator
from collections.abc import Callable
from enum import Enum
from functools import partial, wraps
from typing import Any

from pegbox_native.compiler import comparisons, floats, operators
from pegbox_native.compiler.constants import fold, refuse_or_raise
from pegbox_native.compiler.floats import Number, as_float, as_number
from pegbox_native.compiler.flow import Flow
from pegbox_native.compiler.integers import bits, compare, constant, flag, plain, settled
from pegbox_native.compiler.ir import float_text
from pegbox_native.compiler.loops import indexable, walking
from pegbox_native.compiler.numpy_numbers import is_numpys, unwrapped
from pegbox_native.compiler.sequences import items_of, known_length, length, tuple_of
from pegbox_native.compiler.structure import kept
from pegbox_native.compiler.values import (
    NOTHING,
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
)
from pegbox_native.refusal import UnsupportedError, is_authors
from pegbox_native.substitutes import numbers, sequences

Meaning = Callable[..., Value]

# These go straight to C's library. For the others Python has ways of its own.
_OVERFLOWING = ("cosh", "exp", "exp2", "expm1", "sinh")
_OTHERS = (
    *("acos", "acosh", "asin", "asinh", "atan", "atan2", "atanh", "cos", "erf", "erfc", "fmod"),
    *("log", "log10", "log1p", "log2", "sin", "sqrt", "tan", "tanh"),
)
_MOST_DIGITS = 22  # up to here, a power of ten is a float
_TESTS = {"isnan": "uno", "isinf": "oeq", "isfinite": "one"}


def for_each_variant(meaning: Meaning) -> Meaning:
    """A meaning that never sees a `Choice` among its positional arguments."""

    @wraps(meaning)
    def split(c: Flow, *values: Value, **keywords: Value) -> Value:
        return c.split_all(values, partial(meaning, c, **keywords))

    return split


def _number(c: Flow, function: Callable[..., Any], value: Value) -> Number:
    if (number := as_number(c, unwrapped(value))) is None:
        refuse_or_raise(c, function, value)
    return number


def _whole(c: Flow, value: Value) -> Int:
    number = _number(c, operator.index, value)
    if not isinstance(number, Int):
        c.fail(TypeError("'float' object cannot be interpreted as an integer"))
    return settled(number)


def _rounded(name: str, c: Flow, value: Value) -> Value:
    number = _number(c, int if name == "int" else round, value)
    if isinstance(number, Int):
        return operators.unary(c, operator.pos, plain(number))
    return floats.as_whole(c, number if name == "int" else floats.call_library(c, name, number.ref))


def _round(c: Flow, value: Value, ndigits: Value = NOTHING) -> Value:
    digits = ndigits.value if isinstance(ndigits, Known) else -1
    if digits is None:
        return _rounded("rint", c, value)
    if type(digits) is not int or not 0 <= digits <= _MOST_DIGITS or is_numpys(value):
        raise UnsupportedError(
            f"`round` needs a plain number, and 0 to {_MOST_DIGITS} fixed digits"
        )
    if isinstance(number := _number(c, round, value), Int):
        return _rounded("rint", c, number)
    return c.call(numbers.to_digits, number, Known(float(10**digits)))


def _float(c: Flow, value: Value) -> Float:
    return Float(as_float(c, _number(c, float, value)))


def _real(c: Flow, value: Value) -> Float:
    return Float(as_float(c, _number(c, math.fabs, value)))


def _math(name: str, c: Flow, *values: Value) -> Value:
    if name == "log" and len(values) == 2:
        return operators.binary(c, operator.truediv, *(_math(name, c, value) for value in values))
    fold(c, getattr(math, name), *[1.0 if name == "acosh" else 0.5] * len(values))  # their number
    error = OverflowError if name in _OVERFLOWING else ValueError
    return c.call(numbers.checked_math, Known(name), Known(error), *(_real(c, v) for v in values))


def _library(c: Flow, name: Known, *values: Value) -> Value:
    return floats.call_library(c, name.value, *(_real(c, value).ref for value in values))


def _test(predicate: str, c: Flow, value: Value) -> Value:
    size = floats.call_library(c, "fabs", _real(c, value).ref).ref
    return flag(c.emit(f"fcmp {predicate} double {size}, {float_text(math.inf)}"))


def _scaled(factor: float, c: Flow, value: Value) -> Value:
    return operators.binary(c, operator.mul, _real(c, value), Known(factor))


def _range(c: Flow, *bounds: Value) -> Value:
    fold(c, range, *[1] * len(bounds))  # their number
    given = [_whole(c, bound) for bound in bounds]
    start, stop, step = [*([constant(0)] if len(given) == 1 else []), *given, constant(1)][:3]
    is_stuck = bits(c, compare(c, "==", step, constant(0)), 1)
    c.fail_if(is_stuck, ValueError("range() arg 3 must not be zero"))
    parts = (operators.unary(c, operator.pos, plain(part)) for part in (start, stop, step))
    return Compound(range, tuple(map(kept, parts)))


def _extreme(sign: str, c: Flow, *values: Value, **keywords: Value) -> Value:
    if "key" in keywords:
        raise UnsupportedError("`key` has no machine code; write a loop")
    if len(values) > 1 and not keywords:
        return comparisons.extreme(c, sign, values)
    (only,) = values
    if isinstance(only, Choice):
        return c.split(only, lambda variant: _extreme(sign, c, variant, **keywords))
    if items := items_of(c, only):
        return comparisons.extreme(c, sign, items)
    return c.call(sequences.extreme, only, Known(sign == ">"), **keywords)


def _sequence(c: Flow, values: Value) -> Value:
    """What an iterator merely walks along, in its place."""
    if isinstance(values, Stream) and values.items:
        c.use_up(values)
        return values.items
    return values


def _enumerate(c: Flow, values: Value, start: Value | None = None) -> Value:
    first = plain(_whole(c, start or Known(0)))
    if (items := items_of(c, values := _sequence(c, values))) is None:
        return c.call(sequences.numbered, values, first)
    numbers = (operators.binary(c, operator.add, first, Known(n)) for n in range(len(items)))
    return walking(c, tuple_of(c, (tuple_of(c, pair) for pair in zip(numbers, items, strict=True))))


def _zip(c: Flow, *given: Value, strict: Value | None = None) -> Value:
    columns = [indexable(c, _sequence(c, column)) for column in given]
    if any(isinstance(column, Stream) for column in columns):
        raise UnsupportedError("`zip` takes tuples, ranges and arrays, but no generators")
    lengths = {known_length(column) for column in columns}
    short = [items_of(c, column) for column in columns]
    if None in short or (strict and len(lengths) > 1):
        return c.call(sequences.zipped, tuple_of(c, columns), strict or Known(False))
    rows = zip(*(column or () for column in short), strict=False)
    return walking(c, tuple_of(c, (tuple_of(c, row) for row in rows)))


def _reversed(c: Flow, values: Value) -> Value:
    if (items := items_of(c, values)) is None:
        length(c, values)  # for its error
        return c.call(sequences.backwards, values)
    return walking(c, tuple_of(c, items[::-1]))


def _tuple(c: Flow, values: Value) -> Value:
    if not isinstance(values, Stream) and class_of(values) is tuple:
        return values
    return c.call(sequences.collected, values)


def _type(c: Flow, value: Value) -> Value:
    if is_authors(c.frame.file) and class_of(value) is int:
        raise UnsupportedError("machine code does not keep `True` and 1 apart")
    return Known(class_of(value))


def _isinstance(c: Flow, value: Value, classes: Value) -> Value:
    if not isinstance(classes, Known):
        raise UnsupportedError("the class that it asks for is not known when compiling")
    found = fold(c, issubclass, class_of(value), classes.value)
    if class_of(value) is int and found.value != issubclass(bool, classes.value):
        raise UnsupportedError("machine code does not keep `True` and 1 apart")
    return found


def _hasattr(c: Flow, value: Value, name: Known) -> Value:
    if isinstance(value, Known):
        return fold(c, hasattr, value.value, name.value)
    fields = getattr(class_of(value), "__attrs_attrs__", ())
    return Known(hasattr(class_of(value), name.value) or name.value in [f.name for f in fields])


def _text(c: Flow, value: Value) -> Value:
    if isinstance(value, Symbol) and issubclass(value.shape.family, Enum):
        return c.spell_out(value, lambda member: fold(c, str, member))
    return value if isinstance(value, Symbol) else SOME_TEXT


_OF_ONE_KIND: dict[Any, Meaning] = {
    float: _float,
    hasattr: _hasattr,
    int: partial(_rounded, "int"),
    isinstance: _isinstance,
    range: _range,
    round: _round,
    str: _text,
    tuple: _tuple,
    type: _type,
    zip: _zip,
    math.copysign: lambda c, size, sign: _library(c, Known("copysign"), size, sign),
    math.degrees: partial(_scaled, 180 / math.pi),
    math.fabs: lambda c, value: _library(c, Known("fabs"), value),
    math.gcd: lambda c, a, b: c.call(numbers.gcd, plain(_whole(c, a)), plain(_whole(c, b))),
    math.pow: lambda c, a, b: c.call(
        numbers.float_power, _real(c, a), _real(c, b), Known(ValueError)
    ),
    math.radians: partial(_scaled, math.pi / 180),
    numbers.library: _library,
    **{getattr(math, name): partial(_rounded, name) for name in ("ceil", "floor", "trunc")},
    **{getattr(math, name): partial(_math, name) for name in (*_OVERFLOWING, *_OTHERS)},
    **{getattr(math, name): partial(_test, predicate) for name, predicate in _TESTS.items()},
}
MEANINGS: dict[Any, Meaning] = {
    abs: lambda c, value: operators.unary(c, abs, value),
    all: lambda c, values: c.call(sequences.all_of, values),
    any: lambda c, values: c.call(sequences.any_of, values),
    bool: lambda c, value: plain(operators.truth(c, value)),
    divmod: lambda c, left, right: operators.binary(c, divmod, left, right),
    enumerate: _enumerate,
    len: length,
    max: partial(_extreme, ">"),
    min: partial(_extreme, "<"),
    pow: lambda c, base, exponent: operators.binary(c, operator.pow, base, exponent),
    reversed: _reversed,
    sum: lambda c, *values, **start: c.call(sequences.sum_of, *values, **start),
    **{function: for_each_variant(meaning) for function, meaning in _OF_ONE_KIND.items()},
}
