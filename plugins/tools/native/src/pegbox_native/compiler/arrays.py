"""Reading and writing the items of a buffer."""

from array import array

from pegbox_native.buffers import Buffer
from pegbox_native.compiler import floats, numpy_numbers
from pegbox_native.compiler.flow import Flow
from pegbox_native.compiler.integers import bits, flag, resized, within
from pegbox_native.compiler.tables import checked_index, whole
from pegbox_native.compiler.values import Compound, Float, Int, Value, in_words
from pegbox_native.refusal import UnsupportedError
from pegbox_native.shapes import LEAST, MOST, WORD

_FLOATS = {"f": "float", "d": "double"}
# What a store of a number that does not fit raises.
_TOO_LARGE: dict[type, type[Exception]] = {
    array: OverflowError,
    bytearray: ValueError,
    memoryview: ValueError,
}


def _limits(kind: Buffer) -> tuple[int, int]:
    span = 1 << 8 * kind.size
    return (-span // 2, span // 2 - 1) if kind.code.islower() else (0, span - 1)


def _start(c: Flow, buffer: Compound, index: Int) -> str:
    """The address of what an index into the first dimension picks."""
    address, length, *others = map(whole, buffer.parts)
    place = bits(c, checked_index(c, index, length, "array"), WORD)
    for other in others:
        place = c.emit(f"mul i64 {place}, {bits(c, other, WORD)}")
    first = c.emit(f"inttoptr i64 {bits(c, address, WORD)} to ptr")
    return c.emit(f"getelementptr [{buffer.maker.size} x i8], ptr {first}, i64 {place}")


def load_item(c: Flow, buffer: Compound, index: Int) -> Value:
    kind: Buffer = buffer.maker
    place, (_, length, *others) = _start(c, buffer, index), buffer.parts
    if others:
        return Compound(kind, (Int(LEAST, MOST, c.emit(f"ptrtoint ptr {place} to i64")), *others))
    c.memory_uses += 1
    # Another thread may raise a flag, so a loop that watches one must read it every time.
    is_flag = index.low == index.high == 0 and isinstance(length, Int)
    stored = _FLOATS.get(kind.code, f"i{8 * kind.size}")
    ref = c.emit_anew(f"load {'volatile ' * is_flag}{stored}, ptr {place}, align 1")
    if kind.code in _FLOATS:
        item: Value = Float(ref if kind.code == "d" else c.emit(f"fpext float {ref} to double"))
    elif kind.code == "?":
        item = flag(c.emit(f"icmp ne i8 {ref}, 0"))
    else:
        low, high = _limits(kind)
        item = Int(low, high, resized(c, ref, 8 * kind.size, low < 0, WORD))
    return Compound(kind.scalar, (item,)) if kind.scalar else item


def store_item(c: Flow, buffer: Compound, index: Int, value: Value) -> None:
    kind: Buffer = buffer.maker
    if not kind.is_writable:
        c.fail((ValueError if kind.scalar else TypeError)("the buffer is read-only"))
    if len(buffer.parts) > 2:
        raise UnsupportedError("machine code fills an array one number at a time")
    if kind.owner is bytearray:  # the only one that looks at the value first
        stored, place = _stored(c, kind, value), _start(c, buffer, index)
    else:
        place, stored = _start(c, buffer, index), _stored(c, kind, value)
    c.memory_uses += 1
    c.do(f"store {stored}, ptr {place}, align 1")


def clear(c: Flow, buffer: Compound) -> None:
    """`array[:] = 0`, for one of NumPy's."""
    if not buffer.maker.is_writable:
        c.fail(ValueError("the buffer is read-only"))
    address, *lengths = (bits(c, whole(part), WORD) for part in buffer.parts)
    size = str(buffer.maker.size)
    for length in lengths:
        size = c.emit(f"mul i64 {size}, {length}")
    first = c.emit(f"inttoptr i64 {address} to ptr")
    c.memory_uses += 1
    c.module.add("declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)")
    c.do(f"call void @llvm.memset.p0.i64(ptr {first}, i8 0, i64 {size}, i1 false)")


def _stored(c: Flow, kind: Buffer, value: Value) -> str:
    number = floats.as_number(c, numpy_numbers.unwrapped(value))
    is_bool = isinstance(number, Int) and number.is_bool
    if number is None or (kind.code == "?" and not is_bool):
        raise UnsupportedError(f"machine code cannot put {in_words(value)} in this array")
    if kind.code in _FLOATS:
        ref = floats.as_float(c, number)
        return (
            f"double {ref}"
            if kind.code == "d"
            else f"float {c.emit(f'fptrunc double {ref} to float')}"
        )
    if isinstance(number, Float):
        if not kind.scalar:
            c.fail(TypeError("an array of whole numbers cannot take a float"))
        number = floats.as_whole(c, number)
    error = _TOO_LARGE.get(kind.owner)
    if kind.scalar and not numpy_numbers.is_numpys(value):
        error = OverflowError
    message = "the number does not fit the array"
    number = within(c, number, *_limits(kind), error(message) if error else c.inexact(message))
    return f"i{8 * kind.size} {bits(c, number, 8 * kind.size)}"
