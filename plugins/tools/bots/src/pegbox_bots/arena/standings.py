"""Adding up a run's games."""

from collections import Counter
from typing import Any

from attrs import Factory, define

import pegbox
from pegbox.payoffs import is_lost
from pegbox_bots.arena.plan import Plan
from pegbox_bots.arena.points import points
from pegbox_bots.arena.ratings import Lineup, Mean, elo_ratings, score_interval
from pegbox_bots.arena.result import Result


@define
class _Record:
    games: int = 0
    wins: int = 0
    draws: int = 0
    forfeits: int = 0
    points: float = 0.0
    thinking: float = 0.0
    timed: int = 0
    payoffs: list[float] = Factory(list)


class Standings:
    """The sum of the games so far. A game is worth one point, which its teams share."""

    def __init__(self, plan: Plan, rules: pegbox.Rules[Any]) -> None:
        self.numbers: set[int] = set()
        self._plan, self._rules = plan, rules
        self._records = [_Record() for _ in plan.bots]
        self._points: dict[Lineup, list[float]] = {}
        self._seat_wins: Counter[int] = Counter()
        self._draws = 0
        self._distinct: set[int] = set()
        self._forfeits: list[tuple[int, int, str, str]] = []

    def add(self, result: Result) -> None:
        """Count a game, unless it has been counted."""
        if result.number in self.numbers:
            return
        self.numbers.add(result.number)
        self._distinct.add(hash((result.players, result.moves)))
        self._seat_wins.update(result.winners)
        outcome = pegbox.Outcome(result.winners, result.reason)
        is_drawn = not (result.winners or is_lost(self._rules, outcome, result.payoffs))
        self._draws += is_drawn

        sides = {self._rules.team(seat): bot for seat, bot in enumerate(result.players)}
        shares = points(self._rules, outcome, result.payoffs)
        totals = self._points.setdefault(tuple(sides.values()), [0.0] * len(sides))
        for place, (team, bot) in enumerate(sides.items()):
            totals[place] += shares[team]
            self._records[bot].points += shares[team]
        for bot, payoff in zip(result.players, result.payoffs or (), strict=False):
            self._records[bot].payoffs.append(payoff)
        for bot in set(result.players):
            self._records[bot].games += 1
            self._records[bot].wins += any(result.players[seat] == bot for seat in result.winners)
            self._records[bot].draws += is_drawn
        for bot, seconds in zip(result.players, result.thinking, strict=True):
            self._records[bot].thinking += seconds
            self._records[bot].timed += seconds > 0
        if forfeit := result.forfeit:
            bot = result.players[forfeit.seat]
            self._records[bot].forfeits += 1
            self._forfeits.append((result.number, bot, forfeit.cause, forfeit.detail))

    def as_dict(self) -> dict[str, Any]:
        """The standings as JSON data, with the bots in the order they were named."""
        rules, names = self._rules, _distinguished(_with_budgets(self._plan))
        ratings = elo_ratings(len(names), dict(sorted(self._points.items())))
        return {
            "game": rules.id,
            "options": rules.options,
            "seed": self._plan.seed,
            "clock": self._plan.clock,
            "games": len(self.numbers),
            "distinct_games": len(self._distinct),
            "draws": self._draws,
            "seats": [
                {"name": name, "wins": self._seat_wins[seat]}
                for seat, name in enumerate(rules.seats)
            ],
            "bots": [
                _row(name, record, *rating)
                for name, record, rating in zip(names, self._records, ratings, strict=True)
            ],
            "forfeits": [
                {"game": number, "bot": names[bot], "cause": cause, "detail": detail}
                for number, bot, cause, detail in sorted(self._forfeits)
            ],
        }


def _row(name: str, record: _Record, elo: float, margin: float) -> dict[str, Any]:
    row = {
        "name": name,
        "games": record.games,
        "wins": record.wins,
        "draws": record.draws,
        "losses": record.games - record.wins - record.draws,
        "forfeits": record.forfeits,
        "score": round(record.points / record.games, 4) if record.games else None,
        "score_interval": [round(end, 4) for end in score_interval(record.points, record.games)],
        "elo": round(elo),
        "elo_interval": [round(elo - margin), round(elo + margin)],
        "seconds_per_step": round(record.thinking / max(record.timed, 1), 4),
    }
    if record.payoffs:
        mean, *interval = (round(value, 4) for value in Mean.of(record.payoffs))
        row |= {"payoff": mean, "payoff_interval": interval}
    return row


def _with_budgets(plan: Plan) -> list[str]:
    """The bots' names, each with those parts of its budget in which they differ."""
    budgets = [plan.budget(bot).items() for bot in range(len(plan.bots))]
    names = []
    for name, budget in zip(plan.bots, budgets, strict=True):
        own = [part for part in budget if not all(part in other for other in budgets)]
        words = ", ".join(f"{kind}={amount:.12g}" for kind, amount in own)
        names.append(f"{name} ({words})" if own else name)
    return names


def _distinguished(names: list[str]) -> list[str]:
    """The names, with a number after each one that comes more than once."""
    return [
        f"{name} #{names[: place + 1].count(name)}" if names.count(name) > 1 else name
        for place, name in enumerate(names)
    ]
