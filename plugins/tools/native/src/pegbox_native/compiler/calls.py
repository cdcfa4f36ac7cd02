"""What a call means: a built-in, a core helper with a twin here, a record, or more Python."""

import inspect
import operator
from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Any

import attrs
from numba.core import types

import pegbox
from pegbox.search import fingerprint, scramble
from pegbox_native import twins
from pegbox_native.compiler import bits, containers, kinds
from pegbox_native.compiler.containers import items_of
from pegbox_native.compiler.functions import call_python
from pegbox_native.compiler.kinds import FLOAT, INT, NONE, SYMBOL, BufferType, CellsType, RecordType
from pegbox_native.compiler.operators import ANY_TEXT, binary, split_optional, unary
from pegbox_native.compiler.values import (
    Known,
    Operand,
    Value,
    by_numba,
    cast,
    number,
    parts_of,
    present,
    runtime,
    select,
    tuple_of,
    word,
)
from pegbox_native.layout import kind_of
from pegbox_native.obstacle import UnsupportedError

Keywords = dict[str, Operand]


def call(target: Any, arguments: Sequence[Operand], keywords: Keywords) -> Operand:
    if inspect.ismethod(target):
        return call(target.__func__, [Known(target.__self__), *arguments], keywords)
    if hasattr(target, "cache_info"):
        return call(target.__wrapped__, arguments, keywords)
    if isinstance(owner := getattr(target, "__self__", None), tuple | list):
        if twin := _SEQUENCE_METHODS.get(target.__name__):
            return call_python(twin, [Known(owner), *arguments], keywords)
    elif meaning := _MEANINGS.get(target):
        return meaning(*arguments, **keywords)
    if target in _SOME_WAY and any(map(_is_varying_text, (*arguments, *keywords.values()))):
        return call_python(_SOME_WAY[target], arguments, keywords)
    if inspect.isfunction(target):
        return call_python(_TWINS.get(target, target), arguments, keywords)
    if twin := _TWINS.get(target):
        return call_python(twin, arguments, keywords)
    if isinstance(target, type) and attrs.has(target):
        return containers.construct(target, arguments, keywords)
    if getattr(target, "__module__", None) == "math" or target in (round, divmod, pow):
        return by_numba(target, *map(number, arguments))
    name = getattr(target, "__qualname__", kind_of(target))
    raise UnsupportedError(f"`{name}` has no machine code")


def _is_varying_text(operand: Operand) -> bool:
    return isinstance(operand, Value) and operand.type == SYMBOL


def call_method(name: str, arguments: Sequence[Operand], keywords: Keywords) -> Operand:
    """Call a method of the first argument, which is a value."""
    owner, rest = present(arguments[0]), arguments[1:]
    if isinstance(owner.type, RecordType) and (method := getattr(owner.type.cls, name, None)):
        is_plain = inspect.isfunction(inspect.getattr_static(owner.type.cls, name))
        return call(method, [owner, *rest] if is_plain else rest, keywords)
    if name in ("bit_count", "bit_length"):
        return bits.bit_count(owner) if name == "bit_count" else bits.bit_length(owner)
    if isinstance(owner.type, types.BaseTuple | BufferType) and name in _SEQUENCE_METHODS:
        return call_python(_SEQUENCE_METHODS[name], arguments, keywords)
    if owner.type == SYMBOL and name in ("capitalize", "format", "lower", "title", "upper"):
        return ANY_TEXT
    raise UnsupportedError(f"in machine code, {kinds.in_words(owner.type)} has no method `{name}`")


def spread(operands: Sequence[Operand], stars: Sequence[bool]) -> list[Operand]:
    """The operands, with each starred one replaced by its items."""
    pairs = zip(operands, stars, strict=True)
    return [item for given, star in pairs for item in (_short(given) if star else [given])]


def map_tuple(function: Callable[..., Any], values: Operand, *captured: Operand) -> Value:
    """`tuple(function(value) for value in values)`."""
    return tuple_of([call_python(function, [item, *captured], {}) for item in _short(values)])


def _short(values: Operand) -> list[Operand]:
    if (items := items_of(values)) is None:
        raise UnsupportedError("the length of this tuple is not known when compiling")
    return items


