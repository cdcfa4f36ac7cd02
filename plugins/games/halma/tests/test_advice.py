import pytest

from pegbox import Match
from pegbox.race import RaceAdvice
from pegbox.search import each_move
from pegbox_halma.rules import Halma


@pytest.mark.parametrize("size", [8, 10])
def test_taking_the_best_prior_each_turn_brings_a_set_home(size):
    rules = Halma(size)
    match, advice = Match(rules), RaceAdvice(rules)
    while not match.outcome and len(match.history) < 200:
        best = max(each_move(rules, match.state), key=lambda m: advice.prior(match.state, m))
        match.play(rules.notation.text(best))
    assert match.outcome.winners


def test_a_seat_that_marks_time_must_go_forwards():
    rules = Halma()
    match, advice = Match(rules), RaceAdvice(rules)
    for move in ["d1-e2", "e8-d7", "e2-d3", "d7-c6"]:
        assert advice.shortlist(match.view(match.turn), [match.state], None) == []
        match.play(move)
    for move in ["d3-e2", "c6-b5"]:
        match.play(move)
    allowed = rules.notation.texts(advice.shortlist(match.view(0), [match.state], None))
    assert "e2-f3" in allowed
    assert {"e2-f1", "e2-d1"}.isdisjoint(allowed)
