"""Compiling a Python function once for each combination of constants and types."""

import inspect
import re
from collections.abc import Hashable, Sequence
from contextvars import ContextVar
from itertools import count
from typing import Any

from attrs import define, field
from numba.core import cgutils, errors, imputils, types

from pegbox_native.compiler import kinds, pipeline
from pegbox_native.compiler.kinds import NONE
from pegbox_native.compiler.source import definition_of
from pegbox_native.compiler.values import Emitter, Known, Operand, Value, cast, runtime
from pegbox_native.hints import parameter_hints
from pegbox_native.obstacle import UnsupportedError

_DEEPEST_CALLS = 60
_numbers = count()


@define
class _Compiled:
    name: str
    constants: object  # kept alive, as they may be filed under their ids
    library: pipeline.Library = field(factory=pipeline.Library)
    result: types.Type | None = None
    failure: UnsupportedError | None = None


@define
class Session:
    """What has been compiled for one game. Its kernels share that work."""

    functions: dict[Hashable, _Compiled] = field(factory=dict)
    modules: set[str] = field(factory=set)
    depth: int = 0


session: ContextVar[Session] = ContextVar("session")


def call_python(function: Any, arguments: Sequence[Operand], keywords: dict[str, Operand]) -> Value:
    """A call of `function`, compiled for those of its arguments that are known."""
    operands = _bind(function, arguments, keywords)
    known = {name: o for name, o in operands.items() if isinstance(o, Known)}
    values = {name: o for name, o in operands.items() if isinstance(o, Value)}
    given = tuple(value.type for value in values.values())
    key = (function, tuple((name, _identity(o.value)) for name, o in known.items()), given)

    functions = session.get().functions
    if key not in functions:
        name = re.sub(r"\W", "_", f"{pipeline.PREFIX}{next(_numbers)}_{function.__name__}")
        functions[key] = _Compiled(name, known)
        try:
            _compile(functions[key], function, known, list(values), given)
        except UnsupportedError as error:
            functions[key].failure = error
        except BaseException:
            del functions[key]
            raise
    compiled = functions[key]
    if compiled.failure:
        raise compiled.failure
    result = compiled.result or _declared_result(function)

    def emit(e: Emitter) -> Any:
        convention, passed = e.context.call_conv, [e(value) for value in values.values()]
        e.context.add_linking_libs([compiled.library])
        signature = convention.get_function_type(result, given)
        callee = cgutils.get_or_insert_function(e.builder.module, signature, compiled.name)
        status, returned = convention.call_function(e.builder, callee, result, given, passed)
        with cgutils.if_unlikely(e.builder, status.is_error):
            convention.return_status_propagate(e.builder, status)
        return imputils.fix_returning_optional(e.context, e.builder, result(), status, returned)

    return Value(result, emit)


def _bind(
    function: Any, arguments: Sequence[Operand], keywords: dict[str, Operand]
) -> dict[str, Operand]:
    signature = inspect.signature(function, follow_wrapped=False)
    hints, is_recursive = parameter_hints(function), definition_of(function).is_recursive
    given = signature.bind(*arguments, **keywords).arguments
    operands: dict[str, Operand] = {}
    for name, parameter in signature.parameters.items():
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            raise UnsupportedError(f"`{function.__name__}` takes any number of arguments")
        operand, hint = given.get(name) or Known(parameter.default), hints.get(name)
        if isinstance(operand, Value):
            if isinstance(operand.type, types.Optional) and hint in ("int", "cells", "float"):
                operand = cast(operand, operand.type.type)
            operand = Known(None) if operand.type == NONE else runtime(operand, hint)
        # A copy for each set of cells would gain nothing, and one for each depth would never end.
        elif isinstance(operand.value, int | float) and (is_recursive or hint == "cells"):
            operand = runtime(operand, hint)
        operands[name] = operand
    return operands


def _identity(value: object) -> Hashable:
    is_plain = isinstance(value, int | float | str | range)
    return (type(value), value) if is_plain else id(value)


def _declared_result(function: Any) -> types.Type:
    """The result of a function that calls itself, which is needed before it is compiled."""
    if function.__annotations__.get("return", "") in (None, "None"):
        return NONE
    hint = parameter_hints(function).get("return")
    parts = hint[1:] if isinstance(hint, tuple) and hint[0] == "tuple" else [hint]
    if not all(isinstance(part, str) for part in parts):
        raise UnsupportedError(
            f"`{function.__name__}` calls itself, so its result must be annotated as "
            "None, a number or a tuple of numbers"
        )
    return kinds.type_of(hint)


def _compile(
    compiled: _Compiled,
    function: Any,
    known: dict[str, Known],
    parameters: list[str],
    given: tuple[types.Type, ...],
) -> None:
    from pegbox_native.compiler.specialise import specialised  # calls lead back to this module

    current, code = session.get(), function.__code__
    if current.depth > _DEEPEST_CALLS:
        raise UnsupportedError("its calls are nested too deeply")
    current.modules.add(function.__module__)
    declared = _declared_result(function) if definition_of(function).is_recursive else None
    compiled.library.is_recursive = declared is not None
    current.depth += 1
    try:
        rewritten = specialised(function, compiled.name, known, parameters)
        compiled.result = pipeline.lower(rewritten, given, declared, compiled.library)
    except errors.NumbaError as error:
        # Numba keeps nothing of a site's error but its text, which is the site's name.
        site = re.search(r"site_\d+", str(error))
        failure = site and rewritten.__globals__[site[0]].failure
        if failure:
            raise failure from failure.__cause__
        raise _explained(error, code.co_filename, code.co_firstlineno) from error
    finally:
        current.depth -= 1


def _explained(error: errors.NumbaError, file: str, line: int) -> UnsupportedError:
    text = re.sub(r"\x1b\[\d*m", "", str(error))
    if variable := re.search(r"Cannot unify .* for '([A-Za-z]\w*)", text):
        reason = f"`{variable[1]}` holds values of different types, or tuples of different lengths"
    elif "unify" in text or "different types" in text:
        reason = "it gives values of different types, or tuples of different lengths"
    else:
        lines = (line for line in text.splitlines() if line and not line.startswith("Failed in"))
        reason = f"Numba cannot compile this: {next(lines, type(error).__name__)}"
    explained = UnsupportedError(reason)
    explained.trail = [(file, getattr(vars(error).get("loc"), "line", None) or line)]
    return explained
