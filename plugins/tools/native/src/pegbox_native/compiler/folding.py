"""Running a generator as a plain function that hands each value to its consumer.

A compiled generator is a state machine, whose loops LLVM cannot see. Drawing a random move is the
hottest loop of every playout, so `pick` has its generator turned inside out.
"""

import ast
import copy
import inspect
from functools import lru_cache
from types import FunctionType
from typing import Any

from pegbox_native.compiler.source import definition_of, set_tree

STEP, TOTAL, _ITEM = "_pegbox_step", "_pegbox_total", "_pegbox_item"


def folded(generator: Any) -> Any:
    """A function or method that runs `TOTAL = STEP(TOTAL, value)` in place of each `yield`.

    It takes those two as further keywords, and returns the last total.
    """
    if inspect.ismethod(generator):
        return _folded_function(generator.__func__).__get__(generator.__self__)
    return _folded_function(generator)


@lru_cache(maxsize=1024)
def _folded_function(generator: FunctionType) -> FunctionType:
    function = FunctionType(
        generator.__code__, generator.__globals__, closure=generator.__closure__
    )
    annotations = generator.__annotations__.items()
    function.__annotations__ = {name: kind for name, kind in annotations if name != "return"}
    own = inspect.signature(generator, follow_wrapped=False).parameters.values()
    added = [inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY) for name in (STEP, TOTAL)]
    vars(function)["__signature__"] = inspect.Signature([*own, *added])
    tree = copy.deepcopy(definition_of(generator).tree)
    tree.body.append(ast.copy_location(ast.Return(None), tree))
    set_tree(function, _Yields().visit(tree))
    return function


class _Yields(ast.NodeTransformer):
    def visit_Return(self, node: ast.Return) -> ast.stmt:
        return _statement(f"return {TOTAL}", node)

    def visit_Expr(self, node: ast.Expr) -> ast.stmt | list[ast.stmt]:
        if not isinstance(node.value, ast.Yield | ast.YieldFrom) or node.value.value is None:
            return node
        item, given = ast.Name(_ITEM, ast.Store()), node.value.value
        step = _statement(f"{TOTAL} = {STEP}({TOTAL}, {_ITEM})", node)
        if isinstance(node.value, ast.YieldFrom):
            return ast.copy_location(ast.For(item, given, [step], []), node)
        return [ast.copy_location(ast.Assign([item], given), node), step]


def _statement(text: str, at: ast.stmt) -> ast.stmt:
    return ast.increment_lineno(ast.parse(text).body[0], at.lineno - 1)
