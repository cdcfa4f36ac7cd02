"""Machine code as a built-in function of CPython, which is called without ctypes' overhead.

One small program serves all code with the same kinds of argument. It reads whole numbers and
int64 arrays straight from Python's objects, and keeps the GIL.
"""

import ctypes
import hashlib
import struct
from collections.abc import Callable, Sequence
from functools import cache as remembered
from typing import Any

from pegbox_native import cache, machine
from pegbox_native.buffers import array_kind
from pegbox_native.build import MachineCode
from pegbox_native.shapes import INT, LEAST, MOST, NONE, Parts, Shape, Whole

_NAME = "pegbox_shortcut"
_ROOM = 400  # for a list's items. A frame of over a page would need probes of the stack.
_FASTCALL, _WRITABLE_WITH_FORMAT = 0x80, 0x5
_API = {
    "PyBuffer_Release": "void @{}(ptr)",
    "PyBytes_AsString": "ptr @{}(ptr)",
    "PyErr_Clear": "void @{}()",
    "PyErr_Occurred": "ptr @{}()",
    "PyList_New": "ptr @{}(i64)",
    "PyList_SetItem": "i32 @{}(ptr, i64, ptr)",
    "PyLong_AsLongLong": "i64 @{}(ptr)",
    "PyLong_FromLongLong": "ptr @{}(i64)",
    "PyObject_GetBuffer": "i32 @{}(ptr, ptr, i32)",
    "PyObject_Vectorcall": "ptr @{}(ptr, ptr, i64, ptr)",
    "PyTuple_GetItem": "ptr @{}(ptr, i64)",
    "Py_DecRef": "void @{}(ptr)",
    "Py_IncRef": "void @{}(ptr)",
}
_VIEW = "{ptr, ptr, i64, i64, i32, i32, ptr, ptr, ptr, ptr, ptr}"  # Py_buffer

# `self` is a tuple: the entry's address with the parameters, what takes any other arguments, what
# raises the error for a status, and None.
_HEAD = """
define ptr @{name}(ptr %self, ptr %given, i64 %count) nounwind {{
start:
  %arguments = alloca [{words} x i64]
  %result = alloca i64
  %boxed = alloca ptr
  %room = alloca [{room} x i64]
  %views = alloca [{count} x {view}]
  %has_all = icmp eq i64 %count, {count}
  br i1 %has_all, label %take0, label %undo0
"""
_TAKE = """
take{n}:
  %place{n} = getelementptr ptr, ptr %given, i64 {n}
  %object{n} = load ptr, ptr %place{n}
  %word{n} = getelementptr i64, ptr %arguments, i64 {word}
"""
_NUMBER = """
  %number{n} = call i64 @PyLong_AsLongLong(ptr %object{n})
  store i64 %number{n}, ptr %word{n}
  %is_suspect{n} = icmp eq i64 %number{n}, -1
  br i1 %is_suspect{n}, label %check{n}, label %take{next}
check{n}:
  %error{n} = call ptr @PyErr_Occurred()
  %is_good{n} = icmp eq ptr %error{n}, null
  br i1 %is_good{n}, label %take{next}, label %undo{n}
undo{next}:
  br label %undo{n}
"""
_ARRAY = """
  %view{n} = getelementptr {view}, ptr %views, i64 {n}
  %failure{n} = call i32 @PyObject_GetBuffer(ptr %object{n}, ptr %view{n}, i32 {flags})
  %is_open{n} = icmp eq i32 %failure{n}, 0
  br i1 %is_open{n}, label %check{n}, label %undo{n}
check{n}:
  %address{n} = load ptr, ptr %view{n}
  store ptr %address{n}, ptr %word{n}
  %bytes_at{n} = getelementptr {view}, ptr %view{n}, i64 0, i32 2
  %bytes{n} = load i64, ptr %bytes_at{n}
  %length{n} = lshr i64 %bytes{n}, 3
  %length_at{n} = getelementptr i64, ptr %word{n}, i64 1
  store i64 %length{n}, ptr %length_at{n}
  %format_at{n} = getelementptr {view}, ptr %view{n}, i64 0, i32 6
  %format{n} = load ptr, ptr %format_at{n}
  %code{n} = load i8, ptr %format{n}
  %is_good{n} = icmp eq i8 %code{n}, {code}
  br i1 %is_good{n}, label %take{next}, label %undo{next}
undo{next}:
  call void @PyBuffer_Release(ptr %view{n})
  br label %undo{n}
"""
_TAIL = """
take{count}:
  {room}
  %header = call ptr @PyTuple_GetItem(ptr %self, i64 0)
  %entry_at = call ptr @PyBytes_AsString(ptr %header)
  %entry = load ptr, ptr %entry_at, align 1
  %parameters = getelementptr i64, ptr %entry_at, i64 1
  %status = call i32 %entry(ptr %parameters, ptr %arguments, ptr %result)
  {releases}
  %is_done = icmp eq i32 %status, 0
  br i1 %is_done, label %done, label %failed
done:
  {answer}
failed:
  %wide = sext i32 %status to i64
  %status_object = call ptr @PyLong_FromLongLong(i64 %wide)
  store ptr %status_object, ptr %boxed
  %fail = call ptr @PyTuple_GetItem(ptr %self, i64 2)
  %nothing = call ptr @PyObject_Vectorcall(ptr %fail, ptr %boxed, i64 1, ptr null)
  call void @Py_DecRef(ptr %status_object)
  ret ptr %nothing
undo0:
  call void @PyErr_Clear()
  %general = call ptr @PyTuple_GetItem(ptr %self, i64 1)
  %other = call ptr @PyObject_Vectorcall(ptr %general, ptr %given, i64 %count, ptr null)
  ret ptr %other
}}
"""
_LAST_ARRAY = """
  %room_at = getelementptr i64, ptr %arguments, i64 {word}
  store ptr %room, ptr %room_at
  %length_at = getelementptr i64, ptr %room_at, i64 1
  store i64 {room}, ptr %length_at
"""
_ANSWERS = {
    "number": """
  %value = load i64, ptr %result
  %answer = call ptr @PyLong_FromLongLong(i64 %value)
  ret ptr %answer
""",
    "nothing": """
  %answer = call ptr @PyTuple_GetItem(ptr %self, i64 3)
  call void @Py_IncRef(ptr %answer)
  ret ptr %answer
""",
    "list": f"""
  %items = load i64, ptr %result
  %do_fit = icmp ule i64 %items, {_ROOM}
  br i1 %do_fit, label %make, label %undo0
make:
  %answer = call ptr @PyList_New(i64 %items)
  %is_made = icmp ne ptr %answer, null
  br i1 %is_made, label %next, label %full
next:
  %index = phi i64 [0, %make], [%following, %put]
  %is_full = icmp eq i64 %index, %items
  br i1 %is_full, label %full, label %box
box:
  %item_at = getelementptr i64, ptr %room, i64 %index
  %item = load i64, ptr %item_at
  %item_object = call ptr @PyLong_FromLongLong(i64 %item)
  %is_boxed = icmp ne ptr %item_object, null
  br i1 %is_boxed, label %put, label %no_memory
put:
  call i32 @PyList_SetItem(ptr %answer, i64 %index, ptr %item_object)
  %following = add i64 %index, 1
  br label %next
no_memory:
  call void @Py_DecRef(ptr %answer)
  ret ptr null
full:
  ret ptr %answer
""",
}


