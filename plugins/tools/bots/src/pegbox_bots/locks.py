"""Keeping two runs from writing one file."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from pegbox import RecordError


def lock(file: IO[bytes]) -> bool:
    """Lock an open file until it is closed. False if another has locked it."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:  # some network file systems have no locks
            return not isinstance(error, BlockingIOError)
    return True


@contextmanager
def reserved(path: Path) -> Iterator[None]:
    """Keep other runs from `path` while the block runs. Raises `RecordError`.

    The lock is on a hidden file beside it, since one on `path` would end when that is replaced.
    """
    hidden = path.with_name(f".{path.name}.lock")
    try:
        file = hidden.open("ab")
    except OSError as error:
        raise RecordError(f"{path}: cannot write it: {error.strerror}") from None
    with file:
        if not lock(file):
            raise RecordError(f"{path}: another run is writing to it")
        try:
            yield
        finally:
            with suppress(OSError):
                hidden.unlink()
