"""Counting and picking bits, a machine word at a time."""

from functools import partial

from pegbox_native.compiler.integers import (
    at_most,
    bits,
    compare,
    computed,
    constant,
    magnitude,
    resized,
)
from pegbox_native.compiler.ir import Builder
from pegbox_native.compiler.values import Int
from pegbox_native.shapes import MOST, WORD

# For each byte, the positions of its set bits, padded to eight.
_POSITIONS = b"".join(
    bytes(bit for bit in range(8) if byte >> bit & 1).ljust(8, b"\0") for byte in range(256)
)


def bit_count(b: Builder, number: Int) -> Int:
    number = magnitude(b, number)
    kind = f"i{max(number.width, WORD)}"
    count = b.intrinsic(f"ctpop.{kind}", kind, f"{kind} {bits(b, number, int(kind[1:]))}")
    return computed(
        b, 0, number.high.bit_length(), partial(resized, b, count, int(kind[1:]), False)
    )


def bit_length(b: Builder, number: Int) -> Int:
    number = magnitude(b, number)
    width = max(number.width, WORD)
    operand = f"i{width} {bits(b, number, width)}"
    zeros = b.intrinsic(f"ctlz.i{width}", f"i{width}", operand, "i1 false")
    length = b.emit(f"sub nsw i64 {width}, {resized(b, zeros, width, False, WORD)}")
    return Int(number.low.bit_length(), number.high.bit_length(), length)


def words_of(b: Builder, cells: Int) -> list[str]:
    width = max(cells.width, WORD)
    shifted = (b.emit(f"lshr i{width} {bits(b, cells, width)}, {n}") for n in range(0, width, WORD))
    return [resized(b, word, width, False, WORD) for word in shifted]


def nth(b: Builder, cells: Int, index: Int) -> Int:
    """`pegbox.nth` without a branch: find the word, and then the bit in it.

    Both numbers are settled, and `cells` is not negative.
    """
    width = max(cells.width, WORD)
    if index.low < 0:
        is_negative = bits(b, compare(b, "<", index, constant(0)), 1)
        kind = f"i{index.width}"
        ref = b.emit(f"select i1 {is_negative}, {kind} 0, {kind} {bits(b, index, index.width)}")
        index = computed(b, 0, max(index.high, 0), partial(resized, b, ref, index.width, False))
    words, rest = words_of(b, cells), bits(b, at_most(b, index, MOST), WORD)
    window, reached = words[0], ["true"]
    for following in words[1:]:
        count = _count(b, window)
        is_beyond = b.emit(f"and i1 {reached[-1]}, {b.emit(f'icmp uge i64 {rest}, {count}')}")
        rest = b.emit(
            f"select i1 {is_beyond}, i64 {b.emit(f'sub i64 {rest}, {count}')}, i64 {rest}"
        )
        window = b.emit(f"select i1 {is_beyond}, i64 {following}, i64 {window}")
        reached.append(is_beyond)
    bit = (_deposited if b.module.has_deposit else _looked_up)(b, window, rest)
    found = "0"
    for number, (here, beyond) in enumerate(zip(reached, [*reached[1:], "false"], strict=True)):
        part = b.emit(f"select i1 {b.emit(f'xor i1 {here}, {beyond}')}, i64 {bit}, i64 0")
        part = b.emit(f"shl i{width} {resized(b, part, WORD, False, width)}, {WORD * number}")
        found = b.emit(f"or i{width} {found}, {part}")
    return Int(0, cells.high, found)


def _count(b: Builder, word: str) -> str:
    return b.intrinsic("ctpop.i64", "i64", f"i64 {word}")


def _deposited(b: Builder, window: str, rest: str) -> str:
    """A word's set bit number `rest`, by x86's PDEP."""
    is_inside = b.emit(f"zext i1 {b.emit(f'icmp ult i64 {rest}, 64')} to i64")
    wanted = b.emit(f"shl i64 {is_inside}, {b.emit(f'and i64 {rest}, 63')}")
    return b.intrinsic("x86.bmi.pdep.64", "i64", f"i64 {wanted}", f"i64 {window}")


def _looked_up(b: Builder, window: str, rest: str) -> str:
    """The same on any processor: halve the word down to a byte, and look that up."""

    def step(name: str, left: str | int, right: str | int) -> str:
        return b.emit(f"{name} i64 {left}, {right}")

    exists, offset = step("icmp ult", rest, _count(b, window)), "0"
    for half in (32, 16, 8):
        count = _count(b, step("and", window, (1 << half) - 1))
        # All ones if the bit is in the upper half. Masks, so that LLVM cannot make it a branch.
        upper = step("ashr", step("sub", count, step("add", rest, 1)), 63)
        skipped = step("and", upper, half)
        rest = step("sub", rest, step("and", upper, count))
        offset, window = step("or", offset, skipped), step("lshr", window, skipped)
    place = step("or", step("shl", step("and", window, 0xFF), 3), step("and", rest, 7))
    address = b.emit(f"getelementptr i8, ptr {b.module.constant(_POSITIONS)}, i64 {place}")
    position = resized(b, b.emit(f"load i8, ptr {address}"), 8, False, WORD)
    return step("shl", resized(b, exists, 1, False, WORD), step("or", offset, position))
