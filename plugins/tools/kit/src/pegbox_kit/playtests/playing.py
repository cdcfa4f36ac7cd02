"""Playing the games of a playtest, on all cores."""

import multiprocessing
import os
import signal
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack
from functools import cache
from typing import Any

from attrs import frozen

import pegbox
from pegbox import Chance, Match, Outcome, PegboxError, Rules, Seat
from pegbox.search import fingerprint
from pegbox_cli import find_game
from pegbox_kit.checks.flaws import flaw_from
from pegbox_kit.checks.trials import KITS_STREAM

_MOST_MOVES = 10_000


@frozen
class Fixture:
    """One game to play: `game` is an id or a file, and `players` names a bot for each seat."""

    game: str
    options: tuple[tuple[str, object], ...]
    players: tuple[str, ...]
    seed: int
    seconds: float | None
    iterations: int | None
    opening: int


@frozen
class Played:
    """One finished game. `choices` has the number of legal moves before each move."""

    first: Seat
    outcome: Outcome
    choices: tuple[int, ...]
    course: int  # the same for games that went the same way, chance included


def play_all(fixtures: Sequence[Fixture], jobs: int | None) -> Iterator[Played]:
    """The result of each fixture, in order. Raises `PegboxError`."""
    jobs = min(jobs or _cores(), len(fixtures))
    if jobs == 1:
        yield from map(play, fixtures)
        return
    # Ctrl-C reaches the workers too: let it end them at once, and without a traceback each.
    quietly = (signal.SIGINT, signal.SIG_DFL)
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), signal.signal, quietly)
    try:
        yield from pool.map(play, fixtures)
    except BrokenProcessPool:
        raise PegboxError("a process that was playing games has died") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


@cache
def _rules(game: str, options: tuple[tuple[str, object], ...]) -> Rules[Any]:
    return find_game(game).load(**dict(options))


def play(fixture: Fixture) -> Played:
    """Play one game out. Raises `PegboxError`."""
    try:
        with ExitStack() as bots:
            return _play(fixture, bots)
    except PegboxError:
        raise
    except Exception as error:  # its traceback would not survive the way to the parent process
        problem = flaw_from(error).problem
        raise PegboxError(f"a game crashed; `pegbox check` may find out why.\n{problem}") from None


def _play(fixture: Fixture, closing: ExitStack) -> Played:
    match = Match(_rules(fixture.game, fixture.options), fixture.seed)
    chance, dealt = Chance(fixture.seed, KITS_STREAM), fingerprint(match.state)
    budget = {"seconds": fixture.seconds, "iterations": fixture.iterations}
    bots = [pegbox.bot(name, seed=chance.below(1 << 31), **budget) for name in fixture.players]
    for bot in bots:
        closing.callback(getattr(bot, "close", lambda: None))

    first = match.turn or 0
    choices: list[int] = []
    while (seat := match.turn) is not None and len(choices) < _MOST_MOVES:
        view = match.view(seat)
        is_opening = len(choices) < fixture.opening
        move = view.legal[chance.below(len(view.legal))] if is_opening else bots[seat].choose(view)
        if move == "resign" and move not in view.legal:
            match.resign(seat)
            break
        match.play(move)
        choices.append(len(view.legal))
    outcome = match.outcome or Outcome.draw("it was stopped for going on too long")
    course = fingerprint((dealt, *(step.text for step in match.history)))
    return Played(first, outcome, tuple(choices), course)
