"""Any program that is spoken to in lines of text."""

import contextlib
import queue
import signal
from collections.abc import Sequence
from typing import IO

from pegbox_process.process import Process


class Child(Process):
    """A running program. It is killed by `close`, or else when this object or Python goes away.

    Args:
        command: the program and its arguments. No shell sees them.
        errors: a file for its standard error, which is ours by default.

    Raises:
        OSError: the program cannot be started.
    """

    def __init__(self, command: Sequence[str], *, errors: IO[bytes] | None = None) -> None:
        lines: queue.SimpleQueue[bytes | int] = queue.SimpleQueue()  # the exit status comes last
        super().__init__(command, lines.put, lines.put, errors=errors, own_group=False)
        self._lines = lines

    def send(self, line: str) -> None:
        """Write a line, without waiting. If the program has ended, the next `receive` tells."""
        self._send(line.encode())

    def receive(self, seconds: float | None = None) -> str:
        """The next line of output, without its ending.

        Raises `TimeoutError` after `seconds`, and `EOFError` if the program has ended.
        """
        try:
            line = self._lines.get(timeout=None if seconds is None else max(seconds, 0))
        except queue.Empty:
            raise TimeoutError from None
        if isinstance(line, int):
            self._lines.put(line)
            raise EOFError
        return line.decode(errors="replace").rstrip("\r\n")

    def _disown(self) -> None:
        super()._disown()
        self._lines = queue.SimpleQueue()
        self._lines.put(0)


def describe_exit(status: int) -> str:
    """An exit status in words, such as "exit status 3" or "signal SIGSEGV"."""
    with contextlib.suppress(ValueError):
        return f"signal {signal.Signals(-status).name}"
    return f"exit status {status}"
