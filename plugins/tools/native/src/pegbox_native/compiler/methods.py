"""Calling a method of a value that varies."""

import inspect
from collections.abc import Sequence

from pegbox_native.compiler import bits, vectors
from pegbox_native.compiler.constants import changes_its_owner, reaches_outside
from pegbox_native.compiler.flow import Flow
from pegbox_native.compiler.integers import plain
from pegbox_native.compiler.numpy_numbers import is_numpys, unwrapped
from pegbox_native.compiler.records import attribute
from pegbox_native.compiler.sequences import is_sequence
from pegbox_native.compiler.values import (
    SOME_TEXT,
    Choice,
    Compound,
    Int,
    Known,
    Opaque,
    Symbol,
    Value,
    class_of,
    in_words,
    is_record,
)
from pegbox_native.hints import field_hints
from pegbox_native.refusal import UnsupportedError
from pegbox_native.substitutes import sequences

SEQUENCE_METHODS = {"count": sequences.count_of, "index": sequences.index_of}
_BIT_METHODS = {"bit_count": bits.bit_count, "bit_length": bits.bit_length}
_TEXT_METHODS = {"capitalize", "casefold", "lower", "strip", "title", "upper"}


def attribute_to_call(c: Flow, owner: Value, name: str) -> Value:
    found = attribute(c, owner, name)
    if isinstance(found, Known) and changes_its_owner(found.value):
        raise UnsupportedError("it changes a collection in place, and only an array allows that")
    if isinstance(found, Known) and reaches_outside(found.value):
        raise UnsupportedError(f"`{name}` reaches outside the game, so it has no machine code")
    return found


def call_method(
    c: Flow, owner: Value, name: str, arguments: Sequence[Value], keywords: dict[str, Value]
) -> Value:
    def on(other: Value) -> Value:
        return call_method(c, other, name, arguments, keywords)

    is_bare = not (arguments or keywords)
    match owner:
        case Int() if name in _BIT_METHODS and is_bare:
            return plain(_BIT_METHODS[name](c, owner))
        case Choice():
            return c.split(owner, on)
        case Symbol() if owner.shape.choices:
            return c.spell_out(owner, lambda text: on(Known(text)))
        case Symbol() | Opaque(SOME_TEXT.reason) if name in _TEXT_METHODS and is_bare:
            return SOME_TEXT
        case Compound(cls) if is_record(owner) and name not in field_hints(cls):
            found = inspect.getattr_static(cls, name, None)
            if inspect.isfunction(found):
                return c.call(found, owner, *arguments, **keywords)
            if isinstance(found, staticmethod | classmethod):
                return c.call(getattr(cls, name), *arguments, **keywords)
        case _ if vectors.is_array(owner) and name == "sum" and is_bare:
            return vectors.total(c, owner)
        case Compound() if is_numpys(owner) and name == "item" and is_bare:
            return unwrapped(owner)
    cls = class_of(owner)
    if name in SEQUENCE_METHODS and hasattr(cls, name) and (is_sequence(owner) or cls is tuple):
        return c.call(SEQUENCE_METHODS[name], owner, *arguments, **keywords)
    if isinstance(owner, Known) or is_record(owner):
        return _call(c, owner, name, arguments, keywords)
    if not hasattr(cls, name):
        c.fail(AttributeError(f"{cls.__name__!r} object has no attribute {name!r}"))
    raise UnsupportedError(f"in machine code, {in_words(owner)} has no method `{name}`")


def _call(
    c: Flow, owner: Value, name: str, arguments: Sequence[Value], keywords: dict[str, Value]
) -> Value:
    def call(callee: Value) -> Value:
        if not isinstance(callee, Known):
            raise UnsupportedError("the function that it calls is not known when compiling")
        return c.call(callee.value, *arguments, **keywords)

    return c.split(attribute_to_call(c, owner, name), call)
