"""What the compiler is asked for, and what it gives back."""

from collections.abc import Callable
from typing import Any

from attrs import frozen

from pegbox_native.layout import Shape


@frozen
class Job:
    """`function(*constants, *arguments)`, for arguments of these `shapes` and this board `width`."""

    function: Callable[..., Any]
    constants: tuple[object, ...]
    shapes: tuple[Shape, ...]
    width: int


@frozen
class ObjectCode:
    """An object file, the shape of its result, and the modules whose source went into it."""

    data: bytes
    result: Shape
    modules: tuple[str, ...]
