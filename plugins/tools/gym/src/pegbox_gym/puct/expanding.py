"""Adding a position to a tree, with the moves that a match would allow there. It compiles."""

from typing import Any

from pegbox import CHANCE, Move
from pegbox.search import each_move
from pegbox.timeline import NO_POSITION, idle_turns_after, is_drawn, may_repeat
from pegbox_gym.puct.leaves import Leaves
from pegbox_gym.puct.trees import DRAWN, EDGES, ENDED, NODES, NONE, Trees
from pegbox_gym.rows import Rows
from pegbox_gym.stepper import Stepper


def add_node(
    stepper: Stepper, rows: Rows, row: int, trees: Trees, leaves: Leaves, parent: int, via: int
) -> int:
    """The new node at the end of an edge, or with `NONE` for both, the root of a row's game.

    If a seat is to move there, it joins the `leaves`.
    """
    rules, nodes, node = stepper.rules, trees.nodes, trees.used[NODES]
    if parent == NONE:
        state, idle_turns = stepper.layout.read(rows.states, row), rows.idle_turns[row]
    else:
        before = stepper.layout.read(nodes.states, parent)
        move = rules.notation.move(trees.edges.action[via])
        state = rules.play(before, move)
        idle_turns = idle_turns_after(rules, nodes.idle_turns[parent], before, move, state)
    stepper.layout.write(nodes.states, node, state)
    trees.used[NODES] += 1
    nodes.parent[node], nodes.via[node], nodes.idle_turns[node] = parent, via, idle_turns
    nodes.visits[node], nodes.total[node] = 0, 0.0
    nodes.position[node] = rows.positions.key(rules, state)
    nodes.mover[node] = mover = _add_edges(stepper, rows, row, trees, node, state)
    if mover >= 0:
        _add_leaf(stepper, rows, row, trees, leaves, node, state)
    return node


def _add_edges(stepper: Stepper, rows: Rows, row: int, trees: Trees, node: int, state: Any) -> int:
    """Gives the node's `mover`."""
    rules, nodes, edges = stepper.rules, trees.nodes, trees.edges
    turn, is_root, has_moves = rules.turn(state), nodes.parent[node] == NONE, False
    nodes.first[node] = edge = trees.used[EDGES]
    for move in each_move(rules, state):
        action, has_moves = rules.notation.number(move), True
        if is_root:
            is_allowed = bool(rows.results.action_mask[row, action])
        else:
            is_allowed = not _is_forbidden(stepper, rows, row, trees, node, state, move)
        if is_allowed:
            edges.action[edge], edges.child[edge] = action, NONE
            edges.visits[edge], edges.total[edge] = 0, 0.0
            edges.prior[edge] = float(rules.weight(state, move)) if turn == CHANCE else 0.0
            edge += 1
    nodes.end[node] = trees.used[EDGES] = edge
    if not has_moves:
        return ENDED
    appearances = _appearances(stepper, rows, row, trees, node, state)
    is_over = edge == nodes.first[node] or is_drawn(rules, nodes.idle_turns[node], appearances)
    return DRAWN if is_over and not is_root else turn


def _is_forbidden(
    stepper: Stepper, rows: Rows, row: int, trees: Trees, node: int, state: Any, move: Move
) -> bool:
    rules = stepper.rules
    if may_repeat(rules, move):
        return False
    return _appearances(stepper, rows, row, trees, node, rules.play(state, move)) > 0


def _appearances(
    stepper: Stepper, rows: Rows, row: int, trees: Trees, node: int, state: Any
) -> int:
    """How often a state's position comes up in the real game, and from there down to `node`."""
    rules, nodes = stepper.rules, trees.nodes
    position = rows.positions.key(rules, state)
    if position is None or position == NO_POSITION:
        return 0
    count = rows.positions.count(row, position)
    while nodes.parent[node] != NONE:
        count += nodes.position[node] == position
        node = nodes.parent[node]
    return count


def _add_leaf(
    stepper: Stepper, rows: Rows, row: int, trees: Trees, leaves: Leaves, node: int, state: Any
) -> None:
    nodes, leaf, seat = trees.nodes, leaves.count[0], trees.nodes.mover[node]
    leaves.count[0] += 1
    leaves.node[leaf], leaves.mover[leaf] = node, seat
    place = int(leaves.firsts[leaf])
    for edge in range(nodes.first[node], nodes.end[node]):
        leaves.legal[place] = leaf * stepper.rules.notation.count + trees.edges.action[edge]
        place += 1
    leaves.firsts[leaf + 1] = place
    stepper.encoder.observe(state, seat, seat, leaves.observation[leaf])

    before_the_root = 0
    for age in range(1, stepper.history):
        if node != NONE:
            node = nodes.parent[node]
        while node != NONE and nodes.mover[node] == CHANCE:
            node = nodes.parent[node]
        if node != NONE:
            earlier = stepper.layout.read(nodes.states, node)
        elif (before_the_root := before_the_root + 1) <= rows.steps[row]:
            earlier = stepper.shown(rows, row, before_the_root)
        else:
            return
        stepper.encoder.recall(earlier, seat, age, leaves.observation[leaf])
