"""`pegbox hint`."""

import json

import click

import pegbox
from pegbox_cli import parameters
from pegbox_cli.playing.players import ADVISER, advise
from pegbox_cli.streams import printable


@click.command()
@parameters.game_argument
@parameters.rules_options
@parameters.seed_option
@parameters.setup_option
@parameters.moves_option
@click.option("--bot", default=ADVISER, metavar="NAME", show_default=True, help="The bot to ask.")
@parameters.seconds_option
@parameters.json_option
def hint(
    game: pegbox.Game,
    options: dict[str, str],
    seed: int | None,
    setup: str | None,
    moves: str,
    bot: str,
    seconds: float | None,
    as_json: bool,
) -> None:
    """Ask a bot for a move in a position of GAME."""
    match = parameters.match_after(game.load(**options), seed, setup, moves)
    if match.outcome:
        raise pegbox.MoveError(f"the game is over: {match.outcome.reason}")
    move = advise(view := match.view(match.turn), bot, seconds, seed)
    written = view.written.get(move, move)
    found = {"move": move} | ({"written": written} if written != move else {})
    print(json.dumps(found) if as_json else printable(written))
