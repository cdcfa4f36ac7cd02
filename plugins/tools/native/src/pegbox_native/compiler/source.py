"""Finding the syntax tree of a function."""

import ast
import builtins
import contextlib
import linecache
from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from types import CodeType
from typing import Any

from attrs import frozen

from pegbox_native.compiler.liveness import LoopFacts, facts_of_loops, stored_names, yields
from pegbox_native.refusal import UnsupportedError

SOURCE = ".source"


@frozen(eq=False)
class Definition:
    """The body of a function or of a generator expression, and what it does with its variables."""

    body: Sequence[ast.stmt]
    variables: frozenset[str]
    assigned: frozenset[str]
    loops: dict[ast.stmt, LoopFacts]
    is_generator: bool
    is_recursive: bool = False

    @staticmethod
    def of(body: Sequence[ast.stmt], parameters: Iterable[str], **facts: bool) -> "Definition":
        assigned = frozenset(stored_names(*body))
        variables = assigned | frozenset(parameters)
        return Definition(body, variables, assigned, facts_of_loops(body), yields(body), **facts)


@lru_cache(maxsize=4096)
def definition_of(function: Any) -> Definition:
    tree = _find(function)
    parts = list(ast.walk(tree))
    for part in parts:
        name = getattr(part, "attr", "") or getattr(part, "id", "")
        if name.startswith("__") and not name.endswith("__"):
            raise UnsupportedError(f"`{name}` is private to its class; begin it with one `_`")
    parameters = [part.arg for part in ast.walk(tree.args) if isinstance(part, ast.arg)]
    own_name = f"self.{tree.name}" if parameters[:1] == ["self"] else tree.name
    callees = (ast.unparse(part.func) for part in parts if isinstance(part, ast.Call))
    return Definition.of(tree.body, parameters, is_recursive=own_name in callees)


@lru_cache(maxsize=4096)
def definition_of_comprehension(node: ast.GeneratorExp | ast.ListComp) -> Definition:
    """A generator whose one parameter, `SOURCE`, is what the first `for` loops over."""
    if any(isinstance(part, ast.NamedExpr) for part in ast.walk(node)):
        raise UnsupportedError("`:=` inside a comprehension has no machine code")
    body: ast.stmt = ast.Expr(ast.Yield(node.elt))
    for number, loop in reversed(list(enumerate(node.generators))):
        for test in reversed(loop.ifs):
            body = ast.If(test, [body], [])
        values = loop.iter if number else ast.Name(SOURCE, ast.Load())
        body = ast.For(loop.target, values, [body], [])
    return Definition.of([ast.fix_missing_locations(ast.copy_location(body, node))], [SOURCE])


def scope_of(function: Any) -> Mapping[str, Any]:
    """The names that a function sees beside its own variables."""
    enclosed = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with contextlib.suppress(ValueError):  # not assigned yet
            enclosed[name] = cell.cell_contents
    return ChainMap(enclosed, function.__globals__, vars(builtins))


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
