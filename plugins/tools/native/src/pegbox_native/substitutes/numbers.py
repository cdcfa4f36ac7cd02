"""Arithmetic that takes more than an instruction or two."""

import math
from collections.abc import Iterable
from typing import Any

from pegbox.search import fingerprint, scramble
from pegbox_native.substitutes import InexactError

_63_BITS = (1 << 63) - 1


def power(base: int, exponent: int) -> int | float:
    if exponent < 0:
        return float_power(float(base), float(exponent), ZeroDivisionError)
    found = 1
    while exponent:
        if exponent & 1:
            found *= base
        exponent >>= 1
        if exponent:
            base *= base
    return found


def float_power(base: float, exponent: float, at_zero: type[Exception]) -> float:
    """`base ** exponent`, or `math.pow` if dividing by zero is a `ValueError`."""
    found = library("pow", base, exponent)
    if math.isfinite(base) and math.isfinite(exponent) and not math.isfinite(found):
        if base == 0:
            raise at_zero("zero cannot be raised to a negative power")
        if math.isinf(found):
            raise OverflowError("the power is out of range")
        if at_zero is ValueError:
            raise ValueError("math domain error")
        raise InexactError("this power is a complex number")
    return found


def float_divmod(left: float, right: float) -> tuple[float, float]:
    if right == 0:
        raise ZeroDivisionError("float division by zero")
    rest = library("fmod", left, right)
    times = (left - rest) / right
    if not rest:
        rest = math.copysign(0.0, right)
    elif (right < 0) != (rest < 0):
        rest, times = rest + right, times - 1.0
    if not times:
        return math.copysign(0.0, left / right), rest
    whole = library("floor", times)
    return whole + 1.0 if times - whole > 0.5 else whole, rest


def to_digits(number: float, scale: float) -> float:
    """`round` to the digits of a power of ten. What scaling has lost decides a seeming tie."""
    if not math.isfinite(number):
        return number
    scaled = number * scale
    if abs(scaled) >= 2.0**52:
        raise InexactError("this number has too many digits to round")
    nearest = library("rint", scaled)
    if abs(scaled - nearest) == 0.5 and (lost := library("fma", number, scale, -scaled)):
        nearest = scaled + math.copysign(0.5, lost)
    return math.copysign(nearest / scale, number)


def checked_math(name: str, if_infinite: type[Exception], *numbers: float) -> float:
    """A function of C's library, with the errors that Python makes of its odd results."""
    found = library(name, *numbers)
    if not math.isfinite(found):
        if math.isnan(found) and not any(math.isnan(number) for number in numbers):
            raise ValueError("math domain error")
        if math.isinf(found) and all(math.isfinite(number) for number in numbers):
            raise if_infinite("math domain or range error")
    return found


def library(name: str, *numbers: float) -> float:
    """The compiler makes this a call of C's function `name`, which raises nothing."""
    return float(getattr(math, name)(*numbers))


def gcd(left: int, right: int) -> int:
    while right:
        left, right = right, left % right
    return abs(left)


def whole_fingerprint(number: int, limbs: int) -> int:
    """`fingerprint` of a number of at most so many 32-bit `limbs`."""
    found, rest = -(number < 0) & _63_BITS, ~number if number < 0 else number
    for limb in range(limbs):
        found = (found + (rest >> 32 * limb & 0xFFFFFFFF) * (scramble(limb) | 1)) & _63_BITS
    return scramble(found)


def float_fingerprint(number: float) -> int:
    return fingerprint(int(number)) ^ int(number % 1 * (1 << 32))


def joint_fingerprint(parts: Iterable[Any]) -> int:
    return joined_marks(fingerprint(part) for part in parts)


def joined_marks(marks: Iterable[int]) -> int:
    found = 0
    for mark in marks:
        found = (found * 31 + mark) & _63_BITS
    return scramble(found)
