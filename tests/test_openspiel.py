"""Random games, step by step beside OpenSpiel's independent C++ rules."""

import random
from string import ascii_lowercase

import pyspiel
import pytest

import pegbox

GAMES = 25
MORRIS_POINTS = "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1"


def by_rows(size, letters=ascii_lowercase):
    names = [f"{letter}{row + 1}" for row in range(size) for letter in letters[:size]]
    return {name: action for action, name in enumerate([*names, "pass"])}


def morris_actions():
    points = {name: action for action, name in enumerate(MORRIS_POINTS.split())}
    removals = {f"x{name}": action for name, action in points.items()}
    slides = {f"{a}-{b}": 24 + 24 * points[a] + points[b] for a in points for b in points}
    return points | removals | slides


def side_by_side(rules, peer, actions, seed):
    """Play until either says that the game is over, and compare the turn and moves on the way."""
    match, state = pegbox.Match(rules), pyspiel.load_game(peer).new_initial_state()
    chooser = random.Random(seed)
    while not (match.outcome or state.is_terminal()):
        where = f"seed {seed}, after {' '.join(step.text for step in match.history)}"
        assert match.turn == state.current_player(), where
        assert sorted(actions[move] for move in match.legal()) == state.legal_actions(), where
        move = chooser.choice(match.legal())
        match.play(move)
        state.apply_action_with_legality_check(actions[move])
    return match, state


def winners(state):
    assert state.is_terminal()
    return tuple(seat for seat, reward in enumerate(state.returns()) if reward > 0)


def test_othello():
    for seed in range(GAMES):
        rules = pegbox.load("reversi", opening="othello")
        match, state = side_by_side(rules, "othello", by_rows(8), seed)
        assert match.outcome.winners == winners(state)
        board = "".join(line for line in str(state).splitlines() if line[0].isdigit())
        assert match.outcome.scores == (board.count("x"), board.count("o"))


def test_gomoku():
    for seed in range(GAMES):
        match, state = side_by_side(pegbox.load("gomoku"), "gomoku(size=9)", by_rows(9), seed)
        assert match.outcome.winners == winners(state)


@pytest.mark.parametrize("size", [5, 9])
def test_go(size):
    options = {"scoring": "area", "supply": "unlimited", "agree_dead": False}
    rules = pegbox.load("go", size=size, komi=0.5, **options)
    peer = f"go(board_size={size},komi=0.5,max_game_length=1000)"
    scored = 0
    for seed in range(GAMES):
        match, state = side_by_side(rules, peer, by_rows(size, "abcdefghj"), seed)
        if match.outcome:
            assert match.outcome.winners == winners(state)
            scored += 1
        else:  # OpenSpiel draws at the first repetition, and pegbox at the third appearance
            boards = [match.view(0, step).pieces for step in range(len(match.history) + 1)]
            assert (winners(state), boards[-1] in boards[:-1]) == ((), True)
    assert scored > GAMES / 2


def test_morris_with_flying():
    rules, actions, won = pegbox.load("morris", flying=True), morris_actions(), 0
    for seed in range(GAMES):
        match, state = side_by_side(rules, "nine_mens_morris", actions, seed)
        if state.is_terminal() and winners(state):
            assert match.outcome.winners == winners(state)
            won += 1
        else:  # each has its own limits for a draw
            assert match.outcome is None or match.outcome.winners == ()
    assert won > GAMES / 3
