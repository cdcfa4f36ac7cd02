import pytest

from pegbox import Match
from pegbox_go.advice import GoAdvice
from pegbox_go.advice_life import dead_buttons
from pegbox_go.rules import Go
from pegbox_kit import position

RULES = Go(size=7)


def dead(board, seed):
    return RULES.board.names(dead_buttons(7, position(RULES, board).state.pieces, seed))


@pytest.fixture(params=range(3))
def seed(request):
    return request.param


def test_a_stray_button_in_a_territory_is_dead(seed):
    board = """
        . . . X O . .
        . X . X O . .
        . . . X O . O
        . X X X O . .
        . . . X O O .
        O . . X O . .
        . . . X O . X
    """
    assert dead(board, seed) == ["g1", "a2"]


def test_a_seki_lives(seed):
    board = """
        . . . O X . .
        . . . O X . .
        . . . O X . .
        O O O O X X X
        X X X X O O O
        X X X X O O O
        X . X . O . O
    """
    assert dead(board, seed) == []


def test_a_big_eye_that_is_filled_with_a_lump_is_dead(seed):
    board = """
        . . . . . . .
        . O . O . O .
        . . . . . . .
        O O O O O O O
        X X X X X O .
        O O X X X O .
        O . X X X O .
    """
    assert " ".join(dead(board, seed)) == "c1 d1 e1 c2 d2 e2 a3 b3 c3 d3 e3"


def test_three_in_the_middle_of_five_make_a_seki(seed):
    board = """
        . . . . . . .
        . O . O . O .
        . . . . . . .
        . . . . . . .
        O O O O O O O
        X X X X X X X
        X . O O O . X
    """
    assert dead(board, seed) == []


@pytest.mark.parametrize("setup", [None, "black=d4", "black=c3 white=e5"])
def test_nothing_is_dead_on_an_open_board(setup):
    assert GoAdvice(RULES).dead_buttons(Match(RULES, setup=setup).state) == 0
