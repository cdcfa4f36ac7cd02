"""`pegbox gtp`."""

import contextlib
import sys

import click

import pegbox
from pegbox_bots.gtp.engine import GoEngine
from pegbox_bots.gtp.protocol import serve
from pegbox_bots.gtp.thinker import Thinker
from pegbox_cli import game_argument, rules_options

_AS_CONTROLLERS_EXPECT = {"supply": "unlimited", "scoring": "area"}


@click.command()
@game_argument
@rules_options
@click.option("--bot", default="strong", show_default=True, metavar="NAME", help="Who plays.")
@click.option("--seconds", type=float, metavar="S", help="The most time for a move.")
@click.option("--seed", type=int, metavar="N", help="Decides the bot's luck.")
def gtp(
    game: pegbox.Game, options: dict[str, str], bot: str, seconds: float | None, seed: int | None
) -> None:
    """Be a Go engine for Sabaki, GoGui and others.

    It speaks the Go Text Protocol on standard input and output. Unless -o says otherwise, buttons
    never run out and the score is by area.
    """
    if game.id != "go":
        raise pegbox.OptionError(
            f"GTP is a protocol for go, not for {game.id}: run `pegbox gtp go`"
        )
    rules = game.load(**_AS_CONTROLLERS_EXPECT | options)
    answers = sys.stdout.buffer
    with (
        contextlib.redirect_stdout(sys.stderr),  # what a bot prints must not pass for an answer
        contextlib.closing(Thinker(bot, seconds, seed)) as thinker,
    ):
        serve(GoEngine(rules, thinker).handlers(), sys.stdin.buffer, answers)
