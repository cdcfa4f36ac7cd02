"""What runs inside a `Worker`.

Each message is a line. The parent sends its settings, and then `(number, pickled call)` for a job
or `(number, None)` to cancel it. The worker sends `(number, kind, pickled value)`.
"""

import base64
import contextlib
import faulthandler
import os
import pickle
import queue
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, NoReturn

from pegbox_process.process import after_fork, kill_group, write_all


class JobError(Exception):
    """A job has failed in a way that cannot be raised in the parent, such as by `sys.exit`."""


class Job:
    """A call that a worker runs. `is_cancelled` turns true when its future is cancelled."""

    def __init__(self, number: int, call: bytes, send: Callable[[object], None]) -> None:
        self.is_cancelled = False
        self._number, self._call, self._send = number, call, send

    def report(self, value: object) -> None:
        """Send a value to the job's `on_report`, from any thread. Raises what `pickle` raises."""
        self._send((self._number, "report", pickle.dumps(value)))

    def _run(self) -> None:
        _current.set(self)
        try:
            function, arguments = pickle.loads(self._call)
            kind, pickled = "result", pickle.dumps(function(*arguments))
        except BaseException as error:
            kind, pickled = "error", _pickled_error(error)
        with contextlib.suppress(Exception):
            sys.stdout.flush()  # the parent may kill this process as soon as it has the answer
        self._send((self._number, kind, pickled))


_current: ContextVar[Job] = ContextVar("job")


def current_job() -> Job:
    """The job that this thread of a worker runs. Raises `LookupError` anywhere else."""
    return _current.get()


def encode(message: object) -> bytes:
    return base64.b64encode(pickle.dumps(message))


def decode(line: bytes) -> Any:
    return pickle.loads(base64.b64decode(line))


def serve() -> NoReturn:
    """Be a worker until the parent goes away."""
    signal.signal(signal.SIGINT, lambda *_: None)  # what Ctrl-C means is for the parent to say
    faulthandler.enable()
    del sys.argv[1:]
    try:
        _Server().run()
    except BaseException:
        traceback.print_exc()
        os._exit(1)  # without waiting for any thread


class _Server:
    def __init__(self) -> None:
        # The pipes move out of the way of jobs that print or read.
        self._input, self._output = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", 0)
        os.dup2(2, 1)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        after_fork(self._output.close)  # or a job's fork would hide this process's death
        self._sending = threading.Lock()
        self._open: dict[int, Job] = {}
        self._waiting: queue.SimpleQueue[Job] = queue.SimpleQueue()

    def run(self) -> NoReturn:
        setup, threads, idle_seconds = decode(self._input.readline() or _leave())
        threading.Thread(target=self._listen, daemon=True).start()
        if setup:
            setup()
        while True:
            try:
                job = self._waiting.get(timeout=idle_seconds)
            except queue.Empty:
                if not self._open:
                    _leave()
                continue
            if threads:
                threading.Thread(target=self._do, args=(job,), daemon=True).start()
            else:
                self._do(job)

    def _do(self, job: Job) -> None:
        if not job.is_cancelled:
            job._run()
        del self._open[job._number]

    def _listen(self) -> NoReturn:
        try:
            for number, call in map(decode, self._input):
                if call is not None:
                    self._open[number] = Job(number, call, self._send)
                    self._waiting.put(self._open[number])
                elif job := self._open.get(number):
                    job.is_cancelled = True
        finally:
            _leave()

    def _send(self, message: object) -> None:
        line = encode(message) + b"\n"
        with self._sending:
            try:
                write_all(self._output, line)
            except OSError:
                _leave()


def _pickled_error(error: BaseException) -> bytes:
    note = "In the worker:\n" + "".join(traceback.format_exception(error)).rstrip()
    if isinstance(error, Exception):
        with contextlib.suppress(Exception):
            error.add_note(note)
            pickle.loads(pickled := pickle.dumps(error))
            return pickled
    stand_in = JobError(f"{type(error).__name__}: {error}")
    stand_in.add_note(note)
    return pickle.dumps(stand_in)


def _leave() -> NoReturn:
    kill_group(os.getpid())
    os._exit(0)
