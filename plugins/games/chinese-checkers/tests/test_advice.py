import pytest

from pegbox import Match
from pegbox.race import RaceAdvice
from pegbox.search import each_move
from pegbox_chinese_checkers.rules import ChineseCheckers


def test_every_corner_has_the_same_way_to_go():
    rules = ChineseCheckers(players=6)
    assert len({RaceAdvice(rules).score(Match(rules).state, seat) for seat in range(6)}) == 1


def test_no_candidate_goes_backwards():
    rules = ChineseCheckers()
    match = Match(rules)
    for move in ["d2-e6", "n1-m5"]:
        match.play(move)
    candidates = rules.notation.texts(RaceAdvice(rules).candidates(match.state))
    assert "e6-f6" in candidates
    assert "e6-d2" in set(match.legal()) - set(candidates)


@pytest.mark.parametrize("options", [{}, {"players": 3}, {"players": 4, "teams": True}])
def test_taking_the_best_prior_each_turn_brings_a_set_home(options):
    rules = ChineseCheckers(**options)
    match, advice = Match(rules), RaceAdvice(rules)
    while not match.outcome and len(match.history) < 100 * len(rules.seats):
        best = max(each_move(rules, match.state), key=lambda m: advice.prior(match.state, m))
        match.play(rules.notation.text(best))
    assert match.outcome.winners
