"""`pegbox arena`."""

import contextlib
import itertools
import json
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

import pegbox
from pegbox_bots.arena.fixture import Fixture
from pegbox_bots.arena.journal import Journal, default_path, header_of
from pegbox_bots.arena.plan import Amounts, Plan, cycle_length, pairings
from pegbox_bots.arena.report import print_standings
from pegbox_bots.arena.running import check_bots, play_fixtures
from pegbox_bots.arena.standings import Standings
from pegbox_cli import find_game, printable, progress, rules_options

_USUAL_GAMES = 100
_INTERRUPTED = 130


def _amounts(kind: type[float]) -> Callable[[object, object, str | None], Amounts]:
    """Reads one number, or one for each bot with commas between; "-" leaves one to its bot."""

    def read(_context: object, _option: object, text: str | None) -> Amounts:
        try:
            parts = ["-"] if text is None else text.split(",")
            each = [None if part.strip() == "-" else kind(part) for part in parts]
        except ValueError:
            number = "a whole number" if kind is int else "a number"
            raise click.BadParameter(f"give {number}, or one for each bot with commas") from None
        return each[0] if len(each) == 1 else each

    return read


@click.command()
@click.argument("game")
@click.argument("bots", nargs=-1, required=True, metavar="BOT BOT...")
@rules_options
@click.option(
    "--games",
    type=click.IntRange(1, 10_000_000),
    metavar="N",
    help=f"How many games in all. By default {_USUAL_GAMES}, rounded up to make the seats even.",
)
@click.option(
    "--seconds",
    callback=_amounts(float),
    metavar="S[,S...]",
    help="The time for a move: for all bots, or for each, as in 0.05,0.2.",
)
@click.option(
    "--iterations",
    callback=_amounts(int),
    metavar="N[,N...]",
    help="A budget that repeats exactly: for all bots, or for each.",
)
@click.option(
    "--threads",
    default="1",
    callback=_amounts(int),
    metavar="N[,N...]",
    help="The threads of a search: for all bots, or for each.",
)
@click.option(
    "--clock",
    type=click.Choice(["wall", "cpu"]),
    default="wall",
    help="With cpu, a busy machine does not weaken the bots.",
)
@click.option("--opening", default=0, metavar="N", help="Begin each game with N random steps.")
@click.option("--seed", default=0, metavar="N", help="Decides deals, openings and the bots' luck.")
@click.option("--timeout", type=float, metavar="S", help="A bot that takes longer forfeits.")
@click.option(
    "--results",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Where games are kept and resumed from. By default a file named after the run.",
)
@click.option(
    "--jobs",
    type=click.IntRange(1, 1024),
    metavar="N",
    help="Games at once. By default one a core.",
)
@click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
@click.option("--json", "as_json", is_flag=True, help="Print the standings as JSON.")
def arena(
    game: str,
    bots: tuple[str, ...],
    games: int | None,
    results: Path | None,
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
    **settings: Any,
) -> None:
    """Measure bots against each other.

    They play seeded games and take turns in each seat. Every finished game is kept in a file, so
    the same command carries on a run that was stopped.
    """
    rules = find_game(game).load(**settings["options"])
    if len(bots) < 2:
        names = ", ".join(kind.name for kind in pegbox.bots(rules) if not kind.argument)
        raise pegbox.OptionError(f"name at least two bots, or one twice; choose from {names}")
    if not scheduler:  # a cluster has bots of its own
        check_bots(bots, rules)
    plan = Plan(game, bots, **settings)
    cycle = cycle_length(plan, rules)
    games = games or math.ceil(_USUAL_GAMES / cycle) * cycle
    header = header_of(plan, rules)
    path = results or default_path(header)
    standings = Standings(plan, rules)

    with contextlib.closing(Journal(path, header)) as journal:
        for result in journal.read():
            if result.number <= games:
                standings.add(result)
        done = frozenset(standings.numbers)
        if len(done) == games:
            _say(f"{path} holds all these games already; delete it to play them again.")
        elif done:
            _say(f"Carrying on after the {len(done):,} games in {path}.")
        left = (p for p in itertools.islice(pairings(plan, rules), games) if p.number not in done)
        run = play_fixtures((Fixture(plan, pairing) for pairing in left), jobs, scheduler)
        try:
            with contextlib.closing(run), progress("Playing", games) as report:
                report(len(done))
                for result in run if len(done) < games else ():
                    journal.append(result)
                    standings.add(result)
                    report(len(standings.numbers))
        except KeyboardInterrupt:
            _say(f"Stopped after {len(standings.numbers):,} games. The same command carries on.")

    if as_json:
        click.echo(json.dumps(standings.as_dict() | {"results": str(path)}))
    elif standings.numbers:
        print_standings(standings.as_dict())
        click.echo(printable(f"The games are in {path}."))
    if len(standings.numbers) < games:
        raise SystemExit(_INTERRUPTED)


def _say(message: str) -> None:
    click.echo(printable(message), err=True)
