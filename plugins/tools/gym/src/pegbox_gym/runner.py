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
    """Some games that one thread plays. It can be copied and pickled.

    Its steps write the observations to `out`, which has a flat row for each game, or else to its
    own `observations`.

    Attributes:
        stepper: the one in use. After an overflow it is Python's, until the next reset.
        rows: the games. A step or a reset may put other `Rows` in their place.
        actions: those of `rows`, for NumPy.
        is_ready: whether it has been reset, and no error has cut a step short since.
    """

    def __init__(
        self, settings: Settings, count: int, max_steps: int | None, restarts: bool
    ) -> None:
        self._settings, self._count, self.is_ready = settings, count, False
        self._limits = -1 if max_steps is None else min(int(max_steps), _WORD), restarts
        self._plain = stepper_for(evolve(settings, compiled=False))
        self._best = stepper_for(settings)
        planes = self._plain.encoder.planes
        self.observations = np.zeros((0 if restarts else count, planes.size), planes.dtype)
        self._use(self._best, new_rows(self._best, count, *self._limits))
        self.rows.cursor[0] = count
        self._resume(None)  # with no row to step, this only compiles
        if self.stepper is not self._best:
            self._best = self.stepper
            self._use(self._best, new_rows(self._best, count, *self._limits))

    def _use(self, stepper: Stepper, rows: Rows) -> None:
        self.stepper, self.rows, self.results = stepper, rows, rows.results
        self.actions = np.frombuffer(rows.actions, np.int64)
        self._step = bound(stepper, Stepper.step, rows)
        self._step_in_place = bound(stepper, Stepper.step, rows, self.observations)
        self.first_illegal = bound(stepper, Stepper.first_illegal, rows)

    def reset(self, seeds: Sequence[int] | None, start: Start, out: Any = None) -> None:
        """Begin a game in each row: with these seeds, or else with the next that they fix.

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
        self.step(out)

    def step(self, out: Any = None) -> None:
        """Play the `actions`, which must be legal."""
        self.rows.cursor[0], self.is_ready = 0, False
        self._resume(out)
        self.is_ready = True

    def _resume(self, out: Any) -> None:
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
        self._use(self._plain, converted(self.rows, self.stepper, self._plain))

    def observe(self, row: int, seat: Seat) -> NDArray[Any]:
        """What any seat sees in a row, as a new flat array."""
        encoder, turn = self._plain.encoder, int(self.results.seat[row])
        out = np.zeros(encoder.planes.size, encoder.planes.dtype)
        encoder.observe(self.stepper.shown(self.rows, row, 0), seat, turn, out)
        self.stepper.recall(encoder, self.rows, row, seat, out)
        return out

    def __getstate__(self) -> tuple[Any, ...]:
        made_with = self._settings, self._count, *self._limits
        rows = converted(self.rows, self.stepper, self._plain)
        return made_with, rows, self.observations, self.is_ready, self.stepper.is_compiled

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        made_with, rows, observations, is_ready, was_compiled = state
        Runner.__init__(self, *made_with)
        self.observations, self.is_ready = observations, is_ready
        stepper = self._best if was_compiled else self._plain
        self._use(stepper, converted(rows, self._plain, stepper))
