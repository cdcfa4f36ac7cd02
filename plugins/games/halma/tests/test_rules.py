import pytest

from pegbox import Match, MoveError, Outcome
from pegbox_halma.rules import Halma
from pegbox_kit import diagram, perft, position

LADDER = """
    . . . . .
    . . . X .
    . . . . .
    . . O . .
    X O . . .
"""


def play(match, moves):
    for move in moves.split():
        match.play(move)
    return match


def ends(match, button):
    return {move.partition("-")[2] for move in match.legal() if move.startswith(f"{button}-")}


def test_the_camps_face_each_other():
    start = """
        . . . . O O O O
        . . . . . O O O
        . . . . . . O O
        . . . . . . . O
        X . . . . . . .
        X X . . . . . .
        X X X . . . . .
        X X X X . . . .
    """
    assert Match(Halma()).view(0).pieces == position(Halma(), start).view(0).pieces


@pytest.mark.parametrize(("size", "rows"), [(10, [5, 4, 3, 2, 1]), (16, [5, 5, 4, 3, 2])])
def test_larger_boards_have_larger_camps(size, rows):
    lines = diagram(Match(Halma(size=size))).splitlines()
    assert [line.count("O") for line in lines[:6]] == [*rows, 0]
    assert [line.count("X") for line in lines[:-7:-1]] == [*rows, 0]


def test_a_button_steps_in_eight_directions():
    match = Match(Halma(), setup="red=d4 blue=h1")
    assert ends(match, "d4") == {"c3", "c4", "c5", "d3", "d5", "e3", "e4", "e5"}


def test_a_chain_of_hops_crosses_any_colour_and_may_stop_anywhere():
    match = position(Halma(), LADDER)
    assert ends(match, "a1") == {"a2", "b2"} | {"c1", "c3", "e5"}
    match.play("a1-e5")
    assert match.view(0).path == ("a1", "c1", "c3", "e5")
    assert match.view(0).pieces.keys() == {"b1", "c2", "d4", "e5"}


def test_a_hop_does_not_cross_two_buttons():
    assert ends(position(Halma(), "X O O ."), "a1") == {"a2", "b2"}


def test_a_typed_path_is_one_move():
    [step] = play(position(Halma(), LADDER), "a1-c1-c3-e5").history
    assert step.text == "a1-e5"


def test_a_ring_of_hops_back_to_the_start_is_no_move():
    match = Match(Halma(), setup="red=b2 blue=c2,d3,c4,b3 turn=red")
    assert ends(match, "b2") >= {"d2", "d4", "b4"}
    assert "b2-b2" not in match.legal()
    with pytest.raises(MoveError, match="must end on another place"):
        match.play("b2-d2-d4-b4-b2")


def test_a_button_in_its_target_stays_there():
    match = Match(Halma(), setup="red=h5,a1 blue=h4,c5 turn=red")
    assert ends(match, "h5") == {"h6", "g6"}


def test_a_chain_that_enters_the_target_cannot_leave_it():
    match = Match(Halma(), setup="red=g4 blue=g5,f6")
    assert "g6" in ends(match, "g4")
    assert "e6" not in ends(match, "g4")
    with pytest.raises(MoveError, match="g6-e6 is not a hop"):
        match.play("g4-g6-e6")


def test_a_button_left_at_home_does_not_block_the_win():
    match = Match(Halma(), setup="red=g8,f8,e8,h7,g7,f7,h6,g6,h4,a1 blue=h8,c5,d5 turn=red")
    assert play(match, "h4-h5").outcome.winners == (0,)


def test_a_blocker_who_fills_the_target_hands_over_the_win():
    match = Match(Halma(), setup="red=h8,g8,f8,e8,h7,g7,f7,h6,g6 blue=h4 turn=blue")
    assert play(match, "h4-h5").outcome.winners == (0,)


def test_a_player_who_is_walled_in_passes():
    board = """
        O . O
        O O .
        X O O
    """
    match = position(Halma(), board)
    assert match.legal() == ["pass"]
    assert play(match, "pass").turn == 1


def test_five_hundred_turns_each_are_a_draw():
    match = play(Match(Halma(), setup="red=a8 blue=h1"), "a8-a7 h1-h2 a7-a8 h2-h1 " * 250)
    assert match.outcome == Outcome.draw("nobody is home after 500 turns each")


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ("pass", "only when none of your buttons can move"),
        ("d4-d5", "there is no button on d4"),
        ("b1-b2", "the blue button on b1 is not yours"),
        ("a1-b1", "b1 is taken"),
        ("h5-h4", "must stay in it"),
        ("a1-a3", "no step and no chain of hops leads from a1 to a3"),
        ("a1-c1-c2", "c1-c2 is not a hop"),
    ],
)
def test_an_illegal_move_is_explained(move, message):
    with pytest.raises(MoveError, match=message):
        Match(Halma(), setup="red=a1,h5 blue=b1").play(move)


def test_perft():
    assert perft(Halma(), 3) == [24, 576, 20050]
