"""Values and their shapes: finding a shape that holds several, and going to scalars and back."""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial, reduce
from typing import Any

import attrs

from pegbox import Rules
from pegbox.packing import code_of
from pegbox_native.arguments import field_of
from pegbox_native.buffers import numpy_scalar
from pegbox_native.compiler.integers import bits, compare, constant, plain, settled, within
from pegbox_native.compiler.ir import UNPREDICTABLE, Builder, float_text
from pegbox_native.compiler.values import (
    Choice,
    Compound,
    Float,
    Int,
    Known,
    Opaque,
    Symbol,
    Value,
    Vector,
)
from pegbox_native.hints import field_hints
from pegbox_native.refusal import TOO_MANY_KINDS, UnsupportedError
from pegbox_native.shapes import (
    DUELLIST,
    LONGEST_TUPLE,
    REAL,
    WORD,
    Either,
    Fixed,
    Parts,
    Real,
    Room,
    Shape,
    Text,
    Unknown,
    Whole,
    is_text,
    size_of_type,
    text_among,
    types_of,
    width_of,
)
from pegbox_native.substitutes import InexactError

_MOST_VARIANTS = 9


def opened(value: Value) -> Value:
    """A known number, text, tuple or record in the form that a varying one has."""
    if not isinstance(value, Known):
        return value
    known = value.value
    cls = type(known)
    if cls is int or cls is bool:
        return constant(known)
    if cls is float:
        return Float(float_text(known))
    if is_text(known):
        return Symbol(str(code_of(known)), Text(cls, (known,)))
    if (cls is tuple or cls is list) and len(known) <= LONGEST_TUPLE:
        return Compound(cls, tuple(map(Known, known)))
    if cls is range:
        return Compound(range, (Known(known.start), Known(known.stop), Known(known.step)))
    if attrs.has(cls) and not isinstance(known, Rules):
        try:
            return Compound(cls, tuple(Known(field_of(known, name)) for name in field_hints(cls)))
        except InexactError as error:
            raise UnsupportedError(str(error)) from None
    if scalar := numpy_scalar(known):
        return Compound(scalar, (Known(known.item()),))
    return value


def shape_of(value: Value) -> Shape:
    match value:
        case Int():
            return Whole(value.low, value.high, value.is_bool)
        case Known(known):
            is_whole = type(known) is int or type(known) is bool
            return Whole(+known, +known, type(known) is bool) if is_whole else Fixed(known)
        case Compound(maker, parts):
            return Parts(maker, tuple(map(shape_of, parts)))
        case Float():
            return REAL
        case Symbol():
            return value.shape
        case Choice(_, variants):
            return Either(tuple(map(shape_of, variants)))
        case Opaque(reason):
            return Unknown(reason)
        case Vector():
            return Unknown("machine code cannot keep a new array; store it in a slice")
    return Unknown("machine code cannot choose among generators; loop over each where it is made")


def _open(shape: Shape) -> Shape:
    return shape_of(opened(Known(shape.value))) if isinstance(shape, Fixed) else shape


def _kind(shape: Shape) -> Hashable:
    """What shapes must share to be held in the same scalars."""
    match shape := _open(shape):
        case Parts(maker, parts):
            return maker, len(parts)
        case Text(family):
            return family
        case Fixed():
            return shape
    return type(shape).__name__


def join(left: Shape, right: Shape) -> Shape:
    """The tightest shape that holds the values of both."""
    if left == right or isinstance(left, Unknown):
        return left
    if isinstance(right, Unknown):
        return right
    if isinstance(left, Whole) and isinstance(right, Whole):
        low, high = min(left.low, right.low), max(left.high, right.high)
        return Whole(low, high, left.is_bool and right.is_bool)
    if isinstance(left, Either) or isinstance(right, Either) or _kind(left) != _kind(right):
        return _either([*_variants(left), *_variants(right)])
    left, right = _open(left), _open(right)
    if isinstance(left, Parts) and isinstance(right, Parts):
        return Parts(left.maker, tuple(map(join, left.parts, right.parts)))
    if isinstance(left, Text) and isinstance(right, Text):
        if left.choices is None or right.choices is None:
            return Text(str, None)
        return text_among(left.family, left.choices + right.choices)
    return left


def _variants(shape: Shape) -> Sequence[Shape]:
    return shape.variants if isinstance(shape, Either) else (shape,)


def _either(shapes: Sequence[Shape]) -> Shape:
    kinds: dict[Hashable, Shape] = {}
    for shape in shapes:
        kind = _kind(shape)
        kinds[kind] = join(kinds[kind], shape) if kind in kinds else shape
    if len(kinds) > _MOST_VARIANTS:
        return Unknown(f"machine code cannot choose among {TOO_MANY_KINDS}")
    return Either(tuple(kinds.values()))


def joint_shape(values: Sequence[Value]) -> Shape:
    return reduce(join, map(shape_of, values))


def widened(shape: Shape, room: Room) -> Shape:
    """A rounder shape, for values that are expected to change. Few are rounder still."""
    match shape:
        case Whole(low, high, is_bool):
            return Whole(0, 1, True) if is_bool else room.around(low, high)
        case Parts(maker, parts) if isinstance(maker, type) and attrs.has(maker):
            return Parts(
                maker, tuple(map(partial(_widened_field, room), field_hints(maker), parts))
            )
        case Parts(maker, parts) if isinstance(maker, type):
            return Parts(maker, tuple(widened(part, room) for part in parts))
        case Parts(maker, parts):  # a buffer or a row, whose length may be known
            kept = (part if not types_of(part) else widened(part, room) for part in parts)
            return Parts(maker, tuple(kept))
        case Either(variants):
            return Either(tuple(widened(variant, room) for variant in variants))
        case Fixed() if isinstance(known := _open(shape), Parts | Real):
            return widened(known, room)
    return shape


