"""Object code on disk. A cache that is missing, damaged or unwritable only costs time."""

import contextlib
import hashlib
import os
import sys
from pathlib import Path

from pegbox import RecordError
from pegbox.formats import write_file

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


def load(key: str) -> bytes | None:
    if (folder := _folder()) is None:
        return None
    try:
        data = (folder / f"{key}.code").read_bytes()
    except OSError:
        return None
    seal, body = data[:_DIGEST_BYTES], data[_DIGEST_BYTES:]
    return body if seal == _seal(key, body) else None


def store(key: str, body: bytes) -> None:
    if (folder := _folder()) is None:
        return
    with contextlib.suppress(OSError, RecordError):
        write_file(folder / f"{key}.code", _seal(key, body) + body)
        entries = sorted(folder.glob("*.code"), key=lambda entry: entry.stat().st_mtime)
        for entry in entries[:-_MOST_ENTRIES]:
            entry.unlink()
