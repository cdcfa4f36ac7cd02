"""`pegbox train`."""

import json
from pathlib import Path

import click

import pegbox
from pegbox import OptionError, RecordError
from pegbox.text import unknown
from pegbox_bots.arena.running import usable_cores
from pegbox_bots.learning.run import Run
from pegbox_bots.learning.subject import Subject, check_learnable
from pegbox_bots.learning.training import Goal
from pegbox_bots.learning.trial import SECONDS_A_MOVE, Score
from pegbox_bots.learning.weights import MAGIC, Effort
from pegbox_cli import game_argument, printable, progress, rules_options

_USUAL_SECONDS = 60.0
_LONGEST = 30 * 86_400
_INTERRUPTED = 130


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
    if strange := [name for name in any_of if name not in rules.options]:
        raise OptionError(unknown(f"{rules.id} option", strange[0], rules.options))
    check_learnable(rules)
    _check_replaceable(out)
    goal = Goal(games, seconds or (None if games else _USUAL_SECONDS))

    def report(done: float, score: Score | None) -> None:
        _say(f"{done:4.0%}  {run.effort.games:>11,} games  {score or ''}".rstrip())

    try:
        with pegbox.compiling():
            run = Run(rules, Subject.of(rules, any_of), seed, out)
        if run.effort.games:
            _say(f"Carrying on after the {run.effort.games:,} games in {run.unfinished}.")
        with progress("Training", 100) as show:
            score = run.train(
                goal, threads or usable_cores(), lambda done: show(int(100 * done)), report
            )
    except KeyboardInterrupt:
        _say("Stopped. The same command carries on.")
        raise SystemExit(_INTERRUPTED) from None
    report(1, score)
    _conclude(out, run.effort, score, as_json)


def _check_replaceable(out: Path) -> None:
    try:
        with out.open("rb") as file:
            start = file.read(len(MAGIC))
    except FileNotFoundError:
        return
    except (OSError, ValueError) as error:
        raise RecordError(f"{out}: cannot write it: {getattr(error, 'strerror', error)}") from None
    if start not in (MAGIC, b""):
        raise RecordError(f"{out}: it holds something other than weights; choose another name")


def _conclude(out: Path, effort: Effort, score: Score, as_json: bool) -> None:
    if not effort.finished:
        _say(
            "No game came to an end, so nothing was learned. Train for longer, or on a small board."
        )
    if as_json:
        counts = {"games": effort.games, "finished": effort.finished, "steps": effort.steps}
        trial = {"score": score.share, "games": score.games, "seconds": SECONDS_A_MOVE}
        click.echo(json.dumps({"file": str(out), "seed": effort.seed, **counts, "trial": trial}))
    else:
        click.echo(printable(f"The weights are in {out}. Play with the bot learned:{out}"))


def _say(message: str) -> None:
    click.echo(printable(message), err=True)
