"""Playing a run on a Dask cluster. Each thread of its workers keeps one table."""

import contextlib
import itertools
import logging
import threading
import uuid
from collections.abc import Generator, Iterable
from concurrent.futures import CancelledError
from typing import Any

from pegbox_bots.arena.plan import Pairing, Plan
from pegbox_bots.arena.result import Result
from pegbox_bots.arena.table import ArenaError, Tables, sketch_of

_CONNECT_SECONDS = 10
_GAMES_AHEAD = 2000  # how many the scheduler holds at a time

_tables_by_run: dict[str, Tables] = {}
_lock = threading.Lock()


def play_on_cluster(
    plan: Plan, games: Iterable[Pairing], address: str
) -> Generator[Result, None, None]:
    """Yield each game as it ends. Dask plays those of a lost worker again elsewhere."""
    try:
        import distributed
    except ImportError:
        raise ArenaError("--scheduler needs Dask: install pegbox with the extra [dask]") from None
    dask: Any = distributed  # only partly annotated
    for name in ("distributed", "distributed.client"):  # they repeat errors as tracebacks
        logging.getLogger(name).setLevel(logging.CRITICAL)

    try:
        client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise ArenaError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    run, sketch, waiting = uuid.uuid4().hex, sketch_of(plan), iter(games)
    running = dask.as_completed(loop=client.loop)

    def submit(count: int) -> None:
        for pairing in itertools.islice(waiting, count):
            key = f"arena-{run}-{pairing.number}"
            running.add(
                client.submit(_play, run, plan, sketch, pairing, key=key, priority=-pairing.number)
            )

    with client:
        try:
            submit(_GAMES_AHEAD)
            for future in running:
                yield future.result()
                future.release()
                submit(1)
        except (CancelledError, OSError, ImportError, dask.KilledWorker) as error:
            problem = str(error).partition("\n")[0]
            raise ArenaError(
                f"the cluster failed, and no finished game is lost: {problem}"
            ) from None
        finally:
            if client.status == "running":
                with contextlib.suppress(Exception):  # idle tables also end by themselves
                    client.cancel(list(running.futures))
                    client.run(_close, run, on_error="ignore")


def _play(run: str, plan: Plan, sketch: str | None, pairing: Pairing) -> Result:
    with _lock:
        if run not in _tables_by_run:
            _tables_by_run[run] = Tables(plan, sketch)
        tables = _tables_by_run[run]
    return tables.play(pairing)


def _close(run: str) -> None:
    with _lock:
        tables = _tables_by_run.pop(run, None)
    if tables:
        tables.close()
