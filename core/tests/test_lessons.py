"""Reading a file of lessons, and judging attempts."""

from pathlib import Path

import pytest

import pegbox
from pegbox.lessons import lessons_of

SAMPLE = Path(__file__).with_name("samples") / "lessons-version-1.toml"
SMALLEST = """version = 1
[[lesson]]
title = "First"
say = "Play."
goal.move = "a1"
solution = "a1"
"""


@pytest.fixture
def sample(noughts):
    return lessons_of(pegbox.Game(type(noughts), lessons=SAMPLE))


@pytest.fixture
def read(noughts, tmp_path):
    def read(text, rules=noughts):
        path = tmp_path / "mine.toml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return lessons_of(pegbox.Game(type(rules), lessons=path))

    return read


def marked(scene):
    return {mark.cell for mark in scene.marks if mark.kind == "highlight"}


def test_a_file_of_version_1_opens(sample):
    assert [(n.title, n.say, n.praise, n.solution) for n in sample] == [
        ("Three in a row", "Finish your row.", "You have won!", ("c1",)),
        ("Block", "Stop white, please.", "", ("b3",)),
        ("Two turns", "Start in the middle, and then win.", "", ("b2", "a1", "c3")),
        ("A corner", "Answer in a corner.", "", ("a1",)),
    ]
    assert {lesson.solved().verdict for lesson in sample} == {"achieved"}
    assert [lesson.attempt().views[0].seat for lesson in sample] == [0, 0, 0, 1]


def test_a_game_without_a_file_has_no_lessons(noughts):
    assert lessons_of(pegbox.Game(type(noughts))) == []


@pytest.mark.parametrize(
    ("number", "moves", "verdict", "hint"),
    [
        (0, "", "open", "c1"),
        (0, "a3", "achieved", None),  # the goal counts, and not the way there
        (0, "b3", "missed", None),
        (1, "B3", "achieved", None),
        (1, "a3", "missed", None),
        (2, "b2", "open", "c3"),
        (2, "b2 a2", "achieved", None),
        (2, "b1", "missed", None),  # there is no reply to that
        (3, "c3", "achieved", None),
        (3, "a2", "missed", None),
    ],
)
def test_an_attempt_is_judged(sample, number, moves, verdict, hint):
    attempt = sample[number].attempt(moves.split())
    assert (attempt.verdict, attempt.hint) == (verdict, hint)


def test_the_learner_sees_the_reply_arrive(sample):
    views = sample[2].attempt(["b2"]).views
    assert [view.pieces for view in views] == [{}, {"b2": "black"}, {"b2": "black", "a1": "white"}]
    assert [bool(view.legal) for view in views] == [True, False, True]


@pytest.mark.parametrize(
    ("moves", "reason"), [("a1", "a1 cannot be played"), ("c1 a3", "is over before 'a3'")]
)
def test_an_illegal_or_late_move_is_refused(sample, moves, reason):
    with pytest.raises(pegbox.MoveError, match=reason):
        sample[0].attempt(moves.split())


def test_the_pictures_are_a_position_a_move_and_the_result(sample):
    position, move, result = sample[0].pictures()
    assert (marked(position), marked(move), marked(result)) == ({"a1", "b1"}, {"c1"}, set())
    assert position.pieces == move.pieces
    assert "c1, empty, marked" in [spot.label for spot in move.cells]
    assert set(result.pieces) - set(position.pieces) == {pegbox.Piece("c1", "black")}


def test_dice_fall_alike_in_every_attempt(read, dice):
    first = pegbox.Match(dice, seed=3).legal()[0]
    [lesson] = read(SMALLEST.replace("a1", first) + "seed = 3", dice)
    assert lesson.solved().verdict == "achieved"
    assert len({lesson.solved().views[-1].history for _ in range(5)}) == 1


