"""Playing a run on a Dask cluster. Each thread of its workers keeps one referee's process."""

import contextlib
import itertools
import logging
import tempfile
import threading
import uuid
from collections.abc import Generator, Iterable
from concurrent.futures import CancelledError
from functools import cache
from pathlib import Path
from typing import Any

from attrs import evolve

from pegbox_bots.arena.fixture import ArenaError, Fixture
from pegbox_bots.arena.plan import read_sketch
from pegbox_bots.arena.pool import RefereePool

_CONNECT_SECONDS = 10
_GAMES_AHEAD = 2000  # how many the scheduler holds at a time

_runs: dict[str, "_Run"] = {}
_lock = threading.Lock()


def play_on_cluster(fixtures: Iterable[Fixture], address: str) -> Generator[Any, None, None]:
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
    run, sketch_of, waiting = uuid.uuid4().hex, cache(read_sketch), enumerate(fixtures)
    running = dask.as_completed(loop=client.loop)

    def submit(count: int) -> None:
        for place, fixture in itertools.islice(waiting, count):
            task = (_play, run, fixture, sketch_of(fixture.plan.game))
            running.add(client.submit(*task, key=f"arena-{run}-{place}", priority=-place))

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
                with contextlib.suppress(Exception):  # idle referees also end by themselves
                    client.cancel(list(running.futures))
                    client.run(_close, run, on_error="ignore")


class _Run:
    """A run on one machine of the cluster. That may lack the sketch, so its text comes along."""

    def __init__(self, game: str, sketch: str | None) -> None:
        self.game, self.resources = game, contextlib.ExitStack()
        if sketch is not None and not (Path(game).is_file() and read_sketch(game) == sketch):
            folder = self.resources.enter_context(tempfile.TemporaryDirectory(prefix="pegbox-"))
            self.game = str(Path(folder, Path(game).name))
            Path(self.game).write_text(sketch, "latin-1")
        self.pool = self.resources.enter_context(contextlib.closing(RefereePool()))


def _play(run: str, fixture: Fixture, sketch: str | None) -> Any:
    with _lock:
        here = _runs[run] = _runs.get(run) or _Run(fixture.plan.game, sketch)
    return here.pool.play(evolve(fixture, plan=evolve(fixture.plan, game=here.game)))


def _close(run: str) -> None:
    with _lock:
        if here := _runs.pop(run, None):
            here.resources.close()
