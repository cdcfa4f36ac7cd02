import pytest

import pegbox as pb
from pegbox_kit import perft, position

RULES = pb.load("connect-four")


def test_a_diagonal_wins():
    match = position(
        RULES,
        """
        . . X O
        . X O X
        X O O O
        """,
    )
    match.play("d4")
    assert match.outcome.winners == (0,)


def test_a_disc_cannot_float():
    with pytest.raises(pb.MoveError, match="lowest free hole"):
        pb.Match(RULES).play("d2")


def test_a_full_column_takes_no_more():
    match = pb.Match(RULES)
    for row in range(1, 7):
        match.play(f"a{row}")
    assert perft(match, 1) == [6]
