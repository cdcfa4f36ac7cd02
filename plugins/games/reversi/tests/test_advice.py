from pegbox import Match
from pegbox_reversi.advice import BUTTON, ReversiAdvice
from pegbox_reversi.rules import Reversi

RULES = Reversi(opening="othello")
ADVICE = ReversiAdvice(RULES)


def state(setup):
    return Match(RULES, setup=setup).state


def test_a_corner_is_better_than_the_square_beside_it():
    corner, beside = (state(f"red={square},d5,e4 blue=d4,e5") for square in ("a1", "b2"))
    assert ADVICE.score(corner, 0) > 0 > ADVICE.score(beside, 0) == -ADVICE.score(beside, 1)


def test_the_empty_squares_go_to_the_winner():
    assert ADVICE.score(state("red=a1,a2,a3 blue=h8"), 0) == BUTTON * (3 + 60 - 1)


def test_safe_buttons_spread_from_a_corner():
    own = RULES.board.named("a1 b1 c1 a2 b2 e1 d4")
    assert RULES.board.names(ADVICE.safe(own)) == ["a1", "b1", "c1", "a2", "b2"]
