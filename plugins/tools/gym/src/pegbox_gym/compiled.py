"""Episodes that run ahead of their match, as machine code."""

from array import array
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

import pegbox
from pegbox import Chance, CompileError, Engine, Match, Outcome, Rules, Seat
from pegbox.payoffs import payoff_of, payoffs_by_winners
from pegbox.timeline import NO_POSITION, is_drawn, position_key
from pegbox_gym import kernel
from pegbox_gym.actions import Actions
from pegbox_gym.episode import Episode, Observation, is_plain
from pegbox_gym.kernel import ACTION, IDLE_TURNS, OVER, POSITION
from pegbox_gym.observations import Observer
from pegbox_gym.packing import Packing, packing_of

_TRIAL_STEPS = 100
_FLOAT, _BYTE = np.dtype(np.float32), np.dtype(np.int8)


class Stepper:
    """`kernel.step`, as an engine has compiled it for one game."""

    def __init__(self, engine: Engine[Any], packing: Packing, planes: kernel.Planes) -> None:
        self._rules, self.packing, self._planes = engine.rules, packing, planes
        self.step: Callable[..., int] = engine.compile(kernel.step, engine.rules, packing, planes)

    def __reduce__(self) -> tuple[Callable[..., Any], tuple[object, ...]]:
        return _restored, (self._rules, self.packing, self._planes)


def _restored(rules: Rules[Any], packing: Packing, planes: kernel.Planes) -> Stepper:
    """A copy shares the machine code. Where there is none, Python finishes the copy's game."""
    return stepper_for(rules) or Stepper(Engine(rules), packing, planes)


def stepper_for(rules: Rules[Any]) -> Stepper | None:
    """A game's stepper, once it has compiled; None if Python has to play this game."""
    try:
        hash(rules)
    except TypeError:  # rules that are not frozen do not compile
        return None
    return _tried_stepper(rules)


@lru_cache(maxsize=64)
def _tried_stepper(rules: Rules[Any]) -> Stepper | None:
    observer, packing = Observer(rules), packing_of(rules.board, rules.start(Chance()))
    if not (packing and observer.plain_planes) or not is_plain(rules):
        return None
    if (engine := pegbox.engine(rules)).name == "python":
        return None
    stepper = Stepper(engine, packing, observer.plain_planes)
    try:
        agrees = agrees_with_the_match(rules, stepper)
    except (OverflowError, TypeError, IndexError):  # the state is not what its annotations say
        return None
    return stepper if agrees and not engine.obstacle_of(stepper.step) else None


def agrees_with_the_match(rules: Rules[Any], stepper: Stepper) -> bool:
    """Whether the start of one random game looks the same both ways."""
    actions, observer, chance = Actions(rules), Observer(rules), Chance()
    plain = Episode(Match(rules, seed=0), actions, observer)
    fast = CompiledEpisode(Match(rules, seed=0), actions, observer, stepper)
    for _ in range(_TRIAL_STEPS):
        if plain.turn is None or plain.turn != fast.turn:
            break
        expected, found = plain.observe(plain.turn), fast.observe(plain.turn)
        if not all(np.array_equal(expected[key], found[key]) for key in expected):
            return False
        (legal,) = expected["action_mask"].nonzero()
        plain.play(action := legal[chance.below(len(legal))])
        fast.play(action)
    return (plain.turn, plain.payoffs) == (fast.turn, fast.payoffs)


class CompiledEpisode(Episode):
    """The state lies in an array, and one call plays a step and observes its result.

    Once chance is to move, a number overflows, an action is refused or someone asks for the match,
    the match is told the actions so far and plays the rest of the game.
    """

    def __init__(
        self, match: Match[Any], actions: Actions, observer: Observer, stepper: Stepper
    ) -> None:
        super().__init__(match, actions, observer)
        rules = match.rules
        self._rules, self._stepper, self._shape = rules, stepper, observer.shape
        self._words = array("q", bytes(8 * (stepper.packing.size - ACTION)))
        self._planes = array("f", bytes(4 * len(observer.planes) * (len(rules.board) or 1)))
        self._legal = array("b", self._mask(match.state))
        self._nothing = array("b", bytes(actions.count))
        self._untold: list[int] = []
        self._seats = range(len(rules.seats))
        self._appearances = {position_key(rules, match.state): 1}
        # The positions of chance steps at the start are known to the match alone.
        self._is_ahead = not (rules.repetition and match.history)
        stepper.packing.store(match.state, self._words)

    @property
    def match(self) -> Match[Any]:
        self._is_ahead = False
        for action in self._untold:
            self._match.play(self._actions.text(action))
        self._untold.clear()
        return self._match

    def play(self, action: Any) -> None:
        words, legal = self._words, self._legal
        try:
            words[ACTION] = action
            is_legal = self._is_ahead and legal[number := words[ACTION]] and number >= 0
        except (TypeError, IndexError, OverflowError):
            is_legal = False
        if not is_legal:
            return super().play(action)
        legal[:] = self._nothing
        try:
            turn = self._stepper.step(words, self._planes, legal)
        except (CompileError, OverflowError):  # a number has outgrown its word
            return super().play(action)
        appearances = 0
        if (position := words[POSITION]) != NO_POSITION:
            self._appearances[position] = appearances = self._appearances.get(position, 0) + 1
        if turn >= 0 and not is_drawn(self._rules, words[IDLE_TURNS], appearances):
            self.turn = turn
        elif turn == OVER and (outcome := self._rules.outcome(state := self._state())):
            self.turn = None
            self.payoffs = tuple(payoff_of(self._rules, state, outcome, s) for s in self._seats)
        elif turn >= 0 and not self._match.history:  # else chance may have reset the count
            self.turn, self.payoffs = None, payoffs_by_winners(self._rules, Outcome.draw(""))
        else:
            return super().play(action)
        return self._untold.append(number)

    def observe(self, seat: Seat) -> Observation:
        if not self._untold:
            return super().observe(seat)
        if seat != self.turn:
            return self._observation(self._state(), seat)
        return {
            "observation": np.ndarray(self._shape, _FLOAT, self._planes[:]),
            "action_mask": np.frombuffer(self._legal[:], _BYTE),
        }

    def _state(self) -> object:
        return self._stepper.packing.load(self._words)
