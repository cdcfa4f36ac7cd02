"""`pegbox rules`."""

import click

import pegbox
from pegbox_cli.drawing.page import RulesPage
from pegbox_cli.drawing.picture import new_console
from pegbox_cli.parameters import game_argument


@click.command()
@game_argument
def rules(game: pegbox.Game) -> None:
    """Explain how GAME is played, and list its options."""
    new_console().print(RulesPage(game))
