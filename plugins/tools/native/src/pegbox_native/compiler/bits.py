"""Counting and picking bits, a machine word at a time."""

from typing import Any

from llvmlite import ir
from numba.core import cgutils

from pegbox_native import machine
from pegbox_native.compiler.kinds import INT, WORD, CellsType
from pegbox_native.compiler.tables import constant_bytes
from pegbox_native.compiler.values import Emitter, Operand, Value, present, runtime, word

# For each byte, the positions of its set bits, padded to eight.
_POSITIONS = b"".join(
    bytes(bit for bit in range(8) if byte >> bit & 1).ljust(8, b"\0") for byte in range(256)
)


def words_of(builder: Any, wide: Any) -> list[Any]:
    starts = range(0, wide.type.width, 64)
    return [builder.trunc(builder.lshr(wide, wide.type(start)), WORD) for start in starts]


def _magnitude(e: Emitter, value: Value) -> Any:
    bits = e(value)
    if isinstance(value.type, CellsType):
        return bits
    return e.builder.select(e.builder.icmp_signed("<", bits, WORD(0)), e.builder.neg(bits), bits)


def _whole(operand: Operand) -> Value:
    value = present(operand)
    return value if isinstance(value.type, CellsType) else word(value)


def bit_count(operand: Operand) -> Value:
    value = _whole(operand)
    return Value(INT, lambda e: e.builder.trunc(e.builder.ctpop(_magnitude(e, value)), WORD))


def bit_length(operand: Operand) -> Value:
    value = _whole(operand)

    def emit(e: Emitter) -> Any:
        bits = _magnitude(e, value)
        zeros = e.builder.trunc(e.builder.ctlz(bits, cgutils.false_bit), WORD)
        return e.builder.sub(WORD(bits.type.width), zeros)

    return Value(INT, emit)


def nth(cells: Operand, index: Operand) -> Value:
    """`pegbox.nth` without a branch: find the word, and then the bit in it."""
    wide, wanted = runtime(cells, "cells"), word(index)

    def emit(e: Emitter) -> Any:
        b, rest = e.builder, e(wanted)
        words = words_of(b, e(wide))
        window, beyond = words[0], [cgutils.true_bit]
        for following in words[1:]:
            count = b.ctpop(window)
            beyond.append(b.and_(beyond[-1], b.icmp_unsigned(">=", rest, count)))
            rest = b.select(beyond[-1], b.sub(rest, count), rest)
            window = b.select(beyond[-1], following, window)
        bit = (_deposited if machine.has_fast_deposit() else _looked_up)(b, window, rest)
        found = e(wide).type(0)
        for number, reached in enumerate(beyond):
            is_here = b.xor(reached, beyond[number + 1]) if number + 1 < len(beyond) else reached
            part = b.zext(b.select(is_here, bit, WORD(0)), found.type)
            found = b.or_(found, b.shl(part, found.type(64 * number)))
        return found

    return Value(wide.type, emit)


def _deposited(b: Any, window: Any, rest: Any) -> Any:
    """A word's set bit number `rest`, by x86's PDEP."""
    signature = ir.FunctionType(WORD, [WORD, WORD])
    deposit = cgutils.get_or_insert_function(b.module, signature, "llvm.x86.bmi.pdep.64")
    is_inside = b.zext(b.icmp_unsigned("<", rest, WORD(64)), WORD)
    return b.call(deposit, [b.shl(is_inside, b.and_(rest, WORD(63))), window])


def _looked_up(b: Any, window: Any, rest: Any) -> Any:
    """The same on any processor: halve the word down to a byte, and look that up."""
    exists, offset = b.icmp_unsigned("<", rest, b.ctpop(window)), WORD(0)
    for half in (32, 16, 8):
        count = b.ctpop(b.and_(window, WORD((1 << half) - 1)))
        # All ones if the bit is in the upper half. Masks, so that LLVM cannot make it a branch.
        upper = b.ashr(b.sub(count, b.add(rest, WORD(1))), WORD(63))
        skipped = b.and_(upper, WORD(half))
        rest = b.sub(rest, b.and_(upper, count))
        offset, window = b.or_(offset, skipped), b.lshr(window, skipped)
    row = b.shl(b.and_(window, WORD(0xFF)), WORD(3))
    table = constant_bytes(b.module, _POSITIONS)
    position = b.load(b.gep(table, [b.or_(row, b.and_(rest, WORD(7)))]), typ=ir.IntType(8))
    return b.shl(b.zext(exists, WORD), b.or_(offset, b.zext(position, WORD)))
