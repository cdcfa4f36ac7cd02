"""Running a stepper over its rows, and going on in Python where machine code cannot."""

import operator
import os
from collections.abc import Sequence
from typing import Any

import numpy as np
from attrs import astuple, evolve
from numpy.typing import NDArray

from pegbox import Chance, OptionError, Rules, RulesError, Seat, arranged
from pegbox_gym.compiling import bound_step, log, stepper_for
from pegbox_gym.positions import Counters, KeyTable, TableFullError
from pegbox_gym.rows import COUNTERS, Results, Rows, words
from pegbox_gym.settings import Settings
from pegbox_gym.stepper import Stepper

_WORD = (1 << 63) - 1  # all of a seed that matters to a `Chance`
_SEED_BYTES = 6  # as in a match


def checked_seed(seed: Any) -> int:
    """A seed as a match takes it, or a fresh one for None. Raises `OptionError` or `TypeError`."""
    if seed is None:
        return int.from_bytes(os.urandom(_SEED_BYTES))
    if (number := operator.index(seed)).bit_length() > 64:
        raise OptionError("the seed must be a whole number of at most 64 bits")
    return number


def start_of(rules: Rules[Any], setup: str | None) -> tuple[Any, ...]:
    """The state of a set-up, or nothing if there is none. Raises `OptionError`."""
    return (arranged(rules, setup),) if setup and setup.strip() else ()


class Runner:
    """Some games that one thread plays. It can be copied and pickled.

    Attributes:
        stepper: the one in use, which is Python's from a refusal or overflow until the next reset.
        rows: the games. A step or a reset may put other `Rows` in their place.
        results: those of the latest step or reset, which the next one overwrites.
    """

    def __init__(
        self, settings: Settings, count: int, max_steps: int | None, restarts: bool
    ) -> None:
        self._settings, self._count, self._restarts = settings, count, restarts
        self._max_steps = -1 if max_steps is None else min(int(max_steps), _WORD)
        self._mask_starts = np.arange(count) * settings.rules.notation.count
        self._plain = stepper_for(evolve(settings, compiled=False))
        self._best = stepper_for(settings)
        self._make_rows(self._best)
        self.rows.cursor[0] = count
        self._resume()  # with no row to step, this only compiles
        if self.stepper is not self._best:
            self._make_rows(self._plain)
            self._best = self._plain

    def _make_rows(self, stepper: Stepper) -> None:
        rules, count, planes = stepper.rules, self._count, stepper.encoder.planes
        results = Results(
            np.zeros((count, planes.size), planes.dtype),
            np.zeros((count, rules.notation.count), np.bool_),
            np.zeros((count, len(rules.seats))),
            np.zeros(count, np.bool_),
            np.zeros(count, np.bool_),
            np.zeros(count, np.int64),
        )
        rows = Rows(
            stepper.new_states(count + 1),
            stepper.new_states(count * stepper.ring),
            KeyTable.empty(rules, count) if stepper.is_compiled else Counters(count),
            **{name: words(count) for name in COUNTERS},
            cursor=words(16),  # a cache line to itself
            chance=Chance(),
            results=results,
            max_steps=self._max_steps,
            restarts=self._restarts,
            deals=True,
        )
        self._use(stepper, rows)

    def _use(self, stepper: Stepper, rows: Rows) -> None:
        self.stepper, self.rows, self.results = stepper, rows, rows.results
        self._cleared = astuple(rows.results, recurse=False)[:-1]
        self._step = bound_step(stepper, rows)

    def reset(self, seeds: Sequence[int] | None, start: tuple[Any, ...]) -> None:
        """Begin a game in each row: with these seeds, or else with the next that they fix.

        `start` is from `start_of`, and serves the games that follow too.
        """
        following = self.rows.next_seeds
        if self.stepper is not self._best:
            self._make_rows(self._best)
        if self.rows.deals == bool(start):
            self._use(self.stepper, evolve(self.rows, deals=not start))
        rows = self.rows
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
        self.step()

    def allows(self, actions: NDArray[np.int64]) -> bool:
        """Whether each row's action is legal."""
        masks = self.results.action_mask
        is_in_the_space = actions.view(np.uint64).max() < masks.shape[1]
        return bool(is_in_the_space and masks.take(actions + self._mask_starts).all())

    def play(self, actions: NDArray[np.int64]) -> None:
        """Play a legal action in each row."""
        np.frombuffer(self.rows.actions, np.int64)[:] = actions
        self.step()

    def step(self) -> None:
        """Play the actions in `rows`, which must be legal."""
        for result in self._cleared:
            result.fill(0)
        self.rows.cursor[0] = 0
        self._resume()

    def _resume(self) -> None:
        while True:
            try:
                return self._step()
            except TableFullError:
                assert isinstance(self.rows.positions, KeyTable)
                self._use(self.stepper, evolve(self.rows, positions=self.rows.positions.doubled()))
            except RulesError as error:  # if the fault is the game's, Python meets it again
                if not self.stepper.is_compiled:
                    raise
                self._go_on_in_python(error)
            row = slice(self.rows.cursor[0], self.rows.cursor[0] + 1)
            self.results.observation[row] = self.results.action_mask[row] = 0

    def _go_on_in_python(self, error: RulesError) -> None:
        log.warning("%s goes on in Python:\n%s", self.stepper.rules.id, error)
        self._use(self._plain, self._converted(self._plain))

    def _converted(self, other: Stepper) -> Rows:
        """The rows, with their states as another stepper keeps them."""

        def copied(states: Any, count: int) -> Any:
            copies = other.new_states(count)
            for row in range(count):
                other.layout.write(copies, row, self.stepper.layout.read(states, row))
            return copies

        rows, count = self.rows, self._count
        shown = copied(rows.shown, count * other.ring)
        return evolve(rows, states=copied(rows.states, count + 1), shown=shown)

    def observe(self, row: int, seat: Seat) -> NDArray[Any]:
        """What any seat sees in a row, as a new flat array."""
        encoder = self._plain.encoder
        out = np.zeros(encoder.planes.size, encoder.planes.dtype)
        turn = int(self.results.seat[row])
        encoder.observe(self.stepper.shown(self.rows, row, 0), seat, turn, out)
        self.stepper.recall(encoder, self.rows, row, seat, out)
        return out

    def __getstate__(self) -> tuple[Any, ...]:
        made_with = self._settings, self._count, self._max_steps, self._restarts
        return made_with, self._converted(self._plain), self.stepper.is_compiled

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        made_with, rows, was_compiled = state
        Runner.__init__(self, *made_with)
        self._use(self._plain, rows)
        if was_compiled:
            self._use(self._best, self._converted(self._best))
