import pytest

from pegbox import CHANCE, Chance, Match, MoveError, OptionError
from pegbox.search import each_move
from pegbox_backgammon.rules import Backgammon

RULES = Backgammon()


def game(setup, moves=""):
    match = Match(RULES, seed=1, setup=setup)
    for move in moves.split():
        match.play(move)
    return match


def test_the_higher_die_starts_with_both_numbers():
    start = RULES.start(Chance())
    assert len(list(each_move(RULES, start))) == 30
    state = RULES.play(start, RULES.notation.parse("roll:2-5"))
    assert (RULES.turn(state), RULES.shown_dice(state)) == (1, (5, 2))


def test_a_double_is_half_as_likely_as_another_roll():
    state = RULES.arrange(RULES.start(Chance()).pieces, 0)
    weights = [RULES.weight(state, move) for move in each_move(RULES, state)]
    assert (RULES.turn(state), sorted(weights)) == (CHANCE, [1] * 6 + [2] * 15)


def test_a_double_gives_four_moves():
    assert game("white=24 black=1 dice=3,3", "24/21/18/15").legal() == ["15/12"]


def test_a_blot_is_hit():
    match = game("white=24 black=18,1 dice=6,1", "24/18*")
    assert match.view(0).counts["bar"] == {"black": 1}


def test_a_man_on_the_bar_comes_in_first():
    assert game("white=bar,13 black=19:2 dice=6,3").legal() == ["bar/22"]
    assert game("white=6:2 black=bar,13 turn=black dice=6,3").legal() == ["bar/3"]


def test_a_roll_without_a_move_is_passed():
    assert game("white=bar,13 black=19:2 dice=6,6").legal() == ["pass"]


def test_both_dice_must_be_played_if_they_can_be():
    assert sorted(game("white=24,8 black=18:2,2:2,1:2 dice=6,1").legal()) == ["24/23"]


def test_of_two_dice_that_exclude_each_other_the_higher_is_played():
    assert game("white=24 black=13:2 dice=6,5").legal() == ["24/18"]


def test_a_high_die_bears_off_only_the_farthest_man():
    assert sorted(game("white=4,2 black=19 dice=6,5").legal()) == ["4/off"]


@pytest.mark.parametrize(
    ("black", "points"), [("19", 1), ("19:15", 2), ("19:14,6", 3), ("19:14,bar", 3)]
)
def test_gammons_pay_more(black, points):
    assert game(f"white=1 black={black} dice=2,1", "1/off").payoffs == (points, -points)


@pytest.mark.parametrize(
    ("setup", "move", "why"),
    [
        ("white=bar,13 black=1", "13/7", "from the bar first"),
        ("white=13,9 black=7:2", "13/7", "black holds point 7"),
        ("white=13,6 black=19", "6/off", "home"),
        ("white=13 black=19", "13/6", "one die at a time"),
        ("white=5,3 black=19", "3/off", "farther back"),
        ("white=24,8 black=18:2,2:2,1:2", "8/7", "both dice"),
        ("white=13 black=19", "19/13", "no man"),
        ("white=13 black=19", "pass", "you must"),
    ],
)
def test_a_refusal_says_why(setup, move, why):
    with pytest.raises(MoveError, match=why):
        game(f"{setup} dice=6,1", move)


@pytest.mark.parametrize(
    "setup", ["white=6:16 black=1", "white=6", "white=6 black=6", "white=6 black=1 dice=7,1"]
)
def test_a_set_up_must_be_possible(setup):
    with pytest.raises(OptionError):
        game(setup)
