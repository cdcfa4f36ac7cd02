"""From a function and its constants to one optimised object file with a single entry."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.compiler_lock import global_compiler_lock

from pegbox_native import machine
from pegbox_native.compiler import calls, functions, kinds, pipeline
from pegbox_native.compiler.values import Emitter, Known, Reader, Value, parts_of, runtime
from pegbox_native.job import Job, ObjectCode
from pegbox_native.layout import Shape
from pegbox_native.obstacle import UnsupportedError

_RESULTS = {kinds.INT: "int", kinds.FLOAT: "float", kinds.BOOL: "bool", kinds.NONE: "none"}


@lru_cache(maxsize=2)
def _session(width: int, first_constant: int) -> functions.Session:
    return functions.Session()


@contextmanager
def _without_collector() -> Iterator[None]:
    """Compiling makes millions of objects, and looking for cycles among them slows it down."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def object_code(job: Job) -> ObjectCode:
    """Compile a job. Raises `UnsupportedError`."""
    with global_compiler_lock, _without_collector():
        session = _session(job.width, id(job.constants[0]) if job.constants else 0)
        kinds.width.set(job.width)
        functions.session.set(session)
        library = pipeline.Library()
        with pipeline.context().push_code_library(library):
            result = _write_entry(job, library)
        module = _linked(library)
    target = machine.target_machine()
    _optimise(module, target)
    return ObjectCode(
        target.emit_object(module), result, tuple(sorted(filter(None, session.modules)))
    )


def _write_entry(job: Job, library: pipeline.Library) -> Shape:
    """The entry follows Numba's convention, and takes the addresses of arguments and result."""
    context, addresses = pipeline.context(), (types.voidptr, types.voidptr)
    module = library.create_ir_module(machine.ENTRY)
    signature = context.call_conv.get_function_type(types.none, addresses)
    entry = ir.Function(module, signature, machine.ENTRY)
    e = Emitter(context, ir.IRBuilder(entry.append_basic_block()))
    given, returned = context.call_conv.get_arguments(entry)

    shape = ("tuple", *job.shapes)
    arguments = parts_of(Value(kinds.type_of(shape), lambda e: Reader.at(e, given).read(shape)))
    result = runtime(calls.call(job.function, [*map(Known, job.constants), *(arguments or [])], {}))
    e(result)
    offset = 0
    for part in _scalars(result):
        bits = e.builder.zext(e(part), kinds.WORD) if part.type == kinds.BOOL else e(part)
        place = cgutils.pointer_add(e.builder, returned, offset, bits.type.as_pointer())
        e.builder.store(bits, place, align=1)
        offset += getattr(bits.type, "width", 64) // 8
    context.call_conv.return_native_none(e.builder)
    library.add_ir_module(module)
    return _result_shape(result.type)


def _scalars(value: Value) -> Iterator[Value]:
    if (parts := parts_of(value)) is not None:
        for part in parts:
            yield from _scalars(runtime(part))
    elif value.type != kinds.NONE:
        yield value


def _result_shape(kind: types.Type) -> Shape:
    kind = types.unliteral(kind)
    if isinstance(kind, types.BaseTuple):
        return ("tuple", *map(_result_shape, kinds.part_types(kind) or ()))
    if kind not in _RESULTS and not isinstance(kind, kinds.CellsType):
        raise UnsupportedError(f"it returns {kinds.in_words(kind)}, and only numbers can come back")
    return _RESULTS.get(kind, "cells")


def _linked(entry: pipeline.Library) -> Any:
    whole = llvm.parse_assembly(entry.texts[0])
    libraries = list({id(needed): needed for needed in entry.needs}.values())
    seen = set(map(id, libraries))
    for library in libraries:
        if not isinstance(library, pipeline.Library):  # one of Numba's own helpers
            whole.link_in(library._get_module_for_linking(), preserve=True)
            continue
        for needed in library.needs:
            if id(needed) not in seen:
                seen.add(id(needed))
                libraries.append(needed)
        for module in map(llvm.parse_assembly, library.texts):
            for function in module.functions:
                if not (function.is_declaration or library.is_recursive):
                    function.add_function_attribute("alwaysinline")
            whole.link_in(module)
    return whole


def _optimise(module: Any, target: Any) -> None:
    for function in module.functions:
        if not function.is_declaration and function.name != machine.ENTRY:
            function.linkage = "internal"
    for variable in module.global_variables:
        if not variable.is_declaration:
            variable.linkage = "internal"
    module.verify()
    tuning = llvm.create_pipeline_tuning_options(speed_level=2)
    tuning.loop_vectorization = tuning.slp_vectorization = False
    builder = llvm.create_pass_builder(target, tuning)
    builder.getModulePassManager().run(module, builder)
    machine.check_symbols(
        [part.name for part in (*module.functions, *module.global_variables) if part.is_declaration]
    )
