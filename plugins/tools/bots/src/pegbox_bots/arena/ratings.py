"""Intervals for a score, and Elo ratings for any number of seats."""

import itertools
import math
from collections.abc import Mapping, Sequence
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple, TypeAlias

Lineup: TypeAlias = tuple[int, ...]
"""The bot on each side of a game."""

_Matrix: TypeAlias = list[list[float]]
_Z = NormalDist().inv_cdf(0.975)
_ELO = 400 / math.log(10)
_MOST_ROUNDS = 200


class Mean(NamedTuple):
    """The mean of some payoffs, with its 95% interval."""

    value: float
    low: float
    high: float

    @staticmethod
    def of(values: Sequence[float]) -> "Mean":
        """By the normal approximation, so it is too narrow for a handful of games."""
        mean = fmean(values)
        half = _Z * stdev(values) / math.sqrt(len(values)) if len(values) > 1 else 0.0
        return Mean(mean, mean - half, mean + half)

    def __str__(self) -> str:
        return f"{self.value:+.2f} ({self.low:+.2f} to {self.high:+.2f})"


def score_interval(points: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for the share of the points."""
    if not games:
        return 0.0, 1.0
    middle = (points + _Z**2 / 2) / (games + _Z**2)
    half = _Z * math.sqrt(max(points * (games - points) / games, 0) + _Z**2 / 4) / (games + _Z**2)
    return max(middle - half, 0.0), min(middle + half, 1.0)


def elo_ratings(bots: int, points: Mapping[Lineup, Sequence[float]]) -> list[tuple[float, float]]:
    """Each bot's rating, and half the width of its 95% interval. The mean rating is 0.

    `points` holds what each side won in each lineup, one point being shared in a game.
    A side's chance is in proportion to 10 ** (rating / 400), which for two sides is Elo's model.
    Every bot is also given one drawn game, so that a clean sweep has a finite rating.
    """
    seen = list(points.items())
    seen += [(pair, [0.5 / (bots - 1)] * 2) for pair in itertools.combinations(range(bots), 2)]
    strengths = [0.0] * bots
    for _ in range(_MOST_ROUNDS):  # Newton's method on the likelihood
        slope, curvature = _derivatives(strengths, seen)
        # Only differences are known, so the curvature has no inverse until the mean is pinned.
        inverse = _inverse([[value + 1 / bots for value in row] for row in curvature])
        step = [sum(a * b for a, b in zip(row, slope, strict=True)) for row in inverse]
        longest = max(map(abs, step))
        strengths = [old + new / max(longest, 1) for old, new in zip(strengths, step, strict=True)]
        if longest < 1e-9:
            break
    spreads = (math.sqrt(max(inverse[bot][bot] - 1 / bots, 0)) for bot in range(bots))
    return [(_ELO * s, _ELO * _Z * spread) for s, spread in zip(strengths, spreads, strict=True)]


def _derivatives(
    strengths: Sequence[float], seen: Sequence[tuple[Lineup, Sequence[float]]]
) -> tuple[list[float], _Matrix]:
    slope = [0.0] * len(strengths)
    curvature = [[0.0] * len(strengths) for _ in strengths]
    for lineup, points in seen:
        games, total = sum(points), sum(math.exp(strengths[bot]) for bot in lineup)
        chances = [math.exp(strengths[bot]) / total for bot in lineup]
        for bot, won, chance in zip(lineup, points, chances, strict=True):
            slope[bot] += won - games * chance
            curvature[bot][bot] += games * chance
            for other, other_chance in zip(lineup, chances, strict=True):
                curvature[bot][other] -= games * chance * other_chance
    return slope, curvature


def _inverse(matrix: _Matrix) -> _Matrix:
    """Gauss-Jordan elimination, which needs no pivoting as the matrix is positive definite."""
    size = len(matrix)
    rows = [[*row, *(float(i == j) for j in range(size))] for i, row in enumerate(matrix)]
    for i in range(size):
        pivot = [value / rows[i][i] for value in rows[i]]
        rows = [[a - row[i] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[i] = pivot
    return [row[size:] for row in rows]
