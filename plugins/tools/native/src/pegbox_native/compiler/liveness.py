"""Which variables each loop changes, and which of those a later round or later code reads."""

import ast
from collections.abc import Iterable, Sequence

from attrs import frozen

_COMPREHENSIONS = (ast.GeneratorExp, ast.ListComp, ast.SetComp, ast.DictComp)


@frozen
class LoopFacts:
    """The variables that a loop changes are either `carried` or `dead` between its rounds."""

    carried: tuple[str, ...]
    dead: tuple[str, ...]
    yields: bool


def stored_names(*nodes: ast.AST) -> set[str]:
    """The names that this code assigns to. A comprehension keeps its own to itself."""
    names = set()
    for node in nodes:
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            names.add(node.id)
        elif not isinstance(node, (*_COMPREHENSIONS, ast.Lambda)):
            names |= stored_names(*ast.iter_child_nodes(node))
    return names


def free_names(node: ast.AST) -> set[str]:
    """The names that this code reads, and does not itself provide."""
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Load) else set()
    names = set().union(*map(free_names, ast.iter_child_nodes(node)))
    if isinstance(node, ast.AugAssign):
        return names | stored_names(node.target)
    if isinstance(node, ast.Lambda):
        return names - {part.arg for part in ast.walk(node.args) if isinstance(part, ast.arg)}
    if isinstance(node, _COMPREHENSIONS):
        own = stored_names(*(loop.target for loop in node.generators))
        return names - own | free_names(node.generators[0].iter)
    return names


def yields(nodes: Iterable[ast.AST]) -> bool:
    return any(isinstance(part, ast.Yield | ast.YieldFrom) for n in nodes for part in ast.walk(n))


def facts_of_loops(body: Sequence[ast.stmt]) -> dict[ast.stmt, LoopFacts]:
    facts: dict[ast.stmt, LoopFacts] = {}

    def before(lines: Sequence[ast.stmt], live: set[str], jumps: dict[type, set[str]]) -> set[str]:
        for line in reversed(lines):
            if isinstance(line, ast.If):
                live = before(line.body, live, jumps) | before(line.orelse, live, jumps)
                live = live - stored_names(line.test) | free_names(line.test)
            elif isinstance(line, ast.For | ast.While):
                live = before_loop(line, live, before(line.orelse, live, jumps))
            elif isinstance(line, ast.Return | ast.Raise | ast.Break | ast.Continue):
                live = jumps.get(type(line), set()) | free_names(line)
            else:
                live = live - stored_names(line) | free_names(line)
        return live

    def before_loop(loop: ast.For | ast.While, after: set[str], at_end: set[str]) -> set[str]:
        first = loop.target if isinstance(loop, ast.For) else loop.test
        live: set[str] = set()
        for _ in range(2):  # the second time, with what the next round needs
            live = before(loop.body, live, {ast.Break: after, ast.Continue: live})
            if isinstance(loop, ast.For):
                live = live - stored_names(first) | free_names(first) | at_end
            else:
                live = (live | at_end) - stored_names(first) | free_names(first)
        changed = stored_names(first, *loop.body)
        carried, dead = sorted(changed & live), sorted(changed - live)
        facts[loop] = LoopFacts(tuple(carried), tuple(dead), yields(loop.body))
        return live | free_names(loop.iter) if isinstance(loop, ast.For) else live

    before(body, set(), {})
    return facts
