"""Arrays and other contiguous buffers, which machine code reads and writes in place."""

import ctypes
import struct
import sys
from array import array
from functools import lru_cache
from typing import Any, NamedTuple

from pegbox_native.refusal import UnsupportedError

_NATIVE_ORDER = "@=" + ("<" if sys.byteorder == "little" else ">!")
_CODES = "?bBhHiIlLqQnNfd"


class Buffer(NamedTuple):
    """A kind of buffer. One of them is its address, and its length along each dimension.

    Attributes:
        code: the items' format, as `struct` writes it.
        size: the bytes of one item.
        owner: the class of the Python object.
        scalar: the class in which NumPy hands out the items, if it is NumPy's.
    """

    code: str
    size: int
    is_writable: bool
    owner: type
    scalar: type | None = None


def numpy_scalar(value: object) -> type | None:
    """The class of one of NumPy's numbers. Their arithmetic is not Python's."""
    numpy = sys.modules.get("numpy")
    kinds = (numpy.integer, numpy.bool_, numpy.float32, numpy.float64) if numpy else ()
    return type(value) if isinstance(value, kinds) else None


@lru_cache
def array_kind(code: str) -> Buffer:
    return _checked(Buffer(code, array(code).itemsize, True, array))


def open_buffer(value: Any, held: list[object]) -> tuple[Buffer, int, tuple[int, ...]] | None:
    """A buffer's kind, address and lengths; None for any other value.

    The address is good for as long as what this adds to `held` is kept.
    """
    try:
        view = memoryview(value)
    except (TypeError, ValueError):
        return None
    if not (view.c_contiguous and view.shape):
        raise UnsupportedError("machine code cannot hold a buffer with gaps; pass a copy")
    is_numpy = hasattr(value, "__array_interface__")
    code = view.format.lstrip(_NATIVE_ORDER)
    scalar = value.dtype.type if is_numpy else None
    kind = _checked(Buffer(code, view.itemsize, not view.readonly, type(value), scalar))
    if is_numpy:
        held.append(view)
        return kind, value.__array_interface__["data"][0], view.shape
    if view.ndim > 1:
        raise UnsupportedError("only NumPy's arrays may have several dimensions")
    cells = ctypes.c_char * view.nbytes
    held.append(
        memory := cells.from_buffer_copy(view) if view.readonly else cells.from_buffer(view)
    )
    return kind, ctypes.addressof(memory), view.shape


def _checked(kind: Buffer) -> Buffer:
    if len(kind.code) != 1 or kind.code not in _CODES or struct.calcsize(kind.code) < kind.size:
        raise UnsupportedError(f"machine code cannot hold a buffer of items like {kind.code!r}")
    return kind
