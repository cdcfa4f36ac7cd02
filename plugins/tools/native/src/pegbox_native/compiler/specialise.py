"""Rewriting a function for its constants: dead branches go, and short loops are unrolled."""

import ast
import copy
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from pegbox import Moves, each
from pegbox.search import NO_MOVE
from pegbox_native.compiler import containers
from pegbox_native.compiler.constants import Constants, stored_names
from pegbox_native.compiler.expressions import OPERATORS, Expressions, Term
from pegbox_native.compiler.source import definition_of, function_from, scope_of
from pegbox_native.compiler.values import Emitter, Known, Operand, Value, is_data, runtime
from pegbox_native.hints import Hint, hint_of, parameter_hints
from pegbox_native.layout import kind_of
from pegbox_native.obstacle import UnsupportedError

Block = list[ast.stmt]

_LONGEST_UNROLLED = 12
_MOST_COPIES = 64  # of the body of nested loops
_ENDINGS = (ast.Return, ast.Break, ast.Continue)
_FRESH = (ast.Call, ast.List, ast.Dict, ast.Set, ast.ListComp, ast.DictComp, ast.SetComp, ast.BinOp)


def specialised(function: Any, name: str, known: dict[str, Known], parameters: list[str]) -> Any:
    """`function` with the `known` arguments built in, as a function of `parameters` alone."""
    tree, file = definition_of(function).tree, function.__code__.co_filename
    variables = stored_names(tree) | set(known) | set(parameters)
    rewriter = _Statements(Constants(scope_of(function), variables, {}), file)
    rewriter.result_hint, rewriter.line = parameter_hints(function).get("return"), tree.lineno
    try:
        body = [line for item in known.items() for line in rewriter.bind(*item)]
        body += rewriter.block(_with_explicit_super(tree).body)
    except UnsupportedError as error:
        error.trail.append((file, rewriter.line))
        raise
    if _yields(tree.body) and not _yields(body):  # every yield was in a dead branch
        body.insert(0, ast.Expr(ast.Yield(rewriter.code(Known(Moves(NO_MOVE.kind))))))
    return function_from(name, parameters, _without_unused(body), tree, file, rewriter.scope)