def _extreme(is_max: bool, *operands: Operand, **keywords: Operand) -> Operand:
    items = list(operands) if len(operands) > 1 else items_of(operands[0])
    if "key" in keywords:
        raise UnsupportedError("`key` has no machine code; write a loop")
    if not items:
        return call_python(twins.extreme, [operands[0], Known(is_max)], keywords)
    beats = operator.gt if is_max else operator.lt
    return reduce(lambda best, new: select(runtime(binary(beats, new, best)), new, best), items)


def _abs(operand: Operand) -> Value:
    value = number(operand)
    return select(runtime(binary(operator.lt, value, Known(0))), unary(operator.neg, value), value)


def _enumerate(values: Operand, start: Operand | None = None) -> Operand:
    first = start or Known(0)
    if (items := items_of(values)) is None:
        return call_python(twins.numbered, [values, first], {})
    pairs = ([binary(operator.add, first, Known(n)), item] for n, item in enumerate(items))
    return tuple_of([tuple_of(pair) for pair in pairs])


def _reversed(values: Operand) -> Operand:
    if isinstance(values, Known) or not isinstance(values.type, types.RangeType):
        return tuple_of(_short(values)[::-1])

    def bound(index: int) -> Value:
        return Value(INT, lambda e: e.builder.extract_value(e(values), index))

    return call_python(twins.backwards, [bound(0), bound(1), bound(2)], {})


def _zip(*columns: Operand, strict: Operand | None = None) -> Value:
    return tuple_of([tuple_of(row) for row in zip(*map(_short, columns), strict=False)])


def _fingerprint(operand: Operand) -> Operand:
    """Follows `pegbox.search.fingerprint` step by step."""
    value = runtime(operand)
    if value.type == NONE:
        return Known(fingerprint(None))
    if value.type == SYMBOL:
        return Value(INT, lambda e: e(value))
    if isinstance(value.type, types.Optional):
        holds, held = split_optional(value)
        return select(holds, _fingerprint(held), Known(fingerprint(None)))
    if value.type == FLOAT:
        return call_python(twins.float_fingerprint, [value, _fingerprint(cast(value, INT))], {})
    total: Operand = Known(0)
    if (parts := parts_of(value)) is not None:
        for part in parts:
            total = binary(operator.add, binary(operator.mul, total, Known(31)), _fingerprint(part))
        return call_python(scramble, [total], {})
    if not isinstance(value.type, CellsType):
        total = binary(operator.rshift, value, Known(63))
        value = runtime(binary(operator.xor, word(value), total))
    for limb in range(2 if value.type == INT else kinds.width.get() // 32):
        shifted = binary(operator.rshift, value, Known(32 * limb))
        part = word(binary(operator.and_, shifted, Known(0xFFFFFFFF)))
        total = binary(operator.add, total, binary(operator.mul, part, Known(scramble(limb) | 1)))
    return call_python(scramble, [total], {})


_MEANINGS: dict[Any, Callable[..., Operand]] = {
    abs: _abs,
    bool: containers.truth,
    enumerate: _enumerate,
    float: lambda operand: cast(number(operand), FLOAT),
    int: lambda operand: cast(number(operand), INT),
    len: containers.length,
    max: partial(_extreme, True),
    min: partial(_extreme, False),
    range: lambda *bounds: by_numba(range, *map(word, bounds)),
    reversed: _reversed,
    tuple: lambda values: tuple_of(_short(values)),
    zip: _zip,
    attrs.evolve: containers.evolve,
    fingerprint: _fingerprint,
    pegbox.Outcome.draw: lambda reason: Known(twins.ended(())),
    pegbox.nth: bits.nth,
    pegbox.replaced: containers.replaced,
}
_TWINS: dict[Any, Callable[..., Any]] = {
    all: twins.all_of,
    any: twins.any_of,
    sum: twins.sum_of,
    pegbox.Board.place: twins.place,
    pegbox.Board.run: twins.run,
    pegbox.Outcome: twins.ended,
    pegbox.Outcome.by_score: twins.decided_by_score,
    pegbox.Outcome.win: twins.won,
}
_SEQUENCE_METHODS = {"count": twins.count_of, "index": twins.index_of}
_SOME_WAY: dict[Any, Callable[..., Any]] = {
    pegbox.Board.opposite: twins.opposite_of_some_way,
    pegbox.Board.run: twins.run_some_way,
    pegbox.Board.step: twins.step_some_way,
}
