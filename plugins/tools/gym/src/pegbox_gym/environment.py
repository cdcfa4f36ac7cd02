"""A match behind PettingZoo's AEC interface."""

import operator
from numbers import Integral
from typing import Any, NoReturn

import numpy as np
from gymnasium import logger, spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

import pegbox
from pegbox import Chance, Match, MoveError, OptionError, Rules
from pegbox_gym import rendering
from pegbox_gym.actions import Actions
from pegbox_gym.compiled import CompiledEpisode, stepper_for
from pegbox_gym.episode import Episode, Observation
from pegbox_gym.observations import Observer

_RENDER_MODES = ("ansi", "human", "rgb_array", "svg")
_LARGEST = np.finfo(np.float32).max
_HALF_A_SEED = 1 << 31


def env(
    game: str | Rules[Any],
    /,
    *,
    render_mode: str | None = None,
    max_steps: int | None = None,
    compiled: bool = True,
    **options: object,
) -> "Environment":
    """The PettingZoo environment of a game. Call its `reset` first.

    Args:
        game: an installed game's id, or any rules.
        render_mode: what `render` gives: "ansi", "human", "rgb_array" or "svg".
        max_steps: truncate a game after so many actions.
        compiled: run steps as machine code where an installed engine can make it. The first call
            for these rules waits for the compiler.
        options: the game's options, if `game` is an id.

    Raises:
        NotFoundError: there is no such game.
        OptionError: an option or a setting is wrong.
    """
    if not isinstance(game, str | Rules):
        raise OptionError("give a game's id, or rules such as pegbox.load('go') or MyRules()")
    if options and not isinstance(game, str):
        raise OptionError("options go with a game's id; rules already have theirs")
    rules = pegbox.load(game, **options) if isinstance(game, str) else game
    return Environment(rules, render_mode=render_mode, max_steps=max_steps, compiled=compiled)


class Environment(AECEnv):  # type: ignore[misc]
    """Agent "player_N" sits in seat N. Make one with `env`.

    Attributes:
        planes: what each entry along the last axis of an observation holds.
        is_compiled: whether plain steps run as machine code.
    """

    def __init__(
        self,
        rules: Rules[Any],
        *,
        render_mode: str | None = None,
        max_steps: int | None = None,
        compiled: bool = True,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *_RENDER_MODES):
            raise OptionError(f"render_mode must be None or one of {', '.join(_RENDER_MODES)}")
        if max_steps is not None and not (isinstance(max_steps, Integral) and max_steps > 0):
            raise OptionError("max_steps must be None or a whole number above 0")
        self.render_mode = render_mode
        self.metadata = {
            "name": f"pegbox_{rules.id.replace('-', '_')}_v0",
            "render_modes": list(_RENDER_MODES),
            "render_fps": 2,
            "is_parallelizable": False,
        }
        self._rules, self._max_steps = rules, max_steps
        self._actions, self._observer = Actions(rules), Observer(rules)
        self._stepper = stepper_for(rules) if compiled else None
        self.is_compiled = self._stepper is not None
        self._episode: Episode | None = None
        self._seeds: Chance | None = None
        self.planes = self._observer.planes
        self.possible_agents = [f"player_{seat}" for seat in range(len(rules.seats))]
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.action_spaces = {agent: spaces.Discrete(self._actions.count) for agent in self._seats}
        self.observation_spaces = {agent: self._observation_space() for agent in self._seats}

    def _observation_space(self) -> spaces.Dict:
        return spaces.Dict(
            observation=spaces.Box(-_LARGEST, _LARGEST, self._observer.shape, np.float32),
            action_mask=spaces.Box(0, 1, (self._actions.count,), np.int8),
        )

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
        return (self._episode or _refuse()).match

    def action_of(self, move: str) -> int:
        """The action for one step's text, such as "e5". Raises `MoveError` for any other text."""
        return self._rules.notation.number(self._rules.notation.parse(move))

    def move_of(self, action: int) -> str:
        """The text of an action. Raises `MoveError` for what is not in the action space."""
        return self._actions.text(action)

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begin a match. A `seed` also fixes the matches after it.

        `options` may hold the text of a "setup". Raises `OptionError` if that is wrong.
        """
        if seed is not None:
            seed = operator.index(seed)
            self._seeds = Chance(seed, stream=-1)
        elif self._seeds:
            seed = self._seeds.below(_HALF_A_SEED) * _HALF_A_SEED + self._seeds.below(_HALF_A_SEED)
        match = Match(self._rules, seed, (options or {}).get("setup"))
        parts = (match, self._actions, self._observer)
        self._episode = CompiledEpisode(*parts, self._stepper) if self._stepper else Episode(*parts)
        self._steps, self._is_running = 0, True
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._skip_agent_selection = None
        self._hand_over(self._episode)

    def step(self, action: int | None) -> None:
        """Play for the selected agent. An illegal action raises `MoveError` and does nothing."""
        episode = self._episode or _refuse()
        if self._is_running:
            episode.play(action)
            self._steps += 1
            self._hand_over(episode)
        elif self.agents:
            self._was_dead_step(action)
        else:
            raise MoveError("every agent is done: call reset()")

    def _hand_over(self, episode: Episode) -> None:
        if episode.turn is None:
            self._is_running = False
            for agent, seat in self._seats.items():
                self.rewards[agent] = self._cumulative_rewards[agent] = float(episode.payoffs[seat])
                self.terminations[agent] = True
        elif self._steps == self._max_steps:
            self._is_running = False
            self.truncations = dict.fromkeys(self.agents, True)
        else:
            self.agent_selection = self.possible_agents[episode.turn]
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        """What the agent's seat sees. Its mask is empty unless it is to move."""
        return (self._episode or _refuse()).observe(self._seats[agent])

    def render(self) -> str | NDArray[np.uint8] | None:
        """What a spectator sees, in the form of `render_mode`."""
        if self.render_mode == "rgb_array":
            return rendering.as_pixels(self.match)
        if self.render_mode == "svg":
            return self.match.view(None).scene().svg()
        if self.render_mode == "ansi":
            return rendering.as_text(self.match)
        if self.render_mode == "human":
            print(rendering.as_text(self.match), end="\n\n")
        else:
            logger.warn("render() needs a render_mode, such as env(game, render_mode='ansi')")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _repr_svg_(self) -> str | None:
        return self.match.view(None).scene().svg() if self._episode else None


def _refuse() -> NoReturn:
    raise MoveError("there is no match yet: call reset() first")
