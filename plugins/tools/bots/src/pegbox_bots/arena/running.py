"""Playing many games at once, on this machine's cores or on a cluster."""

import contextlib
import itertools
import os
from collections.abc import Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import Any

import pegbox
from pegbox_bots.arena.cluster import play_on_cluster
from pegbox_bots.arena.fixture import Fixture
from pegbox_bots.arena.plan import Plan, pairings
from pegbox_bots.arena.pool import RefereePool
from pegbox_bots.arena.result import Result
from pegbox_cli import find_game


def play_games(plan: Plan, games: int, *, jobs: int | None = None) -> Generator[Result, None, None]:
    """Play the first `games` games of a plan, in processes of their own.

    Those know the installed plugins and the plan's sketch, but nothing else that was given to
    `pegbox.register`.

    Args:
        plan: the game, the bots and their budget.
        games: how many to play.
        jobs: how many to play at once; by default one for each core.

    Returns:
        A generator that yields each game as it ends. Closing it stops the rest.

    Raises:
        PegboxError: a name or an option is wrong, or the game's own code fails.
    """
    rules = find_game(plan.game).load(**plan.options)
    chosen = itertools.islice(pairings(plan, rules), games)
    return play_fixtures((Fixture(plan, pairing) for pairing in chosen), jobs)


def play_fixtures(
    fixtures: Iterable[Fixture], jobs: int | None, scheduler: str | None = None
) -> Generator[Any, None, None]:
    """Yield the `sum_up` of each game as it ends. Raises `PegboxError`."""
    if jobs and scheduler:
        raise pegbox.OptionError("--jobs is for this machine: a cluster plays one game a thread")
    return play_on_cluster(fixtures, scheduler) if scheduler else _play_here(fixtures, jobs)


def check_bots(names: Iterable[str], rules: pegbox.Rules[Any]) -> None:
    """Refuse a mistyped bot, or one that does not play this game. Raises `PegboxError`."""
    for name in names:
        pegbox.bot_type(name).check(rules)


def _play_here(fixtures: Iterable[Fixture], jobs: int | None) -> Generator[Any, None, None]:
    jobs, waiting = jobs or usable_cores(), iter(fixtures)
    running: set[Future[Any]] = set()
    with ThreadPoolExecutor(jobs) as threads, contextlib.closing(RefereePool()) as pool:
        while True:
            for fixture in itertools.islice(waiting, jobs - len(running)):
                running.add(threads.submit(pool.play, fixture))
            if not running:
                return
            # On Windows, Ctrl-C is heard only between waits.
            finished, running = wait(running, timeout=1, return_when=FIRST_COMPLETED)
            for future in sorted(finished, key=lambda future: future.exception() is not None):
                yield future.result()


def usable_cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1
