"""The value of each kind of expression."""

import ast
import operator
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from pegbox_native.compiler import comparisons, operators, records, sequences
from pegbox_native.compiler.flow import Fork, Path
from pegbox_native.compiler.frames import Frame
from pegbox_native.compiler.integers import negated, plain
from pegbox_native.compiler.operators import truth
from pegbox_native.compiler.structure import kept
from pegbox_native.compiler.values import SOME_TEXT, Choice, Known, Value
from pegbox_native.refusal import UnsupportedError

BINARY: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul,
    ast.Div: operator.truediv, ast.FloorDiv: operator.floordiv, ast.Mod: operator.mod,
    ast.Pow: operator.pow, ast.LShift: operator.lshift, ast.RShift: operator.rshift,
    ast.BitAnd: operator.and_, ast.BitOr: operator.or_, ast.BitXor: operator.xor,
    ast.MatMult: operator.matmul,
}  # fmt: skip
_UNARY: dict[type, Callable[..., Any]] = {
    ast.Invert: operator.invert,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
SIGNS = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_COLLECTIONS = {
    ast.List: "a list", ast.ListComp: "a list", ast.Dict: "a dict", ast.DictComp: "a dict",
    ast.Set: "a set", ast.SetComp: "a set", ast.Lambda: "a lambda",
}  # fmt: skip


class Expressions(Frame):
    """Each `_on_` method compiles the nodes of the class that it is named after."""

    def value(self, node: ast.expr) -> Value:
        meaning: Callable[[Any], Value] = getattr(
            self, f"_on_{type(node).__name__.lower()}", self._other
        )
        return meaning(node)

    def read_once(self, node: ast.expr) -> Value:
        """An expression that is only looped over, so that a list there need not be built."""
        raise NotImplementedError

    def spread(self, nodes: Sequence[ast.expr]) -> list[Value]:
        """The values of some expressions, with each starred one replaced by its items."""
        raise NotImplementedError

    def _other(self, node: ast.expr) -> Value:
        self.line = node.lineno
        if found := self.worked_out(node):
            return found
        thing = _COLLECTIONS.get(type(node), f"`{ast.unparse(node)}`")
        raise UnsupportedError(f"machine code cannot make {thing}")

    def _on_constant(self, node: ast.Constant) -> Value:
        return Known(node.value)

    def _on_name(self, node: ast.Name) -> Value:
        return self.look_up(node.id)

    def _on_namedexpr(self, node: ast.NamedExpr) -> Value:
        self.c.write(self, node.target.id, value := kept(self.value(node.value)))
        return value

    def _on_attribute(self, node: ast.Attribute) -> Value:
        return records.attribute(self.c, self.value(node.value), node.attr)

    def _on_subscript(self, node: ast.Subscript) -> Value:
        container, index = self.read_once(node.value), self.value(node.slice)
        self.line = node.lineno
        return sequences.get_item(self.c, container, index)

    def _on_slice(self, node: ast.Slice) -> Value:
        parts = [
            self.value(part) if part else Known(None)
            for part in (node.lower, node.upper, node.step)
        ]
        if not all(isinstance(part, Known) for part in parts):
            raise UnsupportedError("machine code cannot make a varying slice")
        return Known(slice(*(part.value for part in parts if isinstance(part, Known))))

    def _on_tuple(self, node: ast.Tuple) -> Value:
        return sequences.tuple_of(self.c, self.spread(node.elts))

    def _on_joinedstr(self, node: ast.JoinedStr) -> Value:
        if found := self.worked_out(node):
            return found
        for part in node.values:  # only for the errors that they may raise
            if isinstance(part, ast.FormattedValue):
                self.words(part.value)
        return SOME_TEXT

    def words(self, node: ast.expr) -> Value:
        """A text for people, which may use any code as long as nothing looks at it."""
        if isinstance(node, ast.Constant):
            return Known(node.value)
        return self.c.tentatively(partial(self.value, node), SOME_TEXT)

    def _on_binop(self, node: ast.BinOp) -> Value:
        left, right = self.value(node.left), self.value(node.right)
        self.line = node.lineno
        return operators.binary(self.c, BINARY[type(node.op)], left, right)

    def _on_unaryop(self, node: ast.UnaryOp) -> Value:
        value = self.value(node.operand)
        if isinstance(node.op, ast.Not):
            return plain(negated(self.c, truth(self.c, value)))
        return operators.unary(self.c, _UNARY[type(node.op)], value)

    def _on_compare(self, node: ast.Compare) -> Value:
        def from_link(number: int, left: Value) -> Value:
            op, other = node.ops[number], node.comparators[number]
            right = (
                self.read_once(other) if isinstance(op, ast.In | ast.NotIn) else self.value(other)
            )
            self.line = node.lineno
            found = self._compared(op, left, right)
            if number + 1 == len(node.ops):
                return found
            rest = partial(from_link, number + 1, right)
            return self.c.branch(truth(self.c, found), rest, lambda: found)

        return from_link(0, self.value(node.left))

    def _compared(self, op: ast.cmpop, left: Value, right: Value) -> Value:
        c = self.c
        if type(op) in SIGNS:
            return comparisons.compare(c, SIGNS[type(op)], left, right)
        meaning = (
            comparisons.identical if isinstance(op, ast.Is | ast.IsNot) else comparisons.contains
        )
        found = meaning(c, left, right)
        return found if isinstance(op, ast.Is | ast.In) else plain(negated(c, truth(c, found)))

    def _on_boolop(self, node: ast.BoolOp) -> Value:
        c, ends = self.c, list[Path | None]()

        def go_on_unless_settled(value: Value) -> None:
            true, false = c.fork(truth(c, value := kept(value)))
            settled, open_ = (true, false) if isinstance(node.op, ast.Or) else (false, true)
            ends.append(c.follow(settled, lambda: value))
            c.meet(open_)

        def last() -> Value:
            for part in node.values[:-1]:
                c.split(self.value(part), go_on_unless_settled)
            return self.value(node.values[-1])

        end = c.attempt(last)
        return c.meet([*ends, end])

    def _on_ifexp(self, node: ast.IfExp) -> Value:
        then, otherwise = partial(self.value, node.body), partial(self.value, node.orelse)
        return self.c.choose(self.fork(node.test), then, otherwise)

    def fork(self, node: ast.expr) -> Fork:
        """Where a condition leads. A variable that is tested for None is known better there."""
        fork: Fork = [], []
        self.c.attempt(partial(self._decide, node, *fork))
        return fork

    def _decide(self, node: ast.expr, true: list[Path], false: list[Path]) -> None:
        c = self.c
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            return self._decide(node.operand, false, true)
        if isinstance(node, ast.BoolOp):
            for part in node.values[:-1]:
                open_: list[Path] = []
                ways = (true, open_) if isinstance(node.op, ast.Or) else (open_, false)
                c.attempt(partial(self._decide, part, *ways))
                c.meet(open_)
            return self._decide(node.values[-1], true, false)

        is_identity = isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Is | ast.IsNot)
        test = (
            node if isinstance(node, ast.Compare) and is_identity and len(node.ops) == 1 else None
        )
        subject = test.left if test else node
        value = self.value(subject)
        name = getattr(getattr(subject, "target", subject), "id", "")

        def decide(variant: Value) -> None:
            if isinstance(value, Choice) and (owner := self.owner_of(name)):
                c.write(owner, name, variant)
            if test:
                variant = self._compared(test.ops[0], variant, self.value(test.comparators[0]))
            yes, no = c.fork(truth(c, variant))
            true.extend(yes)
            false.extend(no)
            c.meet(())

        c.split(value, decide)
        return None
