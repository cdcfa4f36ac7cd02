"""The iterations of Monte Carlo tree search: down the tree, on to the end of the game, and back."""

from typing import Any

from pegbox import CHANCE, Advice, Chance, Move, Payoffs, Rules, Seat, each
from pegbox.sealing import is_sealed
from pegbox.search import NO_MOVE, random_move
from pegbox_bots.search.choosing import guess, select
from pegbox_bots.search.tree import (
    CHILDREN,
    DRAWN,
    HOLDS,
    ITERATIONS,
    NUMBER,
    PROOF,
    ROOT,
    VISITS,
    Tree,
    back_up,
    can_prove,
    child_for,
    expand,
    has_room,
    is_learned,
    is_uncertain,
    proof_of,
    prove,
)
from pegbox_bots.search.values import CLEAR_LEAD, share_of, share_of_logit

_VISITS_TO_EXPAND = 4
_VISITS_TO_ROLL = 64  # a learned value before a roll is surer than a few rolls


def iterate(
    rules: Rules[Any], advice: Advice[Any], tree: Tree, state: Any, count: int, can_grow: bool
) -> None:
    """Search until `count` iterations are done, or until a tree that `can_grow` is full."""
    while tree.notes[ITERATIONS] < count and not tree.stop[0]:
        is_solved = tree.links[ROOT + PROOF] != 0
        if is_solved or (can_grow and not has_room(tree)):
            return
        _iterate_once(rules, advice, tree, state)
        tree.notes[ITERATIONS] += 1


def _iterate_once(rules: Rules[Any], advice: Advice[Any], tree: Tree, root: Any) -> None:
    links, steps = tree.links, tree.steps
    state, node, depth, length = root, ROOT, 0, 0
    is_in_tree, proof = True, 0
    # By rollouts, a move is not chosen before its replies are seen.
    eager = 1 if tree.notes[HOLDS] or is_learned(advice, tree) else 2
    while 2 * length < len(steps):
        if tree.stop[0]:
            return
        if is_in_tree and depth:
            state = _past_sealed_moves(rules, advice, state, rules.turn(root), tree.chance)
        seat, child = rules.turn(state), ROOT
        if is_in_tree:
            proof = links[node + PROOF] if can_prove(rules) else proof_of(rules.outcome(state))
            is_new = links[node + CHILDREN] == 0
            patience = _VISITS_TO_EXPAND
            if is_learned(advice, tree):
                patience = _VISITS_TO_ROLL if seat == CHANCE else 1
            may_expand = depth < eager or tree.stats[node + VISITS] >= patience
            if not proof and (may_expand if is_new else is_uncertain(rules)):
                expand(rules, advice, tree, node, state)
                guess(rules, advice, tree, node, state)
                prove(tree, node, seat)
                proof = links[node + PROOF]
            if proof:
                break
            if seat != CHANCE:
                child = select(rules, advice, tree, node, seat)

        if child != ROOT:
            number = links[child + NUMBER]
            move = rules.notation.move(number)
        elif is_learned(advice, tree) and not (is_in_tree and links[node + CHILDREN]):
            break
        else:
            move = _rollout_move(rules, advice, state, tree.chance)
            if move.kind == NO_MOVE.kind:
                break
            number = rules.notation.number(move)
            if is_in_tree and seat == CHANCE:
                child = child_for(tree, node, number)
        is_in_tree = child != ROOT
        if is_in_tree:
            node, depth = child, depth + 1
            tree.path[depth] = node
        steps[2 * length], steps[2 * length + 1] = number, seat
        length += 1
        state = rules.play(state, move)

    _reward(rules, advice, tree, root, state, proof)
    if advice.held is not None and tree.notes[HOLDS]:
        for seat in range(len(rules.seats)):
            for cell in each(advice.held(state, seat)):
                tree.held[seat * len(rules.board) + rules.board.index(cell)] += 1
    back_up(advice, tree, depth, length)


def _past_sealed_moves(
    rules: Rules[Any], advice: Advice[Any], state: Any, seat: Seat, chance: Chance
) -> Any:
    """Other seats seal moves at random and outside the tree, so no choice can depend on them."""
    for _ in range(len(rules.seats)):
        if not is_sealed(rules, state) or rules.turn(state) == seat:
            break
        move = NO_MOVE if advice.rollout is None else advice.rollout(state, chance)
        if move.kind == NO_MOVE.kind:
            move = random_move(rules, state, chance)
        if move.kind == NO_MOVE.kind:
            break
        state = rules.play(state, move)
    return state


def _rollout_move(rules: Rules[Any], advice: Advice[Any], state: Any, chance: Chance) -> Move:
    """The next step of a rollout. With a score and no advice on rollouts, none is played."""
    if advice.rollout is not None and rules.turn(state) != CHANCE:
        return advice.rollout(state, chance)
    if advice.score is not None and rules.turn(state) != CHANCE:
        return NO_MOVE
    return random_move(rules, state, chance)


def _reward(
    rules: Rules[Any], advice: Advice[Any], tree: Tree, root: Any, end: Any, proof: int
) -> None:
    is_judged = advice.judge is not None and not (proof or is_learned(advice, tree))
    if not (is_judged or proof):
        proof = proof_of(rules.outcome(end))
    for seat in range(len(rules.seats)):
        reward = tree.drawn
        if advice.judge is not None and is_judged:
            reward = float(advice.judge(root, end, seat))
        elif tree.evaluator is not None and is_learned(advice, tree) and not proof:
            reward = share_of_logit(tree.evaluator.logit(rules, end, seat))
        elif advice.score is not None and not proof:
            reward = share_of_logit(float(advice.score(end, seat)) / CLEAR_LEAD)
        elif proof and isinstance(rules, Payoffs):
            reward = share_of(rules, rules.payoff(end, seat))
        elif proof and proof != DRAWN:
            reward = float(proof >> seat & 1)
        tree.rewards[seat] = reward
