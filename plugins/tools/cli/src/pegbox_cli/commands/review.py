"""`pegbox review`."""

import json
import sys
from itertools import islice
from typing import Any

import click

import pegbox
from pegbox import formats
from pegbox.review import review_match
from pegbox.text import printing_aside
from pegbox_cli import parameters
from pegbox_cli.bars import progress
from pegbox_cli.playing.players import ADVISER
from pegbox_cli.streams import printable


@click.command()
@click.argument("file")
@click.option(
    "--game",
    "number",
    type=click.IntRange(1, sys.maxsize),
    metavar="NUMBER",
    help="Which game of a file that holds several. By default the first.",
)
@click.option("--seat", metavar="N", help="Judge only this seat's moves: its number or name.")
@click.option("--bot", default=ADVISER, metavar="NAME", show_default=True, help="The bot to ask.")
@click.option(
    "--seconds",
    type=float,
    metavar="S",
    help="The time for the whole review. By default half a second a move, and at most 20.",
)
@click.option("--iterations", type=int, metavar="N", help="In place of a time: work for a search.")
@click.option("--seed", type=int, metavar="N", help="With --iterations, the review repeats.")
@parameters.rules_options
@parameters.rules_file_option
@parameters.encoding_option
@parameters.json_option
def review(
    file: str,
    number: int | None,
    seat: str | None,
    options: dict[str, str],
    encoding: str | None,
    as_json: bool,
    **settings: Any,
) -> None:
    """Show who stood better in the finished game in FILE, and the moves that turned it.

    FILE is a saved match, or a record in any installed format. Each move is judged only by what
    its player could see.
    """
    with printing_aside():
        match = _read(file, number, options, encoding)
        only = None if seat is None else parameters.find_seat(match.rules, seat)
        with progress("Reviewing", 100) as show:
            found = review_match(
                match, seat=only, progress=lambda share: show(int(100 * share)), **settings
            )
    if as_json:
        print(json.dumps(found.as_dict()))
    else:
        from pegbox_cli.drawing.review import print_review  # slow to import

        print_review(found, match)


def _read(
    file: str, number: int | None, options: dict[str, str], encoding: str | None
) -> pegbox.Match[Any]:
    games = formats.read(formats.read_file(file), file, options, encoding=encoding)
    found = next(islice(games, (number or 1) - 1, None), None)
    if number is None and next(games, None) is not None:
        note = f"{file} holds several games. This is the first; --game chooses another."
        print(printable(note), file=sys.stderr)
    if found is None:
        raise pegbox.RecordError(f"{file} has no game {number or 1}")
    if isinstance(found, pegbox.RecordError):
        raise found
    return found
