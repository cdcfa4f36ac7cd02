"""A Python process that calls functions for its parent. `jobs` is its other side."""

import contextlib
import itertools
import pickle
import sys
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from subprocess import DEVNULL
from typing import Any, Self, TypeVar

from pegbox_process.child import describe_exit
from pegbox_process.jobs import JobError, decode, encode
from pegbox_process.process import Process

T = TypeVar("T")

_MAIN = "import sys; sys.path[:] = sys.argv[1:]; from pegbox_process.jobs import serve; serve()"


class WorkerEndedError(Exception):
    """A worker's process has ended before a job did. `status` is its exit status."""

    def __init__(self, status: int) -> None:
        super().__init__(status)
        self.status = status

    def __str__(self) -> str:
        return f"its process ended with {describe_exit(self.status)}"


class Worker(Process):
    """A new Python process with our `sys.path`, which Ctrl-C does not reach.

    It is killed, with all that it has started, by `close`, at the end of a `with` block, or when
    this object or its parent goes away. What it prints goes to standard error.

    Args:
        setup: a function that it calls before it unpickles any job.
        threads: run each job at once in a thread, and not in order in the main thread.
        quiet: drop what it prints.
        idle_seconds: let it end by itself after so long without a job.

    Raises:
        OSError: the process cannot be started.
    """

    def __init__(
        self,
        setup: Callable[[], object] | None = None,
        *,
        threads: bool = False,
        quiet: bool = False,
        idle_seconds: float | None = None,
    ) -> None:
        settings = encode((setup, threads, idle_seconds))
        self._numbers = itertools.count()
        self._jobs = jobs = _OpenJobs()
        command = [sys.executable, "-c", _MAIN, *map(str, sys.path)]
        errors = DEVNULL if quiet else None
        super().__init__(command, jobs.hear, jobs.fail, errors=errors, own_group=True)
        self._send(settings)

    def submit(
        self,
        function: Callable[..., T],
        *arguments: object,
        on_report: Callable[[Any], object] | None = None,
    ) -> Future[T]:
        """Have `function(*arguments)` called in the process, without waiting for it.

        A thread calls `on_report` with each value that the job gives to `current_job().report`.

        Returns:
            A future of the result, or of the job's exception, a `JobError` or a
            `WorkerEndedError`. It can be cancelled until it is done: a job that waits never
            starts, and one that runs sees `current_job().is_cancelled`.

        Raises:
            Exception: whatever `pickle` raises for the function or an argument.
        """
        call, number = pickle.dumps((function, arguments)), next(self._numbers)
        future: Future[T] = Future()
        self._jobs[number] = future, on_report
        future.add_done_callback(lambda _: self._forget(number, future))
        self._send(encode((number, call)))
        if self.has_ended:
            self.close()
        return future

    def close(self, *, patient: bool = False) -> int:
        """Kill the process from any thread, and return its status. Open jobs fail at once."""
        status = super().close(patient=patient)
        self._jobs.fail(status)
        return status

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _forget(self, number: int, future: Future[Any]) -> None:
        self._jobs.pop(number, None)
        if future.cancelled():
            future.set_running_or_notify_cancel()  # wakes `concurrent.futures.wait`
            self._send(encode((number, None)))

    def _disown(self) -> None:
        super()._disown()
        self._jobs = _OpenJobs()


class _OpenJobs(dict[int, tuple[Future[Any], Callable[[Any], object] | None]]):
    """Each job's future and `on_report`. The reading thread holds this, and not the worker."""

    def hear(self, line: bytes) -> None:
        if not line.endswith(b"\n"):  # the process died while it wrote
            return
        number, kind, pickled = decode(line)
        if (job := self.get(number)) is None:
            return
        future, on_report = job
        try:
            value = pickle.loads(pickled)
        except Exception as error:
            kind, value = "error", JobError(f"its answer cannot be read: {error!r}")
        with contextlib.suppress(InvalidStateError):  # it was cancelled just now
            if kind == "result":
                future.set_result(value)
            elif kind == "error":
                future.set_exception(value)
            elif on_report:
                on_report(value)

    def fail(self, status: int) -> None:
        for future, _ in self.copy().values():
            with contextlib.suppress(InvalidStateError):
                future.set_exception(WorkerEndedError(status))
