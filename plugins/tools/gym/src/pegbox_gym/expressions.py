"""Functions that are generated for one game's state, from the names of its fields alone."""

import linecache
from collections.abc import Callable
from functools import lru_cache
from hashlib import sha256
from typing import Any

from attrs import frozen


@frozen
class Expression:
    """A function that returns one Python expression, `source`, of `state` and of `uses`."""

    source: str
    uses: tuple[object, ...] = ()

    @property
    def call(self) -> Callable[[Any], Any]:
        """The function. It is much faster than a walk over fields, and engines can compile it."""
        return _defined(self)


def as_tuple(expressions: list[str]) -> str:
    """The expression of a tuple of these."""
    return f"({''.join(f'{expression}, ' for expression in expressions)})"


@lru_cache(maxsize=256)
def _defined(expression: Expression) -> Callable[[Any], Any]:
    source = f"def generated(state):\n    return {expression.source}\n"
    name = f"<pegbox-gym {sha256(source.encode()).hexdigest()[:16]}>"
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    scope: dict[str, Any] = {"__name__": __name__, "uses": expression.uses}
    exec(compile(source, name, "exec"), scope)
    return scope["generated"]  # type: ignore[no-any-return]
