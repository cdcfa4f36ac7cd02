"""What a `Layout` and its fields do: states to rows of words and back, without a loop."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from pegbox import Counts, Field, Layout, Outcome, RulesError
from pegbox.packing import code_of
from pegbox_native.buffers import Buffer
from pegbox_native.compiler import comparisons, records
from pegbox_native.compiler.flow import Flow
from pegbox_native.compiler.integers import (
    at_most,
    bits,
    compare,
    computed,
    constant,
    flag,
    resized,
    within,
)
from pegbox_native.compiler.numpy_numbers import unwrapped
from pegbox_native.compiler.operators import truth
from pegbox_native.compiler.sequences import get_item, items_of, tuple_of
from pegbox_native.compiler.structure import opened, select
from pegbox_native.compiler.tables import whole
from pegbox_native.compiler.values import (
    NOTHING,
    Compound,
    Float,
    Int,
    Known,
    Symbol,
    Value,
    class_of,
)
from pegbox_native.refusal import UnsupportedError
from pegbox_native.shapes import ANY_TEXT, MOST, WORD
from pegbox_native.substitutes import outcomes, sequences

_ZEROS = {"counts": Counts(), "flag": False, "float": 0.0}


def write(c: Flow, layout: Value, array: Value, row: Value, state: Value) -> Value:
    packed: Layout[Any] = _constant(layout)
    address = _row(c, packed, array, row)
    if isinstance(array, Compound) and not array.maker.is_writable:
        c.fail(TypeError("the buffer is read-only"))
    # All checks come before the first store, so that a state that does not fit changes nothing.
    for field, number in _numbers(c, packed.root, state).items():
        width, place = WORD * field.size, _place(c, address, field)
        c.do(f"store i{width} {bits(c, whole(number), width)}, ptr {place}, align 1")
    return NOTHING


def read(c: Flow, layout: Value, array: Value, row: Value) -> Value:
    packed: Layout[Any] = _constant(layout)
    return _value(c, packed.root, _row(c, packed, array, row))


def value_of(c: Flow, field: Value, state: Value) -> Value:
    return _followed(c, _constant(field), 0, state)


def _constant(value: Value) -> Any:
    if not isinstance(value, Known):
        raise UnsupportedError("a layout and its fields must be known when compiling")
    return value.value


def _row(c: Flow, layout: Layout[Any], array: Value, row: Value) -> str:
    """The address of a row."""
    if not (isinstance(array, Compound) and isinstance(array.maker, Buffer)):
        raise UnsupportedError("a layout needs an array that is among the arguments")
    if array.maker.size != 8 or array.maker.code not in "ql":
        c.fail(TypeError("a layout needs a contiguous array of int64"))
    if not isinstance(number := opened(unwrapped(row)), Int):
        raise UnsupportedError("a row must be a whole number")
    address, words, *others = (bits(c, whole(part), WORD) for part in array.parts)
    for other in others:
        words = c.emit(f"mul i64 {words}, {other}")
    error = IndexError("the array has no such row")
    place = bits(c, within(c, number, 0, MOST // layout.size - 1, error), WORD)
    first = c.emit(f"mul nuw i64 {place}, {layout.size}")
    c.fail_if(c.emit(f"icmp ugt i64 {c.emit(f'add i64 {first}, {layout.size}')}, {words}"), error)
    c.memory_uses += 1
    return c.emit(f"getelementptr i64, ptr {c.emit(f'inttoptr i64 {address} to ptr')}, i64 {first}")


def _place(c: Flow, row: str, field: Field) -> str:
    return c.emit(f"getelementptr i64, ptr {row}, i64 {field.start}")


def _holders(field: Field) -> list[Field]:
    """The fields that have words of their own, from this one down."""
    own = [] if field.kind in ("parts", "counts", "constant") else [field]
    return list(dict.fromkeys(own + [one for part in field.parts for one in _holders(part)]))


def _with_form(
    c: Flow, value: Value, forms: Sequence[Any], action: Callable[[Any, Value], Value]
) -> Value:
    """Compile `action(form, value)` for each form that a value may have: see `Field.form`."""

    def one(value: Value) -> Value:
        if isinstance(text := opened(value), Symbol) and text.shape.family is not str:
            return c.spell_out(text, lambda member: action(member, Known(member)))
        if (cls := class_of(value)) is tuple and (items := items_of(c, value)) is not None:
            return action((tuple, len(items)), tuple_of(c, items))
        if cls is tuple:  # a row of a table or an outcome's winners, whose length varies
            lengths = tuple(form[1] for form in forms if type(form) is tuple)
            return c.split(c.call(sequences.of_a_length, value, Known(lengths)), one)
        form = None if cls is type(None) else int if cls is bool else cls
        return action(form, value)

    return c.split(value, one)


def _part(c: Flow, value: Value, key: str | int) -> Value:
    if isinstance(key, str):
        return records.attribute(c, value, key)
    return get_item(c, value, Known(key))


def _numbers(c: Flow, field: Field, value: Value) -> dict[Field, Value]:
    """The number for each of a field's holders."""
    misfit = RulesError(
        f"`{field.name}` does not fit the layout: annotate it, or give an example of it"
    )
    alternatives = field.parts if field.kind == "choice" else (field,)
    forms, holders = [alternative.form for alternative in alternatives], _holders(field)

    def of_form(form: Any, value: Value) -> Value:
        if form not in forms:
            c.fail(misfit)
        chosen = alternatives[which := forms.index(form)]
        numbers: dict[Field, Value] = {field: Known(which)}
        if form in (int, float, str):
            numbers[chosen] = _number(c, chosen, opened(value), misfit)
        for part in chosen.parts:
            numbers |= _numbers(c, part, _part(c, value, part.path[-1][1]))
        return Compound(tuple, tuple(numbers.get(holder, Known(0)) for holder in holders))

    found = _with_form(c, value, forms, of_form)
    assert isinstance(found, Compound)
    return dict(zip(holders, found.parts, strict=True))


