"""One call that is being compiled: its variables, and the names that it sees."""

import ast
import operator
from collections.abc import Callable, Hashable, Mapping
from functools import lru_cache, partial
from types import CodeType
from typing import Any

from pegbox_native.compiler import constants
from pegbox_native.compiler.flow import UNBOUND, Flow, Path
from pegbox_native.compiler.liveness import free_names
from pegbox_native.compiler.loops import walking
from pegbox_native.compiler.source import Definition
from pegbox_native.compiler.values import Choice, Consumer, Known, Value
from pegbox_native.refusal import UnsupportedError


class Frame:
    """The base of `Expressions` and `Statements`.

    Attributes:
        site: stands for the chain of calls that led here.
        outer: for a comprehension, the frame that it is written in.
        consumer: for a generator, what takes its items.
        copies: how often the unrolled loops around the current line repeat it.
    """

    def __init__(
        self, c: Flow, definition: Definition, scope: Mapping[str, Any], file: str, line: int
    ) -> None:
        self.c, self.definition, self.scope = c, definition, scope
        self.file, self.line = file, line
        self.caller: Frame | None = None
        self.site: Hashable = None
        self.function: Any = None
        self.outer: Frame | None = None
        self.consumer: Consumer | None = None
        self.returns: list[Path] = []
        self.copies = 1

    def owner_of(self, name: str) -> "Frame | None":
        """The frame that has a variable of this name."""
        frame: Frame | None = self
        while frame and name not in frame.definition.variables:
            frame = frame.outer
        return frame

    def look_up(self, name: str) -> Value:
        if (owner := self.owner_of(name)) is None:
            return self._global(name)
        value = self.c.read(owner, name)
        return self.c.split(value, partial(self._bound, name)) if may_be_unbound(value) else value

    def _bound(self, name: str, value: Value) -> Value:
        if may_be_unbound(value):
            self.c.fail(UnboundLocalError(f"the variable {name!r} has no value yet"))
        return value

    def _global(self, name: str) -> Known:
        if name not in self.scope:
            raise UnsupportedError(f"the name `{name}` is not defined")
        value = self.scope[name]
        if constants.reaches_outside(value):
            raise UnsupportedError(f"`{name}` reaches outside the game, so it has no machine code")
        self.c.module.readings.note(operator.getitem, self.scope, name, value)
        return constants.known(value)

    def worked_out(self, node: ast.expr) -> Value | None:
        """The value of an expression of any kind, if all the names in it are known."""
        names, attributes, code = _analysed(node)
        if code is None:
            return None
        values = {}
        for name in names:
            owner = self.owner_of(name)
            value = self.c.read(owner, name) if owner else self._global(name)
            if not isinstance(value, Known) or may_be_unbound(value):
                return None
            values[name] = value.value
        if not attributes.isdisjoint(self.c.module.parameter_names):
            self.c.module.has_met_a_parameter = True
            return None
        return run_python(self.c, partial(eval, code(), values))


def run_python(c: Flow, code: Callable[[], Any]) -> Value:
    """What Python makes of code on constants."""
    found = constants.run(c, code)
    is_iterator = isinstance(found.value, constants.Items)
    return walking(c, Known(tuple(found.value))) if is_iterator else found


def may_be_unbound(value: Value) -> bool:
    if isinstance(value, Choice):
        return any(map(may_be_unbound, value.variants))
    return isinstance(value, Known) and value.value is UNBOUND.value


@lru_cache(maxsize=1 << 15)
def _analysed(node: ast.expr) -> tuple[list[str], set[str], Callable[[], CodeType] | None]:
    """The names and attributes in an expression, and its code unless it cannot stand alone."""
    parts, names = list(ast.walk(node)), free_names(node)
    attributes = {part.attr for part in parts if isinstance(part, ast.Attribute)}
    binds = any(isinstance(part, ast.NamedExpr | ast.Yield | ast.YieldFrom) for part in parts)
    changes = not attributes.isdisjoint(constants.CHANGING_METHODS)
    code = lru_cache(partial(compile, ast.Expression(node), "<constant>", "eval"))
    # Variables come first, as they settle the question soonest.
    in_order = sorted(names, key=lambda name: (name == "self" or not name.islower(), name))
    return in_order, attributes, None if binds or changes or "super" in names else code
