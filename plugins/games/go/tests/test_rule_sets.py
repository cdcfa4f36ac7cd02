import random

import pytest

import pegbox
from pegbox import Match, MoveError
from pegbox_go.rule_sets import RULE_SETS, WorldGo
from pegbox_go.rules import Go
from pegbox_kit import position

WALLS = " ".join(f"f{row} e{row}" for row in range(1, 10))
# White gives up two buttons with a1, black takes them with c1, and b1 restores the position.
SEND_TWO = """
    X X O . .
    . O . O .
"""
SEKI = """
    . . X . . O . O X
    X X X X O O O O X
    O O O O X X X X X
    . . . O X . . . .
    . . . O X . . . .
    . . . O X . . . .
    . . . O X . . . .
    . . . O X . . . .
    . . . O X . . . .
"""


def play(match, moves):
    for move in moves.split():
        match.play(move)
    return match


def counted(match):
    while not match.outcome:
        match.play("accept" if "accept" in match.legal() else "pass")
    return match.outcome.scores


@pytest.mark.parametrize(
    ("ruleset", "komi", "scoring", "ko"),
    [
        ("leaflet", 0, "territory", "simple"),
        ("Japanese", 6.5, "territory", "simple"),
        ("korean", 6.5, "territory", "simple"),
        ("chinese", 7.5, "area", "simple"),
        ("AGA", 7.5, "area", "superko"),
        ("new-zealand", 7, "area", "superko"),
        ("ing", 7.5, "area", "superko"),
        ("tromp-taylor", 7.5, "area", "superko"),
    ],
)
def test_a_set_fills_in_the_options_that_are_left_out(ruleset, komi, scoring, ko):
    rules = pegbox.load("go", ruleset=ruleset)
    assert (rules.komi, rules.scoring, rules.ko) == (komi, scoring, ko)
    assert Match.from_record(Match(rules).to_record()).rules == rules


def test_an_option_that_is_given_wins_over_the_set():
    rules = WorldGo(ruleset="aga", komi=0, scoring="territory", ko="simple")
    assert (rules.komi, rules.scoring, rules.ko) == (0, "territory", "simple")


def test_a_handicap_game_has_half_a_point_of_komi():
    assert WorldGo(ruleset="japanese", handicap=2).komi == 0.5


@pytest.mark.parametrize(
    ("ruleset", "points"),
    [("leaflet", 0), ("chinese", 2), ("ing", 2), ("aga", 1), ("new-zealand", 0)],
)
@pytest.mark.parametrize("handicap", [0, 2])
def test_by_area_white_gets_points_for_the_handicap(ruleset, points, handicap):
    rules = WorldGo(ruleset=ruleset, komi=7.5, scoring="area", handicap=handicap)
    assert counted(play(Match(rules, setup="black=c3,c7 turn=1"), WALLS)) == (45, 36 + 7.5 + points)


def test_the_points_for_the_handicap_outlast_a_resumption():
    match = play(Match(WorldGo(ruleset="chinese", handicap=3)), "e5 pass pass resume")
    assert counted(match) == (3, 1 + 0.5 + 3)


def test_the_count_shows_the_points_for_the_handicap():
    match = play(Match(WorldGo(ruleset="chinese", handicap=3)), "e5 pass pass")
    assert "0.5 komi + 3 for the handicap" in repr(match.view(0).scene().scores[1])


@pytest.mark.parametrize("setup", ["black=c3,c7", "black=c3 turn=1", "black=c3,c7 white=h5 turn=1"])
def test_another_set_up_is_no_handicap(setup):
    rules = WorldGo(ruleset="chinese")
    assert rules.compensation(Match(rules, setup=setup).state) == 7.5


@pytest.mark.parametrize(
    ("ruleset", "scores"), [("leaflet", (26, 19)), ("japanese", (24, 18)), ("korean", (24, 18))]
)
def test_the_eyes_in_a_seki_are_no_territory(ruleset, scores):
    assert counted(position(WorldGo(ruleset=ruleset, komi=0), SEKI)) == scores


def test_a_neutral_point_that_is_left_open_makes_no_seki():
    board = """
        . X . O .
        X X . O O
        . X . . O
        X . O O .
        . X O . O
    """
    assert counted(position(WorldGo(ruleset="japanese", size=5, komi=0), board)) == (3, 3)


