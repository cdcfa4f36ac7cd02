import pytest

from pegbox import Match, MoveError, Outcome
from pegbox_gomoku.rules import Gomoku
from pegbox_kit import perft, position


def play(match, moves):
    for move in moves.split():
        match.play(move)
    return match


@pytest.mark.parametrize("move", ["e1", "a5", "e5"], ids=["row", "column", "diagonal"])
def test_five_in_a_line_win(move):
    board = """
        . . . . .
        X . . X .
        X . X . .
        X X . . .
        X X X X .
    """
    assert play(position(Gomoku(), board), move).outcome == Outcome.win(0, "five in a row")


def test_white_wins_on_the_falling_diagonal():
    board = """
        O . . . .
        . O . . .
        . . . . .
        . . . O .
        . . . . O
    """
    assert play(position(Gomoku(), board, "white"), "c3").outcome.winners == (1,)


def test_a_row_must_be_unbroken():
    assert play(position(Gomoku(), "X X O X X ."), "f1").outcome is None


def test_six_in_a_row_wins():
    match = play(Match(Gomoku()), "a1 a9 b1 b9 c1 c9 e1 e9 f1 g9 d1")
    assert match.outcome.winners == (0,)


def test_without_overlines_only_exactly_five_win():
    rules = Gomoku(overline=False)
    assert play(position(rules, "X X X . X X"), "d1").outcome is None
    assert play(position(rules, "X X X . X . X"), "d1").outcome.winners == (0,)


def test_a_row_does_not_wrap_round_the_edge():
    match = play(Match(Gomoku()), "g1 a9 h1 c9 i1 e9 a2 g9 b2")
    assert match.turn == 1
    assert "e5" in match.legal()


def test_a_full_board_is_a_draw():
    board = """
        X X O O X
        O O X X O
        X X O O X
        O O X X O
        X X O O .
    """
    assert play(position(Gomoku(size=5), board), "e1").outcome == Outcome.draw("the board is full")


@pytest.mark.parametrize("turn", [0, 1])
def test_a_set_up_with_five_is_already_won(turn):
    assert position(Gomoku(), "X X X X X", turn).outcome.winners == (0,)


def test_the_largest_board_has_rows_to_its_far_corner():
    match = play(Match(Gomoku(size=20)), "p16 a1 q17 a2 r18 a3 s19 a4 t20")
    assert match.outcome.winners == (0,)


def test_passing_is_a_house_rule():
    with pytest.raises(MoveError):
        Match(Gomoku()).play("pass")
    match = play(Match(Gomoku(passing=True)), "e5 pass pass pass")
    assert (match.turn, match.view(0).pieces) == (0, {"e5": "black"})
    assert play(match, "pass").outcome.winners == ()


def test_a_taken_point_is_explained():
    with pytest.raises(MoveError, match="e5 is taken"):
        play(Match(Gomoku()), "e5 e5")


def test_perft():
    assert perft(Gomoku(), 2) == [81, 81 * 80]
