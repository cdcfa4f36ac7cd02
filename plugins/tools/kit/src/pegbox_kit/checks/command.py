"""`pegbox check`."""

import os
from textwrap import indent

import click

from pegbox import Game
from pegbox_cli import game_argument, printable, progress, rules_options, sketch_path
from pegbox_kit.checks.catalogue import BY_NAME
from pegbox_kit.checks.results import Result
from pegbox_kit.checks.running import GAMES, POSITIONS, Run

_COLOURS = {"passed": "green", "skipped": "yellow", "failed": "red"}


@click.command()
@game_argument
@rules_options
@click.option(
    "--games", type=click.IntRange(1), default=GAMES, show_default=True, help="Matches to play."
)
@click.option(
    "--positions",
    type=click.IntRange(1),
    default=POSITIONS,
    show_default=True,
    help="Positions of each match that get the slower checks.",
)
@click.option(
    "--seed", type=click.IntRange(0, 1 << 62), default=0, help="The seed of the first match."
)
@click.option("--only", type=click.Choice(list(BY_NAME)), multiple=True, help="Run this check.")
@click.option("--moves", help="Check just the position after these moves.")
def check(
    game: Game,
    options: dict[str, str],
    games: int,
    positions: int,
    seed: int,
    only: tuple[str, ...],
    moves: str | None,
) -> None:
    """Check that GAME keeps the rules of pegbox, over seeded random matches.

    Options that -o does not fix are varied. The exit status is 1 if a check fails.
    """
    run = Run(game, only, games=games)
    if moves is None:
        with progress(f"Checking {game.id}", games) as report:
            results = run.explore(options, seed, positions, report)
    else:
        results = run.revisit(game.load(**options), seed, moves)
    for result in results:
        _print(result)
    failures = [result.failure for result in results if result.failure]
    name = os.path.relpath(path) if (path := sketch_path(game)) else game.id
    for failure in failures:
        click.secho(f"\n{failure.check} failed", fg="red", bold=True)
        click.echo(indent(failure.describe(name), "  "))
    if failures:
        raise click.exceptions.Exit(1)
    where = f"{run.inspected:,} positions" if moves is None else "this position"
    click.echo(f"\nNo fault found in {where}.")


def _print(result: Result) -> None:
    verdict = click.style(f"{result.verdict:7}", fg=_COLOURS[result.verdict])
    note = printable(result.note or BY_NAME[result.check].promise, keep="\n")
    click.echo(f"{verdict}  {result.check:9}  {note}")
