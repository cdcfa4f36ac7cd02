import pytest

from pegbox import Match, MoveError, OptionError
from pegbox_kit import diagram, perft, position
from pegbox_reversi.rules import Reversi

OTHELLO = Reversi(opening="othello")


def play(match, moves):
    for move in moves.split():
        match.play(move)
    return match


def test_the_first_four_buttons_go_in_the_centre_and_turn_nothing():
    match = play(Match(Reversi()), "d4 e4 d5")
    assert match.legal() == ["e5"]
    assert match.view(0).pieces == {"d4": "red", "e4": "blue", "d5": "red"}


def test_the_othello_opening_is_that_of_the_records():
    match = Match(OTHELLO)
    assert match.view(0).pieces == {"d5": "red", "e4": "red", "d4": "blue", "e5": "blue"}
    assert match.legal() == ["d3", "c4", "f5", "e6"]
    assert OTHELLO.board.place(OTHELLO.board.cell("a1")) == (0, 0)


@pytest.mark.parametrize(("size", "centre"), [(4, "b2 c2 b3 c3"), (12, "f6 g6 f7 g7")])
def test_other_sizes_open_in_their_own_centre(size, centre):
    assert Match(Reversi(size=size)).legal() == centre.split()


def test_an_odd_size_is_refused():
    with pytest.raises(OptionError, match="size must be 4, 6, 8, 10 or 12"):
        Reversi(size=7)


def test_a_move_turns_every_flanked_line_and_nothing_further():
    rules = Reversi(size=6)
    before = """
        . O O X O X
        O O O X . .
        O . X . . .
        . . . . . .
        X . . . . .
        . . . . . .
    """
    after = """
        X X X X O X
        O X O X . .
        O . X . . .
        . . . . . .
        X . . . . .
        . . . . . .
    """
    assert diagram(play(position(rules, before), "a1")) == diagram(position(rules, after))


def test_a_line_does_not_wrap_round_the_edge():
    match = Match(Reversi(), setup="red=g1 blue=h1,g2")
    assert match.legal() == ["g3"]


def test_a_player_with_no_flanking_move_must_pass_and_the_game_goes_on():
    match = play(Match(OTHELLO), "d3 c3 b3 b2 f5 a3 a1 c1")
    assert (match.turn, match.legal()) == (0, ["pass"])
    assert play(match, "pass").turn == 1


def test_a_wipe_out_ends_the_game_on_a_nearly_empty_board():
    outcome = play(Match(OTHELLO), "e6 f4 e3 f6 g5 d6 e7 f5 c5").outcome
    assert (outcome.winners, outcome.scores) == ((0,), (13, 0))


def test_equal_counts_are_a_draw_when_neither_can_move():
    outcome = play(position(Reversi(), "X O . . . O O O"), "c8").outcome
    assert (outcome.winners, outcome.scores) == ((), (3, 3))


def test_a_player_may_use_more_than_half_the_buttons():
    board = """
        X X X X
        X X X X
        X X X X
        X X O .
    """
    assert play(position(Reversi(size=4), board), "d4").outcome.scores == (16, 0)


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ("d4 e4 a1", "the first four buttons go in the centre: d5 or e5"),
        ("d4 d4", "d4 is taken"),
        ("d4 e4 d5 e5 c4", "c4 turns no blue button"),
        ("d4 e4 d5 e5 pass", "you may pass only when you have no move"),
    ],
)
def test_an_illegal_move_is_explained(moves, message):
    with pytest.raises(MoveError, match=message):
        play(Match(Reversi()), moves)


def test_perft():
    assert perft(Reversi(), 7) == [4, 12, 24, 24, 96, 320, 1536]
    assert perft(OTHELLO, 6) == [4, 12, 56, 244, 1396, 8200]
