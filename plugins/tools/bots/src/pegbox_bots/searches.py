"""What a bot keeps for each game: its advice, and the search that suits it."""

from collections.abc import Callable, Hashable
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from attrs import field, frozen

import pegbox
from pegbox import CHANCE, Advice, Chance, Engine, Rules
from pegbox.payoffs import payoff_range
from pegbox.search import NO_MOVE, random_move
from pegbox_bots.search.deepening import Deepening
from pegbox_bots.search.montecarlo import MonteCarlo
from pegbox_bots.search.tree import is_uncertain

if TYPE_CHECKING:
    from pegbox_bots.learning.evaluator import Learned
    from pegbox_bots.learning.weights import WeightsFile

_PROBE_STEPS = 8  # random steps from the start, in which a game with dice rolls them


class Searches:
    """One game's advice, weights and searches, on one engine. It keeps nothing of any match."""

    def __init__(self, engine: Engine[Any], advice: Advice[Any], learned: "Learned | None") -> None:
        self.engine = engine
        self.advice = advice
        self.learned = learned
        self.is_warm = False

    @cached_property
    def tree_search(self) -> MonteCarlo:
        """The search that serves any game."""
        return MonteCarlo(self.engine, self.advice, self.learned)

    @cached_property
    def alpha_beta(self) -> Deepening | None:
        """The search for a game with a score, no secrets or dice, and payoffs centred on 0."""
        rules, advice = self.engine.rules, self.advice
        can_predict = len(rules.seats) <= 2 or advice.prior is not None
        has_score = self.learned.encoding.outputs == 1 if self.learned else advice.score is not None
        is_scored = has_score and advice.rollout is None
        is_plain = not is_uncertain(rules) and sum(payoff_range(rules)) == 0
        suits = is_scored and can_predict and is_plain and not _rolls_dice(rules)
        return Deepening(self.engine, advice, self.learned) if suits else None

    def warm_up(self, state: Any) -> None:
        """Wait for the compiler, if the engine does."""
        with pegbox.compiling():
            (self.alpha_beta or self.tree_search).warm_up(state)
        self.is_warm = True


def searches_for(
    rules: Rules[Any],
    *,
    compiled: bool,
    wait: bool,
    advised: bool = True,
    weights: "WeightsFile | tuple[Path, ...]" = (),
) -> Searches:
    """The `Searches` for a game, shared by all bots so that nothing is compiled twice.

    `weights` is a file that must be for these rules, or else those that the game ships.
    """
    advise = pegbox.game_of(rules).advice if advised else None
    return _searches(_Key(rules), advise, weights, compiled, wait and compiled)


def _identity(rules: Rules[Any]) -> Hashable:
    """Rules that cannot be hashed, such as those that are not frozen, go by their address."""
    try:
        hash(rules)
    except TypeError:
        return id(rules)
    return rules


@frozen
class _Key:
    rules: Rules[Any] = field(eq=_identity)


@lru_cache(maxsize=64)
def _searches(
    key: _Key,
    advise: Callable[[Any], object] | None,
    weights: "WeightsFile | tuple[Path, ...]",
    compiled: bool,
    wait: bool,
) -> Searches:
    rules = key.rules
    if not isinstance(weights, tuple):
        learned: Learned | None = weights.learned_for(rules)
    else:
        learned = _shipped(rules, weights) if weights else None
    engine = pegbox.engine(rules, wait=wait) if compiled else Engine(rules)
    return Searches(engine, pegbox.Game(type(rules), advice=advise).advice_for(rules), learned)


def _shipped(rules: Rules[Any], paths: tuple[Path, ...]) -> "Learned | None":
    from pegbox_bots.learning.weights import shipped_for  # NumPy is slow to import

    return shipped_for(rules, paths)


def _rolls_dice(rules: Rules[Any]) -> bool:
    """Whether chance has a step once play has begun. A lot for who starts does not count."""
    chance = Chance()
    state, played = rules.start(chance), 0
    while played < _PROBE_STEPS:
        if rules.turn(state) != CHANCE:
            played += 1
        elif played:
            return True
        move = random_move(rules, state, chance)
        if move == NO_MOVE:
            break
        state = rules.play(state, move)
    return False
