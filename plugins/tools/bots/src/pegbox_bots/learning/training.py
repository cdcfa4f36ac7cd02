"""Self-play and learning, side by side on every core.

In each round, a fixed number of shifts play with a copy of the model, while the model itself learns
from the round before. No job reads what another writes, so the threads never change the result.
"""

from array import array
from collections.abc import Sequence
from concurrent.futures import Executor, wait
from time import perf_counter
from typing import Any

import numpy as np
from attrs import evolve, frozen

import pegbox
from pegbox import Chance, OptionError, Rules
from pegbox.symmetry import symmetries
from pegbox_bots.learning.evaluator import Learned
from pegbox_bots.learning.fitting import SCRATCH_ROWS, fit
from pegbox_bots.learning.model import Model, aligned_rows
from pegbox_bots.learning.selfplay import SHIFT_ROOM, Samples, play_shift
from pegbox_bots.learning.weights import Effort
from pegbox_bots.search.budget import ENDLESS, flag
from pegbox_bots.search.tree import drawn_share

_SHIFTS = 16
_ROUNDS = 16  # in a stage, whose last samples are learned while nothing plays
_TIMED_STAGE = 2.0  # seconds, after which a stage ends early if the run need not repeat
_FEWEST_ROUNDS = 64  # so that even a short run plays with what it has learned
_LAST_RATE = 0.02  # as a share of the first


@frozen
class Goal:
    """Training ends after so many games or seconds, whichever comes first."""

    games: int | None
    seconds: float | None

    def share_done(self, effort: Effort) -> float:
        """From 0 to 1."""
        by_games = effort.games / self.games if self.games else 0.0
        return min(max(by_games, effort.seconds / self.seconds if self.seconds else 0.0), 1.0)

    def games_in_round(self, effort: Effort) -> int:
        """The most that the next round may play."""
        if not self.games:
            return ENDLESS
        return min(self.games - effort.games, max(self.games // _FEWEST_ROUNDS, _SHIFTS))


class Trainer:
    """Trains a model in place. Making one waits for the compiler, and may raise `OptionError`."""

    def __init__(self, rules: Rules[Any], learned: Learned) -> None:
        encoding = learned.encoding
        self._rules, self._model, self._copy = rules, learned.model, Model.blank(encoding)
        copied = Learned(encoding, self._copy)
        self._evaluators = [copied.evaluator() for _ in range(_SHIFTS)]
        self._samples = [Samples.blank(encoding, _SHIFTS * SHIFT_ROOM) for _ in range(2)]
        self._scratch, self.stop = aligned_rows(SCRATCH_ROWS), flag()
        self._mirrors = array("i")
        for symmetry in symmetries(rules):
            self._mirrors.extend(encoding.mirrored_rows(symmetry.cells))

        engine = pegbox.engine(rules)
        self._play = engine.compile(play_shift, rules, drawn_share(rules))
        self._fit = engine.compile(fit, encoding)
        self._play_shift(Effort(0), 0, 0)
        self._learn(Effort(0), [], 0.0)
        if obstacle := engine.obstacle or engine.obstacle_of(self._play):
            raise OptionError(f"{rules.id} cannot be learned, as it does not compile:\n{obstacle}")
        if engine.name == "python":
            raise OptionError("training needs machine code, and so the plugin pegbox-native")

    def stage(self, effort: Effort, goal: Goal, pool: Executor) -> Effort:
        """Train for some rounds after `effort`. A run can be resumed between any two stages."""
        began, first_second = perf_counter() - effort.seconds, effort.seconds
        counts: list[int] = []
        for left in range(_ROUNDS, -1, -1):
            done = goal.share_done(effort)
            self._model.copy_to(self._copy)
            learning = pool.submit(self._learn, effort, counts, 1 + _LAST_RATE - done)
            games = goal.games_in_round(effort)
            is_long = goal.seconds and effort.seconds - first_second > _TIMED_STAGE
            shifts = [
                pool.submit(self._play_shift, effort, shift, (games + shift) // _SHIFTS)
                for shift in range(_SHIFTS if left and done < 1 and not is_long else 0)
            ]
            if goal.seconds and wait(shifts, began + goal.seconds - perf_counter()).not_done:
                self.stop[0] = 1
            results = [shift.result() for shift in shifts]
            learning.result()
            counts = [steps for steps, _, _ in results]
            effort = evolve(
                effort,
                steps=effort.steps + sum(counts),
                games=effort.games + sum(games for _, games, _ in results),
                finished=effort.finished + sum(finished for _, _, finished in results),
                rounds=effort.rounds + 1,
                seconds=perf_counter() - began,
            )
            if not shifts:
                break
        return effort

    def _play_shift(self, effort: Effort, shift: int, games: int) -> tuple[int, int, int]:
        chance = Chance(effort.seed, effort.rounds * (_SHIFTS + 1) + shift)
        memory = self._evaluators[shift], self._samples[effort.rounds % 2]
        start = self._rules.start(chance)
        return self._play(*memory, shift * SHIFT_ROOM, games, start, chance, self.stop)

    def _learn(self, effort: Effort, counts: Sequence[int], rate: float) -> None:
        """Learn from the round before, whose shifts have left so many samples."""
        chance, order = Chance(effort.seed, effort.rounds * (_SHIFTS + 1) + _SHIFTS), array("i")
        for shift, count in enumerate(counts):
            order.frombytes((np.arange(count, dtype=np.intc) + shift * SHIFT_ROOM).tobytes())
        samples = self._samples[1 - effort.rounds % 2]
        self._fit(self._model, samples, order, self._mirrors, self._scratch, rate, chance)
