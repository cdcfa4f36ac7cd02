"""A function that runs as machine code when it can, and as Python when it cannot."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

from pegbox import CompileError, Engine, Obstacle
from pegbox_native.arguments import Arguments
from pegbox_native.hints import parameter_hints
from pegbox_native.refusal import UnsupportedError, log_once
from pegbox_native.scheduling import Task
from pegbox_native.shapes import Room, Shape

if TYPE_CHECKING:
    from pegbox_native.build import MachineCode

Shapes: TypeAlias = tuple[Shape, ...]
Built: TypeAlias = "MachineCode | Obstacle"
Build: TypeAlias = Callable[[Callable[..., Any], tuple[object, ...], Shapes], Built]


class Kernel:
    """What `NativeEngine.compile` returns. It is compiled anew for each shape of its arguments.

    Attributes:
        obstacle: why its latest call ran in Python, if waiting would not have helped.
    """

    def __init__(
        self,
        engine: Engine[Any],
        function: Callable[..., Any],
        constants: tuple[object, ...],
        build: Build,
        *,
        wait: bool,
        strict: bool,
    ) -> None:
        self._engine, self._function, self._constants = engine, function, constants
        self._build, self._wait, self._strict = build, wait or strict, strict
        self._room = Room.of(engine.rules)
        self._tasks: dict[Shapes, Task[Built]] = {}
        self.obstacle: Obstacle | None = None
        self._signature = inspect.signature(function)
        hints = parameter_hints(function) if inspect.isfunction(function) else {}
        self._hints = [hints.get(name) for name in self._signature.parameters][len(constants) :]

    def __call__(self, *given: Any, **keywords: Any) -> Any:
        arguments = Arguments(self._room)
        if code := self._code(given, keywords, arguments):
            return code(bytes(arguments.data), arguments.texts)
        return self._function(*self._constants, *given, **keywords)

    def bind(self, *given: Any) -> Callable[..., Any]:
        """See `Engine.bind`."""
        first, hints = Arguments(self._room, is_lasting=True), self._hints[len(given) :]
        try:
            for value, hint in zip(given, self._hints, strict=False):
                first.add(value, hint)
        except UnsupportedError:
            return partial(self, *given)
        data, codes = bytes(first.data), dict[Shapes, "MachineCode"]()

        def call(*rest: Any) -> Any:
            if not rest and (code := codes.get(())) and not self._engine.obstacle:
                return code(data, first.texts)
            last = Arguments(self._room)
            try:
                more = tuple(map(last.add, rest, hints))
            except UnsupportedError:
                return self(*given, *rest)
            is_whole = len(given) + len(rest) == len(self._hints)
            if not is_whole or self._engine.obstacle:
                return self(*given, *rest)
            if more not in codes:
                if not (code := self._code((*given, *rest), {}, Arguments(self._room))):
                    return self._function(*self._constants, *given, *rest)
                codes[more] = code
            return codes[more](data + last.data, first.texts | last.texts)

        return call

    def shortcut(
        self, examples: tuple[Any, ...], general: Callable[..., Any], *, lists: bool
    ) -> Callable[..., Any]:
        """See `Engine.shortcut`. `general` does the same more slowly, with any arguments."""
        arguments = Arguments(self._room)
        if not (code := self._code(examples, {}, arguments)):
            return general
        from pegbox_native.shortcuts import shortcut  # it needs LLVM, which is loaded by now

        return shortcut(code, self._shapes(examples, {}, arguments), general, lists=lists)

    def _code(
        self, given: tuple[Any, ...], keywords: dict[str, Any], arguments: Arguments
    ) -> "MachineCode | None":
        """The code for these arguments, which it adds to `arguments`; None if Python must do."""
        built = self._engine.obstacle or self._built(given, keywords, arguments)
        if not isinstance(built, Obstacle):
            self.obstacle = None if built else self.obstacle
            return built
        self.obstacle = built
        if self._strict:
            raise CompileError(built)
        if built is not self._engine.obstacle:  # which has been logged as the game's
            log_once(getattr(self._function, "__name__", "a function"), built)
        return None

    def _built(
        self, given: tuple[Any, ...], keywords: dict[str, Any], arguments: Arguments
    ) -> "Built | None":
        try:
            shapes = self._shapes(given, keywords, arguments)
        except UnsupportedError as error:
            if code := getattr(self._function, "__code__", None):
                error.trail.append((code.co_filename, code.co_firstlineno))
            return error.obstacle()
        if (task := self._tasks.get(shapes)) is None:
            work = partial(self._build, self._function, self._constants, shapes)
            task = self._tasks.setdefault(shapes, Task(work))
        return task.wait() if self._wait else task.ask(self)

    def _shapes(
        self, given: tuple[Any, ...], keywords: dict[str, Any], arguments: Arguments
    ) -> Shapes:
        if keywords or len(given) != len(self._hints):
            given = self._in_order(given, keywords)
        return tuple(map(arguments.add, given, self._hints))

    def _in_order(self, given: tuple[Any, ...], keywords: dict[str, Any]) -> tuple[Any, ...]:
        bound = self._signature.bind(*self._constants, *given, **keywords)
        bound.apply_defaults()
        given = bound.args[len(self._constants) :]
        if bound.kwargs or len(given) != len(self._hints):
            raise UnsupportedError("a compiled function takes a fixed list of positional arguments")
        return given
