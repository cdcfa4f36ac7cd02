"""The compiled engine agrees with Python."""

from array import array
from collections.abc import Callable
from typing import Any

import pegbox
from pegbox import CompileError, Engine, Game, Rules
from pegbox.search import each_move, fingerprint
from pegbox_kit.checks.flaws import FlawError
from pegbox_kit.checks.trials import Trial

_MOST_MOVES = 64
_PARTS = ("state", "turn", "outcome")
_COLUMNS = 1 + len(_PARTS)
_DIFFERENCES = ("has another place in the list", *(f"gives another {part}" for part in _PARTS))
_FIX = "The engine must give Python's results, so tell its makers. Until then, turn it off."
_OVERFLOW_FIX = "Keep numbers below 2**63, and annotate each set of cells as `Cells`."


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
        self._comparisons: dict[str, _Comparison] = {}

    def __call__(self, trial: Trial) -> None:
        key = repr(trial.rules.options)
        if key not in self._comparisons and len(self._comparisons) < self._most:
            self._comparisons[key] = _Comparison(trial.game, pegbox.engine(trial.rules))
        if (comparison := self._comparisons.get(key)) is None:
            return
        engine = comparison.engine
        obstacle = engine.obstacle
        try:
            if engine.name != "python":
                self.compared = True
                for state in trial.latest:
                    comparison.compare(state)
                obstacle = engine.obstacle_of(comparison.summarise)
        except CompileError as error:
            obstacle = error.obstacle
        if obstacle and obstacle.is_overflow:
            raise FlawError(f"machine code has to give up at {obstacle}", _OVERFLOW_FIX)
        self.obstacle = self.obstacle or str(obstacle or "")


class _Comparison:
    """One set of options, and what has been compiled for it."""

    def __init__(self, game: Game, engine: Engine[Any]) -> None:
        self.engine = engine
        self.summarise = engine.compile(_summarise, engine.rules)
        self._differences: list[Callable[[Any], str | None]] = [engine.comparer()]
        if game.advice:
            self._differences.append(engine.comparer(game.advice_for(engine.rules)))

    def compare(self, state: Any) -> None:
        rules = self.engine.rules
        ours, theirs = (array("q", [0] * _COLUMNS * _MOST_MOVES) for _ in range(2))
        count, their_count = _summarise(rules, state, ours), self.summarise(state, theirs)
        if count != their_count:
            problem = f"Python lists {count} moves, and the compiled rules {their_count}"
            raise FlawError(problem, _FIX)
        for index in (i for i in range(len(ours)) if ours[i] != theirs[i]):
            column = index % _COLUMNS
            text = rules.notation.text(rules.notation.move(ours[index - column]))
            raise FlawError(f"compiled, {text} {_DIFFERENCES[column]} than in Python", _FIX)
        for difference in self._differences:
            if problem := difference(state) or "":
                raise FlawError(problem, _FIX)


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
                table[row + 3] = fingerprint(outcome.winners)
        count += 1
    return count
