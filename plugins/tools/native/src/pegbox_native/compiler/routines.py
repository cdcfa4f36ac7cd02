"""Functions that are written once and called, because they are long or recursive."""

from collections.abc import Hashable, Set
from functools import partial
from types import FunctionType
from typing import Any

from attrs import define

from pegbox_native.compiler.flow import Flow
from pegbox_native.compiler.ir import DeadEndError, Module
from pegbox_native.compiler.source import definition_of
from pegbox_native.compiler.structure import assembled, join, kept, scalars, shape_of, widened
from pegbox_native.compiler.values import Known, Value
from pegbox_native.refusal import UnsupportedError
from pegbox_native.shapes import INT, NONE, Room, Shape, Whole, types_of

_DEEPEST_RECURSION = 1000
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


class Routines(Flow):
    """Writes one routine, and first any others that it calls."""

    def __init__(self, program: Program) -> None:
        super().__init__(program)
        self.program = program

    def unfold(self, function: FunctionType, bound: dict[str, Value]) -> Value:
        """Compile the body of a function here."""
        raise NotImplementedError

    def call_routine(
        self, function: FunctionType, bound: dict[str, Value], is_recursive: bool
    ) -> Value:
        values = [kept(value) for value in bound.values()]
        shapes = tuple(_parameter_shape(value, self.room, is_recursive) for value in values)
        routine = self._unfinished(function, shapes) or self.program.finished.get(
            (function, shapes)
        )
        routine = routine or self._write_routine(function, shapes, list(bound))
        if not routine.text:  # every circle of calls has one that leads back to its beginning
            is_too_deep = self.emit(f"icmp sge i32 %depth, {_DEEPEST_RECURSION}")
            self.fail_if(is_too_deep, RecursionError("maximum recursion depth exceeded"))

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
                inner = type(self)(program)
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
