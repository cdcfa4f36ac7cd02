"""Working out, when compiling, the expressions that are the same on every run."""

import ast
from collections.abc import Iterator, Mapping
from itertools import islice
from types import ModuleType
from typing import Any

from pegbox import Chance
from pegbox_native.compiler.values import Known
from pegbox_native.obstacle import UnsupportedError

_CHANGING_MODULES = {"random", "secrets", "time", "datetime", "os", "uuid", "_io", "io"}
_MOST_ITEMS = 1 << 22
_COMPREHENSIONS = (ast.GeneratorExp, ast.ListComp, ast.SetComp, ast.DictComp)


def stored_names(*nodes: ast.AST) -> set[str]:
    return {
        part.id
        for node in nodes
        for part in ast.walk(node)
        if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store)
    }


def free_names(node: ast.AST) -> set[str]:
    """The names that an expression takes from outside itself."""
    if isinstance(node, ast.Name):
        return {node.id}
    names = set().union(*map(free_names, ast.iter_child_nodes(node)))
    if isinstance(node, ast.Lambda):
        return names - {argument.arg for argument in node.args.args}
    if isinstance(node, _COMPREHENSIONS):
        own = stored_names(*(loop.target for loop in node.generators))
        return names - own | free_names(node.generators[0].iter)
    return names


class Constants:
    """The names whose values are known at the current place in a function."""

    def __init__(self, scope: Mapping[str, Any], variables: set[str], known: dict[str, Known]):
        self.scope, self.variables, self.known = scope, variables, known

    def forget(self, names: set[str]) -> None:
        self.known = {name: value for name, value in self.known.items() if name not in names}

    def is_known(self, name: str) -> bool:
        return name in self.known or name not in self.variables

    def evaluate(self, node: ast.expr) -> Known | None:
        """The value of an expression, if it is made of known names alone."""
        if isinstance(node, ast.Constant):
            return Known(node.value)
        names = free_names(node)
        if not all(map(self.is_known, names)):
            return None
        if any(isinstance(part, ast.NamedExpr | ast.Yield) for part in ast.walk(node)):
            return None
        values = {name: self._value(name) for name in names}
        if isinstance(node, ast.Name):
            return Known(values[node.id])
        if isinstance(node, ast.Slice):
            bounds = [part or ast.Constant(None) for part in (node.lower, node.upper, node.step)]
            node, values["slice"] = ast.Call(ast.Name("slice", ast.Load()), bounds, []), slice
        code = compile(ast.fix_missing_locations(ast.Expression(node)), "<constant>", "eval")
        try:
            value = eval(code, values)
            if isinstance(value, Iterator):
                value = tuple(islice(value, _MOST_ITEMS))
        except Exception as error:
            raise UnsupportedError(f"it raises {type(error).__name__}: {error}") from error
        if isinstance(value, Chance):
            raise UnsupportedError("a Chance must be passed in as an argument")
        return Known(value)

    def _value(self, name: str) -> Any:
        if name in self.known:
            return self.known[name].value
        if name not in self.scope:
            raise UnsupportedError(f"the name `{name}` is not defined")
        value = self.scope[name]
        if _reaches_outside(value):
            raise UnsupportedError(f"`{name}` reaches outside the game, so it has no machine code")
        return value


def _reaches_outside(value: object) -> bool:
    if isinstance(value, ModuleType):
        return value.__name__ in _CHANGING_MODULES
    origins = {getattr(value, "__module__", None), type(getattr(value, "__self__", 0)).__module__}
    return value is print or value is input or not origins.isdisjoint(_CHANGING_MODULES)
