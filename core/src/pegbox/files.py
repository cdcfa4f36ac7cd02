"""Reading and writing whole files safely."""

import os
from pathlib import Path

from pegbox.errors import RecordError

LARGEST_FILE = 64 * 1024 * 1024


def read_file(path: str | os.PathLike[str]) -> bytes:
    """The bytes of a file of at most `LARGEST_FILE`. Raises `RecordError`."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        raise RecordError(f"{path}: cannot read it: {_cause(error)}") from None
    if len(data) > LARGEST_FILE:
        raise RecordError(f"{path}: it is larger than the limit of {LARGEST_FILE >> 20} MB")
    return data


def write_file(path: str | os.PathLike[str], data: bytes) -> None:
    """Replace a file in one step, so a crash leaves the old or the new. Raises `RecordError`."""
    try:
        target = Path(os.path.realpath(path))
        if Path(path).exists() and not Path(path).is_file():
            Path(path).write_bytes(data)  # a device or a pipe must not be replaced
            return
        if target.exists() and not os.access(target, os.W_OK):  # renaming over it would not ask
            raise PermissionError("it is read-only")
        scratch = target.with_name(f".{os.urandom(6).hex()}.tmp")
        try:
            with scratch.open("xb") as file:
                if target.exists():  # before the data, which may hold secrets
                    scratch.chmod(target.stat().st_mode)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
    except (OSError, ValueError) as error:
        raise RecordError(f"{path}: cannot write it: {_cause(error)}") from None


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
