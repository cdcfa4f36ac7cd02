"""What makes two jobs the same: in this process, and on disk."""

import ast
import hashlib
import importlib.util
import inspect
import sys
from collections.abc import Iterable
from enum import Enum
from functools import cache, cached_property
from importlib import metadata
from pathlib import Path
from types import FunctionType, MethodType

import attrs

from pegbox_native import machine, plugin
from pegbox_native.job import Job

# These are covered by their versions, or have no part in what is compiled.
_LIBRARIES = {"attr", "attrs", "llvmlite", "numba", "numpy", "pluggy", *sys.stdlib_module_names}
_DEEPEST = 12


class Identity:
    """A job as text, with the modules that define its parts."""

    def __init__(self, job: Job) -> None:
        self.modules = {"pegbox"}
        self._local: list[object] = []  # kept alive, as they go by their ids
        parts = self._describe(attrs.astuple(job, recurse=False), 0)
        self.text = f"{parts}{[_settings(name) for name in sorted(self.modules - _LIBRARIES)]}"

    @property
    def is_portable(self) -> bool:
        """Whether another process can find the same code by its names."""
        return not self._local

    def _describe(self, value: object, depth: int) -> str:
        def parts(values: Iterable[object]) -> str:
            return ",".join(self._describe(part, depth + 1) for part in values)

        if value is None or type(value) in (bool, int, float, str, bytes):
            return repr(value)
        if isinstance(value, type | FunctionType):
            return self._name(value)
        if depth < _DEEPEST:
            if isinstance(value, Enum):
                return f"{self._name(type(value))}.{value.name}"
            if isinstance(value, MethodType):
                return f"({parts((value.__self__, value.__func__.__name__))})"
            if type(value) is tuple:
                return f"({parts(value)})"
            if (fields := _fields(value)) is not None:
                return f"{self._name(type(value))}({parts(fields)})"
        self._local.append(value)
        return f"<{id(value)}>"

    def _name(self, thing: type | FunctionType) -> str:
        found: object = sys.modules.get(thing.__module__)
        for part in thing.__qualname__.split("."):
            found = getattr(found, part, None)
        if found is not thing or thing.__module__ == "__main__" or not file_of(thing.__module__):
            self._local.append(thing)
            return f"<{id(thing)}>"
        self.modules |= {base.__module__ for base in getattr(thing, "__mro__", (thing,))}
        return f"{thing.__module__}:{thing.__qualname__}"

    @cached_property
    def disk_key(self) -> str | None:
        """The job, the tools, the processor and the sources; None if it is unsafe to store."""
        sources = source_digest(self.modules) if self.is_portable else None
        if sources is None:
            return None
        return hashlib.sha256(repr((self.text, _tools(), sources)).encode()).hexdigest()[:40]


def _fields(value: object) -> list[object] | None:
    """What an object is made of, without what it has merely worked out and kept."""
    cls = type(value)
    if attrs.has(cls):
        return [getattr(value, field.name) for field in attrs.fields(cls)]
    if not hasattr(value, "__dict__") or cls.__module__ == "builtins":
        return None
    own = vars(value).items()
    return [
        pair
        for pair in own
        if not isinstance(inspect.getattr_static(cls, pair[0], None), cached_property)
    ]


def _settings(module: str) -> list[tuple[str, object]]:
    """A module's plain constants: one that is read from outside is not in its source."""
    names = vars(sys.modules[module]) if module in sys.modules else {}
    return [pair for pair in list(names.items()) if pair[0][:2] != "__" and _is_plain(pair[1])]


def _is_plain(value: object) -> bool:
    if type(value) is tuple:
        return all(map(_is_plain, value))
    return type(value) in (bool, int, float, str)


@cache
def _tools() -> object:
    versions = [metadata.version(name) for name in ("attrs", "llvmlite", "numba")]
    compiler = [path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py"))]
    return sys.version, versions, machine.processor(), hashlib.sha256(b"".join(compiler)).digest()


def file_of(module: str) -> Path | None:
    name = getattr(sys.modules.get(module), "__file__", None)
    return Path(name) if name and name.endswith(".py") and Path(name).is_file() else None


def _file_of_unloaded(module: str) -> Path | None:
    spec = importlib.util.find_spec(module)
    return Path(spec.origin) if spec and spec.origin else None


def source_digest(modules: Iterable[str]) -> str | None:
    """A hash of these modules' files. It is None if one has changed while this process ran."""
    digest = hashlib.sha256()
    try:
        for module in sorted(modules):
            if module.partition(".")[0] not in _LIBRARIES:
                path = file_of(module) or _file_of_unloaded(module)
                if path is None or path.stat().st_mtime > plugin.IMPORTED_AT:
                    return None
                digest.update(hashlib.sha256(path.read_bytes()).digest())
    except (OSError, ImportError, ValueError, AttributeError, TypeError):
        return None
    return digest.hexdigest()


def with_imports(modules: Iterable[str]) -> list[str]:
    """These modules and all that they import, since a constant may have come from any of them."""
    found = sorted(set(modules))
    for module in found:
        found += sorted(set(_imports(module)) - set(found))
    return [name for name in found if name.partition(".")[0] not in _LIBRARIES and file_of(name)]


@cache
def _imports(module: str) -> list[str]:
    path = file_of(module)
    if path is None or module.partition(".")[0] in _LIBRARIES:
        return []
    found: list[str] = []
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            found += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            relative = "." * node.level + (node.module or "")
            base = importlib.util.resolve_name(relative, sys.modules[module].__package__)
            found += [base, *(f"{base}.{alias.name}" for alias in node.names)]
    return [name for name in found if name in sys.modules]
