"""Finding the syntax tree of a function."""

import ast
import builtins
import contextlib
import linecache
from collections import ChainMap
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from types import CodeType
from typing import Any

from attrs import frozen

from pegbox_native.obstacle import UnsupportedError

_SYNTHETIC = "__pegbox_tree__"


@frozen
class Definition:
    tree: ast.FunctionDef
    is_recursive: bool


@lru_cache(maxsize=4096)
def definition_of(function: Any) -> Definition:
    tree = getattr(function, _SYNTHETIC, None) or _find(function)
    owner = {"self"} if "self" in function.__code__.co_varnames[:1] else set()
    callees = [node.func for node in ast.walk(tree) if isinstance(node, ast.Call)]
    names = {tree.name} if not owner else {f"self.{tree.name}"}
    return Definition(tree, any(ast.unparse(callee) in names for callee in callees))


def scope_of(function: Any) -> Mapping[str, Any]:
    """The names that a function sees beside its own variables."""
    enclosed = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with contextlib.suppress(ValueError):  # not assigned yet
            enclosed[name] = cell.cell_contents
    return ChainMap(enclosed, function.__globals__, vars(builtins))


def function_from(
    name: str, parameters: list[str], body: list[ast.stmt], at: ast.AST, file: str, scope: Any
) -> Any:
    """A new function with this body, whose lines are those of the original source."""
    tree = ast.parse(f"def {name}({', '.join(parameters)}): pass").body[0]
    assert isinstance(tree, ast.FunctionDef)
    ast.increment_lineno(tree, getattr(at, "lineno", 1) - 1)
    tree.body = body or tree.body
    module = ast.fix_missing_locations(ast.Module([tree], []))
    exec(compile(module, file, "exec", dont_inherit=True), scope)
    set_tree(scope[name], tree)
    return scope[name]


def set_tree(function: object, tree: ast.FunctionDef) -> None:
    """Have `function` compiled from `tree`, whatever its file says."""
    setattr(function, _SYNTHETIC, tree)


def _find(function: Any) -> ast.FunctionDef:
    code = function.__code__
    text = "".join(linecache.getlines(code.co_filename, function.__globals__))
    if not text or code.co_name == "<lambda>":
        raise UnsupportedError(f"`{code.co_name}` is not a `def` in a file or a notebook cell")
    trees, codes = _parse(text, code.co_filename)
    key = (code.co_name, code.co_firstlineno)
    has_changed = Path(code.co_filename).is_file() and codes.get(key) != _essence(code)
    if key not in trees or has_changed:
        raise UnsupportedError(f"{code.co_filename} has changed since it was imported")
    return trees[key]


@lru_cache(maxsize=64)
def _parse(text: str, file: str) -> tuple[dict[Any, ast.FunctionDef], dict[Any, object]]:
    module = ast.parse(text, file)
    trees = {
        (node.name, min([node.lineno, *(d.lineno for d in node.decorator_list)])): node
        for node in ast.walk(module)
        if isinstance(node, ast.FunctionDef)
    }
    codes = _codes(compile(module, file, "exec", dont_inherit=True))
    return trees, {(code.co_name, code.co_firstlineno): _essence(code) for code in codes}


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def _essence(code: CodeType) -> object:
    constants = [_essence(c) if isinstance(c, CodeType) else c for c in code.co_consts]
    return code.co_code, code.co_names, constants
