"""Floats, and where they meet whole numbers."""

import math
import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from pegbox_native.compiler.flow import Flow
from pegbox_native.compiler.integers import bits, flag, settled, within
from pegbox_native.compiler.ir import Builder, float_text
from pegbox_native.compiler.structure import opened
from pegbox_native.compiler.values import Float, Int, Known, Symbol, Value
from pegbox_native.shapes import LEAST, MOST, WORD

Number: TypeAlias = Int | Float

_EXACT = 1 << 53  # up to here, every whole number is a float too
_INSTRUCTIONS = {operator.add: "fadd", operator.sub: "fsub", operator.mul: "fmul"}
_PREDICATES = {"==": "oeq", "!=": "une", "<": "olt", "<=": "ole", ">": "ogt", ">=": "oge"}
# The processor's own, which are exact. All others come from the library that Python uses too.
_INTRINSICS = {"sqrt", "fabs", "floor", "ceil", "trunc", "rint", "copysign", "fma"}


def as_float(b: Builder, number: Number, *, exactly: bool = False) -> str:
    """`float(number)`. Python compares and divides whole numbers without rounding them first."""
    if isinstance(number, Float):
        return number.ref
    if number.low == number.high and number.low.bit_length() < 1000:
        rounded = float(number.low)
        if not exactly or rounded == number.low:
            return float_text(rounded)
    number = within(b, number, *((-_EXACT, _EXACT) if exactly else (LEAST, MOST)))
    return b.emit(f"sitofp i64 {bits(b, number, WORD)} to double")


def as_whole(b: Builder, number: Float) -> Int:
    """`int(number)`."""
    size = call_library(b, "fabs", number.ref).ref
    is_large = flag(b.emit(f"fcmp uge double {size}, {float_text(2.0**63)}"))
    errors = (
        ValueError("cannot convert float NaN to integer"),
        OverflowError("cannot convert float infinity to integer"),
        b.inexact(),
    )
    nan, infinite, large = map(b.status_for, errors)
    is_infinite = b.emit(f"fcmp oeq double {size}, {float_text(math.inf)}")
    status = b.emit(f"select i1 {is_infinite}, i32 {infinite}, i32 {large}")
    is_nan = b.emit(f"fcmp uno double {size}, {size}")
    b.leave_if(is_large.ref, b.emit(f"select i1 {is_nan}, i32 {nan}, i32 {status}"))
    return Int(-MOST, MOST, b.emit(f"fptosi double {number.ref} to i64"))


def arithmetic(b: Builder, op: Callable[..., Any], left: Number, right: Number) -> Float:
    """Adding, subtracting, multiplying and true division."""
    if op is not operator.truediv:
        return Float(
            b.emit(f"{_INSTRUCTIONS[op]} double {as_float(b, left)}, {as_float(b, right)}")
        )
    exactly = isinstance(left, Int) and isinstance(right, Int)
    top, bottom = (as_float(b, side, exactly=exactly) for side in (left, right))
    if not (isinstance(right, Int) and (right.low > 0 or right.high < 0)):
        is_zero = b.emit(f"fcmp oeq double {bottom}, 0.0")
        b.fail_if(is_zero, ZeroDivisionError("division by zero"))
    return Float(b.emit(f"fdiv double {top}, {bottom}"))


def compare(b: Builder, sign: str, left: Number, right: Number) -> Int:
    sides = [as_float(b, _settled(side), exactly=True) for side in (left, right)]
    return flag(b.emit(f"fcmp {_PREDICATES[sign]} double {sides[0]}, {sides[1]}"))


def _settled(number: Number) -> Number:
    return settled(number) if isinstance(number, Int) else number


def to_single(b: Builder, number: str) -> str:
    """The nearest float of 32 bits."""
    return b.emit(f"fpext float {b.emit(f'fptrunc double {number} to float')} to double")


def call_library(b: Builder, name: str, *numbers: str) -> Float:
    arguments = [f"double {number}" for number in numbers]
    if name in _INTRINSICS:
        return Float(b.intrinsic(f"{name}.f64", "double", *arguments))
    # `nobuiltin`, or LLVM would put another function in its place that rounds differently.
    kinds = ", ".join(["double"] * len(numbers))
    b.module.add(f"declare double @{name}({kinds}) nobuiltin nounwind willreturn memory(none)")
    return Float(b.emit(f"call double @{name}({', '.join(arguments)})"))


def as_number(c: Flow, value: Value) -> Number | None:
    """A value that Python's arithmetic takes for a number, as one."""
    value = opened(value)
    if isinstance(value, Symbol) and issubclass(value.shape.family, int):
        value = opened(c.spell_out(value, lambda member: Known(int(member))))
    return value if isinstance(value, Int | Float) else None