def _number(c: Flow, field: Field, value: Value, misfit: RulesError) -> Int:
    if isinstance(value, Float):
        return Int(~MOST, MOST, c.emit(f"bitcast double {value.ref} to i64"))
    if isinstance(value, Symbol):
        c.module.stores_texts |= value.shape.choices is None
        return Int(0, MOST, value.ref)
    return within(c, whole(value), field.low, field.high, misfit)


def _value(c: Flow, field: Field, row: str) -> Value:
    if field.kind == "constant":
        return Known(field.form)
    if field.kind in ("parts", "counts"):
        parts = tuple(_value(c, part, row) for part in field.parts)
        if field.form is Outcome:
            parts = (c.call(outcomes.winners_of, parts[0]), *parts[1:])
        return tuple_of(c, parts) if type(field.form) is tuple else Compound(field.form, parts)
    width = WORD * field.size
    kind = "double" if field.kind == "float" else f"i{width}"
    ref = c.emit_anew(f"load {kind}, ptr {_place(c, row, field)}, align 1")
    if field.kind == "float":
        return Float(ref)
    if field.kind == "text":
        for text in field.choices:  # another process may have written the row
            code_of(text)
        return Symbol(ref, ANY_TEXT)
    if field.kind == "flag":
        return flag(c.emit(f"trunc i64 {ref} to i1"))
    if field.kind == "choice":
        return _chosen(c, field, at_most(c, Int(0, (1 << WORD) - 1, ref), field.high), row)
    # Whatever the words hold, the number is in its range.
    used = field.high.bit_length() + (field.low < 0)
    ref = resized(c, resized(c, ref, width, False, used), used, field.low < 0, width)
    return computed(c, field.low, field.high, partial(resized, c, ref, width, field.low < 0))


def _chosen(c: Flow, field: Field, which: Int, row: str) -> Value:
    if all(part.kind == "constant" for part in field.parts):
        return get_item(c, Known(field.choices), which)
    found, *others = (_value(c, part, row) for part in field.parts)
    for number, other in enumerate(others, 1):
        found = select(c, compare(c, "==", which, constant(number)), other, found)
    return found


def _followed(c: Flow, field: Field, step: int, value: Value) -> Value:
    """A field's value, from the value that so many steps of its path lead to."""
    zero = Known(_ZEROS.get(field.kind, 0))
    if step < len(field.path):
        wanted, key = field.path[step]

        def from_part(part: Value) -> Value:
            is_absent = isinstance(part, Known) and part.value is ...
            return zero if is_absent else _followed(c, field, step + 1, part)

        def go_on(value: Value) -> Value:
            if class_of(value) is not wanted:
                return zero
            if isinstance(key, str):
                return from_part(records.attribute(c, value, key))
            return c.split(c.call(sequences.item_if_any, value, Known(key)), from_part)

        return c.split(value, go_on)

    def at_the_end(form: Any, value: Value) -> Value:
        choices = field.choices
        if field.kind == "choice":
            return Known(choices.index(form) if form in choices else len(choices))
        if form != field.form or field.kind != "text":
            return value if form == field.form else zero
        found: Value = Known(len(choices))
        for number, text in enumerate(choices):
            is_this = truth(c, comparisons.compare(c, "==", value, Known(text)))
            found = select(c, is_this, Known(number), found)
        return found

    return _with_form(c, value, field.choices, at_the_end)


MEANINGS: dict[Any, Callable[..., Value]] = {
    Layout.write: write,
    Layout.read: read,
    Field.of: value_of,
}
