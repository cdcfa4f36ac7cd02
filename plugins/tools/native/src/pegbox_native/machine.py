"""LLVM's part: turning a program's text into an object file, and loading that."""

import atexit
import contextlib
import ctypes
import os
import threading
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite
import llvmlite.binding as llvm

# It takes the addresses of parameters, arguments and result. ctypes lets go of the GIL meanwhile.
_Entry = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_char_p, ctypes.c_char_p, ctypes.c_char_p)
# LLVM's own series of passes takes several times as long as these, and gains under a tenth.
_LONGEST_THOROUGH = 1500  # lines
_FEW_PASSES = (
    *("simplify_cfg", "instruction_combine", "jump_threading", "simplify_cfg", "loop_rotate"),
    *("reassociate", "instruction_combine", "aggressive_dce", "simplify_cfg"),
)
# These run a loop a third slower if one of its jumps crosses a border of 32 bytes.
_SLOW_AT_BORDERS = ("skylake", "skylake-avx512", "cascadelake", "cooperlake")
_loading = threading.Lock()
atexit.register(_loading.acquire, timeout=5)  # a thread inside LLVM would crash Python's exit


@cache
def processor() -> tuple[str, str, str]:
    """The system, the name and the features of this machine's processor."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    if llvm.get_host_cpu_name() in _SLOW_AT_BORDERS:
        llvm.set_option("", "-x86-branches-within-32B-boundaries")
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot tell on every system
        features = ""
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features


@cache
def identity() -> bytes:
    """All that object code depends on, beside its program."""
    return repr((llvmlite.__version__, processor())).encode() + Path(__file__).read_bytes()


def has_fast_deposit() -> bool:
    """Whether the processor has PDEP. AMD's before Zen 3 only imitate it, slowly."""
    system, name, features = processor()
    is_slow = name in ("bdver4", "znver1", "znver2")
    return system.startswith("x86_64") and "+bmi2" in features.split(",") and not is_slow


def _target(level: int) -> Any:
    system, name, features = processor()
    target = llvm.Target.from_triple(system)
    relocation = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(name, features, level, relocation, "jitdefault", jit=True)


def step_back() -> None:
    """Let a process that only compiles give way to those that play."""
    with contextlib.suppress(AttributeError, OSError):
        os.nice(5)


def object_code(text: str, is_optimised: bool) -> bytes:
    with _target(2 if is_optimised else 0) as target, llvm.create_context() as context:
        head = f'target triple = "{target.triple}"\ntarget datalayout = "{target.target_data}"\n'
        with llvm.parse_assembly(head + text, context) as module:
            module.verify()
            if is_optimised:
                _optimise(module, target, is_thorough=text.count("\n") <= _LONGEST_THOROUGH)
            code: bytes = target.emit_object(module)
            return code


def _optimise(module: Any, target: Any, is_thorough: bool) -> None:
    tuning = llvm.create_pipeline_tuning_options(speed_level=2)
    tuning.loop_vectorization = tuning.slp_vectorization = False
    builder = llvm.create_pass_builder(target, tuning)
    passes = (
        builder.getModulePassManager() if is_thorough else llvm.create_new_module_pass_manager()
    )
    for name in () if is_thorough else _FEW_PASSES:
        getattr(passes, f"add_{name}_pass")()
    passes.run(module, builder)


def address_of(function: Any) -> int:
    """Where the code of a function from ctypes lies."""
    return ctypes.cast(function, ctypes.c_void_p).value or 0


def load(
    code: bytes, name: str, symbols: Mapping[str, int] | None = None
) -> tuple[Callable[[bytes, bytes, Any], int], object]:
    """An object file's function of this name, and what must be kept for as long as it is used.

    `symbols` are the addresses of what it calls outside C's library.
    """
    with _loading:
        for symbol, address in (symbols or {}).items():
            llvm.add_symbol(symbol, address)
        loader = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _target(0))
        loader.add_object_file(llvm.ObjectFileRef.from_data(code))
        loader.finalize_object()
        return _Entry(loader.get_function_address(name)), loader