class _Statements(Expressions):
    result_hint: Hint = None
    _copies = 1

    def block(self, statements: Sequence[ast.stmt]) -> Block:
        rewritten: Block = []
        for node in statements:
            self.line = getattr(node, "lineno", self.line)
            rewrite = getattr(self, f"_{type(node).__name__.lower()}", None)
            if rewrite is None:
                keyword = ast.unparse(node).split()[0].rstrip(":")
                raise UnsupportedError(f"`{keyword}` has no machine code")
            rewritten += [_placed(line, node) for line in rewrite(node)]
            if _ends(rewritten):
                break
        return rewritten

    def bind(self, name: str, term: Term) -> Block:
        """A known value is stored as well, in case a branch or a loop makes the name unknown."""
        self.constants.forget({name})
        assignment = ast.Assign([ast.Name(name, ast.Store())], self.code(term))
        if isinstance(term, Known):
            self.constants.known[name] = term
            vars(assignment)["is_spare"] = True
        return [assignment]

    def _store(self, target: ast.expr, term: Term) -> Block:
        if isinstance(target, ast.Name):
            return self.bind(target.id, term)
        if isinstance(target, ast.Subscript):
            held = self._held(term)
            place = self.term(target.value), self.term(target.slice)
            return [*held[0], ast.Expr(self.site(containers.set_item, *place, held[1]))]
        if isinstance(target, ast.Starred):
            raise UnsupportedError(f"`{ast.unparse(target)}` makes a list; take a slice instead")
        if not isinstance(target, ast.Tuple | ast.List):
            raise UnsupportedError("it changes an object in place; make a new one with `evolve`")
        lines, whole = self._held(term)
        for index, part in enumerate(target.elts):
            if isinstance(whole, Known):
                lines += self._store(part, Known(tuple(whole.value)[index]))
            else:
                lines += self._store(part, self.site(containers.get_item, whole, Known(index)))
        return lines

    def _held(self, term: Term) -> tuple[Block, Term]:
        """Work a term out now, for use later or more than once."""
        if isinstance(term, Known):
            return [], term
        name = self.temporary()
        return self.bind(name, term), ast.Name(name, ast.Load())

    def _value(self, node: ast.expr) -> Term:
        term = self.term(node)
        made = term.value if isinstance(term, Known) and isinstance(node, _FRESH) else None
        if isinstance(made, list | dict | set | bytearray):
            raise UnsupportedError(f"machine code cannot make {kind_of(made)}")
        return term

    def _assign(self, node: ast.Assign) -> Block:
        target, value = node.targets[0], node.value
        if len(node.targets) > 1:
            lines, term = self._held(self._value(value))
            return lines + [line for target in node.targets for line in self._store(target, term)]
        is_plain = not any(isinstance(part, ast.Starred) for part in ast.walk(node))
        if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple) and is_plain:
            # One by one, as some parts may be known.
            held = [self._held(self._value(part)) for part in value.elts]
            pairs = zip(target.elts, held, strict=True)
            stores = [line for part, (_, term) in pairs for line in self._store(part, term)]
            return [line for lines, _ in held for line in lines] + stores
        return self._store(target, self._value(value))

    def _annassign(self, node: ast.AnnAssign) -> Block:
        if node.value is None:
            return []
        term = self._value(node.value)
        hint = hint_of(ast.unparse(node.annotation), self.constants.scope)
        return self._store(node.target, self._fitted(term, hint))

    def _fitted(self, term: Term, hint: Hint) -> Term:
        if "cells" not in repr(hint) and hint != "float":
            return term
        return self.site(lambda operand: runtime(operand, hint), term)

    def _augassign(self, node: ast.AugAssign) -> Block:
        target = node.target
        if isinstance(target, ast.Subscript):
            (first, owner), (second, index) = map(
                self._held, map(self.term, (target.value, target.slice))
            )
            old = self.site(containers.get_item, owner, index)
            new = self.site(OPERATORS[type(node.op)], old, self.term(node.value))
            return [*first, *second, ast.Expr(self.site(containers.set_item, owner, index, new))]
        loaded = ast.parse(ast.unparse(target), mode="eval").body
        ast.increment_lineno(loaded, node.lineno - 1)
        return self._store(target, self.term(ast.BinOp(loaded, node.op, node.value)))

    def _expr(self, node: ast.Expr) -> Block:
        value = node.value
        if isinstance(value, ast.Yield):
            return [ast.Expr(ast.Yield(self.code(self.term(value.value or ast.Constant(None)))))]
        if isinstance(value, ast.YieldFrom):
            name = self.temporary()
            body: Block = [ast.Expr(ast.Yield(ast.Name(name, ast.Load())))]
            return self._for(ast.For(ast.Name(name, ast.Store()), value.value, body, []))
        if isinstance(value, ast.Constant):
            return []
        if isinstance(term := self.term(value), Known):
            raise UnsupportedError("it is called for its effect, and machine code has none")
        return [ast.Expr(term)]

    def _return(self, node: ast.Return) -> Block:
        if node.value is None:
            return [ast.Return(None)]
        return [ast.Return(self.code(self._fitted(self._value(node.value), self.result_hint)))]

    def _pass(self, node: ast.Pass) -> Block:
        return []

    def _break(self, node: ast.Break) -> Block:
        return [ast.Break()]

    def _continue(self, node: ast.Continue) -> Block:
        return [ast.Continue()]

    def _raise(self, node: ast.Raise) -> Block:
        raised = node.exc.func if isinstance(node.exc, ast.Call) else node.exc
        kind = self.term(raised) if raised else None
        if not isinstance(kind, Known) or node.exc is None:
            raise UnsupportedError("the kind of error that it raises is not known when compiling")
        error = self.constants.evaluate(node.exc) if raised is not node.exc else None
        message = str(error.value) if error else f"raised in {self.file}, line {self.line}"
        # Numba's own `raise` needs passes that cost more than all the rest.
        failure = ast.Expr(self.site(partial(_fail, kind.value, message)))
        return [ast.While(ast.Constant(True), [failure], [])]

    def _assert(self, node: ast.Assert) -> Block:
        failure = ast.Raise(ast.Name("AssertionError", ast.Load()), None)
        return self._if(ast.If(node.test, [], [failure]))

    def _if(self, node: ast.If) -> Block:
        test = self.condition(node.test)
        if isinstance(test, Known):
            return self.block(node.body if test.value else node.orelse)
        before, branches, going_on = self.constants.known, [], []
        for statements in (node.body, node.orelse):
            self.constants.known = dict(before)
            branches.append(self.block(statements))
            if not _ends(branches[-1]):
                going_on.append(self.constants.known)
        self.constants.known = {
            name: value
            for name, value in (going_on[0] if going_on else {}).items()
            if going_on[-1].get(name) is value
        }
        return [ast.If(test, branches[0] or [ast.Pass()], branches[1])]

    def _repeated(self, node: ast.While | ast.For, start: Block) -> tuple[Block, Block]:
        """The body and the `else` of a loop that stays a loop."""
        changed = stored_names(node)
        body = start + self.block(node.body)
        self.constants.forget(changed)
        orelse = self.block(node.orelse)
        self.constants.forget(changed)
        return body or [ast.Pass()], orelse

    def _while(self, node: ast.While) -> Block:
        self.constants.forget(stored_names(node))
        test = self.condition(node.test)
        if isinstance(test, Known) and not test.value:
            return self.block(node.orelse)
        before = dict(self.constants.known)
        loop = ast.While(self.code(test), *self._repeated(node, []))
        self.constants.known = before
        return [loop]

    def _for(self, node: ast.For) -> Block:
        if loop_over_bits := self._for_each(node):
            return loop_over_bits
        values = self.read_once(node.iter)
        if isinstance(values, Known) and self._should_unroll(values.value):
            return self._unrolled(node, list(values.value))
        items, name = self.site(containers.iterate, values), self.temporary()
        self.constants.forget(stored_names(node))
        before = dict(self.constants.known)
        start = self._store(node.target, ast.Name(name, ast.Load()))
        loop = ast.For(ast.Name(name, ast.Store()), items, *self._repeated(node, start))
        self.constants.known = before
        return [loop]

    def _for_each(self, node: ast.For) -> Block | None:
        """`for cell in each(cells)` as a plain loop, which beats a generator."""
        call = node.iter
        if not isinstance(call, ast.Call) or len(call.args) != 1:
            return None
        callee = self.constants.evaluate(call.func)
        if callee is None or callee.value is not each or self.constants.evaluate(call):
            return None
        rest, cell = self.temporary(), self.temporary()
        lines = self.bind(rest, self._fitted(self.term(call.args[0]), "cells"))
        head = ast.parse(f"{cell} = {rest} & -{rest}; {rest} &= {rest} - 1")
        body = ast.increment_lineno(head, self.line - 1).body
        body += [ast.Assign([node.target], ast.Name(cell, ast.Load())), *node.body]
        return lines + self._while(ast.While(ast.Name(rest, ast.Load()), body, node.orelse))

    def _should_unroll(self, values: Any) -> bool:
        count = len(values)
        if count <= _LONGEST_UNROLLED and count * self._copies <= _MOST_COPIES:
            return True
        first = next(iter(values))
        return count <= _MOST_COPIES and (isinstance(first, str) or not is_data(first))

    def _unrolled(self, node: ast.For, values: list[Any]) -> Block:
        jumps = {type(jump) for jump in _jumps(node.body)}
        changed, has_broken = stored_names(node), self.temporary()
        lines: Block = []
        outer_copies, self._copies = self._copies, self._copies * max(len(values), 1)
        for value in values:
            before = dict(self.constants.known)
            body = self._store(node.target, Known(value)) + self.block(node.body)
            lines += _once(body, has_broken) if ast.Continue in jumps else body
            if jumps:
                self.constants.known = before
                self.constants.forget(changed)
            if _ends(lines):
                break
        else:
            lines += self.block(node.orelse)
        self._copies = outer_copies
        if ast.Break not in jumps:
            return lines
        if any(_jumps(node.orelse)):
            raise UnsupportedError("a loop's `else` that leaves an outer loop has no machine code")
        self.constants.forget(changed)
        return [ast.While(ast.Constant(True), [*lines, ast.Break()], [])]


