import pytest

from pegbox import Chance, Match
from pegbox.search import NO_MOVE
from pegbox_go.advice import GoAdvice
from pegbox_go.rules import Go
from pegbox_kit import position

RULES = Go()
ADVICE, BOARD = GoAdvice(RULES), RULES.board


def test_an_eye_is_not_filled_but_a_false_one_may_be():
    board = """
        X X . O X .
        . X . X . X
    """
    moves = RULES.notation.texts(ADVICE.candidates(position(RULES, board).state))
    assert "a1" not in moves
    assert "e1" in moves


@pytest.mark.parametrize(("breaker", "rescues"), [("", []), (",g7", ["d3"])])
def test_running_from_a_ladder_helps_only_with_a_breaker(breaker, rescues):
    state = Match(RULES, setup=f"black=c3{breaker} white=b3,c2,c4,d2").state
    assert BOARD.names(ADVICE.tactics.rescues(state, BOARD.cell("c3"))) == rescues


def test_three_in_a_row_are_killed_in_the_middle():
    board = """
        O O O O
        . . . O
    """
    state = position(RULES, board).state
    assert BOARD.names(ADVICE.tactics.vital_point(state, BOARD.cell("c1"))) == ["b1"]


@pytest.mark.parametrize(
    ("setup", "point", "is_urgent"),
    [
        ("black=d5,f5 white=e5", "e4", True),
        ("black=d5,f5 white=e5", "b8", False),
        ("black=a5 white=b7", "a6", False),
        ("black=b5 white=a5", "a6", True),
        ("black=h5 white=j5", "j4", True),
    ],
)
def test_shapes_are_found_in_the_middle_and_on_every_edge(setup, point, is_urgent):
    state = Match(RULES, setup=setup).state
    assert ADVICE.tactics.is_urgent_shape(state, BOARD.cell(point)) == is_urgent


def test_a_capture_is_tried_before_a_self_atari():
    state = Match(RULES, setup="black=a2,b1,b3 white=b2,e1,f2").state
    capture, quiet, self_atari = (
        ADVICE.prior(state, RULES.notation.parse(text)) for text in ("c2", "e5", "f1")
    )
    assert capture > quiet > 0 > self_atari


@pytest.mark.parametrize("seed", range(5))
def test_a_rollout_is_legal_and_leaves_every_point_decided(seed):
    rules = Go(size=7, supply="unlimited")
    match, advice, chance = Match(rules), GoAdvice(rules), Chance(seed)
    while (move := advice.rollout(match.state, chance)) != NO_MOVE:
        match.play(rules.notation.text(move))
    held = advice.held(match.state, 0) | advice.held(match.state, 1)
    assert held.bit_count() >= len(rules.board) - 4  # a seki may be left


def test_territory_scoring_does_not_pay_for_buttons_played():
    rules = Go(size=5)
    end = Match(rules, setup="black=b1,b2,b3,b4,b5,c1,c2,c3,c4,c5 white=d1,d2,d3,d4,d5").state
    assert GoAdvice(rules).judge(end, end, 0) == 0.5
    assert GoAdvice(Go(size=5, scoring="area")).judge(end, end, 0) > 0.9
