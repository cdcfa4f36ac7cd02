"""Object code on disk. A cache that is missing, damaged or unwritable only costs time."""

import contextlib
import hashlib
import os
import pickle
import sys
from collections.abc import Iterator
from pathlib import Path

from pegbox import RecordError
from pegbox.formats import write_file
from pegbox_native.identity import source_digest
from pegbox_native.job import ObjectCode

_MOST_ENTRIES = 1000
_DIGEST_BYTES = 32


def _folder() -> Path | None:
    """The cache's folder, unless someone else could put code there."""
    try:
        base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
        default = Path(base or Path.home() / ".cache") / "pegbox"
        folder = Path(os.environ.get("PEGBOX_CACHE") or default) / "native"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        status = folder.stat()
    except (OSError, RuntimeError):
        return None
    is_ours = sys.platform == "win32" or (
        status.st_uid == os.getuid() and not status.st_mode & 0o22
    )
    return folder if is_ours else None


def _seal(key: str, body: bytes) -> bytes:
    """Shows that a file is whole, and stands under its own name."""
    return hashlib.sha256(key.encode() + body).digest()


def load(key: str | None) -> ObjectCode | None:
    if key is None or (folder := _folder()) is None:
        return None
    try:
        data = (folder / f"{key}.code").read_bytes()
    except OSError:
        return None
    if _seal(key, data[_DIGEST_BYTES:]) != data[:_DIGEST_BYTES]:
        return None
    code: ObjectCode
    sources, code = pickle.loads(data[_DIGEST_BYTES:])
    return code if source_digest(code.modules) == sources else None


def store(key: str | None, code: ObjectCode) -> None:
    if key is None or (folder := _folder()) is None:
        return
    if (sources := source_digest(code.modules)) is None:
        return
    body = pickle.dumps((sources, code))
    with contextlib.suppress(OSError, RecordError):
        write_file(folder / f"{key}.code", _seal(key, body) + body)
        entries = sorted(folder.glob("*.code"), key=lambda entry: entry.stat().st_mtime)
        for entry in entries[:-_MOST_ENTRIES]:
            entry.unlink()


@contextlib.contextmanager
def claimed(key: str | None) -> Iterator[None]:
    """Wait for any other process that is compiling the same job, so that it is done once."""
    with contextlib.ExitStack() as stack:
        if key and (folder := _folder()) and sys.platform != "win32":
            import fcntl

            with contextlib.suppress(OSError):
                lock = stack.enter_context((folder / f"{key[:2]}.lock").open("a"))
                fcntl.flock(lock, fcntl.LOCK_EX)
        yield
