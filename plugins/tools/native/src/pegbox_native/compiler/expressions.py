"""Rewriting expressions: what is known is worked out, and each operation left becomes a site."""

import ast
import inspect
import operator
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from typing import Any, TypeAlias

from pegbox import Outcome
from pegbox.search import pick
from pegbox_native import twins
from pegbox_native.compiler import calls, containers, folding, operators, pipeline
from pegbox_native.compiler.constants import Constants, free_names
from pegbox_native.compiler.sites import Site
from pegbox_native.compiler.source import function_from
from pegbox_native.compiler.values import Known, Operand, runtime, tuple_of
from pegbox_native.layout import fits_word
from pegbox_native.obstacle import UnsupportedError

Term: TypeAlias = Known | ast.expr
Meaning: TypeAlias = Callable[..., Operand]


def _not(meaning: Meaning) -> Meaning:
    return lambda *operands: operators.negated(containers.truth(meaning(*operands)))


def _is_in(item: Operand, container: Operand) -> Operand:
    return containers.contains(container, item)


_BINARY = {
    "Add": "add", "Sub": "sub", "Mult": "mul", "Div": "truediv", "FloorDiv": "floordiv",
    "Mod": "mod", "Pow": "pow", "LShift": "lshift", "RShift": "rshift", "BitAnd": "and_",
    "BitOr": "or_", "BitXor": "xor", "Lt": "lt", "LtE": "le", "Gt": "gt", "GtE": "ge",
    "MatMult": "matmul",
}  # fmt: skip
OPERATORS: dict[type, Meaning] = {
    **{
        getattr(ast, a): partial(operators.binary, getattr(operator, b)) for a, b in _BINARY.items()
    },
    ast.Eq: operators.equal,
    ast.NotEq: _not(operators.equal),
    ast.Is: operators.identical,
    ast.IsNot: _not(operators.identical),
    ast.In: _is_in,
    ast.NotIn: _not(_is_in),
    ast.Invert: partial(operators.unary, operator.invert),
    ast.USub: partial(operators.unary, operator.neg),
    ast.UAdd: partial(operators.unary, operator.pos),
}
_COLLECTIONS = {
    ast.List: "a list", ast.ListComp: "a list", ast.Dict: "a dict", ast.DictComp: "a dict",
    ast.Set: "a set", ast.SetComp: "a set", ast.Lambda: "a lambda", ast.Slice: "a varying slice",
}  # fmt: skip
# Calls that only read through their arguments once, so that a list there need not be built.
_READERS = (any, all, sum, min, max, tuple, Outcome, Outcome.by_score)
_REASON_POSITIONS = {Outcome: 1, Outcome.win: 1, Outcome.by_score: 1, Outcome.draw: 0}
_numbers = count()


