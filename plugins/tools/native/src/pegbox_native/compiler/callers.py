"""Calls and comprehensions as they are written: what is evaluated, and in which order."""

import ast
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from pegbox import Outcome
from pegbox_native.compiler import methods
from pegbox_native.compiler.expressions import Expressions
from pegbox_native.compiler.loops import indexable
from pegbox_native.compiler.sequences import items_of, tuple_of
from pegbox_native.compiler.source import SOURCE, definition_of_comprehension
from pegbox_native.compiler.structure import kept
from pegbox_native.compiler.values import Choice, Consumer, Known, Opaque, Stream, Value
from pegbox_native.refusal import UnsupportedError
from pegbox_native.substitutes.sequences import collected, exhaust

# Calls that read through their first argument once, so that a list there need not be built.
_READERS = (any, all, sum, min, max, tuple, Outcome, Outcome.by_score)
_READERS_TO_THE_END = _READERS[2:]
_REASON_PLACES = ((Outcome, 1), (Outcome.win, 1), (Outcome.by_score, 1), (Outcome.draw, 0))
_NO_SCORES = Opaque("the scores of this outcome have no machine code")


class Callers(Expressions):
    def run_body(self, variables: dict[str, Value]) -> Value:
        raise NotImplementedError

    def spread(self, nodes: Sequence[ast.expr]) -> list[Value]:
        values = []
        for node in nodes:
            if isinstance(node, ast.Starred):
                values += self.unpacked(self.read_once(node.value))
            else:
                values.append(self.value(node))
        return values

    def unpacked(self, value: Value) -> list[Value]:
        """The items of something whose length must be known."""
        if isinstance(value, Stream):
            value = self.c.call(collected, value)
        value = indexable(self.c, value)
        if isinstance(value, Choice) or (items := items_of(self.c, value)) is None:
            raise UnsupportedError(
                "it may get tuples of different lengths here; give them one length"
            )
        return items

    def read_once(self, node: ast.expr) -> Value:
        if not isinstance(node, ast.List | ast.ListComp):
            return self.value(node)
        if found := self.worked_out(node):
            return found
        if isinstance(node, ast.List):
            return tuple_of(self.c, self.spread(node.elts), list)

        def whole_list() -> Value:
            return tuple_of(self.c, self.unpacked(self._generator(node)), list)

        found = self.c.tentatively(whole_list, unknown := Opaque(""))
        return self._list_of_any_length(node) if found is unknown else found

    def _list_of_any_length(self, node: ast.ListComp) -> Value:
        """Python makes all items first. So they are made once for their errors, and then again."""
        c, uses = self.c, self.c.memory_uses
        c.call(exhaust, self._generator(node))
        if c.memory_uses != uses:
            raise UnsupportedError("machine code cannot make a list")
        frozen = type(self)(c, self.definition, self.scope, self.file, self.line)
        frozen.outer, frozen.site, frozen.function = self.outer, self.site, self.function
        c.variables[frozen] = c.variables[self]
        return frozen._generator(node)

    def _on_generatorexp(self, node: ast.GeneratorExp) -> Value:
        return self.worked_out(node) or self._generator(node)

    def _generator(self, node: ast.GeneratorExp | ast.ListComp) -> Stream:
        definition, source = (
            definition_of_comprehension(node),
            self.read_once(node.generators[0].iter),
        )

        def feed(consumer: Consumer) -> None:
            frame = type(self)(self.c, definition, self.scope, self.file, node.lineno)
            frame.outer, frame.consumer = self, consumer
            frame.run_body({SOURCE: source})

        return self.c.stream(feed)

    def _on_call(self, node: ast.Call) -> Value:
        self.line = node.lineno
        if found := self.worked_out(node):
            return found
        if not isinstance(node.func, ast.Attribute):
            return self.c.split(self.value(node.func), partial(self._call, node))
        owner, name = self.value(node.func.value), node.func.attr
        if isinstance(owner, Known):
            return self._call(node, methods.attribute_to_call(self.c, owner, name))
        arguments, keywords = self._arguments(node, None)
        return methods.call_method(self.c, owner, name, arguments, keywords)

    def _call(self, node: ast.Call, callee: Value) -> Value:
        if not isinstance(callee, Known):
            raise UnsupportedError("the function that it calls is not known when compiling")
        if callee.value is super and not node.args and self.function:
            first = self.function.__code__.co_varnames[0]
            return self.c.call(super, self.look_up("__class__"), self.look_up(first))
        arguments, keywords = self._arguments(node, callee.value)
        return self.c.call(callee.value, *arguments, **keywords)

    def _arguments(self, node: ast.Call, callee: object) -> tuple[list[Value], dict[str, Value]]:
        ways = self._ways_to_read(callee)
        if ways and not any(isinstance(part, ast.Starred) for part in node.args):
            arguments = [ways.get(n, self.value)(part) for n, part in enumerate(node.args)]
        else:
            arguments = self.spread(node.args)
        keywords = {}
        for word in node.keywords:
            if word.arg is None:
                raise UnsupportedError("machine code cannot pass on `**keywords`")
            keywords[word.arg] = ways.get(word.arg, self.value)(word.value)
        self.line = node.lineno
        return arguments, keywords

    def _ways_to_read(self, callee: object) -> dict[int | str, Callable[[Any], Value]]:
        """The arguments, by place or by name, that need not be evaluated in the usual way."""
        ways: dict[int | str, Callable[[Any], Value]] = {}
        if any(callee is reader for reader in _READERS):
            is_thorough = any(callee is reader for reader in _READERS_TO_THE_END)
            ways[0] = ways["winners"] = self._read_through if is_thorough else self.read_once
        for maker, place in _REASON_PLACES:
            if callee is maker:
                ways[place] = ways["reason"] = self.words
                ways["scores"] = self._read_through
        if callee is Outcome:
            ways[2] = ways["scores"] = self._scores
        return ways

    def _read_through(self, node: ast.expr) -> Value:
        """An argument that is read to its end at once, so that a generator does as well."""
        if isinstance(node, ast.Call) and len(node.args) == 1 and not node.keywords:
            name = getattr(node.func, "id", "")
            is_copy = name in ("tuple", "list") and self.scope.get(name) in (tuple, list)
            if is_copy and not self.owner_of(name):
                return self._read_through(node.args[0])
        if isinstance(node, ast.ListComp):
            return self.worked_out(node) or self._generator(node)
        return self.read_once(node)

    def _scores(self, node: ast.expr) -> Value:
        def scores() -> Value:
            found = self._read_through(node)
            return (
                tuple_of(self.c, self.unpacked(found)) if isinstance(found, Stream) else kept(found)
            )

        return self.c.tentatively(scores, _NO_SCORES)
