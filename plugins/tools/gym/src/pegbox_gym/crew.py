"""Stepping a runner's rows into arrays for the caller, on one thread or several."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pegbox import RulesError
from pegbox_gym.compiling import bound
from pegbox_gym.outputs import Outputs
from pegbox_gym.positions import TableFullError
from pegbox_gym.rows import Rows
from pegbox_gym.runner import Runner
from pegbox_gym.stepper import Stepper
from pegbox_gym.storage import for_a_thread
from pegbox_gym.threads import Threads

_MOST_KEPT = 3  # outputs: those of the step before, of this one, and of the next


class Crew:
    """The threads of a batch. A copy starts its own."""

    def __init__(self, runner: Runner, threads: int) -> None:
        self._runner, self._count, self.threads = runner, len(runner.actions), Threads(threads)
        self._rows: Rows | None = None  # those that the rest was made for
        self._lanes: list[Rows] = []
        self._steps: list[Callable[..., None]] = []
        self._kept: list[Outputs] = []
        self._unfinished: list[tuple[int, int, int]] = []

    def __reduce__(self) -> tuple[Any, ...]:
        return Crew, (self._runner, self.threads.count)

    def step(self) -> tuple[NDArray[Any], NDArray[np.bool_]]:
        """Play the runner's `actions`, which must be legal. Gives observations and masks."""
        runner, outputs = self._runner, self._free_outputs()
        runner.is_ready, self._unfinished = False, []
        if runner.stepper.is_compiled:
            self.threads.run(partial(self._work, outputs), self._count)
        else:  # Python would hold the GIL
            self._unfinished.append((0, 0, self._count))
        for first, row, end in sorted(self._unfinished):
            runner.finish(row, end, outputs.flat)
            outputs.masks[first:end] = runner.results.action_mask[first:end]
        runner.is_ready = True
        return outputs.lent()

    def _work(self, outputs: Outputs, thread: int, first: int, end: int) -> None:
        rows = self._lanes[thread]
        rows.cursor[0], rows.cursor[1] = first, end
        try:
            outputs.steps[thread]()
        except (TableFullError, RulesError):  # mending these concerns the rows of all threads
            self._unfinished.append((first, rows.cursor[0], end))
        else:
            outputs.masks[first:end] = rows.results.action_mask[first:end]

    def _free_outputs(self) -> Outputs:
        stepper, rows = self._runner.stepper, self._runner.rows
        if rows is not self._rows:
            self._lanes = [for_a_thread(rows) for _ in range(self.threads.count)]
            self._steps = [bound(stepper, Stepper.step, lane) for lane in self._lanes]
            self._rows, self._kept = rows, []
        for outputs in self._kept:
            if outputs.is_free:
                return outputs
        outputs = Outputs(self._count, stepper.encoder.planes, stepper.rules.notation.count)
        if len(self._kept) < _MOST_KEPT:
            outputs.steps = [
                bound(stepper, Stepper.step, lane, outputs.flat) for lane in self._lanes
            ]
            self._kept.append(outputs)
        else:  # the caller collects its steps, so binding would not pay
            outputs.steps = [partial(step, outputs.flat) for step in self._steps]
        return outputs