class _MethodDef(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("function", ctypes.c_void_p),
        ("flags", ctypes.c_int),
        ("doc", ctypes.c_char_p),
    )


def shortcut(
    code: MachineCode, shapes: Sequence[Shape], general: Callable[..., Any], *, lists: bool
) -> Callable[..., Any]:
    """A built-in that calls `code`, or `general` for arguments of other shapes.

    It is `general` itself unless the arguments and the result are of the few kinds that it knows.
    """
    result = code.result
    gives_a_number = isinstance(result, Whole) and not result.is_bool
    if gives_a_number and not LEAST <= result.low < result.high <= MOST:  # type: ignore[union-attr]
        return general
    are_arrays = tuple(isinstance(s, Parts) and s.maker == array_kind("q") for s in shapes)
    are_known = all(a or shape == INT for a, shape in zip(are_arrays, shapes, strict=True))
    if not (are_known and (gives_a_number or (result == NONE and not lists))):
        return general
    answer = "list" if lists else "number" if gives_a_number else "nothing"
    definition, _ = _definition(are_arrays[:-1] if lists else are_arrays, answer)
    make = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.py_object, ctypes.c_void_p)
    own = struct.pack("P", code.address) + code.parameters, general, code.fail, None
    function: Callable[..., Any] = make(("PyCFunction_NewEx", ctypes.pythonapi))(
        ctypes.addressof(definition), own, None
    )
    return function


@remembered
def _definition(are_arrays: tuple[bool, ...], answer: str) -> tuple[_MethodDef, object]:
    """What CPython needs to know of the function, and the loader that keeps its code."""
    text = _program(are_arrays, answer)
    key = hashlib.sha256(machine.identity() + text.encode()).hexdigest()[:40]
    if (code := cache.load(key)) is None:
        cache.store(key, code := machine.object_code(text, is_optimised=True))
    symbols = {name: machine.address_of(ctypes.pythonapi[name]) for name in _API}
    entry, loader = machine.load(code, _NAME, symbols)
    return _MethodDef(b"shortcut", machine.address_of(entry), _FASTCALL, None), loader


def _program(are_arrays: tuple[bool, ...], answer: str) -> str:
    known = {"view": _VIEW, "flags": _WRITABLE_WITH_FORMAT, "code": ord("q"), "room": _ROOM}
    count, word = len(are_arrays), 0
    parts = [f"declare {kind.format(name)}" for name, kind in _API.items()]
    parts.append(_HEAD.format(name=_NAME, count=count, words=2 * count + 2, **known))
    for n, is_array in enumerate(are_arrays):
        text = _TAKE + (_ARRAY if is_array else _NUMBER)
        parts.append(text.format(n=n, next=n + 1, word=word, **known))
        word += 1 + is_array
    releases = (f"call void @PyBuffer_Release(ptr %view{n})" for n in range(count) if are_arrays[n])
    room = _LAST_ARRAY.format(word=word, **known) if answer == "list" else ""
    parts.append(
        _TAIL.format(count=count, releases="\n".join(releases), room=room, answer=_ANSWERS[answer])
    )
    return "\n".join(parts)
