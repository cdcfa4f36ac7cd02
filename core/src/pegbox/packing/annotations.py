"""Reading annotations, also those that are written as strings."""

import sys
import typing
from collections.abc import Mapping
from functools import lru_cache
from types import FunctionType, GenericAlias, UnionType
from typing import Any, Union, get_args, get_origin

import attrs


@lru_cache(maxsize=4096)
def annotations_of(owner: type | FunctionType) -> Mapping[str, Any]:
    """The annotation of each field of an attrs class, in order, or those of a function.

    Strings and aliases are resolved. What is missing, or known only to type checkers, is `Any`.
    """
    if isinstance(owner, FunctionType):
        written = owner.__annotations__.items()
        return {name: _resolved(kind, owner.__globals__) for name, kind in written}
    scope: dict[str, Any] = {}
    for base in reversed(owner.__mro__):
        scope |= getattr(sys.modules.get(base.__module__), "__dict__", {})
    return {field.name: _resolved(field.type or Any, scope) for field in attrs.fields(owner)}


def _resolved(kind: Any, scope: dict[str, Any], depth: int = 8) -> Any:
    if not depth:  # an alias that holds itself
        return Any
    if isinstance(kind, str | typing.ForwardRef):
        source = kind if isinstance(kind, str) else kind.__forward_arg__
        try:
            return _resolved(eval(source, dict(scope)), scope, depth - 1)
        except Exception:
            return Any
    if hasattr(kind, "__supertype__"):
        return _resolved(kind.__supertype__, scope, depth - 1)
    if type(kind).__name__ == "TypeAliasType":
        return _resolved(kind.__value__, scope, depth - 1)
    if get_origin(kind) not in (tuple, Union, UnionType):
        return kind
    parts = tuple(_resolved(part, scope, depth - 1) for part in get_args(kind))
    return GenericAlias(tuple, parts) if get_origin(kind) is tuple else Union[parts]  # noqa: UP007
