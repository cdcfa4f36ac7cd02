from itertools import combinations

import pytest

from pegbox import (
    PASS,
    PLACE,
    REMOVE,
    SLIDE,
    Kind,
    Move,
    MoveError,
    Moves,
    RulesError,
    choices,
    grid,
    subsets,
)
from pegbox.notation import Notation

BOARD = grid(4, 11)
THROW, ROLL = Kind("{target}={Rock|Paper}"), Kind("roll{1..6}")
NOTATION = Notation(BOARD, (PLACE, SLIDE, REMOVE, PASS, THROW, ROLL))


def test_every_number_is_one_move_with_one_text():
    moves = [NOTATION.move(number) for number in range(NOTATION.count)]
    assert len(moves) == 44 + 44 * 44 + 44 + 1 + 2 * 44 + 6
    assert [NOTATION.number(move) for move in moves] == list(range(len(moves)))
    assert [NOTATION.parse(NOTATION.text(move)) for move in moves] == moves
    with pytest.raises(MoveError):
        NOTATION.move(NOTATION.count)


def test_a_choice_is_a_position_in_its_list_and_a_range_is_the_number_itself():
    assert NOTATION.parse("b10=paper") == Move(THROW, target=BOARD.cell("b10"), piece=1)
    assert NOTATION.parse("roll6") == Move(ROLL, piece=6)


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        (" A1-B10\n", "a1-b10"),
        ("a1\N{EN DASH}b2", "a1-b2"),
        ("\N{FULLWIDTH LATIN CAPITAL LETTER A}\N{FULLWIDTH DIGIT ONE}", "a1"),
        ("\N{MULTIPLICATION SIGN}b2", "xb2"),
        ("\N{ZERO WIDTH NO-BREAK SPACE}PASS\N{NO-BREAK SPACE}", "pass"),
        ("A1=ROCK", "a1=Rock"),
    ],
)
def test_moves_are_read_however_they_are_typed(typed, text):
    assert NOTATION.text(NOTATION.parse(typed)) == text


@pytest.mark.parametrize("typed", ["", "e1", "a12", "a1-", "roll7", "a1=", "a1 b2", "\x1b[2J"])
def test_other_texts_are_refused_without_echoing_control_characters(typed):
    with pytest.raises(MoveError, match="is not a move") as error:
        NOTATION.parse(typed)
    assert str(error.value).isprintable()


def test_groups_are_spelled_in_order_and_an_empty_group_is_no_move():
    groups = [Moves(PLACE, targets=BOARD.named("d11 a1 b3")), Moves(REMOVE), Move(PASS)]
    assert NOTATION.texts(groups) == NOTATION.texts(groups) == ["a1", "b3", "d11", "pass"]


@pytest.mark.parametrize(
    "text", ["a1 b2 pass", "1. A1 B2\r\n2. Pass", "1)a1,b2;pass", "Our game\n\na1\nb2\n\npass\n"]
)
def test_a_list_of_moves_may_have_numbers_commas_and_a_title(text):
    assert NOTATION.split(text) == ["a1", "b2", "pass"]


def test_a_mistyped_first_move_is_not_taken_for_a_title():
    assert NOTATION.split("z9\na1") == ["z9", "a1"]


@pytest.mark.parametrize(
    "kind",
    [
        "put {target}",
        "{a|b}{a|b}{a|b}{a|b}{a|b}",
        "{source}{source}",
        "{1..9999}{1..9999}",
        "{1..40000}{a|b}",
        "{source}-{target}x{arrow}",
        "{P|p}{target}",
        "{a|a}",
        "{}",
        "{6..1}",
        "{target",
        "{{target}}",
    ],
)
def test_a_kind_that_cannot_be_read_back_is_refused(kind):
    with pytest.raises(RulesError, match="the kind of move"):
        Notation(BOARD, [Kind(kind)])


@pytest.mark.parametrize(
    ("move", "message"),
    [
        (Move(Kind("fly")), "missing from the rules' `kinds`"),
        (Move(ROLL, piece=7), "has no piece 7"),
        (Move(PLACE, target=BOARD.named("a1 a2")), "needs one cell"),
    ],
)
def test_a_move_that_has_no_text_is_the_authors_mistake(move, message):
    with pytest.raises(RulesError, match=message):
        NOTATION.text(move)


def test_two_kinds_must_differ_in_more_than_letter_case():
    with pytest.raises(RulesError, match="are typed alike"):
        Notation(BOARD, [Kind("P{target}"), Kind("p{target}")])


DICE, GIVE = Kind("{target}:{1..6}{2..4}{hi|lo}"), Kind("{l|r}:{target}+{target}+{target}")
SEVERAL = Notation(grid(3, 2), (DICE, GIVE))


def test_a_kind_may_hold_several_choices():
    move = SEVERAL.parse("b1:62LO")
    assert move == Move(DICE, target=2, piece=choices(6, 2, 1))
    assert [move.choice(slot) for slot in range(3)] == [6, 2, 1]
    assert SEVERAL.words(move) == ("6", "2", "lo")
    with pytest.raises(RulesError, match=r"make it with pegbox\.choices"):
        SEVERAL.text(Move(DICE, target=2, piece=62))


def test_a_repeated_target_is_a_set_of_cells_in_any_order():
    assert SEVERAL.text(SEVERAL.parse("r:c2+a1+b1")) == "r:a1+b1+c2"
    with pytest.raises(MoveError):
        SEVERAL.parse("r:a1+a1+b1")
    with pytest.raises(RulesError, match="needs one cell"):
        SEVERAL.text(Move(GIVE, target=0b11))


def test_every_combination_has_one_number():
    moves = [SEVERAL.move(number) for number in range(SEVERAL.count)]
    assert len(set(moves)) == 6 * 6 * 3 * 2 + 2 * 20
    assert [SEVERAL.number(move) for move in moves] == list(range(len(moves)))
    assert [SEVERAL.parse(text) for text in SEVERAL.texts(moves)] == moves


def test_subsets_are_all_the_ways_to_take_so_many():
    assert list(subsets(0b10110, 2)) == [0b00110, 0b10010, 0b10100]
    assert list(subsets(0b1, 2)) == []
    cells = [1, 4, 8, 1 << 40, 1 << 70, 1 << 71]
    for size in range(7):
        assert list(subsets(sum(cells), size)) == sorted(map(sum, combinations(cells, size)))


def test_a_list_can_keep_its_letter_case():
    assert NOTATION.split("1. Nf3 d5 2.Bxc3", keep_case=True) == ["Nf3", "d5", "Bxc3"]
