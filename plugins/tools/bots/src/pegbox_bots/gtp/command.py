"""`pegbox gtp`."""

import contextlib
import sys

import click

import pegbox
from pegbox_bots.gtp.engine import handlers_of
from pegbox_bots.gtp.go_engine import GoEngine
from pegbox_bots.gtp.othello_engine import OthelloEngine
from pegbox_bots.gtp.protocol import serve
from pegbox_bots.gtp.timed_bot import TimedBot
from pegbox_cli import encoding_option, find_game, rules_options

_ENGINES: dict[str, type[GoEngine | OthelloEngine]] = {"go": GoEngine, "reversi": OthelloEngine}


@click.command()
@click.argument("game")
@rules_options
@click.option("--bot", default="strong", show_default=True, metavar="NAME", help="Who plays.")
@click.option("--seconds", type=float, metavar="S", help="The most time for a move.")
@click.option("--seed", type=int, metavar="N", help="Decides the bot's luck.")
@encoding_option
def gtp(
    game: str,
    options: dict[str, str],
    bot: str,
    seconds: float | None,
    seed: int | None,
    encoding: str | None,
) -> None:
    """Be a Go or Othello engine for Sabaki, GoGui and others.

    GAME is go, or reversi (also called othello). The engine speaks the Go Text Protocol on standard
    input and output. Unless -o says otherwise, Go has Chinese rules and Reversi Othello's opening.
    """
    name = "reversi" if game.lower() == "othello" else find_game(game).id
    if name not in _ENGINES:
        raise pegbox.OptionError(f"GTP is a protocol for go and reversi, not for {name}")
    answers = sys.stdout.buffer
    with (
        contextlib.redirect_stdout(sys.stderr),  # what a bot prints must not pass for an answer
        contextlib.closing(TimedBot(bot, seconds, seed)) as player,
    ):
        serve(handlers_of(_ENGINES[name](options, player, encoding)), sys.stdin.buffer, answers)
