"""Dividing whole numbers, rounding down as Python does."""

from functools import partial

from pegbox_native.compiler.integers import (
    bits,
    bitwise,
    both,
    compare,
    computed,
    constant,
    is_word,
    resized,
    settled,
    shift_right,
)
from pegbox_native.compiler.ir import Builder
from pegbox_native.compiler.values import Int
from pegbox_native.shapes import LEAST, MOST, WORD, width_of

_WIDE = 3 * WORD  # from here on LLVM divides by itself, and asks no library


def divide(b: Builder, left: Int, right: Int, wants_rest: bool) -> Int:
    """`left % right` or else `left // right`."""
    right = settled(right)
    if right.low == right.high > 0 and right.low.bit_count() == 1:
        if wants_rest:
            return bitwise(b, "and", left, constant(right.low - 1))
        return shift_right(b, left, constant(right.low.bit_length() - 1))
    left = settled(left)
    is_zero = bits(b, compare(b, "==", right, constant(0)), 1)
    b.fail_if(is_zero, ZeroDivisionError("integer division or modulo by zero"))

    largest = max(-left.low, left.high)
    if wants_rest:
        low, high = min(right.low + 1, 0), max(right.high - 1, 0)
    elif right.low >= 0:
        low, high = (end // max(right.low, 1) for end in (min(left.low, 0), max(left.high, 0)))
    else:
        low, high = -largest, largest
    if left.low >= 0 and right.low >= 0 and max(left.width, right.width) <= WORD:
        how = "urem" if wants_rest else "udiv"
        ref = b.emit(f"{how} i64 {bits(b, left, WORD)}, {bits(b, right, WORD)}")
        return computed(b, low, high, partial(resized, b, ref, WORD, False))
    if is_word(left) and is_word(right):
        width, high = WORD, min(high, MOST)
        right = _without_overflow(b, left, right, wants_rest)
    else:
        most = max(largest, -right.low, right.high)
        width = max(width_of(-most, most), _WIDE)
    ref = _signed(b, bits(b, left, width), bits(b, right, width), width, wants_rest)
    return computed(b, low, high, partial(resized, b, ref, width, True))


def _without_overflow(b: Builder, left: Int, right: Int, wants_rest: bool) -> Int:
    """The least word divided by -1 is no word, and stops the processor."""
    is_least, is_minus_one = (
        compare(b, "==", left, constant(LEAST)),
        compare(b, "==", right, constant(-1)),
    )
    overflows = bits(b, both(b, is_least, is_minus_one), 1)
    if overflows == "false" or not wants_rest:
        b.fail_if(overflows, b.inexact())
        return right
    return Int(LEAST, MOST, b.emit(f"select i1 {overflows}, i64 1, i64 {bits(b, right, WORD)}"))


def _signed(b: Builder, left: str, right: str, width: int, wants_rest: bool) -> str:
    kind = f"i{width}"
    if width == WORD:
        times = b.emit(f"sdiv {kind} {left}, {right}")
    else:  # out of the optimiser's sight, which would narrow it to what needs a library
        b.module.add(
            f"define {kind} @divide{width}({kind} %a, {kind} %b) noinline optnone nounwind "
            f"{{\n%times = sdiv {kind} %a, %b\nret {kind} %times\n}}"
        )
        times = b.emit(f"call {kind} @divide{width}({kind} {left}, {kind} {right})")
    rest = b.emit(f"sub {kind} {left}, {b.emit(f'mul {kind} {times}, {right}')}")
    has_rest = b.emit(f"icmp ne {kind} {rest}, 0")
    signs_differ = b.emit(f"icmp slt {kind} {b.emit(f'xor {kind} {rest}, {right}')}, 0")
    is_rounded_up = b.emit(f"and i1 {has_rest}, {signs_differ}")
    found, mend = (rest, right) if wants_rest else (times, "-1")
    mend = b.emit(f"select i1 {is_rounded_up}, {kind} {mend}, {kind} 0")
    return b.emit(f"add {kind} {found}, {mend}")
