"""The names that a program was made from, to tell later whether it is still true to them."""

import operator
from collections.abc import Callable
from types import FrameType
from typing import Any


class Readings:
    def __init__(self) -> None:
        self._values: dict[
            tuple[int, str], tuple[Callable[[Any, str], object], object, object]
        ] = {}

    def note(
        self, read: Callable[[Any, str], object], owner: object, name: str, value: Any
    ) -> None:
        """Keep that `read(owner, name)` gave `value`."""
        if (id(owner), name) not in self._values:
            self._values[id(owner), name] = read, owner, _copy(value)

    def note_names_in(self, frame: FrameType) -> None:
        """Keep the globals that a function names, which Python runs for the compiler."""
        for name in frame.f_globals.keys() & frame.f_code.co_names:
            self.note(operator.getitem, frame.f_globals, name, frame.f_globals[name])

    def still_hold(self) -> bool:
        try:
            return all(
                (now := read(owner, name)) is value or _copy(now) == value
                for (_, name), (read, owner, value) in self._values.items()
            )
        except Exception:
            return False


def _copy(value: Any) -> Any:
    if type(value) is dict:
        return {key: _copy(item) for key, item in value.items()}
    if hasattr(type(value), "tobytes"):  # an array, NumPy's too
        return value.tobytes()
    return type(value)(map(_copy, value)) if type(value) in (list, set, bytearray) else value
