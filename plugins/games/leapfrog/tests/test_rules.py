from collections import Counter

import pytest

from pegbox import Match, MoveError
from pegbox_kit import perft, position
from pegbox_leapfrog.rules import Leapfrog

ZIGZAG = """
    . . . Y .
    . . B . .
    B R . . .
"""
WITH_A_HOP_TO_SPARE = "blue=a1,c2 red=b1 yellow=d3 green=k11,l11"


def play(match, moves):
    for move in moves.split():
        match.play(move)
    return match


@pytest.mark.parametrize(
    ("size", "counts"), [(12, [66, 51, 21, 6]), (6, [18, 12, 5, 1]), (18, [150, 114, 47, 13])]
)
def test_the_deal_fills_the_board_in_the_shares_of_the_box(size, counts):
    dealt = Counter(Match(Leapfrog(size=size)).view(0).pieces.values())
    assert [dealt[colour] for colour in ("red", "blue", "green", "yellow")] == counts


def test_each_seed_deals_its_own_board():
    one, again, other = (Match(Leapfrog(), seed).view(0).pieces for seed in (1, 1, 2))
    assert one == again != other


def test_the_first_turn_takes_one_button_which_scores():
    match = Match(Leapfrog(), seed=1)
    yellow = next(cell for cell, colour in match.view(0).pieces.items() if colour == "yellow")
    match.play(f"x{yellow}")
    assert (match.state.scores, match.turn) == ((4, 0), 1)
    assert not [move for move in match.legal() if move.startswith("x")]


def test_a_hop_crosses_one_button_along_a_row_or_a_column():
    board = """
        R R .
        R R R
    """
    legal = sorted(position(Leapfrog(), board).legal())
    assert legal == ["a1-a3", "a2-c2", "b1-b3", "b1-d1", "pass"]


def test_a_hopper_may_stop_or_go_on_and_stays_on_the_board():
    match = play(Match(Leapfrog(), setup=WITH_A_HOP_TO_SPARE), "a1-c1")
    assert (match.turn, match.legal()) == (0, ["c1-c3", "done"])
    assert play(match, "done").turn == 1
    assert match.view(0).pieces["c1"] == "blue"
    assert match.view(0).pieces.keys().isdisjoint({"a1", "b1"})


def test_the_turn_ends_by_itself_after_the_last_possible_hop():
    assert play(Match(Leapfrog(), setup=WITH_A_HOP_TO_SPARE), "a1-c1 c1-c3 c3-e3").turn == 1


@pytest.mark.parametrize(("scoring", "scores"), [("points", (7, 0)), ("count", (3, 0))])
def test_buttons_score_by_colour_or_one_each(scoring, scores):
    outcome = play(position(Leapfrog(scoring=scoring), ZIGZAG), "a1-c1 c1-c3 c3-e3").outcome
    assert (outcome.winners, outcome.scores) == ((0,), scores)


@pytest.mark.parametrize(("typed", "last"), [("a1-c1-c3", "done"), ("a1-c1-c3-e3", "c3-e3")])
def test_hops_typed_together_end_the_turn(typed, last):
    match = play(Match(Leapfrog(), setup=WITH_A_HOP_TO_SPARE), typed)
    assert [step.text for step in match.history] == ["a1-c1", "c1-c3", last]
    assert match.turn == 1


@pytest.mark.parametrize("players", [2, 12])
def test_the_game_ends_in_a_draw_when_all_pass_at_the_start(players):
    match = play(position(Leapfrog(players=players), ZIGZAG), "pass " * players)
    assert (match.outcome.winners, match.outcome.scores) == ((), (0,) * players)


def test_a_hop_breaks_a_row_of_passes():
    match = play(Match(Leapfrog(), setup=WITH_A_HOP_TO_SPARE), "pass l11-j11 pass")
    assert match.outcome is None
    assert play(match, "pass").outcome.scores == (0, 3)


def test_level_leaders_share_the_win():
    match = play(position(Leapfrog(players=3), "R G . . . . G R"), "a1-c1 h1-f1")
    assert (match.outcome.winners, match.outcome.scores) == ((0, 1), (3, 3, 0))


def test_forced_forbids_a_pass_but_not_stopping_early():
    match = position(Leapfrog(forced=True), ZIGZAG)
    with pytest.raises(MoveError, match="you must hop while you can"):
        match.play("pass")
    assert "done" in play(match, "a1-c1").legal()


@pytest.mark.parametrize(
    ("setup", "moves", "message"),
    [
        (None, "pass", "begin by taking one button"),
        (None, "xd4 xd5", "only the very first turn takes a button"),
        (None, "xd4 a1-c1", "c1 is taken"),
        (None, "xd4 b2-d4", "a hop goes along a row or a column"),
        (WITH_A_HOP_TO_SPARE, "done", "you have not hopped yet"),
        (WITH_A_HOP_TO_SPARE, "a5-c5", "there is no button on a5"),
        (WITH_A_HOP_TO_SPARE, "a1-c1 l11-j11", "hop on with the button on c1, or say done"),
        (WITH_A_HOP_TO_SPARE, "a1-c1-e1", "a hop goes along a row or a column"),
    ],
)
def test_an_illegal_move_is_explained(setup, moves, message):
    with pytest.raises(MoveError, match=message):
        play(Match(Leapfrog(), setup=setup), moves)


def test_perft():
    assert perft(Leapfrog(), 3) == [144, 624, 3520]


def test_buttons_show_their_values_where_values_count():
    def shown(**options):
        return {(p.colour, p.text) for p in Match(Leapfrog(**options)).view(0).scene().pieces}

    assert shown() == {("red", "1"), ("blue", "2"), ("green", "3"), ("yellow", "4")}
    assert {text for _, text in shown(scoring="count")} == {""}
