"""The numbers in NumPy's arrays. They round and overflow in their own way, and never raise."""

import operator
import sys
import warnings
from collections.abc import Callable
from typing import Any

from pegbox_native.compiler.floats import as_float, as_number, to_single
from pegbox_native.compiler.flow import Flow
from pegbox_native.compiler.integers import within
from pegbox_native.compiler.structure import opened
from pegbox_native.compiler.values import Compound, Float, Int, Value, class_of
from pegbox_native.refusal import UnsupportedError

_ODD = "NumPy gives an odd result here, or warns; take `int()` or `float()` of its number first"
_ON_FLOATS = (operator.add, operator.sub, operator.mul, operator.truediv, operator.neg, abs)
_ON_BOOLS = (operator.and_, operator.or_, operator.xor)
_COMPARISONS = (operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge)


def is_numpys(value: Value) -> bool:
    value = opened(value)
    return isinstance(value, Compound) and getattr(value.maker, "__module__", "") == "numpy"


def unwrapped(value: Value) -> Value:
    """The same number as one of Python's."""
    inner = opened(value)
    return inner.parts[0] if isinstance(inner, Compound) and is_numpys(inner) else value


def operate(c: Flow, op: Callable[..., Any], plainly: Callable[..., Value], *given: Value) -> Value:
    """`op` with one of NumPy's numbers. `plainly` does it for Python's."""
    numpy, classes = sys.modules["numpy"], [class_of(value) for value in given]
    try:
        with warnings.catch_warnings(action="ignore"):
            result = type(op(*(cls(1) for cls in classes)))
        common = numpy.result_type(*(cls(1) for cls in classes)).type
    except (TypeError, ValueError):
        raise UnsupportedError(_ODD) from None
    is_comparison = op in _COMPARISONS
    if issubclass(result, numpy.floating):
        common = result
    is_plain = op in _ON_FLOATS if issubclass(common, numpy.floating) else op is not divmod
    if not is_comparison and not (op in _ON_BOOLS if result is numpy.bool_ else is_plain):
        raise UnsupportedError(_ODD)

    error, c.every_error = c.every_error, c.inexact(_ODD)
    try:
        found = plainly(*(converted(c, value, common) for value in given))
        found = found if is_comparison else c.split(found, lambda n: converted(c, n, result))
    finally:
        c.every_error = error
    return Compound(result, (found,))


def converted(c: Flow, value: Value, scalar: type) -> Value:
    """A number as Python would see it after it has become a `scalar` of NumPy's."""
    numpy, number = sys.modules["numpy"], as_number(c, unwrapped(value))
    if number is None:
        raise UnsupportedError(_ODD)
    if issubclass(scalar, numpy.floating):
        is_single = scalar is numpy.float32
        ref = as_float(c, number, exactly=is_single)
        return Float(to_single(c, ref) if is_single else ref)
    if not isinstance(number, Int):
        c.fail(c.inexact(_ODD))
    if scalar is numpy.bool_:
        return number
    limits = numpy.iinfo(scalar)
    return within(c, number, int(limits.min), int(limits.max), c.inexact(_ODD))
