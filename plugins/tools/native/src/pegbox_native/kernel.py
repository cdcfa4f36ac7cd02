"""A function that runs as machine code when it can, and as Python when it cannot."""

import inspect
import threading
from collections.abc import Callable
from typing import Any

from pegbox_native.hints import parameter_hints
from pegbox_native.layout import Shape, flatten
from pegbox_native.obstacle import Obstacle, UnsupportedError

Code = Callable[[bytes], Any]
Shapes = tuple[Shape, ...]
_MOMENT = 0.02  # seconds, enough to find code that is already in memory


class Kernel:
    """What `NativeEngine.compile` returns. It is compiled anew for each shape of its arguments.

    Attributes:
        obstacle: why its latest call ran in Python, if waiting would not have helped.
    """

    def __init__(
        self,
        function: Callable[..., Any],
        constants: tuple[object, ...],
        width: int,
        build: Callable[[Callable[..., Any], tuple[object, ...], Shapes], Code | Obstacle],
        *,
        wait: bool,
    ) -> None:
        self._function, self._constants, self._width = function, constants, width
        self._build, self._wait = build, wait
        self._codes: dict[Shapes, Code | Obstacle | None] = {}
        self._lock = threading.Lock()
        self.obstacle: Obstacle | None = None
        self._signature = inspect.signature(function)
        hints = parameter_hints(function) if inspect.isfunction(function) else {}
        self._hints = [hints.get(name) for name in self._signature.parameters][len(constants) :]

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        code = self._code(arguments, keywords, data := bytearray())
        self.obstacle = code if isinstance(code, Obstacle) else None
        if code is None or isinstance(code, Obstacle):
            return self._function(*self._constants, *arguments, **keywords)
        return code(bytes(data))

    def _code(
        self, arguments: tuple[Any, ...], keywords: dict[str, Any], data: bytearray
    ) -> Code | Obstacle | None:
        if keywords or len(arguments) != len(self._hints):
            bound = self._signature.bind(*self._constants, *arguments, **keywords)
            bound.apply_defaults()
            arguments = bound.args[len(self._constants) :]
            if bound.kwargs or len(arguments) != len(self._hints):
                return Obstacle("a compiled function takes a fixed list of positional arguments")
        try:
            pairs = zip(arguments, self._hints, strict=True)
            shapes = tuple([flatten(value, hint, self._width, data) for value, hint in pairs])
        except UnsupportedError as error:
            return error.obstacle()
        if shapes not in self._codes:
            with self._lock:
                if shapes not in self._codes:
                    self._prepare(shapes)
        return self._codes[shapes]

    def _prepare(self, shapes: Shapes) -> None:
        def build() -> None:
            self._codes[shapes] = self._build(self._function, self._constants, shapes)

        if self._wait:
            build()
            return
        self._codes[shapes] = None
        worker = threading.Thread(target=build, daemon=True)
        worker.start()
        worker.join(_MOMENT)
