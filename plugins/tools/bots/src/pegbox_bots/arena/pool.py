"""Referees in other processes, which a bot may crash or hang without harm to the run."""

import contextlib
import queue
import signal
import threading
import time
from collections.abc import Iterator
from typing import Any

from pegbox_bots.arena import referee
from pegbox_bots.arena.fixture import ArenaError, Fixture
from pegbox_bots.arena.result import Forfeit
from pegbox_process import JobError, Worker, WorkerEndedError

_SLOWEST_SECONDS = 600  # for all that is on no bot's clock: starting, compiling, the rules
_IDLE_SECONDS = 120  # a cluster's worker outlives a killed run, and would keep its processes
_KILLED_FROM_OUTSIDE = (-9, -signal.SIGTERM)


class _Attempt:
    """One try at a game, and what the referee has reported of it so far."""

    def __init__(self, fixture: Fixture) -> None:
        self._fixture = fixture
        self.moves: list[str] = []
        self.seat: int | None = None  # whose clock is running
        self._is_compiling = False

    @property
    def patience(self) -> float:
        is_timed = self.seat is not None and not self._is_compiling
        return self._fixture.plan.patience if is_timed else _SLOWEST_SECONDS

    def run(self, worker: Worker, *write_off: object) -> Any:
        """The game's result. Raises `TimeoutError`, `WorkerEndedError` or `ArenaError`."""
        events: queue.SimpleQueue[tuple[str, Any]] = queue.SimpleQueue()
        job = worker.submit(referee.play, self._fixture, *write_off, on_report=events.put)
        job.add_done_callback(lambda _: events.put(("error", job.exception())))
        result = self._follow(events)
        try:
            job.result(self._fixture.plan.patience)
        except Exception:  # a bot's `close` went wrong, but the result stands
            worker.close()
        return result

    def _follow(self, events: "queue.SimpleQueue[tuple[str, Any]]") -> Any:
        spent = {False: 0.0, True: 0.0}  # since the clock last changed, by `_is_compiling`
        while True:
            start = time.monotonic()
            try:
                kind, value = events.get(timeout=max(self.patience - spent[self._is_compiling], 0))
            except queue.Empty:
                raise TimeoutError from None
            spent[self._is_compiling] += time.monotonic() - start
            if kind == "clock":
                self.seat, spent = value, {False: 0.0, True: 0.0}
            elif kind == "compiling":
                self._is_compiling = value
            elif kind == "move":
                self.moves.append(value)
            elif kind == "error":
                raise ArenaError(str(value)) if isinstance(value, JobError) else value
            else:
                return value


class RefereePool:
    """A process for each thread that plays, kept between games along with its compiled code."""

    def __init__(self) -> None:
        self._free: list[Worker] = []
        self._busy: set[Worker] = set()
        self._is_closed = False
        self._lock = threading.Lock()

    def play(self, fixture: Fixture) -> Any:
        """Play a game, and return its `sum_up`. Raises `ArenaError` for what is no bot's fault."""
        for may_repeat in (True, False):
            attempt = _Attempt(fixture)
            try:
                with self._worker() as worker:
                    return attempt.run(worker)
            except TimeoutError:
                cause, detail = "hang", f"it gave no answer within {attempt.patience:g} s"
            except WorkerEndedError as error:
                if may_repeat and (attempt.seat is None or error.status in _KILLED_FROM_OUTSIDE):
                    continue
                cause, detail = "crash", str(error)
            break
        if attempt.seat is not None:
            forfeit = Forfeit(attempt.seat, cause, detail)
            with contextlib.suppress(TimeoutError, WorkerEndedError), self._worker() as worker:
                return _Attempt(fixture).run(worker, attempt.moves, forfeit)
        raise ArenaError(f"game {fixture.pairing.number} ended in a {cause} that is no bot's fault")

    def close(self) -> None:
        """End the processes. Another thread may call this to stop the games."""
        with self._lock:
            self._is_closed = True
            for worker in (*self._free, *self._busy):
                worker.close()

    @contextlib.contextmanager
    def _worker(self) -> Iterator[Worker]:
        with self._lock:
            if self._is_closed:
                raise ArenaError("the run was stopped")
            self._free = [worker for worker in self._free if not worker.has_ended]
            worker = self._free.pop() if self._free else Worker(idle_seconds=_IDLE_SECONDS)
            self._busy.add(worker)
        try:
            yield worker
        except BaseException:
            worker.close()
            raise
        finally:
            with self._lock:
                self._busy.remove(worker)
                self._free.append(worker)
