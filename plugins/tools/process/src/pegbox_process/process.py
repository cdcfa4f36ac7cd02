"""Starting, feeding and ending a process, on each operating system."""

import contextlib
import os
import queue
import signal
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable, Sequence
from subprocess import DEVNULL, PIPE, Popen
from typing import IO, Any

_GRACE_SECONDS = 2
_NEW_PROCESS_GROUP = 0x200  # Windows sends no Ctrl-C to a process with this creation flag
_CHUNK_BYTES = 1 << 16

_running: "weakref.WeakSet[Process]" = weakref.WeakSet()


class Process:
    """A process that is killed by `close`, or else when this object or Python goes away.

    A thread calls `on_line` with each line of its output, and at last `on_exit` with its status.
    """

    def __init__(
        self,
        command: Sequence[str],
        on_line: Callable[[bytes], None],
        on_exit: Callable[[int], None],
        *,
        errors: IO[bytes] | int | None,
        own_group: bool,
    ) -> None:
        self._popen, lifeline = _start(command, errors, own_group)
        self._pipes = [self._popen.stdin, self._popen.stdout, lifeline]
        self._input: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._kill = weakref.finalize(self, _kill, self._popen, own_group, lifeline, self._input)
        self.pid = self._popen.pid
        _running.add(self)
        reading = (self._popen, on_line, on_exit, self._kill)
        threading.Thread(target=_read, args=reading, daemon=True).start()
        threading.Thread(target=_write, args=(self._popen.stdin, self._input), daemon=True).start()

    @property
    def has_ended(self) -> bool:
        """Whether the process is gone, or belongs to the process that this one is a fork of."""
        return not self._kill.alive

    def close(self, *, patient: bool = False) -> int:
        """Kill the process, if `patient` after a moment to end by itself. Returns its status."""
        return _finish(self._popen, self._kill, _GRACE_SECONDS if patient else 0)

    def _send(self, line: bytes) -> None:
        """Queue a line for the process. This never waits, even if the process does not read."""
        self._input.put(line + b"\n")

    def _disown(self) -> None:
        """A fork of the parent must neither kill the process nor keep its pipes open."""
        self._kill.detach()
        self._popen.returncode = 0  # so that nothing here waits for it
        for pipe in filter(None, self._pipes):
            pipe.close()


def after_fork(action: Callable[[], object]) -> None:
    """Have each fork of this process call `action`."""
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=action)


def _disown_all() -> None:
    for process in _running:
        process._disown()


after_fork(_disown_all)


def kill_group(leader: int) -> None:
    """Kill a process that was started with `own_group`, and all that it has started."""
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            command = ["taskkill", "/F", "/T", "/PID", str(leader)]
            subprocess.call(command, stdout=DEVNULL, stderr=DEVNULL)
        else:
            os.killpg(leader, signal.SIGKILL)


def _start(
    command: Sequence[str], errors: IO[bytes] | int | None, own_group: bool
) -> tuple[Popen[bytes], IO[bytes] | None]:
    """The process, and on Linux a lifeline: a pipe whose closing makes the kernel kill it."""
    # Unbuffered pipes have no locks that a fork could inherit while they are held.
    options: dict[str, Any] = {"stdin": PIPE, "stdout": PIPE, "stderr": errors, "bufsize": 0}
    if sys.platform == "win32":
        return Popen(command, creationflags=_NEW_PROCESS_GROUP if own_group else 0, **options), None
    if sys.platform != "linux":
        return Popen(command, start_new_session=own_group, **options), None
    import fcntl

    # PR_SET_PDEATHSIG would not do: it fires when the thread that started the process ends.
    theirs, ours = os.pipe()
    try:
        popen = Popen(command, start_new_session=own_group, pass_fds=[theirs], **options)
        with contextlib.suppress(OSError):
            fcntl.fcntl(theirs, fcntl.F_SETOWN, -popen.pid if own_group else popen.pid)
            fcntl.fcntl(theirs, fcntl.F_SETSIG, signal.SIGKILL)
            fcntl.fcntl(theirs, fcntl.F_SETFL, os.O_ASYNC)
    except BaseException:
        os.close(ours)
        raise
    finally:
        os.close(theirs)
    return popen, os.fdopen(ours, "wb", buffering=0)


def write_all(pipe: IO[bytes], data: bytes) -> None:
    """Write to an unbuffered pipe, which may take only a part at a time."""
    rest = memoryview(data)
    while rest:
        rest = rest[pipe.write(rest) :]


def _write(pipe: IO[bytes], lines: "queue.SimpleQueue[bytes | None]") -> None:
    with contextlib.suppress(OSError), pipe:
        while (line := lines.get()) is not None:
            write_all(pipe, line)


def _read(
    popen: Popen[bytes],
    on_line: Callable[[bytes], None],
    on_exit: Callable[[int], None],
    kill: Callable[[], None],
) -> None:
    assert popen.stdout
    unfinished = bytearray()
    try:
        with popen.stdout as pipe:
            while chunk := pipe.read(_CHUNK_BYTES):
                unfinished += chunk
                if b"\n" in chunk:
                    *lines, unfinished = unfinished.split(b"\n")
                    for line in lines:
                        on_line(bytes(line) + b"\n")
        if unfinished:
            on_line(bytes(unfinished))
    finally:
        on_exit(_finish(popen, kill, _GRACE_SECONDS))


def _finish(popen: Popen[bytes], kill: Callable[[], None], grace: float) -> int:
    with contextlib.suppress(subprocess.TimeoutExpired):
        popen.wait(grace)
    kill()
    return popen.wait()


def _kill(
    popen: Popen[bytes],
    own_group: bool,
    lifeline: IO[bytes] | None,
    lines: "queue.SimpleQueue[bytes | None]",
) -> None:
    if own_group:
        kill_group(popen.pid)
    popen.kill()
    popen.wait()
    lines.put(None)
    if lifeline:
        lifeline.close()
