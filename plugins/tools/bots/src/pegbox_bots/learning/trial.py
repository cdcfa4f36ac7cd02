"""A few quick games of the learned bot against the same bot without its weights."""

from time import perf_counter
from typing import Any

from attrs import frozen

from pegbox import BotSettings, Chance, Match, Outcome, Rules, Seat
from pegbox_bots.arena.points import points
from pegbox_bots.learning.evaluator import Learned
from pegbox_bots.players import StrongBot
from pegbox_bots.searches import Searches, searches_for

SECONDS_A_MOVE = 0.003

_RANDOM_STEPS = 2
_LONGEST_GAME = 500
_MOST_GAMES = 40


@frozen
class Score:
    """The learned bot's mean share of the win."""

    share: float
    games: int

    def __str__(self) -> str:
        return f"it scores {self.share:.0%} in {self.games} quick games against the untrained bot"


class _FixedBot(StrongBot):
    def __init__(self, searches: Searches, seed: int) -> None:
        super().__init__(BotSettings(seconds=SECONDS_A_MOVE, seed=seed, clock="cpu"))
        self._fixed = searches

    def _searches_for(self, rules: Rules[Any]) -> Searches:
        return self._fixed


class Trial:
    """Follows `learned` as it changes. Making one waits for the compiler."""

    def __init__(self, rules: Rules[Any], learned: Learned) -> None:
        self._rules = rules
        self._untrained = searches_for(rules, compiled=True, wait=True)
        self._trained = Searches(self._untrained.engine, self._untrained.advice, learned)
        for searches in (self._untrained, self._trained):
            searches.warm_up(rules.start(Chance()))

    def play(self, seconds: float) -> Score:
        """Play rounds, in which the learned bot takes each seat once, until `seconds` are over."""
        deadline, shares = perf_counter() + seconds, list[float]()
        while not shares or (perf_counter() < deadline and len(shares) < _MOST_GAMES):
            seed = len(shares)
            shares += [self._game(seed, seat) for seat in range(len(self._rules.seats))]
        return Score(sum(shares) / len(shares), len(shares))

    def _game(self, seed: int, seat: Seat) -> float:
        rules, match, chance = self._rules, Match(self._rules, seed=seed), Chance(seed)
        trained, untrained = _FixedBot(self._trained, seed), _FixedBot(self._untrained, seed)
        for step in range(_LONGEST_GAME):
            if match.outcome:
                break
            view = match.view(match.turn)
            if step < _RANDOM_STEPS:
                match.play(view.legal[chance.below(len(view.legal))])
            else:
                is_ours = rules.team(view.seat or 0) == rules.team(seat)
                match.play((trained if is_ours else untrained).choose(view))
        return points(rules, match.outcome or Outcome.draw(""), None)[rules.team(seat)]
