from pegbox import Chance, Match
from pegbox_gaya.advice import GayaAdvice
from pegbox_gaya.rules import Gaya

RULES = Gaya(first=0)
ADVICE = GayaAdvice(RULES)


def after(moves):
    match = Match(RULES)
    for move in moves.split():
        match.play(move)
    return match


def urgent(match):
    return set(RULES.notation.texts(ADVICE.urgent(match.state)))


def decision(match):
    view, chance = match.view(match.turn), Chance(1)
    worlds = [view.imagine(chance) for _ in range(40)]
    return RULES.notation.texts(ADVICE.shortlist(view, worlds, None))


def test_four_on_the_own_side_are_completed():
    assert urgent(after("a1=RR b1=BR c1=RB d1=BR")) == {"e1=RR", "e1=RB"}


def test_far_faces_count_only_once_they_have_been_seen():
    three = "a1=RB f6=BB b1=BB a6=RR c1=RB"
    assert not urgent(after(f"{three} d1=BB"))
    assert urgent(after(f"{three} f5=BB d1=RB a5=BB")) == {"e1=RB"}


def test_a_row_that_is_known_is_claimed():
    match = after("a1=RB f6=BB b1=BB a6=RR c1=RB f5=BB d1=RB a5=BB e1=RB")
    assert decision(match) == ["claim:a1-e1"]


def test_a_row_that_is_known_to_be_mixed_is_not_claimed():
    assert decision(after("a1=RB b1=BB c1=RR d1=BB e1=RB")) == ["done"]


def test_a_row_that_is_unlikely_is_not_claimed():
    # Player 2 holds mostly blue/blue pins, so a blue face seldom has red behind it.
    assert decision(after("a1=RR b1=RB c1=RR d1=RB e1=RR")) == ["done"]
