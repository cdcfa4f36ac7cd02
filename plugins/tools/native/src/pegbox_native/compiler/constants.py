"""Working out in Python, when compiling, what is the same on every run."""

import gc
import random
import sys
from array import array
from collections.abc import Callable, Iterator
from itertools import islice
from types import CodeType, FrameType, ModuleType
from typing import Any, NoReturn

import attrs

from pegbox import Chance
from pegbox_native.compiler.flow import Flow
from pegbox_native.compiler.values import Known, Value, class_of, in_words
from pegbox_native.refusal import UnsupportedError, is_authors

_CHANGING_MODULES = {"random", "_random", "secrets", "time", "datetime", "os", "uuid", "_io", "io"}
CHANGING_METHODS = {
    "add", "append", "appendleft", "clear", "discard", "extend", "insert", "pop", "popitem",
    "popleft", "remove", "reverse", "rotate", "setdefault", "sort", "update",
}  # fmt: skip
_MOST_ITEMS = 1 << 20


class Items(tuple[Any, ...]):
    """All that an iterator gave."""


def known(value: object) -> Known:
    if isinstance(value, Chance | Iterator):
        thing = "a Chance" if isinstance(value, Chance) else "an iterator"
        raise UnsupportedError(f"{thing} changes as it is used, so it cannot be a constant")
    return Known(value)


def fold(c: Flow, operation: Callable[..., Any], *operands: Any) -> Known:
    """The result of an operation on constants. If it raises, so does machine code at this place."""
    try:
        value = operation(*operands)
    except (MemoryError, RecursionError) as error:
        raise UnsupportedError(f"working it out raises {type(error).__name__}") from None
    except UnsupportedError:
        raise
    except Exception as error:
        c.throw(error.with_traceback(None))
    return known(value)


def run(c: Flow, code: Callable[[], Any]) -> Known:
    """The result of any code on constants, if it is the same each time. An iterator gives `Items`.

    The first run may fill caches in any way. The second is watched.
    """
    first = fold(c, _result, code)
    outside: list[str] = []
    seen: set[CodeType] = set()

    def watch(frame: FrameType, event: str, called: Any) -> None:
        if event == "c_call" and (reaches_outside(called) or _changes_a_collection(called, frame)):
            outside.append(called.__name__)
        elif event == "call" and frame.f_code not in seen:
            seen.add(frame.f_code)
            if is_authors(frame.f_code.co_filename):
                c.module.readings.note_names_in(frame)

    watcher, collects = sys.getprofile(), gc.isenabled()
    gc.disable()  # its callbacks and finalisers are no part of the code
    sys.setprofile(watch)
    try:
        second = fold(c, _result, code)
    finally:
        sys.setprofile(watcher)
        if collects:
            gc.enable()
    if outside:
        raise UnsupportedError(f"it calls `{outside[0]}`, which reaches outside the game")
    if _essence(first.value) != _essence(second.value):
        raise UnsupportedError("it gives another result each time, so it has no machine code")
    return first


def _result(code: Callable[[], Any]) -> Any:
    value = code()
    if not isinstance(value, Iterator):
        return value
    try:
        items = Items(islice(value, _MOST_ITEMS + 1))
    except Exception as error:  # a loop might have ended before this
        raise UnsupportedError(f"it raises {type(error).__name__}: {error}") from None
    if len(items) > _MOST_ITEMS:
        raise UnsupportedError("it gives more values than machine code can hold")
    return items


def _essence(value: object) -> object:
    if isinstance(value, tuple | list):
        return [*map(_essence, value[:64]), len(value)]
    return repr(value) if isinstance(value, float | str) else value if type(value) is int else None


def reaches_outside(value: object) -> bool:
    """Whether a module or a function is about chance, time, input or output."""
    if isinstance(value, ModuleType):
        return value.__name__ in _CHANGING_MODULES
    if not callable(value):
        return isinstance(value, random.Random)
    owner = getattr(value, "__self__", None)
    is_dice = isinstance(owner, random.Random) or type(owner).__module__.startswith("numpy.random")
    module = getattr(value, "__module__", None)
    return is_dice or value is print or value is input or module in _CHANGING_MODULES


def changes_its_owner(method: object) -> bool:
    """Whether it is `append` of a list, or the like."""
    owner = getattr(method, "__self__", None)
    is_collection = hasattr(owner, "__len__") and not hasattr(method, "__func__")
    return is_collection and getattr(method, "__name__", "") in CHANGING_METHODS


def _changes_a_collection(method: Any, frame: FrameType) -> bool:
    """Whether it changes one that a module keeps."""
    kept = frame.f_globals.values()
    return changes_its_owner(method) and any(value is method.__self__ for value in kept)


def refuse_or_raise(c: Flow, operation: Callable[..., Any], *operands: Value) -> NoReturn:
    """For operands that machine code has no such operation on. Python may have none either."""
    try:
        operation(*map(_example, operands))
    except TypeError as error:
        c.fail(error.with_traceback(None))
    except UnsupportedError:
        raise
    except Exception:
        pass
    words = " and ".join(map(in_words, operands))
    raise UnsupportedError(f"machine code has no such operation on {words}")


def _example(value: Value) -> object:
    """Something of the same class. For any other class the question stays open."""
    cls = class_of(value)
    if isinstance(value, Known) and not attrs.has(cls):
        return value.value
    if cls in (bool, int, float):
        return cls(1)
    if cls in (tuple, list):
        return cls()
    if cls is array:
        return array("b")
    if attrs.has(cls):
        return object.__new__(cls)
    raise ValueError
