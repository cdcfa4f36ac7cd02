"""A Monte Carlo search tree in flat arrays: its nodes, and how they grow and are proved."""

from array import array
from typing import TYPE_CHECKING, Any

from attrs import frozen

from pegbox import CHANCE, Advice, Chance, Outcome, Payoffs, Rules, Seat, Simultaneous
from pegbox.payoffs import is_lost, payoffs_by_winners
from pegbox_bots.search.listing import list_moves
from pegbox_bots.search.values import share_of

if TYPE_CHECKING:
    from pegbox_bots.learning.evaluator import Evaluator

# A node is a place in both `Tree.links` and `Tree.stats`, and its children lie side by side.
# PROOF is 0, or how the game ends with best play: a bit for each winner, or DRAWN.
NUMBER, CHILDREN, CHILDREN_END, PROOF = range(4)
# A PRIOR of n starts a node as if it had won n rollouts, or lost that many if n is negative.
VISITS, WINS, RAVE_VISITS, RAVE_WINS = range(4)
PRIOR = 4
NODE = 5
NODE_BYTES = 2 * 8 * NODE
ROOT = 0
DRAWN = 1 << 62
# The places in `Tree.notes`. STAMP tells fresh marks from stale ones, so none is ever cleared.
# A tree that HOLDS counts the cells that each seat holds at the end of its rollouts.
# A tree that SPREADS tries all moves of the root equally often, until each is proved.
USED, ITERATIONS, STAMP, ROOTS, HOLDS, SPREADS, NOTES = range(7)


@frozen
class Tree:
    """One thread's memory.

    Attributes:
        roots: the numbers of the moves to choose from.
        listed: room for the numbers of one position's moves.
        marks: for each move's number, a stamp.
        path: the nodes from the root down.
        steps: the number and the seat of each step from the root to the end of the rollout.
        rewards: what the rollout was worth to each seat, from 0 to 1.
        held: for each seat and cell, how many rollouts ended with the seat holding it.
        drawn: the game's `drawn_share`.
        evaluator: judges states, where there are weights.
    """

    links: "array[int]"
    stats: "array[float]"
    roots: "array[int]"
    listed: "array[int]"
    marks: "array[int]"
    path: "array[int]"
    steps: "array[int]"
    rewards: "array[float]"
    held: "array[int]"
    notes: "array[int]"
    stop: "array[int]"
    chance: Chance
    drawn: float
    evaluator: "Evaluator | None"


def proof_of(outcome: Outcome | None) -> int:
    """An outcome as a node's PROOF."""
    if outcome is None:
        return 0
    winners = 0
    for seat in outcome.winners:
        winners |= 1 << seat
    return winners if winners else DRAWN


def drawn_share(rules: Rules[Any]) -> float:
    """What a game without a winner is worth beside a win, which is 1. It does not compile."""
    nobody = Outcome.draw("")
    if isinstance(rules, Payoffs) or is_lost(rules, nobody):
        return share_of(rules, payoffs_by_winners(rules, nobody)[0])
    return 1 / len(rules.seats)


def is_uncertain(rules: Rules[Any]) -> bool:
    """Whether a node stands for many states, which differ in secrets or in sealed moves."""
    return rules.has_secrets or isinstance(rules, Simultaneous)


def can_prove(rules: Rules[Any]) -> bool:
    """Whether nodes get proofs: only where each is one state, and all wins are alike."""
    return not (is_uncertain(rules) or isinstance(rules, Payoffs))


def is_learned(advice: Advice[Any], tree: Tree) -> bool:
    """Whether learned values take the place of rollouts. Beside advised ones, they are priors."""
    return tree.evaluator is not None and advice.rollout is None


def has_room(tree: Tree) -> bool:
    """Whether any position's children would fit."""
    return tree.notes[USED] + NODE * len(tree.listed) <= len(tree.links)


