"""A few quick games of the learned bot against the same bot without its weights."""

from math import inf
from statistics import fmean
from time import perf_counter
from typing import Any

from attrs import frozen

from pegbox import BotSettings, Chance, Match, Outcome, Rules
from pegbox_bots.arena.points import counted_payoffs, points
from pegbox_bots.learning.evaluator import Learned
from pegbox_bots.players import StrongBot
from pegbox_bots.searches import Searches, searches_for

SECONDS_A_MOVE = 0.003

_RANDOM_STEPS = 2
_LONGEST_GAME = 500
_MOST_GAMES = 40


@frozen
class Score:
    """The learned bot's mean share of the win, as the arena counts it.

    Attributes:
        untrained: where nobody plays against it, the untrained bot's share from the same starts.
    """

    share: float
    games: int
    untrained: float | None = None

    def __str__(self) -> str:
        games = "1 quick game" if self.games == 1 else f"{self.games} quick games"
        ours = f"it scores {self.share:.0%} in {games}"
        if self.untrained is None:
            return f"{ours} against the untrained bot"
        return f"{ours}, and the untrained bot {self.untrained:.0%}"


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

    def play(self, seconds: float, limit: float = inf) -> Score:
        """Play rounds, in which the learned bot plays each team once, until `seconds` are over.

        Raises `TimeoutError` if the first round takes more than `limit` seconds.
        """
        teams = dict.fromkeys(map(self._rules.team, range(len(self._rules.seats))))
        deadline, shares, alone = perf_counter() + seconds, list[float](), list[float]()
        while not shares or (perf_counter() < deadline and len(shares) < _MOST_GAMES):
            seed, end = len(shares), inf if shares else perf_counter() + limit
            shares += [self._game(seed, team, self._trained, end) for team in teams]
            if len(teams) == 1:
                alone += [self._game(seed, team, self._untrained, end) for team in teams]
        return Score(fmean(shares), len(shares), fmean(alone) if alone else None)

    def _game(self, seed: int, team: int, searches: Searches, end: float) -> float:
        """The share of `team`, which plays with `searches`."""
        rules, match, chance = self._rules, Match(self._rules, seed=seed), Chance(seed)
        ours, theirs = _FixedBot(searches, seed), _FixedBot(self._untrained, seed)
        for step in range(_LONGEST_GAME):
            if match.outcome:
                break
            if perf_counter() > end:
                raise TimeoutError
            view = match.view(match.turn)
            if step < _RANDOM_STEPS:
                match.play(view.legal[chance.below(len(view.legal))])
            else:
                match.play((ours if rules.team(view.seat or 0) == team else theirs).choose(view))
        outcome = match.outcome or Outcome.draw("")
        return points(rules, outcome, counted_payoffs(match, outcome))[team]
