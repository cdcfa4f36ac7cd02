"""Many games that step together, and start again by themselves."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from attrs import frozen
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from pegbox import MoveError, NotFoundError, OptionError, Rules
from pegbox.text import quoted
from pegbox_gym.actions import checked, number_of, text_of
from pegbox_gym.rendering import rendered
from pegbox_gym.replay import Replay
from pegbox_gym.runner import Runner, checked_seed, start_of
from pegbox_gym.settings import Settings, check_mode_and_limit, rules_and_settings, whole_number
from pegbox_gym.threads import Threads

_MOST_ROWS = 1 << 24
_MOST_THREADS = 256


def batch(
    game: str | Rules[Any],
    count: int,
    /,
    *,
    render_mode: str | None = None,
    max_steps: int | None = None,
    compiled: bool = True,
    planes: str | None = None,
    history: int | None = None,
    threads: int | None = None,
    **options: object,
) -> "Batch":
    """`count` games that step together. Call its `reset` first.

    It takes the arguments of `env`, and raises its errors. `threads`, by default 1, share the rows
    among them, which changes no result.
    """
    rules, more = rules_and_settings(game, options, planes=planes, history=history, threads=threads)
    return Batch(
        rules, count, render_mode=render_mode, max_steps=max_steps, compiled=compiled, **more
    )


@frozen(eq=False)
class BatchStep:
    """New arrays with a row for each game. A row whose game has ended shows the next one's start.

    Attributes:
        observation: what the seat to move sees.
        action_mask: whether each action is legal for it.
        reward: for each seat, what the game that has just ended was worth; else 0.
        terminated: whether the rules have just ended the game.
        truncated: whether `max_steps` has.
        seat: the seat to move.
    """

    observation: NDArray[Any]
    action_mask: NDArray[np.bool_]
    reward: NDArray[np.float32]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    seat: NDArray[np.int64]


class Batch:
    """Make one with `batch`. Its length is its number of rows.

    Attributes:
        rules: those of its games.
        planes: what each entry along the last axis of an observation holds.
        observation_space: that of one row.
        action_space: that of one row.
    """

    def __init__(
        self,
        rules: Rules[Any],
        count: int,
        *,
        render_mode: str | None = None,
        max_steps: int | None = None,
        compiled: bool = True,
        planes: str = "all",
        history: int = 1,
        threads: int = 1,
    ) -> None:
        check_mode_and_limit(render_mode, max_steps)
        self._count = count = whole_number("the number of games", count, _MOST_ROWS)
        threads = min(whole_number("threads", threads, _MOST_THREADS), count)
        settings = Settings(rules, planes, history, compiled)
        borders = (count * thread // threads for thread in range(threads + 1))
        self._shares = [slice(first, end) for first, end in pairwise(borders)]
        self._runners = [
            Runner(settings, share.stop - share.start, max_steps, restarts=True)
            for share in self._shares
        ]
        self._threads, self._render_mode = Threads(), render_mode
        self._replays: list[Replay] = []
        self._setup: str | None = None
        self._is_seeded = self._is_ready = False
        described = self._runners[0].stepper.encoder.planes
        self.rules, self.planes = rules, described.names
        self.observation_space = described.space()
        self.action_space: spaces.Space[Any] = spaces.Discrete(rules.notation.count)

    def __len__(self) -> int:
        return self._count

    @property
    def is_compiled(self) -> bool:
        """Whether steps run as machine code."""
        return all(runner.stepper.is_compiled for runner in self._runners)

    def action_of(self, move: str) -> int:
        """The action for one step's text, such as "e5". Raises `MoveError` for any other text."""
        return number_of(self.rules, move)

    def move_of(self, action: int) -> str:
        """The text of an action. Raises `MoveError` for what is not in the action space."""
        return text_of(self.rules, action)

    def reset(
        self, seed: int | Sequence[int] | None = None, options: dict[str, Any] | None = None
    ) -> BatchStep:
        """Begin a game in each row. Row `i` plays the games of an `env` reset with `seed + i`.

        `seed` may also list one for each row. `options` may hold the text of a "setup", from which
        all games start until the next reset. Raises `OptionError` if either is wrong.
        """
        setup = (options or {}).get("setup")
        seeds = None if seed is None and self._is_seeded else self._seeds_from(seed)
        start = start_of(self.rules, setup)
        step = self._run(lambda runner, share: runner.reset(seeds and seeds[share], start))
        self._is_seeded |= seed is not None
        self._setup, self._replays = setup, []
        if self._render_mode:
            self._replays = [Replay(self.rules, seed, setup) for seed in self._seeds()]
        return self._shown(step)

    def step(self, actions: ArrayLike) -> BatchStep:
        """Play one action in each row.

        Raises `MoveError`, which names the row, and changes nothing, unless all are legal.
        """
        numbers = self._checked(actions)
        step = self._run(lambda runner, share: runner.play(numbers[share]))
        if self._replays:
            seeds, ended = self._seeds(), step.terminated | step.truncated
            for row, action in enumerate(numbers.tolist()):
                if ended[row]:
                    self._replays[row] = Replay(self.rules, seeds[row], self._setup)
                else:
                    self._replays[row].add(action)
        return self._shown(step)

    def render(self, row: int = 0) -> str | NDArray[np.uint8] | None:
        """What a spectator sees of one row's game, in the form of `render_mode`."""
        self._check_ready()
        if row not in range(self._count):
            raise NotFoundError(f"there is no row {quoted(row)}; the last is {self._count - 1}")
        return rendered(lambda: self._replays[row].match, self._render_mode)

    def close(self) -> None:
        """End its threads, as dropping it does."""
        self._threads.close()

    def _seeds_from(self, seed: Any) -> list[int]:
        if np.ndim(seed) == 0:
            first = checked_seed(seed)
            return [*range(first, first + self._count)]
        if len(seed) != self._count:
            raise OptionError(f"give one seed, or one for each of the {self._count} rows")
        return [*map(checked_seed, seed)]

    def _seeds(self) -> list[int]:
        return [seed for runner in self._runners for seed in runner.rows.seeds]

    def _shown(self, step: BatchStep) -> BatchStep:
        if self._render_mode == "human":
            self.render()
        return step

    def _check_ready(self) -> None:
        if not self._is_ready:
            raise MoveError("there are no games, or an error has cut a step short: call reset()")

    def _checked(self, actions: ArrayLike) -> NDArray[np.int64]:
        self._check_ready()
        try:
            given = np.asarray(actions)
        except ValueError:  # rows of different lengths
            given = np.empty(0)
        if given.shape != (self._count,):
            raise MoveError(f"actions must have the shape ({self._count},), not {given.shape}")
        numbers = given.astype(np.int64) if given.dtype.kind in "iu" else None
        for runner, share in zip(self._runners, self._shares, strict=True):
            if numbers is None or not runner.allows(numbers[share]):
                self._refuse(
                    runner, share, actions if isinstance(actions, list) else given.tolist()
                )
        if numbers is None:
            raise MoveError(f"actions must be whole numbers, not {given.dtype}")
        return numbers

    def _refuse(self, runner: Runner, share: slice, actions: Sequence[object]) -> None:
        for row, action in enumerate(actions[share]):
            try:
                checked(runner, row, action)
            except MoveError as error:
                raise MoveError(f"row {share.start + row}: {error}") from None

    def _run(self, work: Callable[[Runner, slice], None]) -> BatchStep:
        """Let each thread work on its runner, and copy the results to its share of new arrays."""
        count, space = self._count, self.observation_space
        step = BatchStep(
            np.empty((count, *space.shape), space.dtype),
            np.empty((count, self.rules.notation.count), np.bool_),
            np.empty((count, len(self.rules.seats)), np.float32),
            np.empty(count, np.bool_),
            np.empty(count, np.bool_),
            np.empty(count, np.int64),
        )

        def job(runner: Runner, share: slice) -> None:
            work(runner, share)
            results = runner.results
            step.observation.reshape(count, -1)[share] = results.observation
            step.action_mask[share], step.seat[share] = results.action_mask, results.seat
            step.terminated[share], step.truncated[share] = results.terminated, results.truncated
            step.reward[share] = results.reward

        self._is_ready = False
        self._threads.run(
            [partial(job, *pair) for pair in zip(self._runners, self._shares, strict=True)]
        )
        self._is_ready = True
        return step
