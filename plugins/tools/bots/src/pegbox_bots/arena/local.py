"""Playing a run on this machine's cores."""

import contextlib
import itertools
import os
from collections.abc import Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

from pegbox_bots.arena.plan import Pairing, Plan, pairings
from pegbox_bots.arena.result import Result
from pegbox_bots.arena.table import Tables, sketch_of
from pegbox_cli import find_game


def play_games(plan: Plan, games: int, *, jobs: int | None = None) -> Generator[Result, None, None]:
    """Play the plan's first `games` games, `jobs` at once, and yield each as it ends.

    The games run in processes of their own, which know the installed plugins and the plan's
    sketch, but nothing else that was given to `pegbox.register`. Raises `PegboxError`.
    """
    rules = find_game(plan.game).load(**plan.options)
    return play_here(plan, itertools.islice(pairings(plan, rules), games), jobs)


def play_here(
    plan: Plan, games: Iterable[Pairing], jobs: int | None
) -> Generator[Result, None, None]:
    jobs, waiting = jobs or _cores(), iter(games)
    running: set[Future[Result]] = set()
    tables = Tables(plan, sketch_of(plan))
    with ThreadPoolExecutor(jobs) as threads, contextlib.closing(tables):
        while True:
            for pairing in itertools.islice(waiting, jobs - len(running)):
                running.add(threads.submit(tables.play, pairing))
            if not running:
                return
            finished, running = wait(running, return_when=FIRST_COMPLETED)
            for future in sorted(finished, key=lambda future: future.exception() is not None):
                yield future.result()


def _cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1
