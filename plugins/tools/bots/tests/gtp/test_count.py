"""White has a wall on d and a lost button on a1; black has a wall on c."""

import pytest

import pegbox
from pegbox_bots.gtp.count import count_step

SETUP = "black=c1,c2,c3,c4,c5 white=d1,d2,d3,d4,d5,a1,a2"


def counting(komi=0.5, *steps):
    match = pegbox.Match(pegbox.load("go", size=5, scoring="area", komi=komi), setup=SETUP)
    for step in ("pass", "pass", *steps):
        match.play(step)
    return match


def turn_of(match, held_dead):
    seat, steps = match.turn, []
    while match.turn == seat and "resume" not in steps:
        steps.append(count_step(match.view(seat), held_dead))
        match.play(steps[-1])
    return steps


def test_it_marks_each_dead_chain_once_and_accepts():
    assert turn_of(counting(), ["a2", "a1", "b5", "nonsense"]) == ["dead:a1", "accept"]


def test_it_is_honest_about_its_own_buttons():
    match = counting(0.5, "accept")
    assert turn_of(match, ["a1", "a2"]) == ["dead:a1", "accept"]
    match.play("accept")
    assert match.outcome.winners == (0,)


def test_it_takes_back_a_false_mark():
    assert turn_of(counting(0.5, "dead:d3", "dead:a2", "accept"), ["a1"]) == ["dead:d1", "accept"]


def test_it_resumes_when_a_dispute_decides_the_game():
    match = counting(0.5, "dead:a1", "accept", "dead:a1", "accept")
    assert turn_of(match, ["a1"]) == ["resume"]


@pytest.mark.parametrize("komi", [-100, 100])
def test_it_gives_way_when_the_winner_is_the_same(komi):
    assert turn_of(counting(komi, "dead:a1", "accept", "dead:a1", "accept"), ["a1"]) == ["accept"]


def test_using_up_the_marks_wins_nothing():
    match = counting(7.5, "dead:d1", *["dead:a1"] * 49, "accept")
    assert turn_of(match, ["a1"]) == ["resume"]


def test_marks_of_an_earlier_count_are_forgotten():
    match = counting(0.5, "dead:a1", "accept", "resume", "pass", "pass")
    assert turn_of(match, ["a1"]) == ["dead:a1", "accept"]
