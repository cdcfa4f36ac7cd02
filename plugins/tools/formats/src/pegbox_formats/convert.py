"""`pegbox convert`."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

import click

from pegbox import Match, MoveError, NotFoundError, RecordError, formats
from pegbox.text import quoted
from pegbox_cli import encoding_option, rules_file_option, rules_options
from pegbox_formats.text import one_line


@click.command()
@click.argument("source", metavar="IN")
@click.argument("target", metavar="OUT")
@click.option("--to", metavar="FORMAT", help="The format to write, if OUT's ending does not tell.")
@click.option("--game", type=click.IntRange(min=1), metavar="NUMBER", help="Take this game only.")
@click.option("--step", type=click.IntRange(min=0), metavar="NUMBER", help="Stop after this step.")
@rules_options
@rules_file_option
@encoding_option
def convert(
    *,
    source: str,
    target: str,
    to: str | None,
    game: int | None,
    step: int | None,
    options: dict[str, str],
    encoding: str | None,
) -> None:
    """Write the games in IN to OUT, in the format of OUT's ending.

    Records are .json, .sgf, .pgn, .txt (an Othello transcript) and .psq. A position is .svg or
    .png, and .gif is the whole game. IN is recognised by its content, and may also be .gib or
    .wtb. With --to, OUT may be - for standard output.
    """
    forms = _formats(target, to)
    report = _Report()
    games = formats.read(formats.read_file(source), source, options, encoding=encoding)
    good = report.good_ones(games if game is None else [_chosen(games, game, source)])
    first = next(good, None)
    if first is None:
        sys.exit(1)
    # Several formats may share an ending, as PGN for Othello and PGN for chess do.
    form = next((form for form in forms if first.rules.id in form.games), forms[0])
    assert form.write is not None
    matches: Iterable[Match[Any]] = chain([first], good)
    written = form.write(matches if step is None else (_stopped(match, step) for match in matches))
    is_a_part = game is not None or step is not None or form.read is None
    if target == "-":
        sys.stdout.buffer.write(written.data)
    elif (is_a_part or report.bad or report.notes or written.dropped) and _is_same(source, target):
        raise RecordError(f"{target} is unchanged, as some of it would be lost; name another file")
    else:
        formats.write_file(target, written.data)
    report.close(written.dropped, target)


class _Report:
    """Tells of bad games at once, and at the end of everything that was left out."""

    def __init__(self) -> None:
        self.good = self.bad = 0
        self.notes: Counter[str] = Counter()

    def good_ones(self, games: Iterable[Match[Any] | RecordError]) -> Iterator[Match[Any]]:
        for game in games:
            if isinstance(game, RecordError):
                self.bad += 1
                _say(f"Error: {game}")
                continue
            self.good += 1
            if isinstance(notes := game.info.pop("notes", None), list):
                self.notes.update(map(str, notes))
            yield game

    def close(self, dropped: Iterable[str], target: str) -> None:
        for note, count in self.notes.items():
            _say(f"Note: {note}" + (f" ({count} of {self.good} games)" if self.good > 1 else ""))
        for note in dropped:
            _say(f"Note: {note}")
        if self.bad:
            _say(f"{target} has {self.good} of the {self.good + self.bad} games.")
            sys.exit(1)


def _is_same(source: str, target: str) -> bool:
    try:
        return Path(target).samefile(source)
    except (OSError, ValueError):  # writing it will say what is wrong, if anything is
        return False


def _say(message: str) -> None:
    click.echo(one_line(message), err=True)


def _formats(target: str, name: str | None) -> list[formats.Format]:
    writable = [form for form in formats.installed() if form.write]
    if name is None:
        found = [form for form in writable if target.lower().endswith(form.suffixes)]
    else:
        ending = f".{name.lower()}"
        found = [form for form in writable if name.lower() == form.name or ending in form.suffixes]
    if found:
        return found
    if name is not None:
        names = ", ".join(form.name for form in writable)
        raise NotFoundError(f"there is no format {quoted(name)}; choose from {names}")
    endings = ", ".join(dict.fromkeys(form.suffixes[0] for form in writable))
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
    kept = set(map(str, range(len(match.history) + 1)))
    for key in ("comments", "sgf"):
        if isinstance(by_step := match.info.get(key), dict):
            match.info[key] = {number: by_step[number] for number in by_step if number in kept}
    return match
