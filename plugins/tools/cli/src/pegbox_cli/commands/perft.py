"""`pegbox perft`."""

import json
import time
from collections.abc import Callable
from typing import Any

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
@parameters.json_option
def perft(game: pegbox.Game, depth: int, options: dict[str, str], as_json: bool) -> None:
    """Count the sequences of DEPTH steps from the start of GAME."""
    rules = game.load(**options)
    with progress("Counting") as report:
        try:
            nodes = _count_briefly(rules, depth, report)
        except _TooSlowError:
            nodes = pegbox.engine(rules).perft(depth, progress=report)
    print(json.dumps({"nodes": nodes}) if as_json else nodes)


def _count_briefly(rules: pegbox.Rules[Any], depth: int, report: Callable[[int], None]) -> int:
    deadline = time.monotonic() + _HEAD_START

    def watch(count: int) -> None:
        report(count)
        if time.monotonic() > deadline:
            raise _TooSlowError

    return pegbox.Engine(rules).perft(depth, progress=watch)
