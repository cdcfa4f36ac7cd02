"""Numba, cut down to type inference and lowering: optimising each function alone is wasted time."""

from functools import cache, cached_property
from typing import Any

from numba.core import (
    compiler,
    compiler_machinery,
    interpreter,
    typed_passes,
    types,
    untyped_passes,
)
from numba.core.registry import cpu_target

PREFIX = "pegbox_"
MODULE = "compiled"


class Library:
    """Stands in for Numba's code library, and only gathers a function's LLVM."""

    recorded_timings = None

    def __init__(self) -> None:
        self.modules: list[Any] = []
        self.needs: list[Any] = []
        self.is_recursive = False
        self._reload_init: set[Any] = set()

    @property
    def codegen(self) -> Any:
        return cpu_target.target_context.codegen()

    def create_ir_module(self, name: str) -> Any:
        return self.codegen._create_empty_module(name)

    def add_ir_module(self, module: Any) -> None:
        self.modules.append(module)

    def add_linking_library(self, library: Any) -> None:
        self.needs.append(library)

    @cached_property
    def texts(self) -> list[str]:
        return [str(module) for module in self.modules]


class _Interpreter(interpreter.Interpreter):
    def _remove_unused_temporaries(self) -> None:
        # Numba's tidying loses the value of a `:=` that is used at once.
        if not any(step.opname == "COPY" for step in self.bytecode):
            interpreter.Interpreter._remove_unused_temporaries(self)


@compiler_machinery.register_pass(mutates_CFG=True, analysis_only=False)
class _Translate(untyped_passes.TranslateByteCode):
    _name = "pegbox_translate_bytecode"

    def run_pass(self, state: Any) -> bool:
        state.func_ir = _Interpreter(state.func_id).interpret(state.bc)
        return True


class _Pipeline(compiler.CompilerBase):
    def define_pipelines(self) -> list[Any]:
        manager = compiler_machinery.PassManager("pegbox")
        for step in (
            _Translate,
            untyped_passes.FixupArgs,
            untyped_passes.IRProcessing,
            untyped_passes.ReconstructSSA,
            typed_passes.NopythonTypeInference,
            typed_passes.PreLowerStripPhis,
            typed_passes.IRLegalization,
            typed_passes.NativeLowering,
            typed_passes.NoPythonBackend,
        ):
            manager.add_pass(step)
        manager.finalize()
        return [manager]


@cache
def context() -> Any:
    """Numba's target, but our functions keep their names: a recursive call must know its own."""
    target = cpu_target.target_context
    cpu_target.typing_context.refresh()
    target.refresh()

    def mangler(name: str, *arguments: Any, **keywords: Any) -> Any:
        if name.startswith(f"{MODULE}.{PREFIX}"):
            return name.removeprefix(f"{MODULE}.")
        return target.mangler(name, *arguments, **keywords)

    return target.subtarget(mangler=mangler)


def lower(
    function: Any, arguments: tuple[types.Type, ...], result: types.Type | None, library: Library
) -> types.Type:
    """Add the LLVM of `function` to `library`, and return the type of its result."""
    flags: Any = compiler.Flags()  # its metaclass turns each declared option into a property
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    steps = _Pipeline(cpu_target.typing_context, context(), library, arguments, result, flags, {})
    inferred: types.Type = steps.compile_extra(function).signature.return_type
    return inferred
