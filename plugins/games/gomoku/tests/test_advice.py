from pegbox import Match
from pegbox_gomoku.advice import GomokuAdvice
from pegbox_gomoku.rules import Gomoku


def urgent(setup, **options):
    rules = Gomoku(**options)
    return set(rules.notation.texts(GomokuAdvice(rules).urgent(Match(rules, setup=setup).state)))


def test_making_five_comes_before_stopping_five():
    setup = "black=a1,b1,c1,d1 white=a9,b9,d9,e9"
    assert urgent(f"{setup} turn=black") == {"e1"}
    assert urgent(f"{setup} turn=white") == {"c9"}


def test_a_four_is_stopped():
    assert urgent("black=b2,c3,e5,f6 white=a9 turn=white") == {"d4"}


def test_an_open_three_is_met_with_a_block_or_a_four():
    found = urgent("black=d5,e5,f5 white=a1,b1,c1 turn=white")
    assert found == {"b5", "c5", "g5", "h5", "d1", "e1"}


def test_a_three_with_a_closed_end_can_wait():
    assert not urgent("black=d5,e5,f5 white=c5 turn=white")


def test_six_is_no_threat_without_overlines():
    setup = "black=a1,b1,c1,e1,f1 white=g1 turn=white"
    assert (urgent(setup), urgent(setup, overline=False)) == ({"d1"}, set())


def test_the_first_button_goes_in_the_middle():
    rules = Gomoku()
    assert rules.notation.texts(GomokuAdvice(rules).candidates(Match(rules).state)) == ["e5"]