def _widened_field(room: Room, name: str, shape: Shape) -> Shape:
    is_a_seat = isinstance(shape, Whole) and room.is_a_duellist(name, shape.low, shape.high)
    return DUELLIST if is_a_seat else widened(shape, room)


def scalars(b: Builder, value: Value, shape: Shape) -> list[str]:
    """The scalars of a value in a shape that holds it. A number that may not fit is checked."""
    if not types_of(shape):
        return []
    if isinstance(shape, Either):
        return _tagged(b, value, shape)
    match opened(value), shape:
        case Int() as number, Whole(low, high, is_bool):
            return [bits(b, within(b, number, low, high), 1 if is_bool else width_of(low, high))]
        case Compound(_, parts), Parts(_, shapes):
            pairs = zip(parts, shapes, strict=True)
            return [ref for part, wanted in pairs for ref in scalars(b, part, wanted)]
        case Float(ref) | Symbol(ref), _:
            return [ref]
    raise AssertionError(f"{value} is no {shape}")


def _tagged(b: Builder, value: Value, shape: Either) -> list[str]:
    kinds = [_kind(variant) for variant in shape.variants]
    given = value.variants if isinstance(value, Choice) else (value,)
    places = [kinds.index(_kind(shape_of(variant))) for variant in given]
    tag = str(places[0])
    if isinstance(value, Choice) and places == list(range(len(places))):
        tag = bits(b, value.tag, WORD)
    elif isinstance(value, Choice):
        for old, new in list(enumerate(places))[1:]:
            is_this = bits(b, compare(b, "==", value.tag, constant(old)), 1)
            tag = b.emit(f"select i1 {is_this}, i64 {new}, i64 {tag}")
    refs = [tag]
    for place, variant in enumerate(shape.variants):
        is_given = place in places
        refs += scalars(b, given[places.index(place)], variant) if is_given else _blank(b, variant)
    return refs


def _blank(b: Builder, shape: Shape) -> list[str]:
    """Scalars for a variant that is not the one. They pass any check that real ones would."""
    match shape:
        case Whole(low, high):
            return scalars(b, constant(min(max(low, 0), high)), shape)
        case Parts(_, parts):
            return [ref for part in parts for ref in _blank(b, part)]
        case Either(variants):
            return ["0", *(ref for variant in variants for ref in _blank(b, variant))]
    return [float_text(0.0) if kind == "double" else "0" for kind in types_of(shape)]


def assembled(b: Builder, shape: Shape, refs: Iterator[str]) -> Value:
    """The value whose scalars come next in `refs`."""
    match shape:
        case Whole(low, high, is_bool):
            return plain(Int(low, high, next(refs) if low < high else "", is_bool))
        case Parts(maker, parts):
            return Compound(maker, tuple(assembled(b, part, refs) for part in parts), b.block)
        case Real():
            return Float(next(refs))
        case Text():
            return Symbol(next(refs), shape)
        case Either(variants):
            tag = Int(0, len(variants) - 1, next(refs))
            return Choice(tag, tuple(assembled(b, variant, refs) for variant in variants))
        case Unknown(reason):
            return Opaque(reason)
    return Known(shape.value)


def kept(value: Value) -> Value:
    """A value as it is stored or returned: a number that may have outgrown its room is checked."""
    return plain(settled(value)) if isinstance(value, Int) and value.settle else value


def select(b: Builder, condition: Int, then: Value, otherwise: Value) -> Value:
    """One of two values, without a branch."""
    if condition.low == condition.high:
        return then if condition.low else otherwise
    then, otherwise = kept(then), kept(otherwise)
    shape, test = joint_shape([then, otherwise]), bits(b, condition, 1)
    columns = types_of(shape), scalars(b, then, shape), scalars(b, otherwise, shape)
    refs = [
        yes
        if yes == no
        else b.emit(f"select i1 {test}, {kind} {yes}, {kind} {no}, {UNPREDICTABLE}")
        for kind, yes, no in zip(*columns, strict=True)
    ]
    return assembled(b, shape, iter(refs))


def _places(b: Builder, address: str, shape: Shape) -> Iterator[tuple[str, str]]:
    offset = 0
    for kind in types_of(shape):
        yield kind, b.emit(f"getelementptr i8, ptr {address}, i64 {offset}") if offset else address
        offset += size_of_type(kind)


def load(b: Builder, address: str, shape: Shape) -> Value:
    refs = []
    for kind, place in _places(b, address, shape):
        ref = b.emit(f"load {'i64' if kind == 'i1' else kind}, ptr {place}, align 8")
        refs.append(b.emit(f"trunc i64 {ref} to i1") if kind == "i1" else ref)
    return assembled(b, shape, iter(refs))


def store(b: Builder, address: str, value: Value, shape: Shape) -> None:
    for (kind, place), ref in zip(
        _places(b, address, shape), scalars(b, value, shape), strict=True
    ):
        word = f"i64 {b.emit(f'zext i1 {ref} to i64')}" if kind == "i1" else f"{kind} {ref}"
        b.do(f"store {word}, ptr {place}, align 8")


def encoded(b: Builder, value: Any, shape: Shape) -> bytes:
    """The bytes that `load` would read as a constant value."""
    data = b""
    for kind, ref in zip(types_of(shape), scalars(b, value, shape), strict=True):
        size, number = size_of_type(kind), int(ref == "true") if kind == "i1" else int(ref, 0)
        data += (number % (1 << 8 * size)).to_bytes(size, "little")
    return data
