"""The two halves of a simulation: down to a leaf, and back up with its value. Both compile."""

import math

from pegbox import CHANCE, Outcome, RulesError
from pegbox.payoffs import payoff_of, payoff_range, payoffs_by_winners
from pegbox.timeline import MOST_CHANCE_STEPS
from pegbox_gym.puct.expanding import add_node
from pegbox_gym.puct.leaves import Leaves
from pegbox_gym.puct.trees import DRAWN, NONE, Trees
from pegbox_gym.rows import Rows
from pegbox_gym.stepper import Stepper

_FINENESS = 1 << 31  # of a random fraction


def descend(stepper: Stepper, rows: Rows, trees: Trees, leaves: Leaves) -> bool:
    """Start each game's quota of simulations. False means: grow the trees, and call again."""
    for row in range(len(trees.roots)):
        while trees.quota[row] > 0:
            if not _simulate(stepper, rows, row, trees, leaves):
                return False
    return True


def back_up(stepper: Stepper, trees: Trees, leaves: Leaves) -> None:
    """Finish the simulations that wait at the `leaves`."""
    seats = len(stepper.rules.seats)
    for leaf in range(leaves.count[0]):
        node = leaves.node[leaf]
        _set_priors(trees, node, leaves, leaf)
        for offset in range(seats):
            seat = (trees.nodes.mover[node] + offset) % seats
            trees.worths[seat] = _worth(stepper, float(leaves.values[leaf, offset]))
        _credit(trees, node)


def _simulate(stepper: Stepper, rows: Rows, row: int, trees: Trees, leaves: Leaves) -> bool:
    """Go down to a new leaf or an end of the game. False if there is no room for that."""
    nodes, edges = trees.nodes, trees.edges
    parent, edge, node, added = NONE, NONE, int(trees.roots[row]), 0
    trees.chance.restart(int(trees.left[row]), int(trees.seeds[row]))
    while True:
        is_new = node == NONE
        if is_new:
            if not trees.has_room(stepper.rules.notation.count):
                return False
            if (added := added + 1) > MOST_CHANCE_STEPS:
                raise RulesError("the chance seat never hands the turn on")
            node = add_node(stepper, rows, row, trees, leaves, parent, edge)
            if parent == NONE:
                trees.roots[row] = node
            else:
                edges.child[edge] = node
        if nodes.mover[node] == CHANCE:
            edge = _rolled_edge(trees, node)
        elif nodes.mover[node] < 0 or is_new:
            break
        elif nodes.visits[node]:
            edge = _best_edge(trees, node)
        else:  # an earlier simulation waits here, and any later one would come this way too
            trees.quota[row] = 0
            return True
        parent, node = node, edges.child[edge]

    trees.quota[row] -= 1
    trees.left[row] -= 1
    if nodes.mover[node] < 0:
        _pay(stepper, trees, node)
        _credit(trees, node)
    while nodes.parent[node] != NONE:
        edges.visits[nodes.via[node]] += 1
        node = nodes.parent[node]
    return True


def _best_edge(trees: Trees, node: int) -> int:
    """By the PUCT rule. A move that has not been tried is taken to be worth its node's mean."""
    nodes, edges = trees.nodes, trees.edges
    mean = nodes.total[node] / nodes.visits[node]
    exploration = trees.exploration * math.sqrt(nodes.visits[node])
    best, highest = nodes.first[node], -math.inf
    for edge in range(nodes.first[node], nodes.end[node]):
        visits = edges.visits[edge]
        worth = edges.total[edge] / visits if visits else mean
        if (merit := worth + exploration * edges.prior[edge] / (1 + visits)) > highest:
            best, highest = edge, merit
    return best


def _rolled_edge(trees: Trees, node: int) -> int:
    first, end, weights = trees.nodes.first[node], trees.nodes.end[node], trees.edges.prior
    total = sum(weights[edge] for edge in range(first, end))
    left = total * trees.chance.below(_FINENESS) / _FINENESS
    for edge in range(first, end):
        if (left := left - weights[edge]) < 0:
            return edge
    raise RulesError("every chance move has the weight 0")


def _set_priors(trees: Trees, node: int, leaves: Leaves, leaf: int) -> None:
    """The softmax of the logits of the legal actions."""
    edges, first, end = trees.edges, trees.nodes.first[node], trees.nodes.end[node]
    highest, total = -math.inf, 0.0
    for edge in range(first, end):
        edges.prior[edge] = float(leaves.logits[int(leaves.firsts[leaf]) + edge - first])
        highest = max(highest, edges.prior[edge])
    for edge in range(first, end):
        edges.prior[edge] = math.exp(edges.prior[edge] - highest)
        total += edges.prior[edge]
    for edge in range(first, end):
        edges.prior[edge] /= total


def _pay(stepper: Stepper, trees: Trees, node: int) -> None:
    rules, state = stepper.rules, stepper.layout.read(trees.nodes.states, node)
    if trees.nodes.mover[node] == DRAWN:
        for seat, payoff in enumerate(payoffs_by_winners(rules, Outcome.draw(""))):
            trees.worths[seat] = _worth(stepper, payoff)
    elif (outcome := rules.outcome(state)) is not None:
        for seat in range(len(rules.seats)):
            trees.worths[seat] = _worth(stepper, payoff_of(rules, state, outcome, seat))
    else:
        raise RulesError("the game has no move here, and no outcome either")


def _worth(stepper: Stepper, payoff: float) -> float:
    lowest, highest = payoff_range(stepper.rules)
    return (payoff - lowest) / (highest - lowest or 1)


def _credit(trees: Trees, node: int) -> None:
    """Add the `worths` to each node from here up to the root, and to the edge that it chose."""
    nodes, edge = trees.nodes, NONE
    while node != NONE:
        if (mover := nodes.mover[node]) >= 0:
            nodes.visits[node] += 1
            nodes.total[node] += trees.worths[mover]
            if edge != NONE:
                trees.edges.total[edge] += trees.worths[mover]
        node, edge = nodes.parent[node], nodes.via[node]
