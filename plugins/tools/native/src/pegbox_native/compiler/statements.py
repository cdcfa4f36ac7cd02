"""What each kind of statement does."""

import ast
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from pegbox_native.arguments import kind_of
from pegbox_native.compiler import lanes, loops, operators, sequences, vectors
from pegbox_native.compiler.callers import Callers
from pegbox_native.compiler.expressions import BINARY, SIGNS
from pegbox_native.compiler.flow import Path, forgotten
from pegbox_native.compiler.frames import may_be_unbound
from pegbox_native.compiler.structure import kept, select
from pegbox_native.compiler.values import Choice, Known, Stream, Value, Variable
from pegbox_native.refusal import UnsupportedError
from pegbox_native.substitutes.sequences import collected, exactly

_FRESH = (ast.Call, ast.List, ast.Dict, ast.Set, ast.ListComp, ast.DictComp, ast.SetComp, ast.BinOp)
_CHANGEABLE = (list, dict, set, bytearray)
_DEEPEST_CALLS = 60


class Statements(Callers):
    """Each `_do_` method compiles the nodes of the class that it is named after."""

    jumps: dict[type, list[Path]]
    """Where `break` and `continue` lead in the innermost loop."""

    def run_body(self, variables: dict[str, Value]) -> Value:
        """Compile the whole call, and go on after it with its result."""
        c, caller = self.c, self.c.frame
        self.caller, self.jumps = caller, {}
        self.depth: int = caller.depth + 1 if caller else 0
        if self.depth > _DEEPEST_CALLS:
            raise UnsupportedError("its calls are nested too deeply")
        self.site = caller and hash((caller.site, caller.line, self.file, self.line))
        # Only a variable that never changes can put off its check until it is used.
        changing = self.definition.assigned
        c.variables[self] = {n: kept(v) if n in changing else v for n, v in variables.items()}
        c.frame = self
        end = c.attempt(partial(self.block, self.definition.body))
        c.frame = caller
        result = c.meet([*self.returns, end])
        if not isinstance(result, Stream):  # which may still read these variables
            del c.variables[self]
        return result

    def block(self, statements: Sequence[ast.stmt]) -> None:
        for node in statements:
            self.line = node.lineno
            meaning = getattr(self, f"_do_{type(node).__name__.lower()}", None)
            if meaning is None:
                keyword = ast.unparse(node).split()[0].rstrip(":")
                raise UnsupportedError(f"`{keyword}` has no machine code")
            meaning(node)

    def store(self, target: ast.expr, value: Value) -> None:
        if isinstance(target, ast.Name):
            self.c.write(self, target.id, kept(value))
        elif isinstance(target, ast.Subscript):
            sequences.set_item(self.c, self.value(target.value), self.value(target.slice), value)
        elif isinstance(target, ast.Tuple | ast.List):
            self.c.split(value, partial(self._unpack, target.elts))
        else:
            raise UnsupportedError("it changes an object in place; make a new one with `evolve`")

    def _unpack(self, targets: Sequence[ast.expr], value: Value) -> None:
        if starred := next((part for part in targets if isinstance(part, ast.Starred)), None):
            raise UnsupportedError(f"`{ast.unparse(starred)}` makes a list; take a slice instead")
        items = self.c.call(collected, value) if isinstance(value, Stream) else value
        if (items := loops.indexable(self.c, items)) is not value:
            self.c.split(items, partial(self._unpack, targets))
            return
        if sequences.known_length(value) is None:
            value = self.c.call(exactly, value, Known(len(targets)))
        if (count := sequences.known_length(value)) != len(targets):
            self.c.fail(ValueError(f"cannot unpack {count} values into {len(targets)}"))
        for target, item in zip(targets, self.unpacked(value), strict=True):
            self.store(target, item)

    def _stored_value(self, node: ast.expr) -> Value:
        value = self.value(node)
        made = value.value if isinstance(value, Known) and isinstance(node, _FRESH) else None
        if isinstance(made, _CHANGEABLE):
            raise UnsupportedError(f"machine code cannot make {kind_of(made)}")
        return value

    def _do_assign(self, node: ast.Assign) -> None:
        is_unpacked = all(isinstance(target, ast.Tuple | ast.List) for target in node.targets)
        value = self.read_once(node.value) if is_unpacked else self._stored_value(node.value)
        for target in node.targets:
            self.store(target, value := kept(value))

    def _do_annassign(self, node: ast.AnnAssign) -> None:
        if node.value:
            self.store(node.target, self._stored_value(node.value))

    def _do_augassign(self, node: ast.AugAssign) -> None:
        c, target = self.c, node.target

        def changed(old: Value) -> Value:
            if isinstance(old, Known) and isinstance(old.value, _CHANGEABLE):
                raise UnsupportedError(f"it changes {kind_of(old.value)} in place")
            return operators.binary(c, BINARY[type(node.op)], old, self.value(node.value))

        if isinstance(target, ast.Subscript):
            container, index = self.value(target.value), kept(self.value(target.slice))
            sequences.set_item(
                c, container, index, changed(sequences.get_item(c, container, index))
            )
        else:
            _refuse_an_array(old := self.value(target))
            self.store(target, changed(old))

    def _do_expr(self, node: ast.Expr) -> None:
        value = node.value
        if isinstance(value, ast.Yield) and self.consumer:
            self.consumer.take(kept(self.value(value.value)) if value.value else Known(None))
        elif isinstance(value, ast.YieldFrom) and self.consumer:
            loops.feed(self.c, self.read_once(value.value), self.consumer)
        elif isinstance(value, ast.Call) and self.worked_out(value):
            raise UnsupportedError("it is called for its effect, and machine code has none")
        else:
            self.value(value)

    def _do_return(self, node: ast.Return) -> None:
        self.c.leave(self.returns, self._stored_value(node.value) if node.value else None)

    def _do_pass(self, node: ast.Pass) -> None:
        pass

    def _do_break(self, node: ast.Break | ast.Continue) -> None:
        self.c.leave(self.jumps[type(node)])

    _do_continue = _do_break

    def _do_raise(self, node: ast.Raise) -> None:
        raised, details = node.exc, []
        if isinstance(raised, ast.Call) and not self.worked_out(raised):
            details, raised = [self.words(part) for part in raised.args], raised.func
        kind = self.value(raised) if raised else None
        if not isinstance(kind, Known):
            raise UnsupportedError("the kind of error that it raises is not known when compiling")
        self._raise(kind.value, details)

    def _raise(self, kind: Any, details: Sequence[Value]) -> None:
        if isinstance(kind, BaseException):
            self.c.throw(kind)
        if not (isinstance(kind, type) and issubclass(kind, BaseException)):
            self.c.fail(TypeError("exceptions must derive from BaseException"))
        place = f"raised in {self.file}, line {self.line}"
        words = [part.value if isinstance(part, Known) else place for part in details]
        self.c.throw(kind.__new__(kind, *words))

    def _do_assert(self, node: ast.Assert) -> None:
        def fail() -> None:
            self._raise(AssertionError, [self.words(node.msg)] if node.msg else [])

        if __debug__:
            self.c.choose(self.fork(node.test), lambda: None, fail)

    def _do_if(self, node: ast.If) -> None:
        if not self._selected(node):
            then, otherwise = partial(self.block, node.body), partial(self.block, node.orelse)
            self.c.choose(self.fork(node.test), then, otherwise)

    def _selected(self, node: ast.If) -> bool:
        """Compile `if a < b: best, index = this, that` without a branch: none could be foreseen."""
        line, test = node.body[0], node.test
        is_order = isinstance(test, ast.Compare) and SIGNS.get(type(test.ops[0]), "==")[0] in "<>"
        if node.orelse or len(node.body) > 1 or not (is_order and isinstance(line, ast.Assign)):
            return False
        if any(isinstance(part, ast.Subscript) for part in ast.walk(test)):
            return False  # each round's load would have to wait for the last round's choice
        sides = [getattr(side, "elts", [side]) for side in (*line.targets, line.value)]
        if len(sides) != 2 or len({type(line.targets[0]), type(line.value)}) > 1:
            return False
        names = [[getattr(part, "id", "") for part in side] for side in sides]
        if len(names[0]) != len(names[1]) or any(
            self.owner_of(n) is not self for s in names for n in s
        ):
            return False
        condition = operators.truth(self.c, self.value(test))
        olds, news = ([self.c.read(self, name) for name in side] for side in names)
        if any(map(may_be_unbound, (*olds, *news))):
            self.c.branch(condition, partial(self.block, node.body), lambda: None)
            return True
        for name, old, new in zip(names[0], olds, news, strict=True):
            self.c.write(self, name, select(self.c, condition, new, old))
        return True

    def carried_by(self, loop: ast.For | ast.While) -> list[Variable]:
        """What changes from round to round. The loop's other variables are forgotten."""
        facts = self.definition.loops[loop]
        for name in facts.dead:
            self.c.write(self, name, forgotten(name))
        outer = self.consumer.carried if self.consumer and facts.yields else ()
        return [*((self, name) for name in facts.carried), *outer]

    def one_round(self, body: Callable[[], None], breaks: list[Path]) -> None:
        outer, continues = self.jumps, list[Path]()
        self.jumps = {ast.Break: breaks, ast.Continue: continues}
        end = self.c.attempt(body)
        self.jumps = outer
        self.c.meet([*continues, end])

    def _do_while(self, node: ast.While) -> None:
        c, breaks, ends = self.c, list[Path](), list[Path]()

        def one_round() -> None:
            self.line = node.lineno
            inside, outside = self.fork(node.test)
            ends.extend(outside)
            c.meet(inside)
            self.one_round(partial(self.block, node.body), breaks)
            self.line = node.lineno

        def to_the_end() -> None:
            c.attempt(lambda: c.repeat((self.site, node.lineno), self.carried_by(node), one_round))
            c.meet(ends)
            self.block(node.orelse)

        end = c.attempt(to_the_end)
        c.meet([*breaks, end])

    def _do_for(self, node: ast.For) -> None:
        values = self.read_once(node.iter)
        body = _LoopBody(self, node)
        if lanes.run_side_by_side(self, node, values):
            return

        def to_the_end() -> None:
            loops.feed(self.c, values, body)
            self.block(node.orelse)

        end = self.c.attempt(to_the_end)
        self.c.meet([*body.breaks, end])


def _refuse_an_array(value: Value) -> None:
    if any(map(vectors.is_array, value.variants if isinstance(value, Choice) else [value])):
        raise UnsupportedError(
            "it changes a whole array in place; name a slice, as in `a[:8] += b`"
        )


class _LoopBody:
    """The `Consumer` of a `for` statement."""

    def __init__(self, frame: Statements, node: ast.For) -> None:
        self._frame, self._node = frame, node
        self.breaks: list[Path] = []
        self.carried: Sequence[Variable] = frame.carried_by(node)
        passes_on = frame.consumer if frame.definition.loops[node].yields else None
        self.wants_unrolling = frame.function is collected or bool(
            passes_on and passes_on.wants_unrolling
        )

    def take(self, item: Value) -> None:
        frame, node = self._frame, self._node

        def body() -> None:
            frame.line = node.lineno
            frame.store(node.target, item)
            frame.block(node.body)

        giver, frame.c.frame = frame.c.frame, frame
        frame.one_round(body, self.breaks)
        frame.line, frame.c.frame = node.lineno, giver