def _once(body: Block, has_broken: str) -> Block:
    """One copy of a loop's body, in which `continue` skips to the end of the copy."""

    class Jumps(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> Any:
            if node not in jumps:
                return self.generic_visit(node)
            return [*([flag(True)] if isinstance(node, ast.Break) else []), ast.Break()]

    def flag(value: bool) -> ast.stmt:
        return ast.Assign([ast.Name(has_broken, ast.Store())], ast.Constant(value))

    jumps = set(_jumps(body))
    copy = ast.While(
        ast.Constant(True), [*Jumps().visit(ast.Module(body, [])).body, ast.Break()], []
    )
    if not any(isinstance(jump, ast.Break) for jump in jumps):
        return [copy]
    return [flag(False), copy, ast.If(ast.Name(has_broken, ast.Load()), [ast.Break()], [])]


def _jumps(statements: Sequence[ast.stmt]) -> Iterator[ast.stmt]:
    """The `break` and `continue` statements that belong to the loop around `statements`."""
    for node in statements:
        if isinstance(node, ast.Break | ast.Continue):
            yield node
        elif isinstance(node, ast.If | ast.For | ast.While):
            yield from _jumps(node.body + node.orelse if isinstance(node, ast.If) else node.orelse)


def _ends(lines: Block) -> bool:
    if lines and isinstance(last := lines[-1], ast.If):
        return _ends(last.body) and _ends(last.orelse)
    if lines and isinstance(last := lines[-1], ast.While) and isinstance(last.test, ast.Constant):
        return not any(isinstance(jump, ast.Break) for jump in _jumps(last.body))
    return bool(lines) and isinstance(lines[-1], _ENDINGS)


def _yields(lines: Sequence[ast.stmt]) -> bool:
    parts = (part for line in lines for part in ast.walk(line))
    return any(isinstance(part, ast.Yield | ast.YieldFrom) for part in parts)


def _placed(line: ast.stmt, source: ast.stmt) -> ast.stmt:
    return line if hasattr(line, "lineno") else ast.copy_location(line, source)


def _without_unused(body: Block) -> Block:
    module = ast.Module(body, [])
    names = (node for node in ast.walk(module) if isinstance(node, ast.Name))
    used = {name.id for name in names if isinstance(name.ctx, ast.Load)}

    class Spares(ast.NodeTransformer):
        def visit_Assign(self, node: Any) -> ast.stmt:
            is_unused = hasattr(node, "is_spare") and node.targets[0].id not in used
            return ast.Pass() if is_unused else node

    Spares().visit(module)
    return module.body


def _with_explicit_super(tree: ast.FunctionDef) -> ast.FunctionDef:
    if not any(isinstance(node, ast.Name) and node.id == "super" for node in ast.walk(tree)):
        return tree
    tree = copy.deepcopy(tree)
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and ast.unparse(node) == "super()":
            node.args = [
                ast.Name(name, ast.Load()) for name in ("__class__", tree.args.args[0].arg)
            ]
    return tree


def _fail(error: type[Exception], message: str) -> Operand:
    always = runtime(Known(True))

    def emit(e: Emitter) -> Any:
        e.fail_if(e(always), error, message)
        return e(always)

    return Value(always.type, emit)
