import pytest

from pegbox import Match, MoveError, OptionError
from pegbox_dots_and_boxes.rules import DotsAndBoxes


def after(move, lines):
    match = Match(DotsAndBoxes(size=2), setup=f"black line={lines}")
    match.play(move)
    return match


def boxes(match):
    return {cell: colour for cell, colour in match.view(0).pieces.items() if colour != "black line"}


def test_a_third_side_hands_the_turn_over():
    match = after("a1n", "a1s,a1w")
    assert (boxes(match), match.turn) == ({}, 1)


def test_a_fourth_side_takes_the_box_and_another_turn():
    match = after("a1n", "a1s,a1w,a1e")
    assert (boxes(match), match.turn) == ({"a1": "red"}, 0)


def test_one_line_closes_two_boxes():
    assert boxes(after("a1e", "a1s,a1w,a1n,b1s,b1e,b1n")) == {"a1": "red", "b1": "red"}


def test_equal_boxes_are_a_draw():
    setup = "blue=a2,b2 black line=a1s,a1w,a1n,b1s,b1e,b1n,a2w,a2n,a2e,b2n,b2e"
    match = Match(DotsAndBoxes(size=2), setup=setup)
    match.play("a1e")
    assert (match.outcome.winners, match.outcome.scores) == ((), (2, 2))


@pytest.mark.parametrize(("move", "why"), [("a1n", "drawn already"), ("b2", "such as b2n")])
def test_a_refusal_says_why(move, why):
    with pytest.raises(MoveError, match=why):
        after(move, "a1n")


@pytest.mark.parametrize("setup", ["red=a1", "black line=a1", "black line=a1n,a1e,a1s,a1w"])
def test_a_set_up_must_be_possible(setup):
    with pytest.raises(OptionError, match="closed boxes"):
        Match(DotsAndBoxes(), setup=setup)
