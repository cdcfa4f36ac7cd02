"""Many games that step together, and start again by themselves."""

from collections.abc import Sequence
from copy import deepcopy
from numbers import Integral
from typing import Any, Self

import numpy as np
from attrs import frozen
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from pegbox import NotFoundError, Rules
from pegbox.text import quoted
from pegbox_gym.actions import as_numbers, check_ready, checked, naming_row, number_of, text_of
from pegbox_gym.crew import Crew
from pegbox_gym.rendering import rendered
from pegbox_gym.replay import Replay
from pegbox_gym.runner import Runner
from pegbox_gym.settings import Settings, check_mode_and_limit, rules_and_settings, whole_number
from pegbox_gym.starts import row_seeds, setup_among, start_of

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
        self._runner = Runner(settings, count, max_steps, restarts=True)
        self._crew, self._render_mode = Crew(self._runner, threads), render_mode
        self._replays: list[Replay] = []
        self._setup: str | None = None
        self._is_seeded = False
        described = self._runner.stepper.encoder.planes
        self.rules, self.planes = rules, described.names
        self.observation_space = described.space()
        self.action_space: spaces.Space[Any] = spaces.Discrete(rules.notation.count)

    def __len__(self) -> int:
        return self._count

    def __copy__(self) -> Self:
        """An independent batch, as a copy of a match or a node is."""
        return deepcopy(self)

    @property
    def is_compiled(self) -> bool:
        """Whether steps run as machine code."""
        return self._runner.stepper.is_compiled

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
        setup = setup_among(options)
        seeds = None if seed is None and self._is_seeded else row_seeds(seed, self._count)
        self._runner.reset(seeds, start_of(self.rules, setup))
        step = self._run()
        self._is_seeded |= seed is not None
        self._setup, self._replays = setup, []
        if self._render_mode:
            self._replays = [Replay(self.rules, seed, setup) for seed in self._runner.rows.seeds]
        return self._shown(step)

    def step(self, actions: ArrayLike) -> BatchStep:
        """Play one action in each row.

        Raises `MoveError`, which names the row, and changes nothing, unless all are legal.
        """
        numbers = self._accepted(actions)
        step = self._run()
        if self._replays:
            seeds, ended = self._runner.rows.seeds, step.terminated | step.truncated
            for row, action in enumerate(numbers.tolist()):
                if ended[row]:
                    self._replays[row] = Replay(self.rules, seeds[row], self._setup)
                else:
                    self._replays[row].add(action)
        return self._shown(step)

    def render(self, row: int = 0) -> str | NDArray[np.uint8] | None:
        """What a spectator sees of one row's game, in the form of `render_mode`."""
        check_ready(self._runner)
        if not (isinstance(row, Integral) and 0 <= row < self._count):
            raise NotFoundError(f"there is no row {quoted(row)}; the last is {self._count - 1}")
        return rendered(lambda: self._replays[row].match, self._render_mode)

    def close(self) -> None:
        """End its threads, as dropping it does."""
        self._crew.threads.close()

    def _shown(self, step: BatchStep) -> BatchStep:
        if self._render_mode == "human":
            self.render()
        return step

    def _accepted(self, actions: ArrayLike) -> NDArray[Any]:
        """Hand the actions to the runner, unless one is illegal."""
        numbers, runner = as_numbers(self.rules, actions, self._count), self._runner
        check_ready(runner)
        runner.actions[:] = numbers
        if (row := runner.first_illegal()) >= 0:
            with naming_row(row):
                checked(runner, row, numbers[row].item())
        return numbers

    def _run(self) -> BatchStep:
        observation, mask = self._crew.step()
        results = self._runner.results
        return BatchStep(
            observation,
            mask,
            results.reward.astype(np.float32),
            results.terminated.copy(),
            results.truncated.copy(),
            results.seat.copy(),
        )
