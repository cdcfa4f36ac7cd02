"""Gathering the symmetries that pass their trials, with all that follow from them."""

from typing import Any

from pegbox.rules import Rules, check_rules
from pegbox.symmetry.candidates import Permutation, candidates
from pegbox.symmetry.permutation import Symmetry
from pegbox.symmetry.trials import Trials

_MOST = 120  # all the orders of five suits


def symmetries(rules: Rules[Any]) -> tuple[Symmetry, ...]:
    """The permutations of the cells under which seeded random games play alike, for each seat.

    The identity comes first, and the order is always the same. They form a group of at most 120.
    Play is evidence and no proof: a rule that no trial meets goes unnoticed.
    """
    check_rules(rules, "symmetries")
    trials = Trials(rules)
    group = {tuple(range(len(rules.board)))}
    generators: list[Permutation] = []
    for cells in candidates(rules.board):
        if cells not in group:
            larger = _generated([*generators, cells])
            if len(larger) <= _MOST and trials.confirm(Symmetry(rules, cells)):
                group, generators = larger, [*generators, cells]
    return tuple(Symmetry(rules, cells) for cells in sorted(group))


def _generated(generators: list[Permutation]) -> set[Permutation]:
    """Every product of the generators, or just more than `_MOST` of them."""
    found = newest = set(generators)
    while newest and len(found) <= _MOST:
        newest = {tuple(a[n] for n in b) for a in generators for b in newest} - found
        found = found | newest
    return found