def test_a_big_eye_with_a_dead_lump_in_it_is_one_eye():
    board = """
        . . . . X O . . .
        . . . . X O . . .
        . . . . X O . . .
        . . . . X O . . .
        . . . . X O . . .
        O O O O O X X X X
        X X X X X O O O O
        O O . X X O X X .
        O O X X . O X X O
    """
    rules = WorldGo(ruleset="japanese")
    state = play(position(rules, board), "pass pass dead:a1 dead:g1").state
    assert {"a3", "c2"} <= set(rules.board.names(rules.in_seki(state, 0)))
    assert not rules.territory(state, 0) & rules.board.named("a1 c2")


@pytest.mark.parametrize("ruleset", RULE_SETS)
def test_three_sets_allow_suicide_but_none_that_of_one_button(ruleset):
    match = play(Match(WorldGo(ruleset=ruleset)), "a9 a8 e5 b8 f4 c9")
    assert ("b9" in match.legal()) == (ruleset in ("new-zealand", "ing", "tromp-taylor"))
    with pytest.raises(MoveError, match="no liberty"):
        play(Match(WorldGo(ruleset=ruleset)), "a2 e5 b1 a1")


def test_a_suicide_gives_prisoners_to_the_opponent():
    match = play(Match(WorldGo(ruleset="new-zealand")), "a9 a8 e5 b8 f4 c9 b9")
    assert match.view(0).pieces.keys() == {"a8", "b8", "c9", "e5", "f4"}
    assert (match.state.prisoners, match.state.in_atari) == ((0, 2), 0)


@pytest.mark.parametrize(("ruleset", "is_legal"), [("aga", True), ("tromp-taylor", False)])
def test_situational_superko_allows_a_position_again_with_the_other_to_move(ruleset, is_legal):
    match = play(position(WorldGo(ruleset=ruleset), SEND_TWO, "white"), "a1 c1")
    assert ("b1" in match.legal()) == is_legal
    if is_legal:
        assert "a1" not in play(match, "b1 pass").legal()


def test_under_situational_superko_a_position_that_a_pass_made_counts():
    match = play(position(WorldGo(ruleset="aga"), SEND_TWO, "white"), "pass pass resume a1 c1")
    assert "b1" not in match.legal()
    assert "pass" in match.legal()


@pytest.mark.parametrize("ruleset", ["japanese", "korean", "chinese"])
def test_without_superko_a_repetition_does_not_end_the_game(ruleset):
    match = play(position(WorldGo(ruleset=ruleset), SEND_TWO, "white"), "a1 c1 b1 pass " * 5)
    assert match.outcome is None


@pytest.mark.parametrize("handicap", [0, 3])
@pytest.mark.parametrize("seed", range(4))
def test_with_pass_stones_territory_and_area_agree(seed, handicap):
    by_area, by_territory = (
        Match(WorldGo(ruleset="aga", size=7, handicap=handicap, scoring=scoring))
        for scoring in ("area", "territory")
    )
    chance = random.Random(seed)
    while "accept" not in (legal := by_area.legal()):
        move = chance.choice(legal)
        by_area.play(move)
        by_territory.play(move)
    (black, white), (other_black, other_white) = counted(by_area), counted(by_territory)
    assert black - white == other_black - other_white


def test_a_seed_gives_the_leaflets_game_the_playouts_that_it_always_has():
    assert pegbox.Engine(WorldGo()).playouts(5, seed=1).checksum == 47051683275429


def test_a_match_saved_without_a_rule_set_keeps_its_outcome():
    record = position(WorldGo(), SEKI).to_record() | {"steps": ["pass", "pass", "accept", "accept"]}
    record["options"] = {"size": 9, "komi": 6.5, "scoring": "territory", "supply": "unlimited"}
    assert Match.from_record(record).outcome.scores == (26, 25.5)


def test_the_leaflets_class_belongs_to_the_game():
    assert pegbox.game_of(Go()) is pegbox.game("go")


def test_options_may_be_given_in_order():
    assert WorldGo(13, 5.5, ruleset="chinese") == WorldGo(size=13, komi=5.5, ruleset="chinese")
