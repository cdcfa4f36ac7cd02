"""`pegbox check` and the pytest plugin, as an author meets them."""

import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import pegbox as pb
from pegbox_kit.checks.spread import spread

SKETCH = """
from attrs import frozen
import pegbox as pb

@frozen
class Pairs(pb.Rules):
    size: int = pb.option(3, (3, 4))
    seats = ("red", "blue")

    @property
    def board(self):
        return pb.grid(self.size)

    def start(self, chance):
        return pb.Position()

    def moves(self, state):
        if self.size == 4 or not self.outcome(state):
            yield pb.Moves(pb.PLACE, targets=self.board.cells & ~state.occupied)

    def play(self, state, move):
        return state.after(state.mine | move.target, state.theirs)

    def outcome(self, state):
        if self.board.has_line(state.theirs, 2):
            return pb.Outcome.win(1 - state.seat, "a pair")
        return pb.Outcome.draw("full") if state.occupied == self.board.cells else None
"""


@pytest.fixture
def sketch(pegbox):
    Path("pairs.py").write_text(SKETCH)


def test_a_sound_game_passes_and_skips_say_why(pegbox, sketch):
    result = pegbox("check", "pairs.py", "-o", "size=3", "--games", "2")
    assert result.exit_code == 0
    assert result.output.count("passed") == 7
    assert "skipped  secrets    the game has no secrets" in result.output
    assert "skipped  engine" in result.output


def test_a_failure_shows_moves_board_advice_and_a_command_that_repeats_it(pegbox, sketch):
    result = pegbox("check", "pairs.py", "--games", "2")
    story = result.output.partition("ending failed\n")[2]
    lines = dict(line.strip().split(":", 1) for line in story.splitlines() if ":" in line)
    assert result.exit_code == 1
    assert len(lines["Moves"].split()) == 3
    assert story.count("X") == 3  # a pair on the board, and the legend
    assert "Yield nothing from `moves`" in lines["Change"]

    program, *arguments = shlex.split(lines["Repeat"])
    again = pegbox(*arguments)
    assert (program, again.exit_code) == ("pegbox", 1)
    assert again.output.endswith(story)


def test_moves_that_lead_nowhere_are_refused(pegbox, sketch):
    result = pegbox("check", "pairs.py", "--moves", "1. a1,\n2. A1")
    assert result.exit_code == 1
    assert "move 2, a1, is not legal" in result.stderr


def test_the_spread_tries_every_value_even_one_that_needs_another():
    game = pb.game("chinese-checkers")
    tried = {pair for rules in spread(game, {}, 0) for pair in rules.options.items()}
    assert tried == {(option.name, value) for option in game.options for value in option.choices}
    assert {rules.players for rules in spread(game, {"players": "3"}, 0)} == {3}


def test_two_lines_switch_the_checks_on_in_pytest(sketch):
    Path("test_it.py").write_text(
        "from pairs import Pairs, pb\nfrom pegbox_kit import suite\n"
        "test_kit = suite(pb.Game(Pairs), games=1)"
    )
    command = [sys.executable, "-m", "pytest", "-q", "--pegbox-games", "2", "--pegbox-seed", "7"]
    output = subprocess.run(command, capture_output=True, text=True).stdout
    assert "FAILED test_it.py::test_kit[ending]" in output
    assert "--only ending --seed 8 -o size=4 --moves" in output


def test_other_pytest_runs_load_nothing_of_pegbox():
    code = "import sys, pegbox_kit.pytest_plugin; print([m for m in sys.modules if 'pegbox' in m])"
    output = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert output.strip() == "['pegbox_kit', 'pegbox_kit.pytest_plugin']"
