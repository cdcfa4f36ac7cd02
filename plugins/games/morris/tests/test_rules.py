from itertools import cycle, pairwise

import pytest

from pegbox import Match, MoveError, Outcome
from pegbox_kit import perft, position
from pegbox_morris.rules import Morris

THREE_AGAINST_FOUR = "white=a1,d2,g7 black=c5,d5,e4,b6 turn=white"
ONE_FROM_A_MILL = """
    O-----O-----O
    | .---.---. |
    | | .-.-O | |
    .-.-.   .-.-X
    | | .-.-. | |
    | .---.---. |
    X-----X-----.
"""


def play(match, moves):
    for move in moves.split():
        match.play(move)
    return match


def test_closing_a_mill_gives_a_removal_that_must_be_taken():
    match = play(Match(Morris()), "a1 b6 d1 f6 g1")
    assert (match.turn, sorted(match.legal())) == (0, ["xb6", "xf6"])
    assert play(match, "xb6").turn == 1
    assert "b6" not in match.view(0).pieces


def test_a_button_in_a_mill_is_safe_while_there_is_another():
    assert play(position(Morris(), ONE_FROM_A_MILL), "g4-g1").legal() == ["xe5"]


def test_when_every_enemy_button_is_in_a_mill_any_may_be_removed():
    match = play(Match(Morris()), "a7 a1 d7 d1 b6 g1 xb6 g7")
    assert (match.turn, sorted(match.legal())) == (0, ["xa1", "xd1", "xg1"])


def test_a_mill_closed_by_the_last_placement_is_still_the_closers_to_use():
    match = play(Match(Morris()), "a7 a1 b6 d1 c5 d7 g7 d6 f6 a4 e5 b4 c3 f4 e3 b2 f2 g1")
    assert match.turn == 1
    assert "xa7" in match.legal()


def test_a_double_mill_removes_one_button():
    match = play(Match(Morris()), "a7 b6 g7 f6 d6 b2 d5 f2 d7 xb6")
    assert match.turn == 1
    assert "b6" in match.legal()


@pytest.mark.parametrize("third", ["e4", "c5"])
def test_no_mill_runs_across_the_middle_or_round_a_corner(third):
    assert play(Match(Morris()), f"b4 a7 c4 a1 {third}").turn == 1


def test_a_mill_and_its_removal_can_be_typed_together():
    match = play(Match(Morris()), "a1 b6 d1 f6 G1xB6")
    assert [step.text for step in match.history[-2:]] == ["g1", "xb6"]
    assert play(position(Morris(), ONE_FROM_A_MILL), "g4-g1xe5").turn == 1


def test_a_bad_removal_takes_the_mill_back_with_it():
    match = position(Morris(), ONE_FROM_A_MILL)
    with pytest.raises(MoveError, match="that button is in a mill"):
        match.play("g4-g1xa7")
    assert match.history == ()


def test_three_buttons_do_not_fly():
    legal = ["a1-a4", "a1-d1", "d2-b2", "d2-d1", "d2-d3", "d2-f2", "g7-d7", "g7-g4"]
    assert sorted(Match(Morris(), setup=THREE_AGAINST_FOUR).legal()) == legal


def test_with_flying_three_buttons_go_anywhere_and_four_do_not():
    match = Match(Morris(flying=True), setup=THREE_AGAINST_FOUR)
    assert len(match.legal()) == 3 * 17
    assert "b6-a1" not in play(match, "a1-f6").legal()


def test_two_buttons_left_lose():
    match = play(Match(Morris(), setup="white=a1,d1,g4 black=a7,d7,e5"), "g4-g1xe5")
    assert match.outcome == Outcome.win(0, "black has too few buttons left for a mill")


def test_a_player_who_cannot_move_loses_unless_flying():
    setup = "white=a4,d6,g1 black=a7,d7,g7"
    assert play(Match(Morris(), setup=setup), "g1-g4").outcome == Outcome.win(
        0, "black cannot move"
    )
    assert play(Match(Morris(flying=True), setup=setup), "g1-g4").turn == 1


def test_the_third_repetition_is_a_draw():
    there_and_back = "a1-d1 b6-b4 d1-a1 b4-b6"
    match = play(Match(Morris(), setup=THREE_AGAINST_FOUR), there_and_back)
    assert match.outcome is None
    assert play(match, there_and_back).outcome.winners == ()


def test_fifty_turns_each_without_a_removal_are_a_draw():
    # Rounds of five and of six points: a position comes back only after thirty turns each.
    white = pairwise(cycle(["a1", "a4", "a7", "d7", "g7"]))
    black = pairwise(cycle(["b2", "b4", "b6", "d6", "f6", "f4"]))
    match = Match(Morris(flying=True), setup="white=a1,c3,e5 black=b2,c5,e3")
    for _ in range(50):
        play(match, "{}-{} {}-{}".format(*next(white), *next(black)))
    assert match.outcome == Outcome.draw("50 turns each have gone by without a removal")


@pytest.mark.parametrize(
    ("setup", "moves", "message"),
    [
        (None, "a1 a1", "a1 is taken"),
        (None, "a1 b6 a1-a4", "place all your buttons before you move one"),
        (None, "a1 xa1", "only when you have just closed a mill"),
        (None, "a1 b6 d1xb6", "the turn is over before 'xb6'"),
        (None, "a1 b6 d1 f6 g1 g4", "you have closed a mill: remove a black button, such as x"),
        (None, "a1 b6 d1 f6 g1 xa1", "there is no black button on a1"),
        (THREE_AGAINST_FOUR, "a4", "all your buttons are placed"),
        (THREE_AGAINST_FOUR, "b6-b4", "you have no button on b6"),
        (THREE_AGAINST_FOUR, "a1-a7", "a7 is not next to a1 along a line"),
    ],
)
def test_an_illegal_move_is_explained(setup, moves, message):
    with pytest.raises(MoveError, match=message):
        play(Match(Morris(), setup=setup), moves)


def test_perft():
    assert perft(Morris(), 4) == [24, 552, 12144, 255024]
