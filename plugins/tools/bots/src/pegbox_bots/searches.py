"""What a bot keeps for each game: its advice, and the search that suits it."""

from collections.abc import Callable, Hashable
from functools import cached_property, lru_cache
from typing import Any

from attrs import field, frozen

import pegbox
from pegbox import CHANCE, Advice, Chance, Engine, Rules
from pegbox.payoffs import payoff_range
from pegbox.search import NO_MOVE, random_move
from pegbox_bots.search.deepening import Deepening
from pegbox_bots.search.montecarlo import MonteCarlo
from pegbox_bots.search.tree import is_uncertain

_PROBE_STEPS = 8  # random steps from the start, in which a game with dice rolls them


class Searches:
    """One game's advice and searches, on one engine. It keeps nothing of any match."""

    def __init__(self, engine: Engine[Any], advice: Advice[Any]) -> None:
        self.engine = engine
        self.advice = advice
        self.is_warm = False

    @cached_property
    def tree_search(self) -> MonteCarlo:
        """The search that serves any game."""
        return MonteCarlo(self.engine, self.advice)

    @cached_property
    def alpha_beta(self) -> Deepening | None:
        """The search for a game with a score, no secrets or dice, and payoffs centred on 0."""
        rules, advice = self.engine.rules, self.advice
        can_predict = len(rules.seats) <= 2 or advice.prior is not None
        is_scored = advice.score is not None and advice.rollout is None
        is_plain = not is_uncertain(rules) and sum(payoff_range(rules)) == 0
        suits = is_scored and can_predict and is_plain and not _rolls_dice(rules)
        return Deepening(self.engine, advice) if suits else None

    def warm_up(self, state: Any) -> None:
        """Wait for the compiler, if the engine does."""
        with pegbox.compiling():
            (self.alpha_beta or self.tree_search).warm_up(state)
        self.is_warm = True


def searches_for(
    rules: Rules[Any], *, compiled: bool, wait: bool, advised: bool = True
) -> Searches:
    """The `Searches` for a game, shared by all bots so that nothing is compiled twice."""
    advise = pegbox.game_of(rules).advice if advised else None
    return _searches(_Key(rules), advise, compiled, wait and compiled)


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
    key: _Key, advise: Callable[[Any], object] | None, compiled: bool, wait: bool
) -> Searches:
    rules = key.rules
    engine = pegbox.engine(rules, wait=wait) if compiled else Engine(rules)
    return Searches(engine, pegbox.Game(type(rules), advice=advise).advice_for(rules))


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
