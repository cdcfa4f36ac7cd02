"""The types of compiled values, beside Numba's own numbers, tuples and optionals."""

from collections.abc import Iterable
from contextvars import ContextVar
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.imputils import lower_cast
from numba.extending import models, register_model

from pegbox import Move, Moves
from pegbox_native.hints import field_hints
from pegbox_native.layout import Shape
from pegbox_native.twins import Choice

WORD = ir.IntType(64)
INT, FLOAT, BOOL, NONE = types.int64, types.float64, types.boolean, types.none

width: ContextVar[int] = ContextVar("width")
"""The bits in a set of cells, for the game that is being compiled."""


class CellsType(types.Type):
    """One unsigned integer, as wide as the board needs."""

    def __init__(self, bits: int) -> None:
        self.llvm = ir.IntType(bits)
        super().__init__(f"Cells{bits}")

    def unify(self, context: Any, other: types.Type) -> types.Type | None:
        return self if isinstance(other, types.Integer | types.Boolean) else None


class SymbolType(types.Type):
    """A text or an enum member, as its fingerprint: good for comparing and nothing else."""

    llvm = WORD


class RecordType(types.Type):
    """An attrs object, passed by value."""

    def __init__(self, cls: type, parts: tuple[types.Type, ...]) -> None:
        self.cls, self.parts = cls, parts
        self.names = tuple(field_hints(cls))
        super().__init__(f"{cls.__name__}({', '.join(map(str, parts))})")

    @property
    def key(self) -> object:
        return self.cls, self.parts

    def unify(self, context: Any, other: types.Type) -> types.Type | None:
        if not isinstance(other, RecordType):
            return None
        if other.cls is self.cls:
            parts = tuple(map(context.unify_pairs, self.parts, other.parts))
            return None if None in parts else RecordType(self.cls, parts)
        if {self.cls, other.cls} <= {Move, Moves, Choice}:
            return RecordType(Choice, (SYMBOL, cells(), cells(), INT, BOOL))
        return None


class BufferType(types.Type):
    """An address and a length: an `array.array`, or a constant table.

    `item` is an array's typecode, or else a tuple that holds the shape of a table's rows.
    """

    def __init__(self, item: str | tuple[Shape], is_writable: bool) -> None:
        self.item, self.is_writable = item, is_writable
        super().__init__(f"{'array' if is_writable else 'table'}({item})")

    @property
    def key(self) -> object:
        return self.item, self.is_writable


SYMBOL = SymbolType("text")
OURS = (CellsType, SymbolType, RecordType, BufferType)


def cells() -> CellsType:
    return CellsType(width.get())


def type_of(shape: Shape) -> types.Type:
    if isinstance(shape, str):
        plain = {"int": INT, "float": FLOAT, "bool": BOOL, "none": NONE, "symbol": SYMBOL}
        return cells() if shape == "cells" else plain[shape]
    tag, *rest = shape
    if tag in ("array", "table"):
        return BufferType(rest[0], is_writable=tag == "array")
    if tag == "optional":
        return types.Optional(type_of(rest[0]))
    if tag == "record":
        return RecordType(rest[0], tuple(map(type_of, rest[1:])))
    return tuple_type(map(type_of, rest))


def tuple_type(parts: Iterable[types.Type]) -> types.Type:
    kind: types.Type = types.BaseTuple.from_types(list(parts))
    return kind


def part_types(kind: types.Type) -> tuple[types.Type, ...] | None:
    """The types in a tuple or a record; None for anything else."""
    if isinstance(kind, RecordType):
        return kind.parts
    return tuple(kind.types) if isinstance(kind, types.Tuple | types.UniTuple) else None


def in_words(kind: types.Type) -> str:
    """A type as an author would say it."""
    if isinstance(kind, RecordType):
        return {"Ended": "an Outcome"}.get(kind.cls.__name__, f"a {kind.cls.__name__}")
    if isinstance(kind, types.BaseTuple):
        return f"a tuple of {len(kind)}"
    words = {CellsType: "Cells", SymbolType: "a text", BufferType: "an array"}
    return words.get(type(kind), "a number" if kind in (INT, FLOAT, BOOL) else str(kind))


for _scalar in (CellsType, SymbolType):
    register_model(_scalar)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.llvm))


def _struct(manager: Any, kind: types.Type, parts: tuple[types.Type, ...]) -> Any:
    return models.StructModel(manager, kind, [(f"_{n}", part) for n, part in enumerate(parts)])


register_model(RecordType)(lambda manager, kind: _struct(manager, kind, kind.parts))
register_model(BufferType)(lambda manager, kind: _struct(manager, kind, (types.voidptr, INT)))


def _widen(context: Any, builder: Any, source: types.Type, target: CellsType, value: Any) -> Any:
    word = context.cast(builder, value, types.unliteral(source), INT)
    return word if target.llvm == WORD else builder.sext(word, target.llvm)


def _convert(context: Any, builder: Any, source: RecordType, target: RecordType, value: Any) -> Any:
    parts = [builder.extract_value(value, index) for index in range(len(source.parts))]
    parts = [
        context.cast(builder, *p) for p in zip(parts, source.parts, target.parts, strict=False)
    ]
    if source.cls is not target.cls:
        parts.append(cgutils.bool_t(source.cls is Move))
    return cgutils.make_anonymous_struct(builder, parts)


lower_cast(types.Integer, CellsType)(_widen)
lower_cast(types.Boolean, CellsType)(_widen)
lower_cast(RecordType, RecordType)(_convert)
