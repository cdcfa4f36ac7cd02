"""`pegbox train`."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from stat import S_ISREG
from typing import Any

import click

import pegbox
from pegbox import OptionError, RecordError
from pegbox.text import quoted, unknown
from pegbox_bots.arena.running import usable_cores
from pegbox_bots.learning.run import Run
from pegbox_bots.learning.subject import Subject, check_learnable
from pegbox_bots.learning.training import Goal
from pegbox_bots.learning.trial import SECONDS_A_MOVE, Score
from pegbox_bots.learning.weights import MAGIC, Effort
from pegbox_bots.locks import reserved
from pegbox_cli import game_argument, printable, progress, rules_options

_USUAL_SECONDS = 60.0
_LONGEST = 30 * 86_400
_INTERRUPTED = 130
_FEW_FINISHED = 0.1  # as a share of the games


@click.command()
@game_argument
@rules_options
@click.option("--out", required=True, type=Path, metavar="FILE", help="Where the weights go.")
@click.option(
    "--seconds",
    type=float,
    metavar="S",
    help=f"How long to train, once it has compiled. Without --games, {_USUAL_SECONDS:g}.",
)
@click.option(
    "--games",
    type=click.IntRange(1, 10**12),
    metavar="N",
    help="How many games to play. Without --seconds, a seed then gives the same file each time.",
)
@click.option(
    "--seed",
    type=click.IntRange(0, 2**63 - 1),
    default=0,
    metavar="N",
    help="Decides all that is random.",
)
@click.option(
    "--any",
    "any_of",
    multiple=True,
    metavar="OPTION",
    help="Let the file serve every value of this option, and not only the one it is trained with.",
)
@click.option("--threads", type=click.IntRange(1, 256), metavar="N", help="By default one a core.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def train(
    game: pegbox.Game,
    options: dict[str, str],
    out: Path,
    seconds: float | None,
    games: int | None,
    seed: int,
    any_of: tuple[str, ...],
    threads: int | None,
    as_json: bool,
) -> None:
    """Let a bot teach itself GAME, by playing against itself.

    The bot learned:FILE then plays with what it has learned. The same command carries on a run
    that was stopped.
    """
    rules = game.load(**options)
    if seconds is not None and not 0 < seconds <= _LONGEST:
        raise OptionError(f"seconds must be a number above 0 and at most {_LONGEST:,}")
    check_learnable(rules)
    for name in any_of:
        _check_any(game, rules, name)
    _check_replaceable(out)
    goal = Goal(games, seconds or (None if games else _USUAL_SECONDS))

    def report(done: float, score: Score | None) -> None:
        _say(f"{done:4.0%}  {run.effort.games:>11,} games  {score or ''}".rstrip())

    with reserved(out), _if_interrupted("The same command carries on."):
        with pegbox.compiling():
            run = Run(rules, Subject.of(rules, any_of), seed, out)
        if run.effort.games:
            _say(f"Carrying on after the {run.effort.games:,} games in {run.unfinished}.")
        with progress("Training", 100) as show:
            run.train(goal, threads or usable_cores(), lambda done: show(int(100 * done)), report)
    with _if_interrupted(f"The weights are in {out}."):
        score = run.last_trial()
    report(1, score)
    _conclude(out, run.effort, score, as_json)


@contextmanager
def _if_interrupted(advice: str) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        _say(f"Stopped. {advice}")
        raise SystemExit(_INTERRUPTED) from None


def _check_any(game: pegbox.Game, rules: pegbox.Rules[Any], name: str) -> None:
    """Refuse an option whose other values a model cannot serve."""
    option = next((option for option in game.options if option.name == name), None)
    if option is None:
        raise OptionError(unknown(f"{rules.id} option", name, rules.options))
    signature = Subject.of(rules).signature
    for value in option.choices or (option.minimum, option.maximum):
        try:
            other = game.load(**{**rules.options, name: value})
        except OptionError:
            continue  # it does not go with the other options
        if Subject.of(other).signature != signature:
            raise OptionError(
                f"--any {name} cannot work: with {name} {quoted(value)} there are other cells, "
                "seats or pieces. Train a file for each value."
            )


def _check_replaceable(out: Path) -> None:
    try:
        if not S_ISREG(out.stat().st_mode):
            raise OSError(None, "it is not a file")
        with out.open("r+b") as file:  # so that a read-only file shows before the work
            start = file.read(len(MAGIC))
    except FileNotFoundError:
        return
    except (OSError, ValueError) as error:
        raise RecordError(f"{out}: cannot write it: {getattr(error, 'strerror', error)}") from None
    if start not in (MAGIC, b""):
        raise RecordError(f"{out}: it holds something other than weights; choose another name")


def _conclude(out: Path, effort: Effort, score: Score, as_json: bool) -> None:
    if effort.finished < _FEW_FINISHED * max(effort.games, 1):
        _say(
            f"Of {effort.games:,} games, {effort.finished:,} came to an end by the rules, so "
            "little was learned. Train for longer, or on a smaller board."
        )
    if as_json:
        counts = {"games": effort.games, "finished": effort.finished, "steps": effort.steps}
        trial = {"score": score.share, "games": score.games, "seconds": SECONDS_A_MOVE}
        if score.untrained is not None:
            trial["untrained"] = score.untrained
        click.echo(json.dumps({"file": str(out), "seed": effort.seed, **counts, "trial": trial}))
    else:
        click.echo(printable(f"The weights are in {out}. Play with the bot learned:{out}"))


def _say(message: str) -> None:
    click.echo(printable(message), sys.stderr)  # `err=True` would write past the bar, and into it
