import pytest

import pegbox as pb

RULES = pb.load("chess")
ADVICE = pb.game("chess").advice_for(RULES)


def choice(fen):
    match = pb.Match(RULES, setup=fen)
    return pb.bot("strong", iterations=100, seed=1).choose(match.view(match.turn))


def test_the_start_is_level():
    assert ADVICE.score(pb.Match(RULES).state, 0) == 0


def test_captures_that_lose_material_are_not_searched_on():
    state = pb.Match(RULES, setup="7k/P7/2p5/3p3n/8/8/8/K2Q4").state
    assert RULES.notation.texts(ADVICE.forcing(state)) == ["a7-a8=Q", "d1-h5"]


@pytest.mark.parametrize(
    ("fen", "best"),
    [("r3k3/8/8/3N4/8/8/7P/7K", "d5-c7"), ("kbK5/pp6/1P6/8/8/8/8/R7", "a1-a6")],
    ids=["a fork", "mate in two"],
)
def test_strong_finds(fen, best):
    assert choice(fen) == best


def test_a_side_that_is_lost_plays_for_a_repetition():
    match = pb.Match(RULES, setup="6k1/6p1/8/7Q/8/rr6/q5PP/7K")
    for _ in range(12):
        if not match.outcome:
            match.play(pb.bot("strong", iterations=100, seed=1).choose(match.view(match.turn)))
    assert "three times" in match.outcome.reason
