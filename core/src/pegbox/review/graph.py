"""Who stood better: from the movers' judgements to each seat's chance after each move."""

from collections.abc import Container, Sequence
from itertools import zip_longest
from typing import Any, TypeAlias

from pegbox.review.judgement import Judgement
from pegbox.rules import Rules

Chances: TypeAlias = tuple[float | None, ...]
"""A value for each seat, or None for a seat of which the review tells nothing."""

_SECOND_LOOK_WEIGHT = 9


def duel_graph(
    rules: Rules[Any], judgements: Sequence[Judgement], second_looks: Container[int]
) -> dict[int, Chances]:
    """The graph for two sides, of which one gains what the other loses.

    A search tends to favour the side to move, or its opponent. So where the turn changes sides,
    a point is the mean of what each makes of the position, and the graph does not see-saw.
    """

    def chances(*opinions: tuple[Judgement, float]) -> Chances:
        weights = [_SECOND_LOOK_WEIGHT if of.step in second_looks else 1 for of, _ in opinions]
        return tuple(
            sum(
                weight * (value if rules.team(of.seat) == rules.team(seat) else 1 - value)
                for weight, (of, value) in zip(weights, opinions, strict=True)
            )
            / sum(weights)
            for seat in range(len(rules.seats))
        )

    graph = {first.step: chances((first, first.best.value)) for first in judgements[:1]}
    for made, next_ in zip_longest(judgements, judgements[1:]):
        opinions = [(made, made.played.value)]
        if next_ and rules.team(next_.seat) != rules.team(made.seat):
            opinions.append((next_, next_.best.value))
        graph[made.step + 1] = chances(*opinions)
    return graph


def table_graph(rules: Rules[Any], judgements: Sequence[Judgement]) -> dict[int, Chances]:
    """The graph for any other table: each side's value stands until it moves again."""
    teams = [rules.team(seat) for seat in range(len(rules.seats))]
    values = {teams[each.seat]: each.best.value for each in reversed(judgements)}
    graph: dict[int, Chances] = {j.step: tuple(map(values.get, teams)) for j in judgements[:1]}
    for each in judgements:
        values[teams[each.seat]] = each.played.value
        graph[each.step + 1] = tuple(map(values.get, teams))
    return graph
