"""From a function and its constants to the text of a module with one entry."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from attrs import frozen

from pegbox import Rules
from pegbox_native.arguments import check_result
from pegbox_native.compiler.constants import known
from pegbox_native.compiler.functions import Translator
from pegbox_native.compiler.readings import Readings
from pegbox_native.compiler.routines import Program
from pegbox_native.compiler.structure import load, shape_of, store
from pegbox_native.compiler.values import Compound
from pegbox_native.refusal import UnsupportedError
from pegbox_native.shapes import NONE, Parts, Room, Shape

ENTRY = "pegbox_entry"
_HEAD = f"define i32 @{ENTRY}(ptr %parameters, ptr %arguments, ptr %result) #0"


@frozen
class Translation:
    """A program for LLVM. Its `text` holds every constant that was read, and is all LLVM gets.

    Attributes:
        result: the shape of what it writes.
        errors: what each status above 0 stands for.
        parameters: the floats that it must be given.
        readings: the names that were looked up for it.
        stores_texts: whether a text that it is given may be left in an array.
    """

    text: str
    result: Shape
    errors: Sequence[BaseException]
    parameters: Sequence[float]
    readings: Readings
    stores_texts: bool


def translate(
    function: Callable[..., Any],
    constants: Sequence[object],
    shapes: Sequence[Shape],
    rules: Rules[Any],
    *,
    has_deposit: bool,
) -> Translation:
    """`function(*constants, *arguments)`, for arguments of these shapes.

    Options that are floats, such as komi, are passed in at run time, so that all their values share
    one program. Raises `UnsupportedError`.
    """
    room, fields = Room.of(rules), getattr(rules, "__attrs_attrs__", ())
    floats = {field.name for field in fields if type(getattr(rules, field.name)) is float}
    program = Program(room, has_deposit, floats)
    try:
        return _translate(function, constants, shapes, program)
    except UnsupportedError:
        if not program.has_met_a_parameter:  # which might have compiled as a constant
            raise
    return _translate(function, constants, shapes, Program(room, has_deposit, set()))


def _translate(
    function: Callable[..., Any],
    constants: Sequence[object],
    shapes: Sequence[Shape],
    program: Program,
) -> Translation:
    c = Translator(program)
    c.do("%depth = add i32 0, 0")
    arguments = load(c, "%arguments", Parts(tuple, tuple(shapes)))
    assert isinstance(arguments, Compound)
    try:
        end = c.attempt(
            partial(c.call_source, function, [*map(known, constants), *arguments.parts], {})
        )
        result = shape_of(end.value) if end else NONE
        check_result(result)
    except RecursionError:
        raise UnsupportedError("its calls are nested too deeply") from None
    except UnsupportedError as error:
        code = getattr(function, "__code__", None)
        error.trail = (
            error.trail or c.trail() or ([(code.co_filename, code.co_firstlineno)] if code else [])
        )
        raise
    if end:
        store(c, "%result", end.value, result)
        c.block.end = "ret i32 0"
    texts, named = [c.text(_HEAD, "i32")], set()
    for text in texts:
        for name in re.findall(r"@routine\d+", text):
            if name not in named:
                named.add(name)
                texts.append(program.routines[name].text)
    parameters = list(program.parameters.values())
    return Translation(
        program.text(texts),
        result,
        program.errors,
        parameters,
        program.readings,
        program.stores_texts,
    )
