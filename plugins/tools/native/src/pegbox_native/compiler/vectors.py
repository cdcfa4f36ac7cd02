"""Arithmetic on whole slices of NumPy's float32 arrays, such as `weights[row, :64]`.

A slice has fixed bounds, so that the processor can work on many of its numbers at once.
"""

import operator
import sys
from collections.abc import Callable, Iterable
from functools import reduce
from typing import Any

from pegbox_native.buffers import Buffer
from pegbox_native.compiler import numpy_numbers
from pegbox_native.compiler.flow import Flow
from pegbox_native.compiler.integers import bits, compare, constant
from pegbox_native.compiler.tables import whole
from pegbox_native.compiler.values import Compound, Float, Int, Known, Value, Vector, class_of
from pegbox_native.refusal import UnsupportedError
from pegbox_native.shapes import LEAST, MOST, WORD

_LONGEST = 512
_INSTRUCTIONS: dict[Callable[..., Any], str] = {
    operator.add: "fadd", operator.sub: "fsub", operator.mul: "fmul", operator.truediv: "fdiv",
    operator.lt: "fcmp olt", operator.le: "fcmp ole", operator.gt: "fcmp ogt",
    operator.ge: "fcmp oge", operator.eq: "fcmp oeq", operator.ne: "fcmp une",
}  # fmt: skip
_PARTIAL_SUMS, _BLOCK = 8, 128  # NumPy adds up in this order, which decides how a sum is rounded
_ONLY_FLOAT32 = (
    f"whole arrays compile only as slices of up to {_LONGEST} float32s, such as `a[:64]`, "
    "that meet slices of the same length or plain numbers"
)


def is_array(value: Value) -> bool:
    """Whether it is one of NumPy's arrays, or the result of arithmetic on them."""
    if isinstance(value, Compound):
        return isinstance(value.maker, Buffer) and value.maker.scalar is not None
    return isinstance(value, Vector)


def sliced(c: Flow, array: Compound, key: slice) -> Compound:
    """`array[start:stop]`, which shares the array's memory."""
    start, stop = key.start or 0, key.stop
    is_plain = type(start) is type(stop) is int and 0 <= start < stop and key.step is None
    if not is_plain or len(array.parts) > 2:
        raise UnsupportedError("machine code slices only a last dimension, between fixed bounds")
    address, length = map(whole, array.parts)
    is_short = bits(c, compare(c, "<", length, constant(stop)), 1)
    c.fail_if(is_short, c.inexact("the slice reaches beyond the end of the array"))
    first = c.emit(f"add i64 {bits(c, address, WORD)}, {start * array.maker.size}")
    return Compound(array.maker, (Int(LEAST, MOST, first), Known(stop - start)))


def operate(c: Flow, op: Callable[..., Any], left: Value, right: Value) -> Vector:
    """Arithmetic or a comparison, number by number."""
    length = _length(left if is_array(left) else right)
    has_floats = any(is_array(side) and not _is_mask(side) for side in (left, right))
    if op not in _INSTRUCTIONS or not has_floats:
        raise UnsupportedError(_ONLY_FLOAT32)
    first, second = (_floats(c, side, length) for side in (left, right))
    ref = c.emit(f"{_INSTRUCTIONS[op]} <{length} x float> {first}, {second}")
    return Vector(ref, length, is_mask=_INSTRUCTIONS[op].startswith("fcmp"))


def store(c: Flow, array: Compound, value: Value) -> None:
    """Fill a slice."""
    length = _length(array)
    if not array.maker.is_writable:
        c.fail(ValueError("the buffer is read-only"))
    c.memory_uses += 1
    c.do(f"store <{length} x float> {_floats(c, value, length)}, ptr {_start(c, array)}, align 1")


def total(c: Flow, value: Value) -> Value:
    """`value.sum()`."""
    length = _length(value)
    if _is_mask(value) or length % _PARTIAL_SUMS or length > _BLOCK:
        raise UnsupportedError(f"`sum` compiles for {_PARTIAL_SUMS}, 16, ... {_BLOCK} float32s")
    ref = _floats(c, value, length)

    def picked(places: Iterable[int]) -> str:
        lanes = [f"i32 {place}" for place in places]
        order = f"<{len(lanes)} x i32> <{', '.join(lanes)}>"
        return c.emit(f"shufflevector <{length} x float> {ref}, <{length} x float> poison, {order}")

    def added(one: str, other: str) -> str:
        return c.emit(f"fadd <{_PARTIAL_SUMS} x float> {one}, {other}")

    parts = [picked(range(at, at + _PARTIAL_SUMS)) for at in range(0, length, _PARTIAL_SUMS)]
    ref, length = reduce(added, parts), _PARTIAL_SUMS
    for distance in (1, 2, 4):
        ref = added(ref, picked(lane ^ distance for lane in range(length)))
    found = c.emit(f"fadd float 0.0, {c.emit(f'extractelement <{length} x float> {ref}, i64 0')}")
    single = Float(c.emit(f"fpext float {found} to double"))
    return Compound(sys.modules["numpy"].float32, (single,))


def _is_mask(value: Value) -> bool:
    return isinstance(value, Vector) and value.is_mask


def _length(value: Value) -> int:
    match value:
        case Vector():
            return value.length
        case Compound(Buffer(code="f"), (_, Known(length))) if length <= _LONGEST:
            return int(length)
    raise UnsupportedError(_ONLY_FLOAT32)


def _start(c: Flow, array: Compound) -> str:
    return c.emit(f"inttoptr i64 {bits(c, whole(array.parts[0]), WORD)} to ptr")


def _floats(c: Flow, value: Value, length: int) -> str:
    """The register that holds a value as so many float32s."""
    kind, float32 = f"<{length} x float>", sys.modules["numpy"].float32
    if is_array(value) and _length(value) == length:
        if isinstance(value, Compound):
            c.memory_uses += 1
            return c.emit_anew(f"load {kind}, ptr {_start(c, value)}, align 1")
        assert isinstance(value, Vector)
        if value.is_mask:
            return c.emit(f"uitofp <{length} x i1> {value.ref} to {kind}")
        return value.ref
    if is_array(value) or class_of(value) not in (bool, int, float, float32):
        raise UnsupportedError(_ONLY_FLOAT32)
    number = numpy_numbers.converted(c, value, float32)
    assert isinstance(number, Float)
    single = c.emit(f"fptrunc double {number.ref} to float")
    first = c.emit(f"insertelement {kind} poison, float {single}, i64 0")
    return c.emit(f"shufflevector {kind} {first}, {kind} poison, <{length} x i32> zeroinitializer")
