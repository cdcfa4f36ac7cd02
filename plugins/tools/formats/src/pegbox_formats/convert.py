"""`pegbox convert`."""

import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

import click

from pegbox import Match, MoveError, NotFoundError, RecordError, formats
from pegbox_cli import rules_options
from pegbox_formats.text import one_line, quoted


@click.command()
@click.argument("source", metavar="IN")
@click.argument("target", metavar="OUT")
@click.option("--to", metavar="FORMAT", help="The format to write, if OUT's ending does not tell.")
@click.option("--game", type=click.IntRange(min=1), metavar="NUMBER", help="Take this game only.")
@click.option("--step", type=click.IntRange(min=0), metavar="NUMBER", help="Stop after this step.")
@rules_options
def convert(
    *,
    source: str,
    target: str,
    to: str | None,
    game: int | None,
    step: int | None,
    options: dict[str, str],
) -> None:
    """Write the games in IN to OUT, in the format of OUT's ending.

    Records are .json, .sgf, .pgn, .txt (an Othello transcript) and .psq. A position is .svg or
    .png, and .gif is the whole game. IN is recognised by its content. With --to, OUT may be - for
    standard output.
    """
    write = _format(target, to).write
    assert write is not None
    report = _Report()
    games = formats.read(formats.read_file(source), source, options)
    good = report.good_ones(games if game is None else [_chosen(games, game, source)])
    first = next(good, None)
    if first is None:
        sys.exit(1)
    matches: Iterable[Match[Any]] = chain([first], good)
    written = write(matches if step is None else (_stopped(match, step) for match in matches))
    if report.bad and target != "-" and os.path.realpath(source) == os.path.realpath(target):
        raise RecordError(f"{target} is unchanged, as its bad games would be lost")
    if target == "-":
        sys.stdout.buffer.write(written.data)
    else:
        formats.write_file(target, written.data)
    report.close(written.dropped, target)


class _Report:
    """Tells of bad games at once, and at the end of everything that was left out."""

    def __init__(self) -> None:
        self.good = self.bad = 0
        self._notes: Counter[str] = Counter()

    def good_ones(self, games: Iterable[Match[Any] | RecordError]) -> Iterator[Match[Any]]:
        for game in games:
            if isinstance(game, RecordError):
                self.bad += 1
                _say(f"Error: {game}")
                continue
            self.good += 1
            if isinstance(notes := game.info.pop("notes", None), list):
                self._notes.update(map(str, notes))
            yield game

    def close(self, dropped: Iterable[str], target: str) -> None:
        for note, count in self._notes.items():
            _say(f"Note: {note}" + (f" ({count} of {self.good} games)" if self.good > 1 else ""))
        for note in dropped:
            _say(f"Note: {note}")
        if self.bad:
            _say(f"{target} has {self.good} of the {self.good + self.bad} games.")
            sys.exit(1)


def _say(message: str) -> None:
    click.echo(one_line(message), err=True)


def _format(target: str, name: str | None) -> formats.Format:
    writable = [form for form in formats.installed() if form.write]
    for form in writable:
        if name is None and target.lower().endswith(form.suffixes):
            return form
        if name is not None and (name.lower() == form.name or f".{name.lower()}" in form.suffixes):
            return form
    if name is not None:
        names = ", ".join(form.name for form in writable)
        raise NotFoundError(f"there is no format {quoted(name)}; choose from {names}")
    endings = ", ".join(form.suffixes[0] for form in writable)
    raise NotFoundError(
        f"{one_line(target)} must end in one of {endings}; or name a format with --to"
    )


def _chosen(
    games: Iterable[Match[Any] | RecordError], wanted: int, source: str
) -> Match[Any] | RecordError:
    number = 0
    for number, game in enumerate(games, 1):
        if number == wanted:
            return game
    raise NotFoundError(f"{one_line(source)} has no game {wanted}; choose from 1 to {number}")


def _stopped(match: Match[Any], step: int) -> Match[Any]:
    """The match as it was after `step` steps, or at its end if it is shorter."""
    with suppress(MoveError):  # the steps of chance at the start cannot be taken back
        while len(match.history) > step:
            match.undo()
    return match
