import pytest

from pegbox import Match, MoveError, OptionError, Outcome
from pegbox_go.rules import Go
from pegbox_kit import perft, position

KO = "black=a2,b1 white=b2,c1 turn=white"
TWO_WALLS = "black=d1,d2,d3,d4,d5,d6,d7,d8,d9 white=e1,e2,e3,e4,e5,e6,e7,e8,e9,b5 turn=black"
# White gives up two buttons with a1, black takes them with c1, and b1 restores the position.
SEND_TWO = """
    X X O . .
    . O . O .
"""


def play(match, moves):
    for move in moves.split():
        match.play(move)
    return match


def counting(**options):
    return play(Match(Go(**options), setup=TWO_WALLS), "pass pass")


def test_columns_skip_the_letter_i():
    assert Match(Go()).legal()[6:10] == ["g1", "h1", "j1", "a2"]
    assert Match(Go(size=19)).legal()[-2:] == ["t19", "pass"]


def test_a_chain_without_liberties_is_captured():
    board = """
        X X . .
        O O X .
        . O X .
    """
    match = play(position(Go(), board), "a1")
    assert match.view(0).pieces.keys().isdisjoint({"a2", "b2", "b1"})
    assert match.state.prisoners == (3, 0)


def test_one_button_can_capture_two_chains():
    board = """
        X . X .
        O . O X
    """
    assert play(position(Go(), board), "b1").state.prisoners == (2, 0)


def test_suicide_is_refused():
    with pytest.raises(MoveError, match="a button on a1 would have no liberty"):
        play(Match(Go()), "a2 e5 b1 a1")


def test_a_chain_may_not_fill_its_own_last_liberty():
    board = """
        O O .
        X . O
    """
    assert "b1" not in position(Go(), board).legal()


def test_a_chain_with_two_eyes_cannot_be_captured():
    board = """
        O O O O O
        X X X X O
        . X . X O
    """
    assert {"a1", "c1"}.isdisjoint(position(Go(), board, "white").legal())


def test_a_ko_may_not_be_retaken_at_once():
    match = play(Match(Go(), setup=KO), "a1")
    with pytest.raises(MoveError, match="b1 would retake the ko at once"):
        match.play("b1")
    assert "b1" not in match.legal()
    assert "b1" in play(match, "e5 e6").legal()


def test_a_snapback_is_not_a_ko():
    assert "a1" in play(Match(Go()), "a3 a2 b3 b2 c2 pass c1 pass a1 b1").legal()


@pytest.mark.parametrize(("ko", "is_legal"), [("simple", True), ("superko", False)])
def test_only_superko_forbids_a_longer_cycle(ko, is_legal):
    match = play(position(Go(ko=ko), SEND_TWO, "white"), "a1 c1")
    assert ("b1" in match.legal()) == is_legal


def test_under_simple_ko_the_third_repetition_is_a_draw():
    match = play(position(Go(), SEND_TWO, "white"), "a1 c1 b1 pass a1 c1")
    assert match.outcome is None
    assert play(match, "b1").outcome == Outcome.draw("the same position has come up three times")


def test_passes_do_not_count_as_repetitions():
    assert play(Match(Go()), "e5 pass pass resume pass pass resume").outcome is None


@pytest.mark.parametrize(
    ("size", "handicap", "points"),
    [
        (9, 2, "c3 g7"),
        (9, 5, "c3 g7 c7 g3 e5"),
        (19, 3, "d4 q16 d16"),
        (19, 6, "d4 q16 d16 q4 d10 q10"),
        (19, 7, "d4 q16 d16 q4 d10 q10 k10"),
        (19, 8, "d4 q16 d16 q4 d10 q10 k4 k16"),
        (13, 9, "d4 k10 d10 k4 d7 k7 g4 g10 g7"),
    ],
)
def test_a_handicap_stands_on_the_fixed_points_and_white_starts(size, handicap, points):
    match = Match(Go(size=size, handicap=handicap))
    assert (match.view(0).pieces, match.turn) == (dict.fromkeys(points.split(), "black"), 1)


@pytest.mark.parametrize(("size", "handicap"), [(9, 1), (9, 10), (8, 5), (5, 2)])
def test_a_handicap_without_fixed_points_is_refused(size, handicap):
    with pytest.raises(OptionError, match="handicap"):
        Go(size=size, handicap=handicap)


