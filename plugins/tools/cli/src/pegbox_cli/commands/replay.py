"""`pegbox replay`."""

import json
import sys

import click

import pegbox
from pegbox import formats
from pegbox_cli import parameters
from pegbox_cli.streams import printable


@click.command()
@click.argument("file")
@parameters.rules_options
@parameters.rules_file_option
@parameters.encoding_option
@parameters.json_option
def replay(file: str, options: dict[str, str], encoding: str | None, as_json: bool) -> None:
    """Replay each game in FILE, and show its moves and last position.

    FILE is a saved match, or a record in any installed format.
    """
    failed = False
    for match in formats.read(formats.read_file(file), file, options, encoding=encoding):
        if isinstance(match, pegbox.RecordError):
            failed = True
            sys.stdout.flush()
            print(f"Error: {printable(str(match))}", file=sys.stderr)
        elif as_json:
            notes = {"notes": match.info["notes"]} if match.info.get("notes") else {}
            print(json.dumps(match.view(match.turn).as_dict() | notes))
        else:
            from pegbox_cli.drawing.record import print_record  # slow to import

            print_record(match)
    if failed:
        sys.stdout.flush()
        raise click.exceptions.Exit(1)
