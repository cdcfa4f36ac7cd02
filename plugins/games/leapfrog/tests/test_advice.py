from attrs import evolve

from pegbox import Match
from pegbox_leapfrog.advice import POINT, LeapfrogAdvice
from pegbox_leapfrog.rules import Leapfrog


def test_the_score_is_the_lead_over_the_best_rival():
    rules = Leapfrog(players=3)
    state = evolve(Match(rules, seed=1).state, scores=(5, 9, 2))
    leads = [LeapfrogAdvice(rules).score(state, seat) for seat in range(3)]
    assert leads == [-4 * POINT, 4 * POINT, -7 * POINT]


def test_a_hop_is_worth_its_button_and_the_next():
    rules = Leapfrog()
    state = Match(rules, setup="red=a1,a2 blue=b1 yellow=c2").state
    hops = [rules.notation.parse(text) for text in ("a1-c1", "a1-a3", "pass")]
    assert [LeapfrogAdvice(rules).prior(state, hop) for hop in hops] == [2 + 4, 1, 0]