class Expressions:
    """Rewrites the expressions of one function. `scope` gathers the globals of the result."""

    def __init__(self, constants: Constants, file: str) -> None:
        self.constants, self.file = constants, file
        self.scope: dict[str, Any] = {"__name__": pipeline.MODULE}
        self.line = 0

    def site(self, meaning: Meaning, *terms: Term) -> ast.expr:
        known = [term if isinstance(term, Known) else None for term in terms]
        site = Site(meaning, known, (self.file, self.line))
        self.scope[site.name] = site
        unknown = [term for term in terms if not isinstance(term, Known)]
        return ast.Call(ast.Name(site.name, ast.Load()), unknown, [])

    def code(self, term: Term) -> ast.expr:
        """A term as an expression, also if it is known."""
        if not isinstance(term, Known):
            return term
        value = term.value
        is_plain = type(value) in (bool, float, type(None)) or (
            type(value) is int and fits_word(value)
        )
        return ast.Constant(value) if is_plain else self.site(runtime, term)

    def temporary(self) -> str:
        self.constants.variables.add(name := f"_pegbox_{next(_numbers)}")
        return name

    def term(self, node: ast.expr) -> Term:
        self.line = getattr(node, "lineno", self.line)
        if known := self.constants.evaluate(node):
            return known
        method = f"_{type(node).__name__.lower()}"
        if hasattr(self, method):
            rewrite: Callable[[ast.expr], Term] = getattr(self, method)
            return rewrite(node)
        thing = _COLLECTIONS.get(type(node), f"`{ast.unparse(node)}`")
        raise UnsupportedError(f"machine code cannot make {thing}")

    def condition(self, node: ast.expr) -> Term:
        """An expression of which only the truth matters."""
        if isinstance(node, ast.BoolOp):
            return self._short_circuit(node, self.condition)
        term = self.term(node)
        if isinstance(term, Known):
            return Known(bool(term.value))
        is_bool = isinstance(node, ast.Compare) or isinstance(getattr(node, "op", 0), ast.Not)
        return term if is_bool else self.site(containers.truth, term)

    def read_once(self, node: ast.expr) -> Term:
        """An expression that is only looped over, so a list can be a tuple or a generator."""
        if isinstance(node, ast.List):
            node = ast.copy_location(ast.Tuple(node.elts, ast.Load()), node)
        if isinstance(node, ast.ListComp):
            node = ast.copy_location(ast.GeneratorExp(node.elt, node.generators), node)
        return self.term(node)

    def _name(self, node: ast.Name) -> Term:
        return ast.Name(node.id, ast.Load())

    def _namedexpr(self, node: ast.NamedExpr) -> Term:
        value = self.code(self.term(node.value))
        self.constants.forget({node.target.id})
        return ast.NamedExpr(node.target, value)

    def _joinedstr(self, node: ast.JoinedStr) -> Term:
        return self.code(operators.ANY_TEXT)

    def _binop(self, node: ast.BinOp) -> Term:
        return self.site(OPERATORS[type(node.op)], self.term(node.left), self.term(node.right))

    def _unaryop(self, node: ast.UnaryOp) -> Term:
        if not isinstance(node.op, ast.Not):
            return self.site(OPERATORS[type(node.op)], self.term(node.operand))
        test = self.condition(node.operand)
        return Known(not test.value) if isinstance(test, Known) else ast.UnaryOp(ast.Not(), test)

    def _compare(self, node: ast.Compare) -> Term:
        terms = [self.term(node.left), *map(self.read_once, node.comparators)]
        reused = list(terms)
        for index, middle in enumerate(terms[1:-1], 1):
            if not isinstance(middle, Known | ast.Name):  # it is worked out once, and used twice
                name = self.temporary()
                terms[index] = ast.NamedExpr(ast.Name(name, ast.Store()), middle)
                reused[index] = ast.Name(name, ast.Load())
        pairs = zip(node.ops, reused, terms[1:], strict=False)
        tests = [self.site(OPERATORS[type(op)], left, right) for op, left, right in pairs]
        return tests[0] if len(tests) == 1 else ast.BoolOp(ast.And(), tests)

    def _boolop(self, node: ast.BoolOp) -> Term:
        return self._short_circuit(node, self.term)

    def _short_circuit(self, node: ast.BoolOp, rewrite: Callable[[ast.expr], Term]) -> Term:
        is_or, terms = isinstance(node.op, ast.Or), []
        for part in node.values:
            term = rewrite(part)
            decides = isinstance(term, Known) and bool(term.value) == is_or
            if decides or not isinstance(term, Known) or part is node.values[-1]:
                terms.append(term)
            if decides:
                break
        if len(terms) == 1:
            return terms[0]
        if rewrite == self.condition:
            return ast.BoolOp(node.op, list(map(self.code, terms)))
        result = self.code(terms.pop())
        for term in reversed(terms):
            name = self.temporary()
            kept = ast.NamedExpr(ast.Name(name, ast.Store()), self.code(term))
            test, again = self.site(containers.truth, kept), ast.Name(name, ast.Load())
            result = ast.IfExp(test, again, result) if is_or else ast.IfExp(test, result, again)
        return result

    def _ifexp(self, node: ast.IfExp) -> Term:
        test = self.condition(node.test)
        if isinstance(test, Known):
            return self.term(node.body if test.value else node.orelse)
        return ast.IfExp(test, self.code(self.term(node.body)), self.code(self.term(node.orelse)))

    def _attribute(self, node: ast.Attribute) -> Term:
        owner = self.term(node.value)
        if isinstance(owner, Known):
            return Known(getattr(owner.value, node.attr))
        return self.site(partial(containers.attribute, node.attr), owner)

    def _subscript(self, node: ast.Subscript) -> Term:
        return self.site(containers.get_item, self.term(node.value), self.term(node.slice))

    def _tuple(self, node: ast.Tuple) -> Term:
        stars = [isinstance(part, ast.Starred) for part in node.elts]
        terms = [self.term(p.value if isinstance(p, ast.Starred) else p) for p in node.elts]
        return self.site(lambda *operands: tuple_of(calls.spread(operands, stars)), *terms)

    def _call(self, node: ast.Call) -> Term:
        callee = self.constants.evaluate(node.func)
        positional, named = list(node.args), {word.arg: word.value for word in node.keywords}
        rewrite, terms = self.term, []
        if callee is not None:
            meaning: Any = partial(calls.call, callee.value)
            if callee.value is tuple and (mapped := self._mapped_tuple(node)):
                return mapped
            if callee.value is pick and (picked := self._folded_pick(node)):
                return picked
            if any(callee.value is reader for reader in _READERS):
                rewrite = self.read_once
            if callee.value is Outcome:  # any number of winners will do
                positional[:1] = map(self._without_tuple, positional[:1])
                named = {name: self._without_tuple(value) for name, value in named.items()}
            for maker, position in _REASON_POSITIONS.items():
                if callee.value is maker:  # the words are for people, and may use any code
                    positional[position : position + 1] = [ast.Constant("")] * (
                        position < len(positional)
                    )
                    named |= {"reason": ast.Constant("")} if "reason" in named else {}
        elif isinstance(node.func, ast.Attribute):
            meaning, terms = (
                partial(calls.call_method, node.func.attr),
                [self.term(node.func.value)],
            )
        else:
            raise UnsupportedError("the function that it calls is not known when compiling")
        if None in named:
            raise UnsupportedError("machine code cannot pass on `**keywords`")
        stars = [False] * len(terms) + [isinstance(part, ast.Starred) for part in positional]
        terms += [rewrite(p.value if isinstance(p, ast.Starred) else p) for p in positional]
        terms += map(rewrite, named.values())

        def call(*operands: Operand) -> Any:
            keywords = dict(zip(named, operands[len(stars) :], strict=True))
            return meaning(calls.spread(operands[: len(stars)], stars), keywords)

        return self.site(call, *terms)

    def _without_tuple(self, node: ast.expr) -> ast.expr:
        """The `values` of `tuple(values)` or `list(values)`, or else the expression itself."""
        if isinstance(node, ast.Call) and len(node.args) == 1:
            callee = self.constants.evaluate(node.func)
            if callee and callee.value in (tuple, list):
                return node.args[0]
        return node

    def _folded_pick(self, node: ast.Call) -> Term | None:
        """`pick(generator(...), chance)`, without a generator."""
        if len(node.args) != 2 or not isinstance(inner := node.args[0], ast.Call):
            return None
        maker = self.constants.evaluate(inner.func)
        if not (maker and inspect.isroutine(maker.value)):
            return None
        if not inspect.isgeneratorfunction(maker.value):
            return None
        begin = ast.Call(self._known(twins.begin_pick), [node.args[1]], [])
        added = {folding.STEP: self._known(twins.consider), folding.TOTAL: begin}
        keywords = [*inner.keywords, *(ast.keyword(*pair) for pair in added.items())]
        run = ast.Call(self._known(folding.folded(maker.value)), inner.args, keywords)
        return self.term(ast.Call(self._known(twins.end_pick), [run], []))

    def _known(self, value: object) -> ast.expr:
        self.constants.known[name := self.temporary()] = Known(value)
        return ast.Name(name, ast.Load())

    def _mapped_tuple(self, node: ast.Call) -> Term | None:
        inner = node.args[0]
        if not isinstance(inner, ast.GeneratorExp | ast.ListComp):
            return None
        if len(inner.generators) > 1 or inner.generators[0].ifs:
            raise UnsupportedError("the length of this tuple is not known when compiling")
        loop, item = inner.generators[0], self.temporary()
        body = [ast.Assign([loop.target], ast.Name(item, ast.Load())), ast.Return(inner.elt)]
        function, captured = self._closure(inner, [item], body)
        return self.site(partial(calls.map_tuple, function), self.term(loop.iter), *captured)

    def _generatorexp(self, node: ast.GeneratorExp) -> Term:
        body: ast.stmt = ast.Expr(ast.Yield(node.elt))
        for loop in reversed(node.generators):
            for test in reversed(loop.ifs):
                body = ast.If(test, [body], [])
            body = ast.For(loop.target, loop.iter, [body], [])
        function, captured = self._closure(node, [], [body])
        return self.site(lambda *operands: calls.call(function, operands, {}), *captured)

    def _closure(
        self, node: ast.expr, parameters: list[str], body: Sequence[ast.stmt]
    ) -> tuple[Any, list[Term]]:
        """An inner function that takes what it needs from this one as arguments."""
        names = sorted(free_names(node))
        lines = [ast.copy_location(statement, node) for statement in body]
        function = function_from("inner", parameters + names, lines, node, self.file, {})
        return function, [self.term(ast.Name(name, ast.Load())) for name in names]
