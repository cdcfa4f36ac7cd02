"""What `==`, `<`, `is` and `in` mean for each kind of value."""

import operator
from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from functools import partial, reduce
from typing import Any

import attrs

from pegbox.packing import code_of
from pegbox_native.compiler import floats, integers, numpy_numbers, vectors
from pegbox_native.compiler.constants import fold, refuse_or_raise
from pegbox_native.compiler.floats import as_number
from pegbox_native.compiler.flow import Flow
from pegbox_native.compiler.integers import both, constant, either, negated, plain
from pegbox_native.compiler.operators import as_flag, truth
from pegbox_native.compiler.records import ask_in_turn, is_generated, is_subclassed, own_method
from pegbox_native.compiler.sequences import items_of
from pegbox_native.compiler.structure import opened, select
from pegbox_native.compiler.values import (
    FALSE,
    Choice,
    Compound,
    Float,
    Int,
    Known,
    Stream,
    Symbol,
    Value,
    class_of,
    in_words,
    is_record,
)
from pegbox_native.refusal import UnsupportedError
from pegbox_native.shapes import is_text
from pegbox_native.substitutes import sequences

OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt,
    ">=": operator.ge,
}  # fmt: skip
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_PLAIN = (bool, int, float, str, tuple, list, type(None))  # equal to nothing of another class


def compare(c: Flow, sign: str, left: Value, right: Value) -> Value:
    if isinstance(left, Known) and isinstance(right, Known):
        return fold(c, OPERATORS[sign], left.value, right.value)
    if isinstance(left, Choice):
        return c.split(left, lambda variant: compare(c, sign, variant, right))
    if isinstance(right, Choice):
        return c.split(right, partial(compare, c, sign, left))
    if vectors.is_array(left) or vectors.is_array(right):
        return vectors.operate(c, OPERATORS[sign], left, right)
    if (a := as_number(c, left)) and (b := as_number(c, right)):
        if isinstance(a, Int) and isinstance(b, Int):
            return plain(integers.compare(c, sign, a, b))
        return floats.compare(c, sign, a, b)
    sides = left, right
    if any(map(numpy_numbers.is_numpys, sides)) and type(None) not in map(class_of, sides):
        return numpy_numbers.operate(c, OPERATORS[sign], partial(compare, c, sign), left, right)
    name, mirrored = (f"__{OPERATORS[s].__name__}__" for s in (sign, _MIRRORED.get(sign, sign)))
    turns = [(left, name, right), (right, mirrored, left)]
    if is_subclassed(left, right):
        turns.reverse()
    return ask_in_turn(c, turns, partial(_compare_parts, c, sign, left, right))


def _compare_parts(c: Flow, sign: str, left: Value, right: Value) -> Value:
    if sign == "==":
        return plain(_equal(c, left, right))
    if sign == "!=":
        return plain(negated(c, truth(c, compare(c, "==", left, right))))
    if class_of(left) is class_of(right) is tuple:
        items, others = items_of(c, left), items_of(c, right)
        if items is not None and others is not None:
            return _in_order(c, sign, items, others)
    return refuse_or_raise(c, OPERATORS[sign], left, right)


def _equal(c: Flow, left: Value, right: Value) -> Int:
    if (bare := (_bare(left), _bare(right))) != (left, right):
        return truth(c, compare(c, "==", *bare))
    a, b = opened(left), opened(right)
    if isinstance(a, Symbol) and isinstance(b, Symbol):
        return _equal_texts(c, a, b)
    classes = class_of(a), class_of(b)
    if classes[0] is classes[1] and classes[0] in (tuple, list):
        items, others = items_of(c, a), items_of(c, b)
        if items is None or others is None:
            return truth(c, c.call(sequences.are_equal, left, right))
        if len(items) != len(others):
            return constant(False)
        return _every(c, map(partial(same, c), items, others))
    if classes[0] is classes[1] and is_record(a) and is_record(b):
        assert isinstance(a, Compound)
        assert isinstance(b, Compound)
        return _equal_records(c, a, b)
    if classes[0] is not classes[1] and all(map(_equals_only_its_like, classes)):
        return constant(False)
    raise UnsupportedError(f"machine code cannot compare {in_words(a)} with {in_words(b)}")


def _bare(value: Value) -> Value:
    """For a constant that inherits its `==` from a number or a text, such as a flag: that."""
    if isinstance(value, Known) and type(value.value) not in _PLAIN and not is_text(value.value):
        equals: object = class_of(value).__eq__
        for base, convert in ((int, int.__int__), (float, float.__float__), (str, str.__str__)):
            if equals is base.__eq__:
                return Known(convert(value.value))
    return value


def _equals_only_its_like(cls: type) -> bool:
    """An attrs class that has its own `__eq__` has been asked already, and has declined."""
    equals: object = cls.__eq__
    return cls in _PLAIN or equals in (object.__eq__, str.__eq__, int.__eq__) or attrs.has(cls)


def _equal_texts(c: Flow, left: Symbol, right: Symbol) -> Int:
    for closed, other in ((left, right), (right, left)):
        choices, others = closed.shape.choices, other.shape.choices
        if choices is not None and (
            len(choices) == 1 or left.shape.family is not right.shape.family
        ):
            if others is None:  # the member of a `StrEnum` equals its text
                others = tuple(str.__str__(text) for text in choices if isinstance(text, str))
            pairs = [(a, b) for a in choices for b in others if a == b]
            return _some(c, (both(c, _has(c, closed, a), _has(c, other, b)) for a, b in pairs))
    return integers.flag(c.emit(f"icmp eq i64 {left.ref}, {right.ref}"))


