"""How the sides of a game share the one point that it is worth."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from pegbox import Match, Outcome, Payoffs, Rules
from pegbox.payoffs import payoffs_by_winners
from pegbox_bots.search.values import share_of


def counted_payoffs(match: Match[Any], outcome: Outcome) -> tuple[float, ...] | None:
    """The payoffs for `points`, also of a match that was stopped. None if only winning counts."""
    if not isinstance(match.rules, Payoffs):
        return None
    return match.payoffs or payoffs_by_winners(match.rules, outcome)


def points(
    rules: Rules[Any], outcome: Outcome, payoffs: Sequence[float] | None
) -> dict[int, float]:
    """Each team's share. The winners share it, or all in a draw; a lone team must win to score.

    With `payoffs`, a team's share is in proportion to how far its own lies above the lowest.
    """
    teams = [rules.team(seat) for seat in range(len(rules.seats))]
    weights = dict.fromkeys(teams, 0.0) | {teams[seat]: 1.0 for seat in outcome.winners}
    if payoffs is not None:
        for team in weights:
            payoff = fmean(p for p, own in zip(payoffs, teams, strict=True) if own == team)
            weights[team] = share_of(rules, payoff)
    if len(weights) == 1:
        return weights
    total = sum(weights.values())
    return {team: weight / total if total else 1 / len(weights) for team, weight in weights.items()}
