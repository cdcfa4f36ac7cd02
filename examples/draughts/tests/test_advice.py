import pegbox as pb
from pegbox_kit import position

RULES = pb.load("draughts")
ADVICE = pb.game("draughts").advice_for(RULES)


def test_the_start_is_level_and_quiet():
    start = pb.Match(RULES).state
    assert ADVICE.score(start, 0) == 0
    assert not list(ADVICE.forcing(start))


def test_strong_gives_one_man_to_take_two():
    match = position(
        RULES,
        """
        m . m . .
        . . . . .
        M . M . .
        . . . M .
        . . . . M
        """,
    )
    assert pb.bot("strong", iterations=100, seed=1).choose(match.view(0)) == "c3-b4"
