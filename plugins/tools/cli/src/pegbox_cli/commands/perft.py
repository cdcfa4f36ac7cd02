"""`pegbox perft`."""

import json
import time
from collections.abc import Callable

import click

import pegbox
from pegbox_cli import parameters
from pegbox_cli.bars import progress

_HEAD_START = 0.8  # seconds for plain Python, which finishes small counts before a compiler could


class _TooSlowError(Exception):
    pass


@click.command()
@parameters.game_argument
@click.argument("depth", type=int)
@parameters.rules_options
@parameters.setup_option
@click.option("--turns", is_flag=True, help="Count a seat's steps in a row as one.")
@parameters.json_option
def perft(
    game: pegbox.Game,
    depth: int,
    options: dict[str, str],
    setup: str | None,
    turns: bool,
    as_json: bool,
) -> None:
    """Count the sequences of DEPTH steps from the start of GAME."""
    rules = game.load(**options)
    state = pegbox.Match(rules, seed=0, setup=setup).state if setup else None
    with progress("Counting") as report:
        try:
            nodes = pegbox.Engine(rules).perft(depth, state, turns=turns, progress=_briefly(report))
        except _TooSlowError:
            nodes = pegbox.engine(rules).perft(depth, state, turns=turns, progress=report)
    print(json.dumps({"nodes": nodes}) if as_json else nodes)


def _briefly(report: Callable[[int], None]) -> Callable[[int], None]:
    deadline = time.monotonic() + _HEAD_START

    def watch(count: int) -> None:
        report(count)
        if time.monotonic() > deadline:
            raise _TooSlowError

    return watch
