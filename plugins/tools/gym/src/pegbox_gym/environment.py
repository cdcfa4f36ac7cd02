"""One game at a time, behind PettingZoo's AEC interface."""

from typing import Any, NoReturn

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from pegbox import Match, MoveError, Rules
from pegbox_gym import actions
from pegbox_gym.rendering import rendered
from pegbox_gym.replay import Replay
from pegbox_gym.runner import Runner
from pegbox_gym.settings import RENDER_MODES, Settings, check_mode_and_limit, rules_and_settings
from pegbox_gym.starts import checked_seed, setup_among, start_of


def env(
    game: str | Rules[Any],
    /,
    *,
    render_mode: str | None = None,
    max_steps: int | None = None,
    compiled: bool = True,
    planes: str | None = None,
    history: int | None = None,
    **options: object,
) -> "Environment":
    """The PettingZoo environment of a game. Call its `reset` first.

    Args:
        game: an installed game's id, or any rules.
        render_mode: what `render` gives: "ansi", "human", "rgb_array" or "svg".
        max_steps: truncate a game after so many actions.
        compiled: run steps as machine code where an installed engine can make it. The first call
            for these rules waits for the compiler.
        planes: "all", the default, or "pieces" for the pieces' planes alone, as bytes.
        history: how many positions the pieces' planes show. By default only the present one.
        options: the game's options, if `game` is an id. If it has one named `planes` or `history`,
            that keyword is the game's.

    Raises:
        NotFoundError: there is no such game.
        OptionError: an option or a setting is wrong.
    """
    rules, more = rules_and_settings(game, options, planes=planes, history=history)
    return Environment(
        rules, render_mode=render_mode, max_steps=max_steps, compiled=compiled, **more
    )


class Environment(AECEnv):  # type: ignore[misc]
    """Agent "player_N" sits in seat N. Make one with `env`.

    Attributes:
        planes: what each entry along the last axis of an observation holds.
        is_compiled: whether steps run as machine code.
    """

    def __init__(
        self,
        rules: Rules[Any],
        *,
        render_mode: str | None = None,
        max_steps: int | None = None,
        compiled: bool = True,
        planes: str = "all",
        history: int = 1,
    ) -> None:
        super().__init__()
        check_mode_and_limit(render_mode, max_steps)
        self.render_mode = render_mode
        self.metadata = {
            "name": f"pegbox_{rules.id.replace('-', '_')}_v0",
            "render_modes": list(RENDER_MODES),
            "render_fps": 2,
            "is_parallelizable": False,
        }
        self._rules, settings = rules, Settings(rules, planes, history, compiled)
        self._runner = Runner(settings, 1, max_steps, restarts=False)
        self._replay: Replay | None = None
        self._is_seeded = False
        self.is_compiled = self._runner.stepper.is_compiled
        described, count = self._runner.stepper.encoder.planes, rules.notation.count
        self.planes, self._shape = described.names, described.shape
        self.possible_agents = [f"player_{seat}" for seat in range(len(rules.seats))]
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=described.space(), action_mask=spaces.Box(0, 1, (count,), np.int8)
            )
            for agent in self._seats
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        """The space of what `observe` gives: a dict of "observation" and "action_mask"."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """One number for each move that the game can write."""
        return self.action_spaces[agent]

    @property
    def match(self) -> Match[Any]:
        """The match, secrets included, to save it or to give a bot its view. Do not play on it.

        Like `step`, `observe` and `render`, it raises `MoveError` before the first `reset`.
        """
        return (self._replay or _refuse()).match

    def action_of(self, move: str) -> int:
        """The action for one step's text, such as "e5". Raises `MoveError` for any other text."""
        return actions.number_of(self._rules, move)

    def move_of(self, action: int) -> str:
        """The text of an action. Raises `MoveError` for what is not in the action space."""
        return actions.text_of(self._rules, action)

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begin a match. A `seed` also fixes the matches after it.

        `options` may hold the text of a "setup". Raises `OptionError` if that is wrong.
        """
        setup = setup_among(options)
        seeds = None if seed is None and self._is_seeded else [checked_seed(seed)]
        self._runner.reset(seeds, start_of(self._rules, setup))
        self._runner.step()
        self._replay = Replay(self._rules, (seeds or self._runner.rows.seeds)[0], setup)
        self._is_seeded |= seed is not None
        self._is_running = True
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._skip_agent_selection = None
        self._hand_over()

    def step(self, action: int | None) -> None:
        """Play for the selected agent. An illegal action raises `MoveError` and does nothing."""
        replay, runner = self._replay or _refuse(), self._runner
        if self._is_running:
            number = runner.rows.actions[0] = actions.checked(runner, 0, action)
            runner.step()
            replay.add(number)
            self._hand_over()
        elif self.agents:
            self._was_dead_step(action)
        else:
            raise MoveError("every agent is done: call reset()")

    def _hand_over(self) -> None:
        results = self._runner.results
        self._turn = results.seat.item()
        if results.terminated[0]:
            self._is_running = False
            for agent, payoff in zip(self._seats, results.reward[0].tolist(), strict=True):
                self.rewards[agent] = self._cumulative_rewards[agent] = payoff
                self.terminations[agent] = True
        elif results.truncated[0]:
            self._is_running = False
            self.truncations = dict.fromkeys(self.agents, True)
        else:
            self.agent_selection = self.possible_agents[self._turn]
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """What the agent's seat sees. Its mask is empty unless it is to move."""
        if not self._replay:
            _refuse()
        seat, results = self._seats[agent], self._runner.results
        if seat == self._turn:
            seen, mask = self._runner.observations.copy(), results.action_mask[0].astype(np.int8)
        else:
            seen, mask = self._runner.observe(0, seat), np.zeros(results.action_mask.size, np.int8)
        return {"observation": seen.reshape(self._shape), "action_mask": mask}

    def render(self) -> str | NDArray[np.uint8] | None:
        """What a spectator sees, in the form of `render_mode`."""
        return rendered(lambda: self.match, self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""

    def _repr_svg_(self) -> str | None:
        return self.match.view(None).scene().svg() if self._replay else None


def _refuse() -> NoReturn:
    raise MoveError("there is no match yet: call reset() first")
