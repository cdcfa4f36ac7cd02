"""Calling Python functions: unfolded in place, or as routines if they are long or recursive."""

import inspect
from collections.abc import Hashable, Sequence, Set
from functools import partial
from types import FunctionType
from typing import Any

import attrs
from attrs import define

from pegbox_native.compiler import builtins, framework, records, verbs
from pegbox_native.compiler.binding import bind, signature_of
from pegbox_native.compiler.flow import Flow
from pegbox_native.compiler.frames import run_python
from pegbox_native.compiler.integers import is_handy
from pegbox_native.compiler.ir import DeadEndError, Module
from pegbox_native.compiler.methods import SEQUENCE_METHODS
from pegbox_native.compiler.source import definition_of, scope_of
from pegbox_native.compiler.statements import Statements
from pegbox_native.compiler.structure import assembled, join, kept, scalars, shape_of, widened
from pegbox_native.compiler.values import SOME_TEXT, Consumer, Float, Int, Known, Stream, Value
from pegbox_native.layout import kind_of
from pegbox_native.refusal import UnsupportedError
from pegbox_native.shapes import INT, NONE, Room, Shape, Whole, types_of

_HEAVY = 200  # a function of more weight is written once, and LLVM decides where to unfold it
_DEEPEST_RECURSION = 1000
_MEANINGS = builtins.MEANINGS | framework.MEANINGS | verbs.MEANINGS
_DECLARED_RESULTS: dict[Any, Shape] = {None: NONE, "None": NONE, int: INT, "int": INT}


@define(eq=False)
class Routine:
    """A function of machine code. Without a `result` it never returns."""

    name: str
    function: Any
    parameters: tuple[Shape, ...]
    result: Shape | None = None
    text: str = ""
    uses_memory: bool = True
    calls_itself: bool = False
    rests_on_a_guess: bool = False  # about a routine that was not finished

    @property
    def result_type(self) -> str:
        kinds = types_of(self.result) if self.result else ()
        return f"{{{', '.join(['i32', *kinds])}}}" if kinds else "i32"


class Program(Module):
    """A module with its routines.

    Attributes:
        parameters: the floats that are passed in at run time, by their owner and name.
    """

    def __init__(self, room: Room, has_deposit: bool, parameter_names: Set[str]) -> None:
        super().__init__(room, has_deposit, parameter_names)
        self.parameters: dict[tuple[int, str], float] = {}
        self.routines: dict[str, Routine] = {}
        self.finished: dict[Hashable, Routine] = {}
        self.unfinished: list[Routine] = []
        self.weights: dict[FunctionType, int] = {}


class _WiderError(Exception):
    """A routine calls itself with arguments that its parameters do not hold."""


