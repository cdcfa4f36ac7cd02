"""What the compiler is asked for, and what it gives back."""

from collections.abc import Callable
from typing import Any

from attrs import frozen

from pegbox_native.layout import Shape


@frozen
class Job:
    """`function(*constants, *arguments)`, for arguments of these `shapes`.

    `width` is the bits in a set of cells. `conduct` sums up how the rules play in Python, which
    tells apart rules that have one source but read different data.
    """

    function: Callable[..., Any]
    constants: tuple[object, ...]
    shapes: tuple[Shape, ...]
    width: int
    conduct: int


@frozen
class ObjectCode:
    """An object file, the shape of its result, and the modules whose source went into it."""

    data: bytes
    result: Shape
    modules: tuple[str, ...]
