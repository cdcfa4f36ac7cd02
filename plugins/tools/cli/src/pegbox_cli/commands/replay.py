"""`pegbox replay`."""

import json
import sys
from typing import Any

import click

import pegbox
from pegbox import formats
from pegbox_cli import parameters
from pegbox_cli.streams import printable


@click.command()
@click.argument("file")
@parameters.rules_options
@parameters.json_option
def replay(file: str, options: dict[str, str], as_json: bool) -> None:
    """Replay each game in FILE, and show its moves and last position.

    FILE is a saved match, or a record in any installed format.
    """
    failed = False
    for match in formats.read(formats.read_file(file), file, options):
        if isinstance(match, pegbox.RecordError):
            failed = True
            sys.stdout.flush()
            print(f"Error: {printable(str(match))}", file=sys.stderr)
        elif as_json:
            print(json.dumps(match.view(match.turn).as_dict()))
        else:
            _print_game(match)
    if failed:
        sys.stdout.flush()
        raise click.exceptions.Exit(1)


def _print_game(match: pegbox.Match[Any]) -> None:
    from pegbox_cli.drawing.picture import Picture, new_console  # slow to import
    from pegbox_cli.drawing.words import callings, turns

    view, console = match.view(match.turn), new_console()
    console.print(Picture(view, callings(match), is_record=True), crop=False)
    played = (steps for seat, steps in turns(view, aid=False) if seat != pegbox.CHANCE)
    if listed := " ".join(f"{n}.{','.join(steps)}" for n, steps in enumerate(played, 1)):
        console.print(printable(listed))
    console.print()