class Heaps(pegbox.Rules):
    """Play a card, and two seeds join the heap."""

    board = pegbox.side_by_side({"": pegbox.grid(2), "deck": pegbox.deck("TQ", "HS")})
    seats = ("me",)
    colours = ("me", pegbox.PieceType("", "seed", shape="seed"))

    def start(self, chance):
        return self.board.named("QS TH")

    def turn(self, hand):
        return 0

    def pieces(self, hand, seat):
        return hand, pegbox.Counts().plus(self.board.cell("a1"), 7 - 2 * hand.bit_count())

    def moves(self, hand):
        yield pegbox.Moves(pegbox.PLACE, targets=hand)

    def play(self, hand, move):
        return hand & ~move.target

    def outcome(self, hand):
        return None if hand else pegbox.Outcome.win(0, "no card is left")


def test_a_goal_counts_a_heap_and_a_solution_plays_a_card(read):
    text = SMALLEST.replace('goal.move = "a1"', "goal.count.seed = 5").replace("a1", "QS")
    [lesson] = read(text, Heaps())
    assert (lesson.attempt().verdict, lesson.solved().verdict) == ("open", "achieved")
    assert all(picture.svg().startswith("<svg") for picture in lesson.pictures())


@pytest.mark.parametrize(
    "text",
    [b"\xef\xbb\xbf" + SMALLEST.encode(), SMALLEST.replace("\n", "\r\n"), SMALLEST.rstrip()],
)
def test_a_file_from_any_editor_is_read(read, text):
    assert [lesson.title for lesson in read(text)] == ["First"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('say = "Play."', 'sya = "Play."', "there is no key 'sya' (did you mean say?)"),
        ('say = "Play."', 'say = " "', "it lacks say"),
        ('say = "Play."', "say = 3", "say must be a text"),
        ('solution = "a1"', 'solution = "a1 a1"', "solution, move 2 ('a1'): a1 cannot be played"),
        ('solution = "a1"', f'solution = "{"a1 " * 51}"', "its solution has more than the limit"),
        ("goal.move", 'before = "z9"\ngoal.move', "before, move 1 ('z9'): 'z9' is not a move"),
        ("goal.move", 'setup = "green=a1"\ngoal.move', "there is no colour 'green'"),
        ("goal.move", "options.line = 9\ngoal.move", "line must be a whole number from 2 to 3"),
        ("goal.move", 'marked = "z9"\ngoal.move', "marked: there is no cell 'z9'"),
        ("goal.move", "goal.wins", "goal: there is no key 'wins' (did you mean win?)"),
        ("goal.move", "goal.pieces.green", "goal: there is no colour 'green'"),
        ("goal.move", "goal.count.black", "goal: black must be a whole number"),
        ('goal.move = "a1"', "", "it lacks goal"),
    ],
)
def test_a_bad_lesson_is_named_with_its_file_and_the_cause(read, old, new, cause):
    with pytest.raises(pegbox.RulesError) as refusal:
        read(SMALLEST.replace(old, new))
    assert f"mine.toml: lesson 1 ('First'): {cause}" in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "it must begin with version = 1"),
        ("version = 2", "it has format version 2, which needs a newer pegbox"),
        ("version = 1\nlesson = [1]", "each lesson must begin with [[lesson]]"),
        (SMALLEST.replace("lesson", "lessons"), "there is no key 'lessons' (did you mean lesson?)"),
        (SMALLEST + SMALLEST[12:], "lesson 2 ('First'): an earlier lesson has the same title"),
        ("version = 1\n" + "[[lesson]]\n" * 101, "it has more than the limit of 100 lessons"),
        ("version = 1\nsay", "it is not TOML: Expected '='"),
        ("a = " + "[" * 9000, "it is not TOML"),
        ("#" * 300_000, "it is larger than the limit of 256 KB"),
        (b"\xff\xfe", "it is not in UTF-8"),
    ],
    ids=lambda value: str(value[:30]),
)
def test_a_bad_file_is_named_with_the_cause(read, text, cause):
    with pytest.raises(pegbox.RulesError) as refusal:
        read(text)
    assert f"mine.toml: {cause}" in str(refusal.value)


def test_a_missing_file_is_named(noughts):
    with pytest.raises(pegbox.RulesError, match=r"gone\.toml: cannot read it"):
        lessons_of(pegbox.Game(type(noughts), lessons="gone.toml"))
