"""The compiled engine agrees with Python."""

from array import array
from collections.abc import Callable, Iterator
from typing import Any

from attrs import frozen

import pegbox
from pegbox import PLACE, Board, Chance, Engine, Move, Moves, Outcome, Position, Rules
from pegbox.search import each_move, fingerprint
from pegbox_kit.checks.flaws import FlawError
from pegbox_kit.checks.trials import Trial

_MOST_MOVES = 64
_PARTS = ("state", "turn", "outcome")
_COLUMNS = 1 + len(_PARTS)
_DIFFERENCES = ("has another place in the list", *(f"gives another {part}" for part in _PARTS))
_FIX = (
    "Compiled numbers have 64 bits. Annotate each set of cells as `Cells`, and keep other "
    "numbers below 2**63."
)


class EngineCheck:
    """Compares the engines for the first `most` sets of options, as each takes a compilation.

    Attributes:
        compared: whether any rules ran in an engine other than Python.
        obstacle: why a compiling engine ran some of the rules in Python, if it did.
    """

    def __init__(self, most: int) -> None:
        self.compared = False
        self.obstacle = ""
        self._most = most
        self._runs: dict[str, Callable[..., int] | None] = {}

    def __call__(self, trial: Trial) -> None:
        if (compiled := self._compiled(trial.rules)) is None:
            return
        for state in trial.latest:
            ours, theirs = (array("q", [0] * _COLUMNS * _MOST_MOVES) for _ in range(2))
            count, their_count = _summarise(trial.rules, state, ours), compiled(state, theirs)
            if obstacle := getattr(compiled, "obstacle", None):
                self.obstacle = self.obstacle or str(obstacle)
            if count != their_count:
                problem = f"Python lists {count} moves, and the compiled rules {their_count}"
                raise FlawError(problem, _FIX)
            for index in (i for i in range(len(ours)) if ours[i] != theirs[i]):
                column, notation = index % _COLUMNS, trial.rules.notation
                text = notation.text(notation.move(ours[index - column]))
                raise FlawError(f"compiled, {text} {_DIFFERENCES[column]} than in Python", _FIX)

    def _compiled(self, rules: Rules[Any]) -> Callable[..., int] | None:
        key = repr(rules.options)
        if key not in self._runs and len(self._runs) < self._most:
            engine = pegbox.engine(rules)
            self.compared |= engine.name != "python"
            if engine.name == "python" and type(engine) is not Engine:
                # An engine falls back to Python when it sees the very fault that we look for.
                self.obstacle = str(getattr(engine, "obstacle", "the engine has declined"))
                engine = pegbox.engine(_StandIn(rules.board))
            self._runs[key] = None if engine.name == "python" else engine.compile(_summarise, rules)
        return self._runs.get(key)


@frozen
class _StandIn(Rules[Position]):
    """Rules that every engine trusts, on the board of some that it does not."""

    board: Board
    seats = ("nobody",)

    def start(self, chance: Chance) -> Position:
        return Position()

    def moves(self, state: Position) -> Iterator[Moves]:
        yield Moves(PLACE, targets=state.mine)

    def play(self, state: Position, move: Move) -> Position:
        return state

    def outcome(self, state: Position) -> Outcome:
        return Outcome.draw("there is nothing to play")


def _summarise(rules: Rules[Any], state: Any, table: "array[int]") -> int:
    """Count the moves, and note in `table` what each of the first ones leads to."""
    count = 0
    for move in each_move(rules, state):
        if count < _MOST_MOVES:
            after, row = rules.play(state, move), count * _COLUMNS
            table[row] = rules.notation.number(move)
            table[row + 1] = fingerprint(after)
            table[row + 2] = rules.turn(after)
            outcome = rules.outcome(after)
            if outcome is not None:
                table[row + 3] = 1
                for seat in outcome.winners:
                    table[row + 3] += 2 << seat % 60
        count += 1
    return count
