"""Getting a job's machine code: from memory, from disk, or from the compiler here or in a child."""

import contextlib
import importlib.util
import os
import pickle
import subprocess
import sys
import threading
from collections import OrderedDict

import attrs

from pegbox_native import cache
from pegbox_native.identity import Identity, file_of, with_imports
from pegbox_native.job import Job, ObjectCode
from pegbox_native.machine import MachineCode
from pegbox_native.obstacle import Obstacle, UnsupportedError

_MOST_KEPT = 256
_built: OrderedDict[str, tuple[Identity, MachineCode | Obstacle]] = OrderedDict()
_one_child = threading.Lock()


def build(job: Job, *, in_background: bool) -> MachineCode | Obstacle:
    """A child process compiles for the background, as Numba would hold this one's GIL."""
    identity = Identity(job)
    if identity.text not in _built:
        code: ObjectCode | Obstacle | None = cache.load(identity.disk_key)
        if code is None and in_background and identity.disk_key:
            code = _compile_in_child(job, identity)
        code = code or _compile(job, identity)
        built = code if isinstance(code, Obstacle) else MachineCode(code, job.width)
        while len(_built) >= _MOST_KEPT:
            _built.popitem(last=False)
        _built[identity.text] = identity, built
    return _built[identity.text][1]


def _compile(job: Job, identity: Identity) -> ObjectCode | Obstacle:
    with cache.claimed(identity.disk_key):
        if code := cache.load(identity.disk_key):
            return code
        try:
            from pegbox_native.compiler.linker import object_code

            code = object_code(job)
            code = attrs.evolve(
                code, modules=tuple(with_imports({*code.modules, *identity.modules}))
            )
        except UnsupportedError as error:
            return error.obstacle()
        except Exception as error:  # a fault in the compiler must not stop the game either
            return Obstacle(f"the compiler failed: {type(error).__name__}: {error}")
        cache.store(identity.disk_key, code)
        return code


def _compile_in_child(job: Job, identity: Identity) -> ObjectCode | Obstacle | None:
    """None if a child cannot do it. One that outlives this process still fills the cache."""
    files = {name: str(path) for name in identity.modules if (path := file_of(name))}
    program = f"import sys; sys.path[:] = {sys.path!r}; import {__name__} as b; b.serve_parent()"
    with _one_child:
        try:
            child = subprocess.run(
                [sys.executable, "-c", program],
                input=pickle.dumps(files) + pickle.dumps(job),
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # out of reach of Ctrl-C
                check=True,
            )
            key, code = pickle.loads(child.stdout)
        except Exception:
            return None
    return code if key == identity.disk_key else None


def serve_parent() -> None:
    """The child's side of `_compile_in_child`."""
    answer, sys.stdout = sys.stdout.buffer, sys.stderr  # a game may print
    with contextlib.suppress(AttributeError):
        os.nice(5)
    for name, file in pickle.load(sys.stdin.buffer).items():
        _import(name, file)
    job = pickle.load(sys.stdin.buffer)
    identity = Identity(job)
    pickle.dump((identity.disk_key, _compile(job, identity)), answer)


def _import(name: str, file: str) -> None:
    try:
        importlib.import_module(name)
    except ImportError:  # a sketch, which was loaded by its path
        spec = importlib.util.spec_from_file_location(name, file)
        assert spec is not None
        assert spec.loader is not None
        sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[name])
