"""Loading object code and calling it. This needs LLVM's loader, but not Numba."""

import ctypes
import pickle
from collections.abc import Iterable
from functools import cache
from typing import Any

import llvmlite.binding as llvm

from pegbox_native.job import ObjectCode
from pegbox_native.layout import restore, size_of
from pegbox_native.obstacle import UnsupportedError

ENTRY = "pegbox_entry"
# Every Python has these loaded. LLVM may put one in place of another, as `exp2` for a `pow`.
_C_LIBRARY = {
    "memcpy", "memmove", "memset", "acos", "acosh", "asin", "asinh", "atan", "atan2", "atanh",
    "ceil", "copysign", "cos", "cosh", "erf", "erfc", "exp", "exp2", "expm1", "fabs", "floor",
    "fmod", "hypot", "ldexp", "lgamma", "log", "log10", "log1p", "log2", "pow", "rint", "round",
    "sin", "sinh", "sqrt", "tan", "tanh", "trunc",
}  # fmt: skip


class _Failure(ctypes.Structure):
    """The start of Numba's description of an error."""

    _fields_ = (("pickled", ctypes.c_void_p), ("size", ctypes.c_int32))


# ctypes lets go of the GIL during the call.
_Entry = ctypes.CFUNCTYPE(
    ctypes.c_int32,
    ctypes.c_char_p,
    ctypes.POINTER(ctypes.POINTER(_Failure)),
    ctypes.c_char_p,
    ctypes.c_char_p,
)


@cache
def processor() -> tuple[str, str, str]:
    """The system, the name and the features of this machine's processor."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot tell on every system
        features = ""
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features


def has_fast_deposit() -> bool:
    """Whether the processor has PDEP. AMD's before Zen 3 only imitate it, slowly."""
    system, name, features = processor()
    is_slow = name in ("bdver4", "znver1", "znver2")
    return system.startswith("x86_64") and "+bmi2" in features.split(",") and not is_slow


def target_machine() -> Any:
    system, name, features = processor()
    target = llvm.Target.from_triple(system)
    relocation = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(name, features, 2, relocation, "jitdefault", jit=True)


def check_symbols(names: Iterable[str]) -> None:
    """Refuse code that needs a run-time library: a missing symbol would end the process."""
    for name in names:
        if not name.startswith("llvm.") and name not in _C_LIBRARY:
            raise UnsupportedError(f"it needs `{name}`, which machine code cannot call")


class MachineCode:
    """Object code, loaded and ready to call."""

    def __init__(self, code: ObjectCode, width: int) -> None:
        self._result, self._width = code.result, width
        self._result_size = size_of(code.result, width) + 8
        self._loader = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
        self._loader.add_object_file(llvm.ObjectFileRef.from_data(code.data))
        self._loader.finalize_object()
        self._entry = _Entry(self._loader.get_function_address(ENTRY))

    def __call__(self, arguments: bytes) -> Any:
        result = ctypes.create_string_buffer(self._result_size)
        failure = ctypes.POINTER(_Failure)()
        if self._entry(result, ctypes.byref(failure), arguments, result) > 0:
            kind, details, _ = pickle.loads(ctypes.string_at(failure[0].pickled, failure[0].size))
            raise kind(*details)
        return restore(self._result, self._width, result.raw)
