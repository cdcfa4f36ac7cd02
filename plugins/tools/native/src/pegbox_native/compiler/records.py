"""Attrs objects: making them, and reading their attributes."""

import inspect
import operator
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from types import FunctionType
from typing import Any

import attrs

from pegbox_native.buffers import Buffer
from pegbox_native.compiler.constants import fold
from pegbox_native.compiler.flow import Action, Flow
from pegbox_native.compiler.integers import plain, within
from pegbox_native.compiler.structure import kept, opened
from pegbox_native.compiler.values import (
    NOTHING,
    Choice,
    Compound,
    Int,
    Known,
    Symbol,
    Value,
    class_of,
    in_words,
    is_record,
)
from pegbox_native.hints import Hint, field_hints, part_hints
from pegbox_native.refusal import UnsupportedError

_RANGE_PARTS = ("start", "stop", "step")
_NO_CELLS = "a field of Cells is given a negative number, or one beyond the board's last word"


def is_generated(method: object) -> bool:
    """Whether attrs wrote a method."""
    return getattr(method, "__module__", "").startswith("attr.") or (
        isinstance(method, FunctionType) and method.__code__.co_filename.startswith("<attrs")
    )


def own_method(value: Value, name: str) -> Callable[..., Any] | None:
    """A special method, such as `__len__`, that the author of an attrs class has written."""
    if isinstance(value, Known) and attrs.has(type(value.value)):
        cls = type(value.value)
    elif isinstance(value, Compound) and is_record(value):
        cls = value.maker
    else:
        return None
    method = getattr(cls, name, None)
    return method if isinstance(method, FunctionType) and not is_generated(method) else None


def ask_in_turn(c: Flow, sides: Sequence[tuple[Value, str, Value]], otherwise: Action) -> Value:
    """The first answer of some operands' own special methods that is not `NotImplemented`."""
    if not sides:
        return otherwise() or NOTHING
    (one, name, other), ask_the_rest = sides[0], partial(ask_in_turn, c, sides[1:], otherwise)
    if (method := own_method(one, name)) is None:
        return ask_the_rest()

    def unless_declined(answer: Value) -> Value:
        is_declined = isinstance(answer, Known) and answer.value is NotImplemented
        return ask_the_rest() if is_declined else answer

    return c.split(c.call(method, one, other), unless_declined)


def is_subclassed(left: Value, right: Value) -> bool:
    """Whether the class of `right` derives from that of `left`. Then Python asks `right` first."""
    return class_of(right) is not class_of(left) and issubclass(class_of(right), class_of(left))


@lru_cache(maxsize=4096)
def _places(cls: type) -> dict[str, int]:
    return {name: place for place, name in enumerate(field_hints(cls))}


def attribute(c: Flow, value: Value, name: str) -> Value:
    match value:
        case Known(owner):
            found = fold(c, getattr, owner, name)
            c.module.readings.note(getattr, owner, name, found.value)
            return c.parameter(owner, name) or found
        case Choice():
            return c.split(value, lambda variant: attribute(c, variant, name))
        case Symbol() if value.shape.family is not str:
            return c.spell_out(value, lambda member: fold(c, getattr, member, name))
        case Compound(cls, parts) if is_record(value):
            if name in _places(cls):
                return parts[_places(cls)[name]]
            member = inspect.getattr_static(cls, name, attribute)
            if isinstance(member, property):
                return c.call(member.fget, value)
            if not hasattr(member, "__get__"):
                return attribute(c, Known(cls), name)
        case Compound(Buffer(scalar=scalar), (_, *lengths)) if scalar and name == "shape":
            return Compound(tuple, tuple(lengths), c.block)
        case Compound(Buffer(scalar=scalar), (_, length)) if scalar and name == "size":
            return length
        case Compound(cls, parts) if cls is range and name in _RANGE_PARTS:
            return parts[_RANGE_PARTS.index(name)]
    raise UnsupportedError(f"in machine code, {in_words(value)} has no attribute `{name}`")


@lru_cache(maxsize=1024)
def _signature(cls: type) -> inspect.Signature:
    fields: tuple[Any, ...] = attrs.fields(cls)
    has_hooks = any(hasattr(cls, f"__attrs_{when}_init__") for when in ("pre", "post"))
    if has_hooks or not is_generated(cls.__init__) or cls.__new__ is not object.__new__:  # type: ignore[misc, comparison-overlap]
        raise UnsupportedError(f"{cls.__name__} runs code of its own when it is made")
    if any(field.converter or field.validator or not field.init for field in fields):
        raise UnsupportedError(f"{cls.__name__} has fields with converters or validators")
    return inspect.signature(cls)


def construct(c: Flow, cls: type, arguments: Sequence[Value], keywords: dict[str, Value]) -> Value:
    signature = _signature(cls)
    given = fold(c, lambda: signature.bind(*arguments, **keywords)).value.arguments
    parts = []
    for field, hint in zip(attrs.fields(cls), field_hints(cls).values(), strict=True):
        part = given.get(field.alias)
        if part is None and isinstance(field.default, attrs.Factory):  # type: ignore[arg-type]
            if field.default.takes_self:
                raise UnsupportedError(f"{cls.__name__}.{field.name} is worked out from the rest")
            part = c.call(field.default.factory)
        parts.append(_as_declared(c, kept(part or Known(field.default)), hint))
    return Compound(cls, tuple(parts))


def _as_declared(c: Flow, value: Value, hint: Hint) -> Value:
    """Cells that only might be negative are checked here, so that they need no word for a sign."""
    if isinstance(value, Int) and hint == "cells" and value.high > 0:
        most = (1 << c.room.width) - 1
        is_safe = value.low >= 0 and value.high <= most
        return value if is_safe else plain(within(c, value, 0, most, c.inexact(_NO_CELLS)))
    if isinstance(value, Compound) and value.maker is tuple and "cells" in str(hint):
        hints = part_hints(hint, len(value.parts))
        parts = tuple(map(_as_declared, [c] * len(hints), value.parts, hints))
        return (
            value if all(map(operator.is_, parts, value.parts)) else Compound(tuple, parts, c.block)
        )
    return value


def evolve(c: Flow, record: Value, /, **changes: Value) -> Value:
    if isinstance(record, Choice):
        return c.split(record, lambda variant: evolve(c, variant, **changes))
    if isinstance(record, Known) and record.value is None:
        return fold(c, attrs.evolve, None)
    record = opened(record)
    if not (isinstance(record, Compound) and is_record(record)):
        raise UnsupportedError(f"`evolve` cannot copy {in_words(record)}")
    aliases = [field.alias for field in attrs.fields(record.maker)]
    return c.call(record.maker, **dict(zip(aliases, record.parts, strict=True)) | changes)
