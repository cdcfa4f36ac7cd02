"""Operands: constants that are known now, and values that exist only in machine code."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from attrs import frozen
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.registry import cpu_target

from pegbox_native.compiler import kinds
from pegbox_native.compiler.kinds import BOOL, FLOAT, INT, NONE, WORD, CellsType, RecordType
from pegbox_native.hints import Hint, is_optional, part_hints
from pegbox_native.layout import Shape, flatten
from pegbox_native.obstacle import UnsupportedError


@frozen(eq=False)
class Known:
    """A Python object that is the same on every run."""

    value: Any


@frozen(eq=False)
class Value:
    """A value of a known type, and how to emit the LLVM that computes it."""

    type: types.Type
    emit: Callable[["Emitter"], Any]


Operand: TypeAlias = Known | Value


class Emitter:
    """Emits each value of one operation once."""

    def __init__(self, context: Any, builder: Any, arguments: Sequence[Any] = ()) -> None:
        self.context, self.builder, self.arguments = context, builder, arguments
        self._emitted: dict[Value, Any] = {}

    def __call__(self, value: Value) -> Any:
        if value not in self._emitted:
            self._emitted[value] = value.emit(self)
        return self._emitted[value]

    def select(self, condition: Any, yes: Any, no: Any) -> Any:
        """A choice that LLVM does not turn back into a branch."""
        chosen = self.builder.select(condition, yes, no)
        chosen.set_metadata("unpredictable", self.builder.module.add_metadata([]))
        return chosen

    def fail_if(self, condition: Any, error: type[Exception], message: str) -> None:
        with cgutils.if_unlikely(self.builder, condition):
            self.context.call_conv.return_user_exc(self.builder, error, (message,))


def runtime(operand: Operand, hint: Hint = None) -> Value:
    """An operand as a value, of the type that `hint` asks for where it has an opinion."""
    if isinstance(operand, Value):
        return cast(operand, fitted(operand.type, hint))
    data = bytearray()
    shape = flatten(operand.value, hint, kinds.width.get(), data)
    if "'array'" in repr(shape):
        raise UnsupportedError("an array that changes must be passed in as an argument")

    def emit(e: Emitter) -> Any:
        def take(offset: int, bits: int) -> Any:
            return ir.IntType(bits)(int.from_bytes(data[offset : offset + bits // 8], "little"))

        return Reader(e, take).read(shape)

    return Value(kinds.type_of(shape), emit)


def is_data(value: object) -> bool:
    """Whether machine code can hold a constant."""
    try:
        runtime(Known(value))
    except UnsupportedError:
        return False
    return True


class Reader:
    """Reads values as `layout.flatten` wrote them. `take(offset, bits)` gives an integer."""

    def __init__(self, emitter: Emitter, take: Callable[[int, int], Any]) -> None:
        self._e, self._take, self._offset = emitter, take, 0

    @classmethod
    def at(cls, e: Emitter, address: Any) -> "Reader":
        def take(offset: int, bits: int) -> Any:
            place = cgutils.pointer_add(e.builder, address, offset, ir.IntType(bits).as_pointer())
            return e.builder.load(place, align=1)

        return cls(e, take)

    def _next(self, bits: int = 64) -> Any:
        self._offset += bits // 8
        return self._take(self._offset - bits // 8, bits)

    def read(self, shape: Shape) -> Any:
        context, builder = self._e.context, self._e.builder
        tag = shape if isinstance(shape, str) else shape[0]
        if tag == "none":
            return context.get_dummy_value()
        if tag == "tuple":
            parts = [self.read(part) for part in shape[1:]]
            return context.make_tuple(builder, kinds.type_of(shape), parts)
        if tag == "record":
            return cgutils.make_anonymous_struct(builder, [self.read(part) for part in shape[2:]])
        word = self._next(kinds.width.get() if tag == "cells" else 64)
        if tag in ("array", "table"):
            address = builder.inttoptr(word, cgutils.voidptr_t)
            return cgutils.make_anonymous_struct(builder, [address, self._next()])
        if tag == "optional":
            held = [self.read(shape[1]), builder.trunc(word, cgutils.bool_t)]
            return cgutils.make_anonymous_struct(builder, held)
        if tag == "bool":
            return builder.trunc(word, cgutils.bool_t)
        return builder.bitcast(word, ir.DoubleType()) if tag == "float" else word


def fitted(kind: types.Type, hint: Hint) -> types.Type:
    """The type that a value takes under an annotation. Nothing is ever made narrower."""
    if is_optional(hint) and isinstance(hint[1], str):
        inner = kind.type if isinstance(kind, types.Optional) else kind
        return types.Optional(kinds.type_of(hint[1]) if inner == NONE else fitted(inner, hint[1]))
    if isinstance(kind, types.BaseTuple):
        parts = kinds.part_types(kind) or ()
        return kinds.tuple_type(map(fitted, parts, part_hints(hint, len(parts))))
    if hint in ("cells", "int", "float") and kind in (INT, BOOL):
        return kinds.type_of(hint)
    return kind


def cast(value: Value, kind: types.Type) -> Value:
    if value.type == kind:
        return value
    return Value(kind, lambda e: e.context.cast(e.builder, e(value), value.type, kind))


def present(operand: Operand) -> Value:
    """An operand that is used as if it were not None. If it is, that is an error at run time."""
    value = runtime(operand)
    return cast(value, value.type.type) if isinstance(value.type, types.Optional) else value


def word(operand: Operand) -> Value:
    """An operand as an ordinary whole number."""
    value = present(operand)
    if value.type in (INT, BOOL):
        return cast(value, INT)
    if not isinstance(value.type, CellsType):
        raise UnsupportedError(f"a whole number is needed here, not {kinds.in_words(value.type)}")

    def emit(e: Emitter) -> Any:
        is_wide = e.builder.icmp_unsigned(">", e(value), e(value).type((1 << 63) - 1))
        e.fail_if(is_wide, OverflowError, "a set of cells was used as a small number")
        return e.builder.trunc(e(value), WORD)

    return Value(INT, emit)


def number(operand: Operand) -> Value:
    """An operand as an ordinary whole number or a float."""
    value = present(operand)
    return value if value.type == FLOAT else word(value)


def parts_of(operand: Operand) -> list[Operand] | None:
    """The parts of a tuple or the fields of a record; None for anything else."""
    if isinstance(operand, Known):
        is_sequence = isinstance(operand.value, tuple | list | range | frozenset | set)
        return [Known(part) for part in operand.value] if is_sequence else None
    if (part_types := kinds.part_types(operand.type)) is None:
        return None

    def part(index: int, part_type: types.Type) -> Value:
        return Value(part_type, lambda e: e.builder.extract_value(e(operand), index))

    return [part(*p) for p in enumerate(part_types)]


def tuple_of(operands: Sequence[Operand]) -> Value:
    parts = [runtime(operand) for operand in operands]
    kind = kinds.tuple_type(part.type for part in parts)
    return Value(kind, lambda e: e.context.make_tuple(e.builder, kind, [e(p) for p in parts]))


def unified(operands: Sequence[Operand]) -> list[Value]:
    """The operands, all of one type."""
    values = [runtime(operand) for operand in operands]
    kind = values[0].type
    for value in values[1:]:
        if (both := cpu_target.typing_context.unify_pairs(kind, value.type)) is None:
            mixed = f"{kinds.in_words(kind)} and {kinds.in_words(value.type)}"
            raise UnsupportedError(f"it mixes {mixed}, and machine code needs one type here")
        kind = both
    return [cast(value, kind) for value in values]


def select(condition: Value, yes: Operand, no: Operand) -> Value:
    """One of two operands, without a branch."""
    first, second = unified([yes, no])
    firsts, seconds = parts_of(first), parts_of(second)
    if firsts is None or seconds is None:
        return Value(first.type, lambda e: e.select(e(condition), e(first), e(second)))
    chosen = [select(condition, *pair) for pair in zip(firsts, seconds, strict=True)]
    if isinstance(first.type, RecordType):
        return record_of(first.type.cls, chosen)
    return tuple_of(chosen)


def record_of(cls: type, parts: Sequence[Value]) -> Value:
    kind = RecordType(cls, tuple(part.type for part in parts))
    return Value(kind, lambda e: cgutils.make_anonymous_struct(e.builder, [e(p) for p in parts]))


def by_numba(function: Callable[..., Any], *values: Value) -> Value:
    """An operation on ordinary numbers, as Numba itself compiles it."""
    typing = cpu_target.typing_context
    callee = typing.resolve_value_type(function)
    signature = callee.get_call_type(typing, tuple(value.type for value in values), {})
    given = [cast(*pair) for pair in zip(values, signature.args, strict=True)]

    def emit(e: Emitter) -> Any:
        return e.context.get_function(callee, signature)(e.builder, [e(value) for value in given])

    return Value(signature.return_type, emit)
