"""Valuing every move by tree search: one search finds the best, and one tries all moves alike."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import sqrt
from typing import Any

from pegbox import Chance, Move, Rules
from pegbox_bots.search import tree as nodes
from pegbox_bots.search.budget import ENDLESS, Budget
from pegbox_bots.search.findings import LONGEST_LINE, Finding, Findings, unproved
from pegbox_bots.search.montecarlo import Choice, MonteCarlo, choices_in
from pegbox_bots.search.tree import NODE, Tree

_GUESS = 16  # what other rollouts say about a move counts as so many visits, while it has few
_ENOUGH = 64  # visits, from which only its own count
_UNANIMOUS = 8  # or from so many, if all of them were won or lost
_VISITS_IN_A_LINE = 3  # a reply with fewer is not expected, only tried


def analyse_by_trees(
    search: MonteCarlo,
    worlds: Sequence[Any],
    moves: Sequence[Move],
    advised: Sequence[Move],
    budget: Budget,
    chance: Chance,
) -> Findings:
    """Half the budget goes to a search among the `advised` moves, and the rest to all `moves`."""
    rules, seat = search.rules, search.rules.turn(worlds[0])
    half = ENDLESS if budget.iterations == ENDLESS else (budget.iterations + 1) // 2
    part = budget.part(0.5, half, budget.threads) if len(moves) > 1 else budget
    trees = search.grow(worlds, advised, part, chance)
    ranked = choices_in(rules, trees, seat)

    proved = {choice.move for choice in ranked if _is_proved(choice)}
    left = budget.iterations - sum(tree.notes[nodes.ITERATIONS] for tree in trees)
    if len(moves) > 1 and len(proved) < len(moves) and left > 0:
        rest = budget.part(1, left, budget.threads)
        others = [move for move in moves if move not in proved]
        trees += search.grow(worlds, others, rest, chance, spreads=True)

    known = {choice.move: choice for choice in choices_in(rules, trees, seat)}
    choices = [known.get(move) or Choice(move, 0.0) for move in moves]
    favourite = next((c.move for c in ranked if known[c.move].proved >= 0), None)
    findings = _in_order(rules, choices, favourite)
    number = rules.notation.number(findings[0].move)
    replies = islice(_replies(trees, number), LONGEST_LINE)
    return Findings(findings, [rules.notation.move(reply) for reply in replies])


def _is_proved(choice: Choice) -> bool:
    return bool(choice.proved) or choice.is_drawn


def _in_order(
    rules: Rules[Any], choices: Sequence[Choice], favourite: Move | None
) -> list[Finding]:
    """Best first. A few lucky rollouts do not put a move above the search's `favourite`."""
    drawn = nodes.drawn_share(rules)
    # The mean of the moves, not of the visits, most of which went to the best.
    means = [choice.wins / choice.visits for choice in choices if choice.visits]
    usual = sum(means) / len(means) if means else drawn
    can_prove = nodes.can_prove(rules)

    def value(choice: Choice) -> float:
        if _is_proved(choice):
            return drawn if choice.is_drawn else float(choice.proved > 0)
        guess = (choice.rave_wins + usual * _GUESS) / (choice.rave_visits + _GUESS)
        weight = _GUESS * max(1 - choice.visits / _ENOUGH, 0)
        if choice.visits >= _UNANIMOUS and choice.wins in (0, choice.visits):
            weight = 0
        mean = (choice.wins + weight * guess) / (choice.visits + weight)
        return unproved(mean) if can_prove else min(max(mean, 0.0), 1.0)

    def assured(choice: Choice) -> tuple[int, float]:
        """The value, less two standard errors at their largest."""
        is_trusted = _is_proved(choice) or choice.move == favourite
        return choice.proved, value(choice) - (0 if is_trusted else 1 / sqrt(choice.visits + 1))

    best = max(choices, key=assured)
    ceiling = value(best)
    findings = [
        Finding(c.move, min(value(c), ceiling), int(c.visits or _is_proved(c))) for c in choices
    ]
    return sorted(findings, key=lambda f: (f.move == best.move, f.value, f.visits), reverse=True)


def _replies(trees: Sequence[Tree], number: int) -> Iterator[int]:
    """The steps after the root's move `number`, from the tree that knows most about it."""

    def knowledge(tree: Tree) -> tuple[bool, float]:
        node = nodes.child_for(tree, nodes.ROOT, number)
        return tree.links[node + nodes.PROOF] != 0, tree.stats[node + nodes.VISITS]

    holding = [tree for tree in trees if nodes.child_for(tree, nodes.ROOT, number)]
    if not holding:
        return
    tree = max(holding, key=knowledge)
    links, stats, node = tree.links, tree.stats, nodes.child_for(tree, nodes.ROOT, number)
    while True:
        children = range(links[node + nodes.CHILDREN], links[node + nodes.CHILDREN_END], NODE)
        if proof := links[node + nodes.PROOF]:
            likely = [child for child in children if links[child + nodes.PROOF] == proof]
        else:
            likely = [c for c in children if stats[c + nodes.VISITS] >= _VISITS_IN_A_LINE]
        if not likely:
            return
        node = max(likely, key=lambda child: stats[child + nodes.VISITS])
        yield links[node + nodes.NUMBER]
