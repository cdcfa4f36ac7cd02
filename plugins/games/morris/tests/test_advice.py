from pegbox import Match
from pegbox_morris.advice import BUTTON, MorrisAdvice
from pegbox_morris.rules import Morris

ADVICE = MorrisAdvice(Morris())


def test_a_button_more_is_a_lead():
    state = Match(Morris(), setup="white=a1,g4,d6,c3 black=g7,a4,d2").state
    assert ADVICE.score(state, 0) == -ADVICE.score(state, 1) > BUTTON / 2


def test_a_closed_mill_counts_before_its_button_is_removed():
    match = Match(Morris(), setup="white=a1,d1,g4,c5 black=b6,d7,f2,e3")
    before = ADVICE.score(match.state, 0)
    match.play("g4-g1")
    assert ADVICE.score(match.state, 0) > before + BUTTON / 2