class Translator(Flow):
    """Writes one routine."""

    def __init__(self, program: Program) -> None:
        super().__init__(program)
        self.program = program

    def parameter(self, owner: Any, name: str) -> Value | None:
        if name not in self.program.parameter_names or not attrs.has(type(owner)):
            return None
        if name not in attrs.fields_dict(type(owner)) or type(getattr(owner, name)) is not float:
            return None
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
                signature_of(meaning).bind(self, *arguments, **keywords)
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
        if isinstance(special := getattr(type(target), "__call__", None), FunctionType):  # noqa: B004
            return self.call_source(special, [Known(target), *arguments], keywords)
        if not callable(target):
            self.fail(TypeError(f"{type(target).__name__!r} object is not callable"))
        raise UnsupportedError(f"`{name or kind_of(target)}` has no machine code")

    def _call_function(self, function: FunctionType, bound: dict[str, Value]) -> Value:
        definition, weights = definition_of(function), self.program.weights
        if definition.is_generator:
            settled = {name: kept(value) for name, value in bound.items()}
            return self.stream(lambda consumer: self._feed(function, settled, consumer))
        if not any(isinstance(value, Stream) for value in bound.values()):
            if definition.is_recursive or self._times_in_progress(function) > 1:
                return self._call_routine(function, bound, is_recursive=True)
            are_handy = all(is_handy(self, v) for v in bound.values() if isinstance(v, Int))
            if weights.get(function, 0) > _HEAVY and are_handy:
                return self._call_routine(function, bound, is_recursive=False)
        before = self.weight
        result = self.unfold(function, bound)
        weights[function] = 0 if isinstance(result, Stream) else self.weight - before
        return result

    def _times_in_progress(self, function: FunctionType) -> int:
        """How often a function of the author's is among the callers. Twins end by themselves."""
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

    def _call_routine(
        self, function: FunctionType, bound: dict[str, Value], is_recursive: bool
    ) -> Value:
        values = [kept(value) for value in bound.values()]
        shapes = tuple(_parameter_shape(value, self.room, is_recursive) for value in values)
        routine = self._unfinished(function, shapes) or self.program.finished.get(
            (function, shapes)
        )
        routine = routine or self._write_routine(function, shapes, list(bound))

        pairs = zip(values, routine.parameters, strict=True)
        given = [
            f"{kind} {ref}"
            for value, shape in pairs
            for kind, ref in zip(types_of(shape), scalars(self, value, shape), strict=True)
        ]
        arguments = ", ".join(["ptr %parameters", "i32 %depth", *given])
        kind = routine.result_type
        returned = self.emit_anew(f"call fastcc {kind} {routine.name}({arguments})")
        count = len(types_of(routine.result)) if routine.result else 0
        parts = [
            self.emit(f"extractvalue {kind} {returned}, {n}") for n in range(count + 1) if count
        ]
        status, *refs = parts or [returned]
        self.memory_uses += routine.uses_memory
        self.leave_if(self.emit(f"icmp ne i32 {status}, 0"), status)
        if routine.result is None:
            raise DeadEndError
        return assembled(self, routine.result, iter(refs))

    def _unfinished(self, function: FunctionType, shapes: tuple[Shape, ...]) -> Routine | None:
        """The routine of this function that is being written, if the call comes from inside it."""
        unfinished = self.program.unfinished
        for place, routine in enumerate(unfinished):
            if routine.function is function:
                wider = tuple(map(partial(_grown, self.room), routine.parameters, shapes))
                if wider != routine.parameters:
                    routine.parameters = wider
                    raise _WiderError(routine)
                routine.calls_itself = True
                for inner in unfinished[place + 1 :]:
                    inner.rests_on_a_guess = True
                return routine
        return None

    def _write_routine(
        self, function: FunctionType, shapes: tuple[Shape, ...], names: list[str]
    ) -> Routine:
        program = self.program
        routine = Routine(f"@routine{len(program.routines)}", function, shapes)
        if definition_of(function).is_recursive:  # a good guess saves writing it twice
            routine.result = _DECLARED_RESULTS.get(function.__annotations__.get("return", ""))
        program.routines[routine.name] = routine
        program.unfinished.append(routine)
        try:
            while not routine.text:
                inner = Translator(program)
                inner.frame = self.frame
                try:
                    inner._try_routine(routine, names)
                except _WiderError as error:
                    if error.args[0] is not routine:
                        raise
                except UnsupportedError as error:
                    error.trail = error.trail or inner.trail()
                    raise
        finally:
            program.unfinished.pop()
        if not routine.rests_on_a_guess:
            program.finished[function, shapes] = routine
        return routine

    def _try_routine(self, routine: Routine, names: list[str]) -> None:
        """Give the routine its text, or else a better guess at its result."""
        kinds = [kind for shape in routine.parameters for kind in types_of(shape)]
        refs = [self.name() for _ in kinds]
        self.do("%depth = add i32 %calls, 1")
        is_too_deep = self.emit(f"icmp sgt i32 %depth, {_DEEPEST_RECURSION}")
        if definition_of(routine.function).is_recursive or self._times_in_progress(
            routine.function
        ):
            self.fail_if(is_too_deep, RecursionError("maximum recursion depth exceeded"))
        given = iter(refs)
        values = [assembled(self, shape, given) for shape in routine.parameters]
        end = self.attempt(
            partial(self.unfold, routine.function, dict(zip(names, values, strict=True)))
        )
        found = shape_of(end.value) if end else None
        if not routine.calls_itself:
            routine.result = found
        elif (
            found and (grown := _grown(self.room, routine.result or found, found)) != routine.result
        ):
            routine.result = grown
            return
        if end:
            self.attempt(partial(self._return, routine, end.value))
        listed = ", ".join(["ptr %parameters", "i32 %calls", *map("{} {}".format, kinds, refs)])
        head = f"define internal fastcc {routine.result_type} {routine.name}({listed}) #0"
        routine.text, routine.uses_memory = (
            self.text(head, routine.result_type),
            self.memory_uses > 0,
        )

    def _return(self, routine: Routine, value: Value) -> None:
        assert routine.result
        kind, whole = routine.result_type, "zeroinitializer"
        parts = zip(types_of(routine.result), scalars(self, value, routine.result), strict=True)
        for place, (part, ref) in enumerate(parts, 1):
            whole = self.emit(f"insertvalue {kind} {whole}, {part} {ref}, {place}")
        self.block.end = f"ret {kind} {whole}"


def _parameter_shape(value: Value, room: Room, is_recursive: bool) -> Shape:
    """A constant stays one, but for the numbers in a recursion, which would never end so."""
    shape = shape_of(value)
    if is_recursive and isinstance(shape, Whole) and not shape.is_bool and shape.high <= INT.high:
        shape = join(shape, INT)
    return shape if isinstance(value, Known) and not types_of(shape) else widened(shape, room)


def _grown(room: Room, old: Shape, new: Shape) -> Shape:
    joined = join(old, new)
    return joined if joined == old and not types_of(old) else widened(joined, room)
