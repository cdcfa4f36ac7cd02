"""Random games agree with OpenSpiel's: each roll can end in just the same positions."""

import random
import re

import pytest

from pegbox import CHANCE, Chance
from pegbox.search import each_move, random_move
from pegbox_backgammon.board import BAR, BOARD
from pegbox_backgammon.rules import Backgammon

pyspiel = pytest.importorskip("pyspiel")
RULES = Backgammon()
POINTS = [BOARD.cell(str(point)) for point in range(24, 0, -1)]  # in OpenSpiel's order


def our_men(state):
    return tuple(tuple(men[cell] for cell in (*POINTS, BAR)) for men in state.pieces)


def their_men(peer):
    bar = re.search("Bar:(.*)", str(peer))[1]
    return tuple(
        (*(peer.board(seat, point) for point in range(24)), bar.count(letter))
        for seat, letter in enumerate("xo")
    )


def our_ends(state):
    ends, states = set(), {state}
    while states:
        states = {RULES.play(one, move) for one in states for move in each_move(RULES, one)}
        ends |= {one for one in states if RULES.turn(one) == CHANCE}
        states -= ends
    return {our_men(end): end for end in ends}


def their_ends(peer):
    """OpenSpiel plays a double as two moves of two dice each."""
    ends = {}
    for men, after in {their_men(c): c for c in map(peer.child, peer.legal_actions())}.items():
        goes_on = after.current_player() == peer.current_player()
        ends |= their_ends(after) if goes_on else {men: after}
    return ends


def roll(peer, move, seat):
    """Give OpenSpiel the same dice. The first roll also names the seat that starts."""
    for action in peer.legal_actions():
        starter, *dice = re.search(
            r"(?:(.) starts.*)?(\d)(\d)\)", peer.action_to_string(action)
        ).groups()
        if sorted(map(int, dice)) == sorted(map(move.choice, (0, 1))) and starter in (
            None,
            "XO"[seat],
        ):
            return peer.apply_action(action)
    raise AssertionError(f"OpenSpiel has no {move}")


@pytest.mark.parametrize("seed", [0, 1, 3])
def test_a_random_game(seed):
    chance, chooser = Chance(seed), random.Random(seed)
    peer = pyspiel.load_game("backgammon(scoring_type=full_scoring)").new_initial_state()
    state = RULES.start(chance)
    while not peer.is_terminal():
        dice = random_move(RULES, state, chance)
        state = RULES.play(state, dice)
        roll(peer, dice, state.seat)
        assert RULES.turn(state) == peer.current_player()
        ours, theirs = our_ends(state), their_ends(peer)
        assert ours.keys() == theirs.keys()
        men = chooser.choice(sorted(ours))
        state, peer = ours[men], theirs[men]
    assert RULES.outcome(state)
    assert [RULES.payoff(state, seat) for seat in (0, 1)] == peer.returns()
