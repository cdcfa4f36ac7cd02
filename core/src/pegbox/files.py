"""Reading and writing whole files safely."""

import os
import re
import time
from contextlib import suppress
from pathlib import Path

from pegbox.errors import RecordError

LARGEST_FILE = 64 * 1024 * 1024

_SCRATCH = re.compile(r"\.(?:pegbox-(?P<writer>\d{1,9})-)?[0-9a-f]{12}\.tmp")
_LONGEST_WRITE = 3600  # seconds
_CROWD = 500  # files, which are too many to look through at every write
_crowded_folders: set[Path] = set()


def read_file(path: str | os.PathLike[str]) -> bytes:
    """The bytes of a file. Raises `RecordError` if it cannot be read, or is larger than 64 MB."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        raise RecordError(f"{path}: cannot read it: {_cause(error)}") from None
    if len(data) > LARGEST_FILE:
        raise RecordError(f"{path}: it is larger than the limit of {LARGEST_FILE >> 20} MB")
    return data


def write_file(path: str | os.PathLike[str], data: bytes) -> None:
    """Replace a file in one step, so a crash leaves the old or the new. Raises `RecordError`.

    The scratch files that killed programs have left in the same folder are removed.
    """
    try:
        target = Path(os.path.realpath(path))
        if Path(path).exists() and not Path(path).is_file():
            Path(path).write_bytes(data)  # a device or a pipe must not be replaced
            return
        if target.exists() and not os.access(target, os.W_OK):  # renaming over it would not ask
            raise PermissionError("it is read-only")
        _sweep(target.parent)
        scratch = target.with_name(f".pegbox-{os.getpid()}-{os.urandom(6).hex()}.tmp")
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


def _sweep(folder: Path) -> None:
    if folder in _crowded_folders:
        return
    with suppress(OSError):
        names = os.listdir(folder)  # noqa: PTH208, as paths take ten times as long
        if len(names) > _CROWD:
            _crowded_folders.add(folder)
        for found in filter(None, map(_SCRATCH.fullmatch, names)):
            with suppress(OSError):
                scratch = folder / found[0]
                is_old = time.time() - scratch.stat().st_mtime > _LONGEST_WRITE
                if is_old or (found["writer"] and _has_ended(int(found["writer"]))):
                    scratch.unlink()


def _has_ended(process: int) -> bool:
    try:
        if os.name == "posix":  # on Windows this would not ask, but interrupt
            os.kill(process, 0)
    except ProcessLookupError:
        return True
    return False


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
