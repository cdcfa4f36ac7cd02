"""A program that is spoken to in lines of text: an outside engine, or one of the arena's tables."""

import contextlib
import os
import queue
import signal
import subprocess
import sys
import threading
import weakref
from collections.abc import Sequence
from typing import IO

_GRACE_SECONDS = 2


class Child:
    """A running program. It is ended by `close`, or else when this object or Python goes away.

    With `own_group` it does not hear the terminal's Ctrl-C, and all that it started ends with it.
    """

    def __init__(
        self, command: Sequence[str], *, errors: IO[bytes] | None = None, own_group: bool = False
    ) -> None:
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            start_new_session=own_group,
        )
        self._end = weakref.finalize(self, _end, self._process, own_group)
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(
            target=_forward, args=(self._process.stdout, self._lines), daemon=True
        ).start()

    def send(self, line: str) -> None:
        """Write a line. If the program has ended, the next `receive` tells."""
        assert self._process.stdin
        with contextlib.suppress(OSError, ValueError):
            self._process.stdin.write(f"{line}\n".encode())
            self._process.stdin.flush()

    def receive(self, seconds: float | None = None) -> str:
        """The next line. Raises `TimeoutError`, or `EOFError` when the program has ended."""
        try:
            line = self._lines.get(timeout=None if seconds is None else max(seconds, 0))
        except queue.Empty:
            raise TimeoutError from None
        if not line:
            self._lines.put(line)
            raise EOFError
        return line.decode(errors="replace").rstrip("\r\n")

    def close(self, *, patient: bool = False) -> int:
        """End the program, and give its exit status. If `patient`, let it end by itself first."""
        if patient:
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._process.wait(_GRACE_SECONDS)
        self._end()
        return self._process.wait()


def describe_exit(status: int) -> str:
    """An exit status in words."""
    with contextlib.suppress(ValueError):
        return f"signal {signal.Signals(-status).name}"
    return f"exit status {status}"


def _forward(output: IO[bytes], lines: "queue.SimpleQueue[bytes]") -> None:
    with output:
        for line in output:
            lines.put(line)
    lines.put(b"")


def _end(process: "subprocess.Popen[bytes]", own_group: bool) -> None:
    if own_group and sys.platform != "win32":
        with contextlib.suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
    assert process.stdin
    with contextlib.suppress(OSError):
        process.stdin.close()