def _has(c: Flow, text: Symbol, choice: Any) -> Int:
    if text.shape.choices and len(text.shape.choices) == 1:
        return constant(True)
    return integers.flag(c.emit(f"icmp eq i64 {text.ref}, {code_of(choice)}"))


def _equal_records(c: Flow, left: Compound, right: Compound) -> Int:
    owner = next(base for base in left.maker.__mro__ if "__eq__" in vars(base))
    if not is_generated(owner.__eq__):
        raise UnsupportedError(f"`==` asks whether {in_words(left)} is the very same object")
    compared = {field.name: field for field in attrs.fields(owner) if field.eq}
    if any(field.eq_key for field in compared.values()):
        raise UnsupportedError(f"{in_words(left)} compares its fields by a key")
    fields = zip(attrs.fields(left.maker), left.parts, right.parts, strict=True)
    return _every(c, (same(c, a, b) for field, a, b in fields if field.name in compared))


def same(c: Flow, left: Value, right: Value) -> Int:
    """`==` inside a collection, where even a NaN equals itself if it is the very same object."""
    if isinstance(left, Choice):
        return as_flag(c.split(left, lambda variant: same(c, variant, right)))
    if isinstance(right, Choice):
        return as_flag(c.split(right, partial(same, c, left)))
    a, b = (opened(numpy_numbers.unwrapped(side)) for side in (left, right))
    if isinstance(a, Float) and isinstance(b, Float):
        are_nan = both(c, floats.compare(c, "!=", a, a), floats.compare(c, "!=", b, b))
        c.fail_if(are_nan.ref, c.inexact("machine code cannot tell two NaNs apart"))
    return truth(c, compare(c, "==", left, right))


def _every(c: Flow, conditions: Iterable[Int]) -> Int:
    return reduce(partial(both, c), conditions, constant(True))


def _some(c: Flow, conditions: Iterable[Int]) -> Int:
    return reduce(partial(either, c), conditions, constant(False))


def _in_order(c: Flow, sign: str, left: Sequence[Value], right: Sequence[Value]) -> Value:
    """Compare two tuples: the first parts that differ decide, or else the lengths."""
    if not (left and right):
        return Known(OPERATORS[sign](len(left), len(right)))
    rest = partial(_in_order, c, sign, left[1:], right[1:])
    return c.branch(same(c, left[0], right[0]), rest, partial(compare, c, sign, left[0], right[0]))


def identical(c: Flow, left: Value, right: Value) -> Value:
    if isinstance(left, Choice):
        return c.split(left, lambda variant: identical(c, variant, right))
    if isinstance(right, Choice):
        return c.split(right, partial(identical, c, left))
    if isinstance(left, Stream) or isinstance(right, Stream):
        return Known(left is right)
    classes = {class_of(left), class_of(right)}
    if classes == {bool} or (len(classes) == 1 and issubclass(class_of(left), Enum)):
        return compare(c, "==", left, right)
    if isinstance(left, Known) and isinstance(right, Known) and not classes & {int, float, tuple}:
        return Known(left.value is right.value)
    if len(classes) == 1 or classes == {bool, int}:
        raise UnsupportedError("`is` cannot tell objects apart in machine code; use ==")
    return FALSE


def contains(c: Flow, wanted: Value, container: Value) -> Value:
    if isinstance(wanted, Known) and isinstance(container, Known):
        return fold(c, operator.contains, container.value, wanted.value)
    if isinstance(container, Choice):
        return c.split(container, partial(contains, c, wanted))
    if isinstance(container, Stream):
        return c.call(sequences.contains, container, wanted)
    if method := own_method(container, "__contains__"):
        return plain(truth(c, c.call(method, container, wanted)))
    cls, span = class_of(container), opened(container)
    if cls is range and isinstance(span, Compound) and isinstance(opened(wanted), Int):
        return c.call(sequences.range_holds, *span.parts, wanted)
    if issubclass(cls, str) and isinstance(wanted, Symbol):
        return c.spell_out(wanted, lambda text: contains(c, Known(text), container))
    if issubclass(cls, str | bytes | bytearray) or not hasattr(cls, "__iter__"):
        refuse_or_raise(c, operator.contains, container, wanted)
    if (items := items_of(c, container)) is not None:
        return plain(_some(c, (same(c, item, wanted) for item in items)))
    return c.call(sequences.contains, container, wanted)


def extreme(c: Flow, sign: str, values: Sequence[Value]) -> Value:
    """`max` for the sign ">", and `min` for "<"."""

    def better(best: Value, new: Value) -> Value:
        a, b = opened(best), opened(new)
        if not (isinstance(a, Int) and isinstance(b, Int)):
            return select(c, truth(c, compare(c, sign, new, best)), new, best)
        a, b, pick = integers.settled(a), integers.settled(b), max if sign == ">" else min
        found = opened(select(c, integers.compare(c, sign, b, a), b, a))
        assert isinstance(found, Int)
        return plain(integers.bounded(c, found, pick(a.low, b.low), pick(a.high, b.high)))

    return reduce(better, values)
