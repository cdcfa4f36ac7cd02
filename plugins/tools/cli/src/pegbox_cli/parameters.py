"""Naming a game, its options and a position on the command line."""

from pathlib import Path
from typing import Any

import click

import pegbox
from pegbox_cli.sketch import load_sketch
from pegbox_cli.wording import quoted

GAME_KEY = "pegbox.game"  # in the context's `meta`, for error messages


def find_game(name: str) -> pegbox.Game:
    """The game with this id, or the one in this .py file."""
    game = load_sketch(Path(name)) if name.endswith(".py") else pegbox.game(name)
    if context := click.get_current_context(silent=True):
        context.meta[GAME_KEY] = game
    return game


def match_after(
    rules: pegbox.Rules[Any], seed: int | None, setup: str | None, moves: str
) -> pegbox.Match[Any]:
    """The match that `--seed`, `--setup` and `--moves` describe."""
    match = pegbox.Match(rules, seed=seed, setup=setup)
    for number, text in enumerate(rules.notation.split(moves), 1):
        try:
            match.play(text)
        except pegbox.MoveError as error:
            raise pegbox.MoveError(f"move {number} ({quoted(text)}): {error}") from None
    return match


def _split_options(
    _context: click.Context, _parameter: click.Parameter, pairs: tuple[str, ...]
) -> dict[str, str]:
    options = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise pegbox.OptionError(f"an option is written as KEY=VALUE, not {quoted(pair)}")
        options[key.strip().lower().replace("-", "_")] = value
    return options


game_argument = click.argument("game", callback=lambda _context, _parameter, name: find_game(name))
"""Gives a command `game: pegbox.Game`, from an id or the path of a .py file."""

rules_options = click.option(
    "-o",
    "--option",
    "options",
    multiple=True,
    metavar="KEY=VALUE",
    callback=_split_options,
    help="Set an option of the game; `pegbox rules GAME` lists them.",
)
"""Gives a command `options: dict[str, str]`, ready for `game.load(**options)`."""

seed_option = click.option("--seed", type=int, metavar="N", help="Fix the deal, dice and lots.")
setup_option = click.option(
    "--setup", metavar="TEXT", help='Start from a position: "black=a1,b2 white=c3 turn=white".'
)
moves_option = click.option(
    "--moves", default="", metavar="TEXT", help='Play these moves first: "e5 c3".'
)
seconds_option = click.option(
    "--seconds", type=float, metavar="S", help="A bot's thinking time for each move."
)
aid_option = click.option(
    "--aid", is_flag=True, help="In a game with secrets, show all that the seat has seen."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
