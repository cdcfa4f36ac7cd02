"""Finding what a call means, and unfolding Python functions in place."""

import inspect
from collections.abc import Hashable, Sequence
from enum import Enum, EnumType
from functools import partial
from types import FunctionType
from typing import Any

import attrs

from pegbox_native.arguments import kind_of
from pegbox_native.compiler import builtins, framework, packing, records, verbs
from pegbox_native.compiler.binding import bind, signature_of
from pegbox_native.compiler.frames import run_python
from pegbox_native.compiler.integers import is_handy
from pegbox_native.compiler.methods import SEQUENCE_METHODS
from pegbox_native.compiler.routines import Routines
from pegbox_native.compiler.source import definition_of, scope_of
from pegbox_native.compiler.statements import Statements
from pegbox_native.compiler.structure import kept
from pegbox_native.compiler.values import SOME_TEXT, Consumer, Float, Int, Known, Stream, Value
from pegbox_native.refusal import UnsupportedError
from pegbox_native.substitutes.sequences import member_with

_HEAVY = 200  # a function of more weight is written once, and LLVM decides where to unfold it
_MEANINGS = builtins.MEANINGS | framework.MEANINGS | packing.MEANINGS | verbs.MEANINGS


class Translator(Routines):
    """Compiles each call, of whatever Python can call."""

    def parameter(self, owner: Any, name: str) -> Value | None:
        if name not in self.program.parameter_names or not attrs.has(type(owner)):
            return None
        if name not in attrs.fields_dict(type(owner)) or type(getattr(owner, name)) is not float:
            return None
        self.program.has_met_a_parameter = True
        parameters = self.program.parameters
        parameters.setdefault((id(owner), name), getattr(owner, name))
        place = list(parameters).index((id(owner), name))
        address = self.emit(f"getelementptr double, ptr %parameters, i64 {place}")
        return Float(self.emit(f"load double, ptr {address}, align 8"))

    def call(self, function: Any, *arguments: Value, **keywords: Value) -> Value:
        if all(isinstance(value, Known) for value in (*arguments, *keywords.values())):
            given: Any = arguments, keywords
            named = {name: value.value for name, value in given[1].items()}
            return run_python(
                self, partial(function, *(value.value for value in given[0]), **named)
            )
        return self.call_source(function, arguments, keywords)

    def call_source(
        self, target: Any, arguments: Sequence[Value], keywords: dict[str, Value]
    ) -> Value:
        if inspect.ismethod(target):
            return self.call_source(target.__func__, [Known(target.__self__), *arguments], keywords)
        if isinstance(target, partial):
            named = {name: Known(value) for name, value in target.keywords.items()} | keywords
            return self.call_source(target.func, [*map(Known, target.args), *arguments], named)
        if hasattr(target, "cache_info"):
            return self.call_source(target.__wrapped__, arguments, keywords)
        owner, name = getattr(target, "__self__", None), getattr(target, "__name__", "")
        if isinstance(owner, tuple | list) and name in SEQUENCE_METHODS:
            return self.call(SEQUENCE_METHODS[name], Known(owner), *arguments, **keywords)
        if isinstance(owner, str) and name == "format":
            return SOME_TEXT
        if isinstance(target, Hashable) and (meaning := _MEANINGS.get(target)):
            try:
                signature_of(inspect.unwrap(meaning)).bind(self, *arguments, **keywords)
            except TypeError:
                raise UnsupportedError(
                    f"`{name}` has no machine code for these arguments"
                ) from None
            if found := meaning(self, *arguments, **keywords):
                return found
        if isinstance(target, FunctionType):
            return self._call_function(target, bind(self, target, arguments, keywords))
        if isinstance(target, type) and attrs.has(target):
            return records.construct(self, target, arguments, keywords)
        if isinstance(target, EnumType):
            return self._member(target, arguments, keywords)
        if isinstance(special := getattr(type(target), "__call__", None), FunctionType):  # noqa: B004
            return self.call_source(special, [Known(target), *arguments], keywords)
        if not callable(target):
            self.fail(TypeError(f"{type(target).__name__!r} object is not callable"))
        raise UnsupportedError(f"`{name or kind_of(target)}` has no machine code")

    def _member(self, family: Any, arguments: Sequence[Value], keywords: dict[str, Value]) -> Value:
        has_more = family._missing_.__func__ is not vars(Enum)["_missing_"].__func__
        if has_more or keywords or len(arguments) != 1:
            raise UnsupportedError(f"`{family.__name__}` has no machine code for these arguments")
        members = Known(tuple((member.value, member) for member in family))
        return self.call(member_with, members, *arguments)

    def _call_function(self, function: FunctionType, bound: dict[str, Value]) -> Value:
        definition, weights = definition_of(function), self.program.weights
        if definition.is_generator:
            settled = {name: kept(value) for name, value in bound.items()}
            return self.stream(lambda consumer: self._feed(function, settled, consumer))
        if not any(isinstance(value, Stream) for value in bound.values()):
            if definition.is_recursive or self._times_in_progress(function) > 1:
                return self.call_routine(function, bound, is_recursive=True)
            are_handy = all(is_handy(self, v) for v in bound.values() if isinstance(v, Int))
            if weights.get(function, 0) > _HEAVY and are_handy:
                return self.call_routine(function, bound, is_recursive=False)
        before = self.weight
        result = self.unfold(function, bound)
        weights[function] = 0 if isinstance(result, Stream) else self.weight - before
        return result

    def _times_in_progress(self, function: FunctionType) -> int:
        """How often a function is among the callers. A substitute ends by itself, and counts 0."""
        times, frame = 0, None if function.__module__.startswith("pegbox_native") else self.frame
        while frame:
            times, frame = times + (frame.function is function), frame.caller
        return times

    def _feed(self, function: FunctionType, bound: dict[str, Value], consumer: Consumer) -> None:
        self.unfold(function, bound, consumer)

    def unfold(
        self, function: FunctionType, bound: dict[str, Value], consumer: Consumer | None = None
    ) -> Value:
        code = function.__code__
        place = code.co_filename, code.co_firstlineno
        frame = Statements(self, definition_of(function), scope_of(function), *place)
        frame.function, frame.consumer = function, consumer
        return frame.run_body(bound)
