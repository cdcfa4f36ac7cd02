"""Which child of a node the tree search tries next."""

from math import exp, log, sqrt
from typing import Any

from pegbox import CHANCE, Advice, Rules, Seat
from pegbox_bots.search.tree import (
    CHILDREN,
    CHILDREN_END,
    DRAWN,
    NODE,
    NUMBER,
    PRIOR,
    PROOF,
    RAVE_VISITS,
    RAVE_WINS,
    ROOT,
    SPREADS,
    STAMP,
    VISITS,
    WINS,
    Tree,
    is_learned,
    is_uncertain,
)
from pegbox_bots.search.values import share_of_logit

_EVEN = 10.0  # every node also starts as if it had had so many rollouts, and won half
_GUESSED = 1000.0  # the RAVE_VISITS that stand for a learned value
_SHARPNESS = 1.5  # of the learned priors, for each standard deviation among the moves
_ROLLOUTS = 2.0  # that such a deviation is worth beside advised rollouts


def select(rules: Rules[Any], advice: Advice[Any], tree: Tree, node: int, seat: Seat) -> int:
    """The child that `seat` should try next, or ROOT if there is none."""
    if node == ROOT and tree.notes[SPREADS]:
        return _least_visited(tree)
    if is_learned(advice, tree):
        return _most_promising(tree, node, seat)
    # Rollouts that are played well make all-moves-as-first values worth trusting for longer.
    is_guided = advice.rollout is not None and not is_uncertain(rules)
    rave_span, exploration = 3000.0 if is_guided else 150.0, 0.0 if is_guided else 0.3
    links, stats = tree.links, tree.stats
    bonus = exploration * sqrt(log(stats[node + VISITS] + 2.0))
    best, best_value = ROOT, -2.0
    for child in range(links[node + CHILDREN], links[node + CHILDREN_END], NODE):
        if is_uncertain(rules) and tree.marks[links[child + NUMBER]] != tree.notes[STAMP]:
            continue
        proof, prior = links[child + PROOF], stats[child + PRIOR]
        if proof >> seat & 1:
            return child
        visits = stats[child + VISITS] + _EVEN + abs(prior)
        value = (stats[child + WINS] + _EVEN / 2 + max(prior, 0.0)) / visits
        rave = stats[child + RAVE_VISITS]
        if proof:
            value = tree.drawn if proof == DRAWN else -1.0
        elif rave > 0:
            share = rave / (rave + visits + rave * visits / rave_span)
            value += share * (stats[child + RAVE_WINS] / rave - value)
        if exploration > 0 and not proof:
            value += bonus / sqrt(stats[child + VISITS] + 1.0)
        if value > best_value:
            best, best_value = child, value
    return best


def _most_promising(tree: Tree, node: int, seat: Seat) -> int:
    """PUCT, in which a child's learned value counts as its first visit."""
    links, stats = tree.links, tree.stats
    pull = sqrt(stats[node + VISITS] + 1.0)
    best, best_value = ROOT, -2.0
    for child in range(links[node + CHILDREN], links[node + CHILDREN_END], NODE):
        proof = links[child + PROOF]
        if proof >> seat & 1:
            return child
        hope = stats[child + RAVE_WINS] * (1 / _GUESSED) + pull * stats[child + PRIOR]
        value = (stats[child + WINS] + hope) / (stats[child + VISITS] + 1.0)
        if proof:
            value = tree.drawn if proof == DRAWN else -1.0
        if value > best_value:
            best, best_value = child, value
    return best


def _least_visited(tree: Tree) -> int:
    """That child of the root, among those without a proof."""
    links, stats, least = tree.links, tree.stats, ROOT
    for child in range(links[ROOT + CHILDREN], links[ROOT + CHILDREN_END], NODE):
        is_less = least == ROOT or stats[child + VISITS] < stats[least + VISITS]
        if is_less and not links[child + PROOF]:
            least = child
    return least


def guess(rules: Rules[Any], advice: Advice[Any], tree: Tree, node: int, state: Any) -> None:
    """Start the new children of `node` off with what has been learned about them, if anything."""
    evaluator, links, stats = tree.evaluator, tree.links, tree.stats
    if evaluator is None or rules.turn(state) == CHANCE:
        return
    children = range(links[node + CHILDREN], links[node + CHILDREN_END], NODE)
    total, squares = 0.0, 0.0
    for child in children:
        logit = 0.0
        if not tree.stop[0]:
            after = rules.play(state, rules.notation.move(links[child + NUMBER]))
            logit = evaluator.judge(rules, after, rules.turn(state))
        stats[child + RAVE_WINS], total, squares = logit, total + logit, squares + logit * logit
    count = max(len(children), 1)
    mean = total / count
    # Moves differ by a lot in some games, and by a hair in others.
    spread = min(sqrt(max(squares / count - mean * mean, 0.0)) + 0.02, 1.0)
    total = 0.0
    for child in children:
        logit = stats[child + RAVE_WINS]
        merit = min(max((logit - mean) / spread, -8.0), 8.0)
        if is_learned(advice, tree):
            stats[child + PRIOR], stats[child + RAVE_VISITS] = exp(_SHARPNESS * merit), _GUESSED
            total += stats[child + PRIOR]
        else:
            stats[child + PRIOR] += _ROLLOUTS * merit
        stats[child + RAVE_WINS] = stats[child + RAVE_VISITS] * share_of_logit(logit)
    if is_learned(advice, tree):
        for child in children:
            stats[child + PRIOR] *= spread / total
