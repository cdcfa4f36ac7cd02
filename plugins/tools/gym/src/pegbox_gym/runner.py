"""Running a stepper over its rows, and going on in Python where machine code cannot."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from attrs import evolve
from numpy.typing import NDArray

from pegbox import RulesError, Seat
from pegbox_gym.compiling import bound, log, stepper_for
from pegbox_gym.positions import KeyTable, TableFullError
from pegbox_gym.rows import Rows
from pegbox_gym.settings import Settings
from pegbox_gym.starts import Start
from pegbox_gym.stepper import Stepper
from pegbox_gym.storage import converted, new_rows

_WORD = (1 << 63) - 1  # all of a seed that matters to a `Chance`


class Runner:
    """The games of an environment or a batch. It can be copied and pickled.

    Attributes:
        stepper: the one in use. After an overflow it is Python's, until the next reset.
        in_python: the stepper that Python runs.
        rows: the games. A step or a reset may put other `Rows` in their place.
        actions: those of `rows`, for NumPy.
        observations: what `step` leaves, with a flat row for each game.
        is_ready: whether it has been reset, and no error has cut a step short since.
    """

    def __init__(
        self, settings: Settings, count: int, max_steps: int | None, restarts: bool
    ) -> None:
        self._settings, self._count, self.is_ready = settings, count, False
        self._limits = -1 if max_steps is None else min(int(max_steps), _WORD), restarts
        self.in_python = stepper_for(evolve(settings, compiled=False))
        self._best = stepper_for(settings)
        planes = self.in_python.encoder.planes
        self.observations = np.zeros((0 if restarts else count, planes.size), planes.dtype)
        self._use(self._best, new_rows(self._best, count, *self._limits))
        self.finish(0, 0, None)  # with no row to step, this only compiles
        if self.stepper is not self._best:
            self._best = self.stepper
            self._use(self._best, new_rows(self._best, count, *self._limits))

    def _use(self, stepper: Stepper, rows: Rows) -> None:
        self.stepper, self.rows, self.results = stepper, rows, rows.results
        self.actions = np.frombuffer(rows.actions, np.int64)
        self._step = bound(stepper, Stepper.step, rows)
        self._step_in_place = bound(stepper, Stepper.step, rows, self.observations)
        self.first_illegal = bound(stepper, Stepper.first_illegal, rows)

    def reset(self, seeds: Sequence[int] | None, start: Start) -> None:
        """Let the next step begin a game in each row: with these seeds, or the next that they fix.

        `start` serves the games that follow too.
        """
        following, self.is_ready = self.rows.next_seeds, False
        if self.stepper is not self._best:
            self._use(self._best, new_rows(self._best, self._count, *self._limits))
        if self.rows.deals == bool(start):
            self._use(self.stepper, evolve(self.rows, deals=not start))
        rows, results = self.rows, self.results
        results.reward[:] = results.terminated[:] = results.truncated[:] = 0
        for row in range(self._count):
            if seeds is None:
                rows.next_seeds[row] = following[row]
                self.stepper.draw_seed(rows, row)
            else:
                rows.seeds[row], rows.lengths[row] = seeds[row] & _WORD, 0
                rows.chance.restart(-1, seeds[row])
                rows.next_seeds[row] = rows.chance.tell()
        state = start[0] if start else self.stepper.start
        try:
            self.stepper.layout.write(rows.states, self._count, state)
        except RulesError as error:
            self._go_on_in_python(error)
            self.rows.states[self._count] = state

    def step(self) -> None:
        """Play the `actions`, which must be legal."""
        self.is_ready = False
        self.finish(0, self._count, None)
        self.is_ready = True

    def finish(self, first: int, end: int, out: Any) -> None:
        """Step some rows, whatever it takes. Without `out`, they write to `observations`."""
        self.rows.cursor[0], self.rows.cursor[1] = first, end
        while True:
            try:
                self._step_in_place() if out is None else self._step(out)
                return
            except TableFullError:
                assert isinstance(self.rows.positions, KeyTable)
                self._use(self.stepper, evolve(self.rows, positions=self.rows.positions.doubled()))
            except RulesError as error:  # if the fault is the game's, Python meets it again
                if not self.stepper.is_compiled:
                    raise
                self._go_on_in_python(error)

    def _go_on_in_python(self, error: RulesError) -> None:
        log.warning("%s goes on in Python:\n%s", self.stepper.rules.id, error)
        self._use(self.in_python, converted(self.rows, self.stepper, self.in_python))

    def observe(self, row: int, seat: Seat) -> NDArray[Any]:
        """What any seat sees in a row, as a new flat array."""
        encoder, turn = self.in_python.encoder, int(self.results.seat[row])
        out = np.zeros(encoder.planes.size, encoder.planes.dtype)
        encoder.observe(self.stepper.shown(self.rows, row, 0), seat, turn, out)
        self.stepper.recall(encoder, self.rows, row, seat, out)
        return out

    def __getstate__(self) -> tuple[Any, ...]:
        made_with = self._settings, self._count, *self._limits
        rows = converted(self.rows, self.stepper, self.in_python)
        return made_with, rows, self.observations, self.is_ready, self.stepper.is_compiled

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        made_with, rows, observations, is_ready, was_compiled = state
        Runner.__init__(self, *made_with)
        self.observations, self.is_ready = observations, is_ready
        stepper = self._best if was_compiled else self.in_python
        self._use(stepper, converted(rows, self.in_python, stepper))
