from functools import cached_property

import attrs
import pytest

import pegbox


def advice_from(kind, rules):
    return pegbox.Game(type(rules), advice=kind).advice_for(rules)


@pytest.mark.parametrize("base", [pegbox.Advice, object])
def test_what_is_not_written_is_none(noughts, base):
    @attrs.frozen
    class Keen(base):
        rules: object

        def score(self, state, seat):
            return self.rules.line

    advice = advice_from(Keen, noughts)
    assert isinstance(advice, pegbox.Advice)
    assert (advice.score(None, 0), advice.prior, advice.near_misses()) == (3, None, [])
    assert not hasattr(Keen(noughts), "prior")  # which is how other bots may ask


def test_a_game_without_advice_has_an_empty_one(noughts):
    assert advice_from(None, noughts).score is None


@pytest.mark.parametrize("base", [pegbox.Advice, object])
@pytest.mark.parametrize(
    ("slip", "meant"),
    [("scroe", "score"), ("candidate", "candidates"), ("Roll_out", "rollout"), ("hold", "held")],
)
def test_a_near_miss_is_logged_once(noughts, caplog, base, slip, meant):
    kind = type(f"My{base.__name__}", (base,), {slip: lambda self, state: 0})
    for _ in range(2):
        advice_from(lambda rules: kind(), noughts)
    problem = f"bots never call {kind.__name__}.{slip} (did you mean {meant}?)"
    assert caplog.messages == [f"the advice of noughts: {problem}"]


def test_a_helper_is_no_near_miss(noughts):
    @attrs.frozen
    class Old:
        rules: object

        @cached_property
        def table(self):
            return self.priors()

        def priors(self):
            return ()

        def scores(self, state):
            return ()

        def near_misses(self, state):
            return ()

        def urgent(self, state):
            return [move for _ in range(2) for move in self.scores(state)]

    assert advice_from(Old, noughts).near_misses() == []
