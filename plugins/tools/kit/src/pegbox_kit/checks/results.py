"""What came of each check, and how a failure reads."""

from textwrap import indent
from typing import Literal

from attrs import frozen

from pegbox import Game, View
from pegbox.text import command_line
from pegbox_cli import printable
from pegbox_kit.checks.flaws import FlawError
from pegbox_kit.checks.trials import Trial
from pegbox_kit.diagrams import diagram

_MOST_MOVES_SHOWN = 200


@frozen
class Failure:
    """A flaw, and how to see it again. With `whole_match`, the seed alone leads there."""

    check: str
    problem: str
    fix: str
    options: dict[str, object]
    seed: int
    moves: tuple[str, ...]
    board: str
    whole_match: bool = False

    @staticmethod
    def of(check: str, flaw: FlawError, trial: Trial, *, whole_match: bool = False) -> "Failure":
        """The failure that `trial` ends in."""
        options = changed_options(trial.game, trial.rules.options)
        moves, board = tuple(trial.moves), _board(trial) if flaw.board is None else flaw.board
        return Failure(
            check, flaw.problem, flaw.fix, options, trial.seed, moves, board, whole_match
        )

    def command(self, game: str) -> str:
        """The command that shows it again, for the game's id or the path of its file."""
        words = ["pegbox", "check", game, "--only", self.check, "--seed", str(self.seed)]
        for name, value in self.options.items():
            words += ["-o", f"{name}={value}"]
        moves = ["--games", "1"] if self.whole_match else ["--moves", " ".join(self.moves)]
        return command_line([*words, *moves])

    def describe(self, game: str) -> str:
        """The whole story, in a few labelled paragraphs."""
        more = len(self.moves) - _MOST_MOVES_SHOWN
        moves = " ".join(self.moves[:_MOST_MOVES_SHOWN]) + (f" and {more} more" * (more > 0))
        parts = {
            "Problem": self.problem,
            "Options": " ".join(f"{name}={value}" for name, value in self.options.items()),
            "Moves": moves or "none: it shows at the start",
            "Board": self.board,
            "Change": self.fix,
            "Repeat": self.command(game),
        }
        story = "\n".join(
            f"{label + ':':9}{indent(text, ' ' * 9)[9:]}" for label, text in parts.items() if text
        )
        return printable(story, keep="\n")


@frozen
class Result:
    """One check's verdict. `note` says why it was skipped."""

    check: str
    verdict: Literal["passed", "skipped", "failed"]
    note: str = ""
    failure: Failure | None = None


def changed_options(game: Game, values: dict[str, bool | int | float | str]) -> dict[str, object]:
    """The options that are not at their defaults."""
    return {o.name: values[o.name] for o in game.options if values[o.name] != o.default}


def _board(trial: Trial) -> str:
    try:
        view = View(trial.rules, 0, trial.states[-1], None, (), (), None)
        return diagram(view, labels=True)
    except Exception:
        return ""  # the flaw may be the very thing that keeps the board from being drawn
