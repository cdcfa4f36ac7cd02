"""`pegbox games`. It must answer at once, so it does without Rich."""

import json

import attrs
import click

import pegbox
from pegbox_cli.parameters import json_option
from pegbox_cli.streams import printable


@click.command()
@json_option
def games(as_json: bool) -> None:
    """List the installed games."""
    installed = pegbox.games()
    if as_json:
        print(json.dumps([_describe(game) for game in installed]))
        return
    width = max((len(game.id) for game in installed), default=0)
    for game in installed:
        print(printable(f"{game.id:{width}}  {game.summary}".rstrip()))
    if not installed:
        click.echo("No game is installed.", err=True)


def _describe(game: pegbox.Game) -> dict[str, object]:
    options = [attrs.asdict(option) for option in game.options]
    return {"id": game.id, "title": game.title, "summary": game.summary, "options": options}
