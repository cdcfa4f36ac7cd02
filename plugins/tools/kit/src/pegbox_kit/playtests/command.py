"""`pegbox playtest`."""

import json
import shutil
import sys
import textwrap
from pathlib import Path
from typing import Any

import attrs
import click

from pegbox import Game, OptionError
from pegbox.formats import write_file
from pegbox.text import command_line
from pegbox_cli import game_argument, printable, progress, rules_options, sketch_path
from pegbox_kit.playtests import report, tables
from pegbox_kit.playtests.study import Study, variants

_RIVALS = ("easy", "random")
_NARROWEST_QUESTION = 20


@click.command(context_settings={"show_default": True})
@game_argument
@rules_options
@click.option(
    "--compare",
    multiple=True,
    metavar="KEY=A,B",
    help="Compare these values of an option; with KEY alone, all its choices.",
)
@click.option("--games", type=click.IntRange(1, 100_000), default=100, help="For each variant.")
@click.option("--bot", default="medium", metavar="NAME", help="The bot that plays itself.")
@click.option(
    "--against",
    multiple=True,
    metavar="NAME",
    help=f"A weaker bot, to measure skill.  [default: {', '.join(_RIVALS)}]",
)
@click.option("--seconds", type=float, metavar="S", help="A bot's time for each move.")
@click.option("--iterations", type=int, metavar="N", help="Work in place of time: it repeats.")
@click.option("--opening", type=click.IntRange(0), default=0, help="Random moves to start with.")
@click.option("--seed", type=click.IntRange(0, 1 << 32), default=0, help="Fixes the randomness.")
@click.option("--jobs", type=click.IntRange(1, 256), help="Games at once.  [default: all cores]")
@click.option("--timeout", type=float, metavar="S", help="A bot that takes longer forfeits.")
@click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
@click.option(
    "--report",
    "path",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="Where to write the page.  [default: playtest-GAME.html]",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def playtest(
    game: Game,
    options: dict[str, str],
    compare: tuple[str, ...],
    against: tuple[str, ...],
    jobs: int | None,
    scheduler: str | None,
    path: Path | None,
    as_json: bool,
    **settings: Any,
) -> None:
    """Let bots play GAME, and report on its balance, length, choice, skill and endings."""
    path = path or Path(f"playtest-{game.id}.html")
    if not path.parent.is_dir():
        raise OptionError(f"there is no folder {path.parent} for the report")
    study = Study(
        game=sketch_path(game) or game.id,
        variants=variants(game, options, compare),
        rivals=tuple(dict.fromkeys(against or (r for r in _RIVALS if r != settings["bot"]))),
        **settings,
    )
    with progress(f"Playtesting {game.id}", study.total) as tell:
        columns = study.run(jobs, scheduler, tell)

    if as_json:
        click.echo(json.dumps([attrs.asdict(findings) for findings in columns]))
    else:
        _print([[printable(text) for text in row] for row in tables.table(study, columns)])
        for note in tables.notes(study, columns):
            click.echo(f"\n{click.wrap_text(printable(note))}")
    command = command_line(["pegbox", *sys.argv[1:]])
    write_file(path, report.page(game.title, command, study, columns).encode(errors="replace"))
    click.echo(printable(f"The report is in {path}"), err=as_json)


def _print(rows: list[list[str]]) -> None:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    room = shutil.get_terminal_size().columns - sum(width + 2 for width in widths)
    first = min(first, max(room, _NARROWEST_QUESTION))
    for question, *answers in rows:
        opening, *rest = textwrap.wrap(question, first, subsequent_indent="  ") or [""]
        cells = (answer.rjust(width) for answer, width in zip(answers, widths, strict=True))
        click.echo("\n".join(["  ".join([opening.ljust(first), *cells]), *rest]))