@pytest.mark.parametrize(
    ("supply", "when_all_are_out", "after_losing_one"),
    [("box", False, True), ("strict", False, False), ("unlimited", True, True)],
)
def test_the_supply_decides_who_may_still_place(supply, when_all_are_out, after_losing_one):
    thirteen_black = """
        X X X X X
        X X X X X
        X X . . .
        . . . . .
        X O . . .
    """
    match = position(Go(size=5, supply=supply), thirteen_black)
    assert (match.legal() != ["pass"]) == when_all_are_out
    assert (play(match, "pass a2").legal() != ["pass"]) == after_losing_one


def test_a_player_without_a_button_is_told_so():
    match = position(Go(size=5), "X X X . .\nX X X X X\nX X X X X")
    with pytest.raises(MoveError, match="you have no button left"):
        match.play("e5")


def test_a_dead_button_is_a_prisoner_and_its_point_is_territory():
    outcome = play(counting(), "dead:b5 accept accept").outcome
    assert (outcome.winners, outcome.scores) == ((1,), (28, 36))


def test_a_region_that_touches_both_colours_is_nobodys():
    assert play(counting(), "accept accept").outcome.scores == (0, 36)


def test_prisoners_taken_in_play_score():
    match = play(position(Go(size=5, agree_dead=False), "O X"), "a2 e5 pass pass")
    assert match.outcome.scores == (1 + 1, 0)


@pytest.mark.parametrize(
    ("options", "winners", "scores"),
    [
        ({"komi": 6.5}, (1,), (28, 42.5)),
        ({"komi": -8}, (), (28, 28)),
        ({"scoring": "area"}, (1,), (36, 45)),
    ],
)
def test_komi_goes_to_white_and_area_counts_living_buttons(options, winners, scores):
    outcome = play(counting(**options), "dead:b5 accept accept").outcome
    assert (outcome.winners, outcome.scores) == (winners, scores)


def test_without_agreeing_two_passes_end_the_game_with_all_alive():
    assert counting(agree_dead=False).outcome.scores == (0, 36)


def test_the_first_to_pass_opens_the_count_and_may_mark_any_button():
    match = play(Match(Go()), "e5 c3 g7 pass pass")
    assert (match.turn, match.legal()) == (1, ["dead:c3", "dead:e5", "dead:g7", "accept", "resume"])


def test_a_mark_takes_the_whole_chain_and_a_second_one_takes_it_back():
    assert play(counting(), "dead:d1 accept accept").outcome.scores == (0, 71 + 9)
    assert play(counting(), "dead:d1 dead:d9 accept accept").outcome.scores == (0, 36)


def test_a_mark_keeps_the_turn_and_cancels_an_accept():
    match = play(counting(), "accept dead:b5")
    assert match.turn == 1
    assert play(match, "accept").turn == 0
    assert play(match, "accept").outcome.scores == (28, 36)


@pytest.mark.parametrize("moves", ["dead:b5 resume", "dead:b5 accept resume"])
def test_resuming_clears_the_marks_and_the_first_to_pass_plays_on(moves):
    match = play(counting(), moves)
    assert match.turn == 0
    assert play(match, "pass pass accept accept").outcome.scores == (0, 36)


def test_one_count_allows_fifty_marks():
    match = play(counting(), "dead:b5 " * 50)
    with pytest.raises(MoveError, match="one count allows 50 marks"):
        match.play("dead:b5")
    assert "dead:b5" in play(match, "resume pass pass").legal()


def test_after_two_resumptions_two_passes_end_the_game():
    match = play(counting(), "resume pass pass dead:b5 resume pass pass")
    assert match.outcome.scores == (0, 36)


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ("e5 e5", "e5 is taken"),
        ("e5 accept", "the count begins when both players have passed"),
        ("pass pass e5", "the count has begun"),
        ("pass pass dead:e5", "there is no button on e5"),
    ],
)
def test_an_illegal_move_is_explained(moves, message):
    with pytest.raises(MoveError, match=message):
        play(Match(Go()), moves)


def test_a_set_up_may_not_smother_a_button():
    with pytest.raises(OptionError, match="the button on a1 has no liberty"):
        Match(Go(), setup="black=a1 white=a2,b1")


def test_perft():
    assert perft(Go(agree_dead=False), 3) == [82, 6643, 531522]
