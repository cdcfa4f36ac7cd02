"""Matching the arguments of a call to a function's parameters."""

import inspect
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from pegbox_native.compiler.constants import fold
from pegbox_native.compiler.flow import Flow
from pegbox_native.compiler.sequences import tuple_of
from pegbox_native.compiler.values import Known, Value
from pegbox_native.refusal import UnsupportedError


@lru_cache(maxsize=4096)
def signature_of(function: Any) -> inspect.Signature:
    return inspect.signature(function, follow_wrapped=False)


def bind(
    c: Flow, function: Any, arguments: Sequence[Value], keywords: dict[str, Value]
) -> dict[str, Value]:
    """The value of each parameter, in order. Arguments that do not fit raise Python's error."""
    signature, code = signature_of(function), function.__code__
    if not keywords and len(arguments) == code.co_argcount == len(signature.parameters):
        return dict(zip(signature.parameters, arguments, strict=True))
    given = fold(c, lambda: signature.bind(*arguments, **keywords)).value.arguments
    bound = {}
    for name, parameter in signature.parameters.items():
        if parameter.kind is parameter.VAR_KEYWORD:
            raise UnsupportedError(f"`{function.__name__}` takes any number of keywords")
        is_rest = parameter.kind is parameter.VAR_POSITIONAL
        value = tuple_of(c, given.get(name, ())) if is_rest else given.get(name)
        bound[name] = value or Known(parameter.default)
    return bound
