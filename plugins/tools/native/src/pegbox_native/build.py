"""Getting a function's machine code: from memory, from disk, or from LLVM here or in a child."""

import copy
import ctypes
import hashlib
import struct
from collections import OrderedDict
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NoReturn

from pegbox import Obstacle, Rules
from pegbox.packing import code_of
from pegbox_native import cache, machine, scheduling
from pegbox_native.arguments import restore
from pegbox_native.compiler.program import ENTRY, Translation, translate
from pegbox_native.refusal import UnsupportedError
from pegbox_native.shapes import NONE, Shape, size_of
from pegbox_process import Worker, WorkerEndedError

_MOST_KEPT = 256
_IDLE_WORKER_SECONDS = 5
_loaded: OrderedDict[str, tuple[Callable[[bytes, bytes, Any], int], object]] = OrderedDict()
_workers: list[Worker] = []


class MachineCode:
    """A program, loaded and ready to call.

    Attributes:
        key: a digest of the program and of all else that its object code depends on.
        address: that of its entry, which takes `parameters`, the arguments and room for a result.
        result: the shape of what it gives.
    """

    def __init__(self, translation: Translation, is_optimised: bool) -> None:
        source = machine.identity() + bytes([is_optimised]) + translation.text.encode()
        self.key, self.readings = hashlib.sha256(source).hexdigest()[:40], translation.readings
        if self.key not in _loaded:
            code = cache.load(self.key) or _compiled(self.key, translation.text, is_optimised)
            _loaded[self.key] = machine.load(code, ENTRY)
        self._entry, self._loader = _loaded[self.key]
        while len(_loaded) > _MOST_KEPT:
            _loaded.popitem(last=False)
        self._errors, self.result = translation.errors, translation.result
        self._stores_texts = translation.stores_texts
        self.address = machine.address_of(self._entry)
        self.parameters = struct.pack(f"={len(translation.parameters)}d", *translation.parameters)
        self._room_for_result = ctypes.c_char * size_of(translation.result)

    def __call__(self, arguments: bytes, texts: Mapping[int, str]) -> Any:
        if self._stores_texts:  # Python may read them from the array at any later time
            for text in texts.values():
                code_of(text)
        result = self._room_for_result()
        if status := self._entry(self.parameters, arguments, result):
            self.fail(status)
        return None if self.result is NONE else restore(self.result, result.raw, texts)

    def fail(self, status: int) -> NoReturn:
        """Raise the error that the program has ended with."""
        raise _anew(self._errors[status - 1])


def _anew(error: BaseException) -> BaseException:
    """A copy, as an exception keeps its traceback."""
    try:
        return copy.copy(error)
    except Exception:  # its class takes other arguments than it keeps
        return error.with_traceback(None)


def build(
    function: Callable[..., Any],
    constants: Sequence[object],
    shapes: Sequence[Shape],
    rules: Rules[Any],
    *,
    is_optimised: bool = True,
) -> MachineCode | Obstacle:
    try:
        has_deposit = machine.has_fast_deposit()
        translation = translate(function, constants, shapes, rules, has_deposit=has_deposit)
        return MachineCode(translation, is_optimised)
    except UnsupportedError as error:
        return error.obstacle()
    except Exception as error:  # a fault in the compiler must not stop the game either
        return Obstacle(f"the compiler failed: {type(error).__name__}: {error}")


def _compiled(key: str, text: str, is_optimised: bool) -> bytes:
    """In the background a child does it: that can be stopped, and holds up no fork and no exit."""
    code = _from_a_child(text, is_optimised) if scheduling.is_in_background() else None
    cache.store(key, code := code or machine.object_code(text, is_optimised))
    return code


def _from_a_child(text: str, is_optimised: bool) -> bytes | None:
    try:
        if not _workers or _workers[0].has_ended:
            _workers[:] = [Worker(machine.step_back, quiet=True, idle_seconds=_IDLE_WORKER_SECONDS)]
        return scheduling.result_of(_workers[0].submit(machine.object_code, text, is_optimised))
    except scheduling.UnwantedError:
        _workers.pop().close()
        raise
    except (OSError, WorkerEndedError):
        return None
