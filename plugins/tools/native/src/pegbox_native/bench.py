"""`pegbox bench`: how fast a game runs in each engine, or why it does not compile."""

import contextlib
import json
import math
import time
from typing import Any

import click

import pegbox
from pegbox_cli import game_argument, progress, rules_options
from pegbox_native.engine import engine_for

_MOST_FORCED_STEPS = 100


@click.command()
@game_argument
@rules_options
@click.option(
    "--seconds",
    type=click.FloatRange(0.01, 3600),
    default=1.0,
    show_default=True,
    help="How long to time each engine.",
)
@click.option(
    "--limit",
    type=click.IntRange(1),
    default=1000,
    show_default=True,
    help="The most steps in one game.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def bench(
    game: pegbox.Game, options: dict[str, str], seconds: float, limit: int, as_json: bool
) -> None:
    """Time uniformly random games of GAME in Python and as machine code.

    If its rules or its advice for bots do not compile, this names the line that prevents it.
    """
    if math.isnan(seconds):  # it slips through every range
        raise click.BadParameter("nan is not a number of seconds", param_hint="--seconds")
    rules = game.load(**options)
    speeds = {"python": _speed(pegbox.Engine(rules), seconds, limit)}
    began = time.perf_counter()
    with progress("Compiling"):
        engine = engine_for(rules, wait=True)
    ready = time.perf_counter() - began
    if not engine.obstacle:
        speeds["native"] = _speed(engine, seconds, limit)
        with progress("Compiling the bots' search"):
            _search_once(rules)
    in_search = None if engine.obstacle else engine.refusal

    if as_json:
        obstacles = {"obstacle": engine.obstacle, "search_obstacle": in_search}
        click.echo(json.dumps({**speeds, "seconds_to_ready": ready, **obstacles}, default=str))
        return
    click.echo(f"{'engine':8}{'games/s':>12}{'steps/s':>14}")
    for name, speed in speeds.items():
        click.echo(f"{name:8}{speed['games']:12,.0f}{speed['steps']:14,.0f}")
    if engine.obstacle:
        click.echo(f"\n{game.title} runs in Python, as it does not compile:\n{engine.obstacle}")
    else:
        ratio = speeds["native"]["games"] / speeds["python"]["games"]
        click.echo(f"\nMachine code is {ratio:,.0f} times as fast, and was ready in {ready:.1f} s.")
    if in_search:
        click.echo(f"But the bots search in Python, as this does not compile:\n{in_search}")


def _search_once(rules: pegbox.Rules[Any]) -> None:
    """Have a bot compile its search, which takes in the game's advice too."""
    with contextlib.suppress(pegbox.PegboxError):  # no bot is installed, or can play this game
        match = pegbox.Match(rules, seed=0)
        for _ in range(_MOST_FORCED_STEPS):  # a bot does not think about an only move
            if len(legal := match.legal()) == 1:
                match.play(legal[0])
        pegbox.bot("strong", iterations=1, seed=0).choose(match.view(match.turn))


def _speed(engine: pegbox.Engine[Any], seconds: float, limit: int) -> dict[str, float]:
    """Games and steps per CPU second, from a run of about `seconds`."""
    games = 1
    while True:
        began = time.process_time()
        with progress(f"Timing {engine.name}", games) as report:
            played = engine.playouts(games, limit=limit, progress=report)
        spent = max(time.process_time() - began, 1e-6)
        if spent >= seconds / 2:
            return {"games": played.games / spent, "steps": played.steps / spent}
        games = max(2 * games, int(games * min(seconds / spent, 30)))
