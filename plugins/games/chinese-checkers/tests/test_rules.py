import pytest

from pegbox import Match, MoveError, OptionError
from pegbox_chinese_checkers.rules import ChineseCheckers
from pegbox_kit import perft, position

TIPS = ("a1", "e1", "m1", "q1", "m13", "e13")  # clockwise from the bottom
TOP_BUT_ONE = "q1,p1,p2,o1,o2,o3,n2,n3,n4"  # m5-n1 fills it
BOTTOM_BUT_ONE = "a1,b1,b2,c1,c2,c3,d2,d3,d4"  # e5-d1 fills it
UPPER_RIGHT_BUT_ONE = "m11,m12,m13,l10,l11,l12,k10,k11,j10"  # m9-m10 fills it


def play(match, moves):
    for move in moves.split():
        match.play(move)
    return match


@pytest.mark.parametrize(
    ("options", "tips"),
    [
        ({}, "red - - blue - -"),
        ({"players": 3}, "red - blue - yellow -"),
        ({"players": 4}, "red blue - yellow green -"),
        ({"players": 6}, "red blue yellow green white black"),
        ({"sets": 2}, "red yellow - blue green -"),
        ({"sets": 3}, "red yellow black blue green white"),
    ],
)
def test_sets_of_ten_start_in_their_corners(options, tips):
    pieces = Match(ChineseCheckers(**options)).view(0).pieces
    assert [pieces.get(tip, "-") for tip in TIPS] == tips.split()
    assert len(pieces) == 10 * (6 - tips.count("-"))


@pytest.mark.parametrize("players", [2, 3, 4, 6])
def test_the_turn_goes_round(players):
    match = Match(ChineseCheckers(players=players))
    for turn in range(players + 1):
        assert match.turn == turn % players
        match.play(match.legal()[0])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"players": 5}, "players must be 2, 3, 4 or 6"),
        ({"players": 3, "sets": 2}, "sets=2 needs two players"),
        ({"teams": True}, "teams need four or six players"),
        ({"players": 3, "teams": True}, "teams need four or six players"),
    ],
)
def test_other_mixes_are_refused(options, message):
    with pytest.raises(OptionError, match=message):
        ChineseCheckers(**options)


def test_a_chain_of_hops_may_turn_corners():
    board = """
        . O . .
         . . .
          O .
           X
    """
    match = position(ChineseCheckers(), board)
    assert sorted(match.legal()) == ["a1-b2", "a1-c1", "a1-e7"]
    assert play(match, "a1-e7").view(0).path == ("a1", "c1", "e7")


def test_a_button_may_visit_other_corners_but_not_leave_its_target():
    match = Match(ChineseCheckers(), setup="red=e5,e10,n1 blue=i5")
    assert {"e5-e4", "e10-e9", "n1-n2"} <= set(match.legal())
    with pytest.raises(MoveError, match="must stay in it"):
        match.play("n1-m5")


def test_a_target_full_of_its_first_owners_buttons_is_not_a_win():
    match = play(Match(ChineseCheckers()), "d1-e5")
    assert match.turn == 1
    assert "pass" not in match.legal()


def test_filling_the_target_wins():
    match = Match(ChineseCheckers(players=3), setup=f"red={TOP_BUT_ONE},m5 blue=i1 yellow=i9")
    assert play(match, "m5-n1").outcome.winners == (0,)


def test_a_player_moves_any_of_their_sets_and_the_first_one_home_wins():
    setup = f"red=i1 blue=i5 yellow={UPPER_RIGHT_BUT_ONE},m9 green=i9"
    match = Match(ChineseCheckers(sets=2), setup=setup)
    assert "i1-i2" in match.legal()
    with pytest.raises(MoveError, match="the green button on i9 is not yours"):
        match.play("i9-i8")
    assert play(match, "m9-m10").outcome.winners == (0,)


def test_with_goal_all_a_set_that_is_home_rests_until_the_last_arrives():
    setup = f"red={TOP_BUT_ONE},m5 blue=i5 yellow={UPPER_RIGHT_BUT_ONE},m9"
    match = play(Match(ChineseCheckers(sets=2, goal="all"), setup=setup), "m5-n1 i5-i4")
    with pytest.raises(MoveError, match="the red buttons are home, and move no more"):
        match.play("n1-m5")
    assert play(match, "m9-m10").outcome.winners == (0,)


def test_a_set_stays_home_when_a_blocker_leaves():
    setup = f"red={TOP_BUT_ONE} blue=n1 yellow={UPPER_RIGHT_BUT_ONE},m9 turn=blue"
    match = play(Match(ChineseCheckers(sets=2, goal="all"), setup=setup), "n1-m5")
    assert not [move for move in match.legal() if move.endswith("-n1") and move[0] in "nop"]
    assert play(match, "m9-m10").outcome.winners == (0,)


@pytest.mark.parametrize(("turn", "winner"), [(0, 0), (1, 2), (2, 2), (3, 0)])
def test_a_tie_goes_to_the_mover_and_then_clockwise(turn, winner):
    setup = f"red={TOP_BUT_ONE},n1 yellow={BOTTOM_BUT_ONE},d1 turn={turn}"
    assert Match(ChineseCheckers(players=4), setup=setup).outcome.winners == (winner,)


@pytest.mark.parametrize(
    ("players", "partner", "others", "moves"),
    [
        (4, "yellow", "blue=i1 green=i9", "i1-i2 e5-e6 i9-i8 i2-i1"),
        (6, "green", "blue=i1", "i1-i2 pass e5-e6 pass pass i2-i1 pass"),
    ],
)
def test_opposite_partners_win_together_and_whoever_is_home_is_skipped(
    players, partner, others, moves
):
    setup = f"red={TOP_BUT_ONE},m5 {partner}={BOTTOM_BUT_ONE},e5 {others}"
    match = play(Match(ChineseCheckers(players=players, teams=True), setup=setup), f"m5-n1 {moves}")
    assert [step.seat for step in match.history].count(0) == 1
    assert play(match, "e6-d1").outcome.winners == (0, players // 2)


def test_the_turn_limit_gives_each_player_five_hundred():
    setup = "red=i1 blue=i5 yellow=i9"
    moves = "i1-i2 i5-i6 i9-i8 i2-i1 i6-i5 i8-i9 " * 250
    assert play(Match(ChineseCheckers(players=3), setup=setup), moves).outcome.winners == ()


def test_perft():
    assert perft(ChineseCheckers(), 3) == [14, 196, 4760]
