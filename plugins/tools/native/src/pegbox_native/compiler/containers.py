"""Looking into tuples, records, arrays and tables."""

import inspect
import operator
from collections.abc import Sequence
from typing import Any

import attrs
from numba.core import types

from pegbox_native import twins
from pegbox_native.compiler import kinds, tables
from pegbox_native.compiler.functions import call_python
from pegbox_native.compiler.kinds import INT, WORD, BufferType, CellsType, RecordType
from pegbox_native.compiler.operators import equal, every, nonzero, some, split_optional
from pegbox_native.compiler.values import (
    Known,
    Operand,
    Value,
    by_numba,
    parts_of,
    present,
    record_of,
    runtime,
    select,
    tuple_of,
    unified,
    word,
)
from pegbox_native.hints import field_hints
from pegbox_native.layout import LONGEST_TUPLE, kind_of
from pegbox_native.obstacle import UnsupportedError


def items_of(operand: Operand) -> list[Operand] | None:
    """The items of a short sequence whose length is known now; None for anything else."""
    if isinstance(operand, Value) and isinstance(operand.type, RecordType):
        return None
    if isinstance(operand, Known) and len(operand.value) > LONGEST_TUPLE:
        return None
    return parts_of(operand)


def _special(operand: Operand, name: str, *arguments: Operand) -> Operand | None:
    """Call a record's own `__len__` or the like, if it has one."""
    if isinstance(operand, Value) and isinstance(operand.type, RecordType):
        method = getattr(operand.type.cls, name, None)
        return method and call_python(method, [operand, *arguments], {})
    return None


def _buffer(operand: Operand) -> Value:
    value = tables.table(operand.value) if isinstance(operand, Known) else operand
    if not isinstance(value.type, BufferType):
        raise UnsupportedError(f"machine code cannot look into {kinds.in_words(value.type)}")
    return value


def length(operand: Operand) -> Operand:
    if (items := items_of(operand)) is not None:
        return Known(len(items))
    return _special(operand, "__len__") or tables.length(_buffer(operand))


def truth(operand: Operand) -> Value:
    if isinstance(operand, Known):
        return runtime(Known(bool(operand.value)))
    if isinstance(operand.type, types.Optional):
        holds, held = split_optional(operand)
        return every([holds, truth(held)])
    if isinstance(operand.type, RecordType):
        answer = _special(operand, "__bool__") or _special(operand, "__len__")
        return truth(answer or Known(True))
    if isinstance(operand.type, types.BaseTuple | BufferType):
        return truth(length(operand))
    return nonzero(operand)


def get_item(container: Operand, index: Operand) -> Operand:
    if isinstance(container, Known):
        return tables.load(_buffer(container), index)
    container = present(container)
    if (items := items_of(container)) is None:
        return _special(container, "__getitem__", index) or tables.load(_buffer(container), index)
    if isinstance(index, Known):
        if isinstance(index.value, slice):
            return tuple_of(items[index.value])
        if not -len(items) <= (fixed := operator.index(index.value)) < len(items):
            raise UnsupportedError(f"a tuple of {len(items)} has no index {fixed}")
        return items[fixed]
    position, found = _position(index, len(items)), items[-1]
    for number, item in enumerate(items[:-1]):
        found = select(equal(position, Known(number)), item, found)
    return found


def _position(index: Operand, count: int) -> Value:
    given = word(index)
    return Value(INT, lambda e: tables.checked_index(e, e(given), WORD(count)))


def set_item(container: Operand, index: Operand, value: Operand) -> Value:
    if not (isinstance(container, Value) and getattr(container.type, "is_writable", False)):
        raise UnsupportedError("it changes a collection in place, and only an array allows that")
    return tables.store(container, index, value)


def replaced(values: Operand, index: Operand, value: Operand) -> Value:
    if (items := items_of(values)) is None:
        raise UnsupportedError("`replaced` needs a short tuple")
    if isinstance(index, Known):
        items[index.value] = value
        return tuple_of(items)
    position = _position(index, len(items))
    return tuple_of([select(equal(position, Known(n)), value, old) for n, old in enumerate(items)])


def contains(container: Operand, wanted: Operand) -> Operand:
    if (items := items_of(container)) is not None:
        return some(equal(item, wanted) for item in items)
    own = _special(container, "__contains__", wanted)
    return own or call_python(twins.contains, [container, wanted], {})


def iterate(operand: Operand) -> Operand:
    """Something that Numba can loop over."""
    if isinstance(operand, Known) and isinstance(span := operand.value, range):
        return by_numba(range, *(word(Known(n)) for n in (span.start, span.stop, span.step)))
    if isinstance(operand, Value):
        if isinstance(operand.type, types.Generator | types.RangeType):
            return operand
        if (items := items_of(operand)) is not None:
            return tuple_of(unified(items)) if items else iterate(Known(range(0)))
    return _special(operand, "__iter__") or call_python(twins.items, [_buffer(operand)], {})


def attribute(name: str, operand: Operand) -> Operand:
    value = present(operand)
    if isinstance(kind := value.type, RecordType):
        if name in kind.names:
            return (parts_of(value) or [])[kind.names.index(name)]
        found = inspect.getattr_static(kind.cls, name, None)
        if isinstance(found, property):
            return call_python(found.fget, [value], {})
        if found is not None and not hasattr(found, "__get__"):
            return Known(found)
    raise UnsupportedError(f"in machine code, {kinds.in_words(kind)} has no attribute `{name}`")


def construct(cls: type, arguments: Sequence[Operand], keywords: dict[str, Operand]) -> Value:
    fields: tuple[Any, ...] = attrs.fields(cls)
    if hasattr(cls, "__attrs_post_init__") or hasattr(cls, "__attrs_init__"):
        raise UnsupportedError(f"{cls.__name__} runs code of its own when it is made")
    if any(field.converter or field.validator or not field.init for field in fields):
        raise UnsupportedError(f"{cls.__name__} has fields with converters or validators")
    given = inspect.signature(cls).bind(*arguments, **keywords).arguments
    parts = []
    for field, hint in zip(fields, field_hints(cls).values(), strict=True):
        default = field.default
        if field.alias not in given and hasattr(default, "factory"):
            default = default.factory()
        part = runtime(given.get(field.alias) or Known(default), hint)
        if hint == "int" and isinstance(part.type, CellsType):
            if kinds.width.get() > 64:
                raise UnsupportedError(
                    f"{cls.__name__}.{field.name} is given a set of cells: annotate it as Cells"
                )
            part = word(part)
        parts.append(part)
    return record_of(cls, parts)


def evolve(record: Operand, /, **changes: Operand) -> Value:
    if isinstance(record, Known) and not attrs.has(type(record.value)):
        raise UnsupportedError(f"`evolve` cannot copy {kind_of(record.value)}")
    value = present(record)
    if not isinstance(value.type, RecordType):
        raise UnsupportedError(f"`evolve` cannot copy {kinds.in_words(value.type)}")
    aliases = [field.alias for field in attrs.fields(value.type.cls)]
    kept = dict(zip(aliases, parts_of(value) or [], strict=True))
    return construct(value.type.cls, [], kept | changes)