def expand(rules: Rules[Any], advice: Advice[Any], tree: Tree, node: int, state: Any) -> None:
    """Give `node` a child for each move of `state` that has none, and stamp those moves.

    The many states of an uncertain node need not have the same moves.
    """
    links, stats, marks, notes = tree.links, tree.stats, tree.marks, tree.notes
    listed = tree.roots if node == ROOT else tree.listed
    count = notes[ROOTS] if node == ROOT else list_moves(rules, advice, state, listed, 0)
    first, end = links[node + CHILDREN], links[node + CHILDREN_END]
    notes[STAMP] += 2
    has_child, is_listed = notes[STAMP] - 1, notes[STAMP]
    for child in range(first, end, NODE):
        marks[links[child + NUMBER]] = has_child
    missing = 0
    for index in range(count):
        number = listed[index]
        if marks[number] != has_child:
            listed[index], listed[missing] = listed[missing], number
            missing += 1
        marks[number] = is_listed
    used = notes[USED]
    if missing == 0 or used + end - first + NODE * missing > len(links):
        return

    for offset in range(end - first):
        links[used + offset], stats[used + offset] = links[first + offset], stats[first + offset]
    child = used + end - first
    for index in range(missing):
        if tree.stop[0]:
            break
        other = index + tree.chance.below(missing - index)  # shuffled, so that ties fall evenly
        listed[index], listed[other] = listed[other], listed[index]
        move = rules.notation.move(listed[index])
        links[child + NUMBER] = listed[index]
        if advice.prior is not None and rules.turn(state) != CHANCE:
            stats[child + PRIOR] = float(advice.prior(state, move))
        if can_prove(rules):
            links[child + PROOF] = proof_of(rules.outcome(rules.play(state, move)))
        child += NODE
    links[node + CHILDREN], links[node + CHILDREN_END], notes[USED] = used, child, child


def child_for(tree: Tree, node: int, number: int) -> int:
    """The child for the move with this number, or ROOT if there is none."""
    for child in range(tree.links[node + CHILDREN], tree.links[node + CHILDREN_END], NODE):
        if tree.links[child + NUMBER] == number:
            return child
    return ROOT


def prove(tree: Tree, node: int, seat: Seat) -> None:
    """Give `node`, where `seat` is to move, a proof if those of its children settle it."""
    if tree.notes[HOLDS]:
        return  # a forecast asks where the pieces end up, so its games are played to the end
    links, needs_all = tree.links, node == ROOT and tree.notes[SPREADS] != 0
    found, is_open, is_mixed = 0, False, False
    for child in range(links[node + CHILDREN], links[node + CHILDREN_END], NODE):
        proof = links[child + PROOF]
        if seat != CHANCE and proof >> seat & 1 and not needs_all:
            links[node + PROOF] = proof
            return
        is_open = is_open or proof == 0
        is_mixed = is_mixed or (found != 0 and proof != found)
        found = max(found, proof)
    # Nobody can tell which way a die falls, or whom a seat that must lose lets win.
    if not is_open and (needs_all or not is_mixed or (found == DRAWN and seat != CHANCE)):
        links[node + PROOF] = found


def back_up(advice: Advice[Any], tree: Tree, depth: int, length: int) -> None:
    """Add the rewards to the `depth` nodes of the path, after `length` steps in all."""
    links, stats, marks, steps = tree.links, tree.stats, tree.marks, tree.steps
    stamp = tree.notes[STAMP] + 2  # to which a step's seat is added, and CHANCE is -1
    tree.notes[STAMP] = stamp + len(tree.rewards)
    stats[ROOT + VISITS] += 1.0
    for step in range(length - 1, -1, -1):
        seat = steps[2 * step + 1]
        marks[steps[2 * step]] = stamp + seat
        if step >= depth:
            continue
        parent, node = tree.path[step], tree.path[step + 1]
        reward = 0.0 if seat == CHANCE else tree.rewards[seat]
        stats[node + VISITS] += 1.0
        stats[node + WINS] += reward
        if not is_learned(advice, tree):
            for child in range(links[parent + CHILDREN], links[parent + CHILDREN_END], NODE):
                if marks[links[child + NUMBER]] == stamp + seat:
                    stats[child + RAVE_VISITS] += 1.0
                    stats[child + RAVE_WINS] += reward
        if links[node + PROOF]:
            prove(tree, parent, seat)
