from itertools import cycle, pairwise

import pytest

import pegbox as pb
from pegbox_kit import perft, position

RULES = pb.load("draughts")
FORK = """
    . . . . .
    . m . m .
    . . . . .
    . m . . .
    M . . . M
"""


def test_published_perft():
    assert perft(RULES, 7, turns=True) == [7, 49, 302, 1469, 7361, 36768, 179740]


def test_a_capture_must_be_made_and_finished():
    match = position(RULES, FORK)
    with pytest.raises(pb.MoveError, match="you must capture: a1xc3"):
        match.play("e1-f2")
    match.play("a1xc3")
    assert (match.turn, match.legal()) == (0, ["c3xa5", "c3xe5"])


@pytest.mark.parametrize("typed", ["a1xc3xe5", "A1XC3XE5", "4x11x18"])
def test_jumps_may_be_typed_together(typed):
    match = position(RULES, FORK)
    match.play(typed)
    assert match.view(0).pieces == {"e1": "black man", "b4": "white man", "e5": "black man"}


def test_squares_have_the_numbers_of_the_books():
    match = pb.Match(RULES)
    for move in ("11-15", "22-18", "15x22", "25x18"):
        match.play(move)
    assert [step.text for step in match.history] == ["c3-d4", "f6-e5", "d4xf6", "g7xe5"]


@pytest.mark.parametrize(("piece", "legal"), [("M", ["c3-b4", "c3-d4"]), ("K", ["c3xa1"])])
def test_only_a_king_captures_backwards(piece, legal):
    match = position(
        RULES,
        f"""
        . . {piece}
        . m .
        . . .
        """,
    )
    assert match.legal() == legal


def test_being_crowned_ends_the_turn():
    match = pb.Match(RULES, setup="black man=b6 white man=c7,e7")
    match.play("b6xd8")
    assert (match.view(0).pieces["d8"], match.turn) == ("black king", 1)


def test_a_side_that_is_blocked_loses():
    match = pb.Match(RULES, setup="black man=a1 white man=b2,c3")
    assert match.outcome.winners == (1,)


def test_the_third_repetition_is_a_draw():
    match = pb.Match(RULES, setup="black king=a1 white king=h8")
    for move in ["a1-b2", "h8-g7", "b2-a1", "g7-h8"] * 2:
        match.play(move)
    assert "three times" in match.outcome.reason


def test_forty_moves_of_kings_are_a_draw():
    black = cycle(pairwise(["c1", "d2", "e1", "f2", "e3", "d4", "c3", "b2", "c1"]))
    white = cycle(pairwise(["b8", "c7", "d8", "e7", "f8", "g7", "f6", "e7", "d6", "c7", "b8"]))
    match = pb.Match(RULES, setup="black king=c1 white king=b8")
    while not match.outcome:
        match.play("-".join(next(white if match.turn else black)))
    assert len(match.history) == 80
    assert "40 moves" in match.outcome.reason


def test_a_light_square_holds_no_piece():
    with pytest.raises(pb.OptionError, match="not on b1"):
        pb.Match(RULES, setup="black man=b1")
