"""The check of a sketch's lessons."""

from pathlib import Path

import pytest

SKETCH = """
import pegbox as pb

class Fill(pb.Rules):
    board = pb.grid(2)
    seats = ("red", "blue")

    def start(self, chance):
        return pb.Position()

    def moves(self, state):
        yield pb.Moves(pb.PLACE, targets=self.board.cells & ~state.occupied)

    def play(self, state, move):
        return state.after(state.mine | move.target, state.theirs)

    def outcome(self, state):
        return pb.Outcome.draw("full") if state.occupied == self.board.cells else None

game = pb.Game(Fill, lessons="fill.toml")
"""
LESSON = """version = 1
[[lesson]]
title = "Corner"
say = "Take the corner."
setup = "blue=b2"
goal.pieces.red = "a1"
solution = "a1"
"""


@pytest.fixture
def check(pegbox):
    def check(lessons):
        Path("fill.py").write_text(SKETCH)
        Path("fill.toml").write_text(lessons)
        return pegbox("check", "fill.py", "--only", "lessons", "--games", "1")

    return check


def test_sound_lessons_pass(check):
    result = check(LESSON)
    assert (result.exit_code, result.output.split()[:2]) == (0, ["passed", "lessons"])


@pytest.mark.parametrize(
    ("old", "new", "problem", "bottom_row"),
    [
        ('red = "a1"', 'blue = "b2"', "its goal is achieved before the first move", ". .   a1"),
        ('solution = "a1"', 'solution = "b1"', "its solution does not achieve", ". X   a1"),
        ('solution = "a1"', 'solution = "a1 b1"', "its goal is achieved before b1", "X .   a1"),
        ("blue=b2", "blue=a1", "solution, move 1 ('a1'): a1 cannot be played", "Change:"),
    ],
)
def test_a_failure_names_the_lesson_and_shows_its_board(check, old, new, problem, bottom_row):
    result = check(LESSON.replace(old, new))
    assert result.exit_code == 1
    assert f"fill.toml: lesson 1 ('Corner'): {problem}" in result.output
    assert bottom_row in result.output
