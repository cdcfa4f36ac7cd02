import json
from contextlib import contextmanager
from pathlib import Path

import pytest

from pegbox_kit.playtests.findings import Share

# Whoever takes the last cell wins. With `lot`, chance decides who starts.
SKETCH = """
from attrs import frozen
import pegbox as pb

LOT = pb.Kind("lot:{0..1}")

@frozen
class LastCell(pb.Rules):
    cells: int = pb.option(3, pb.between(2, 9))
    lot: bool = pb.option(False)
    seats = ("<b>red", "blue")
    kinds = (pb.PLACE, LOT)

    @property
    def board(self):
        return pb.grid(self.cells, 1)

    def start(self, chance):
        return pb.Position(seat=pb.CHANCE if self.lot else 0)

    def moves(self, state):
        if state.seat == pb.CHANCE:
            return [pb.Move(LOT, piece=0), pb.Move(LOT, piece=1)]
        return [pb.Moves(pb.PLACE, targets=self.board.cells & ~state.occupied)]

    def play(self, state, move):
        if move.kind == LOT:
            return pb.Position(seat=move.piece)
        return state.after(state.mine | move.target, state.theirs)

    def outcome(self, state):
        if state.occupied == self.board.cells:
            return pb.Outcome.win(1 - state.seat, f"blue saw {self.cells} <cells> go")
"""


@pytest.fixture
def playtest(pegbox):
    Path("last.py").write_text(SKETCH)

    def run(*arguments):
        settings = ["--games", "20", "--jobs", "1", "--bot", "random", "--against", "random"]
        return pegbox("playtest", "last.py", *settings, *arguments)

    return run


def test_the_figures_of_a_game_whose_answers_are_known(playtest):
    odd, even = json.loads(playtest("--compare", "cells=3,4", "-o", "lot=yes", "--json").stdout)
    assert (odd["first_player"]["value"], even["first_player"]["value"]) == (1, 0)
    assert 0 < odd["seats"]["blue"]["value"] < 1  # the lot lets either seat start
    assert (odd["draws"]["value"], odd["lengths"], odd["branching"]) == (0, [3] * 20, 2)
    assert (even["stages"][0], even["stages"][-1]) == (4, 1)
    assert set(odd["endings"]) == {"the winner saw N <cells> go", "the loser saw N <cells> go"}


def test_skill_is_measured_from_every_seat(playtest):
    [found] = json.loads(playtest("--json").stdout)
    assert (found["skill"]["random"]["value"], found["skill"]["random"]["games"]) == (0.5, 10)


def test_the_table_and_the_report_put_variants_side_by_side(playtest):
    lines = playtest("--compare", "cells=3,4").output.splitlines()
    assert lines[0].split() == ["cells=3", "cells=4"]
    assert lines[3].split() == ["verdict", "favoured", "worse", "off"]
    assert any(line.startswith("cells=3: only 6 of the games differ") for line in lines)
    page = Path("playtest-last-cell.html").read_text()
    assert page.count("<svg") == 6
    assert "&lt;b&gt;red" in page
    assert not any(markup in page for markup in ("<b>", "<cells>", "<script", "http"))


def test_an_option_that_is_compared_twice_keeps_all_its_values(playtest):
    result = playtest("--compare", "cells=2", "--compare", "cells=3", "--json")
    assert [found["label"] for found in json.loads(result.stdout)] == ["cells=2", "cells=3"]


def test_processes_play_the_same_games(playtest):
    arguments = ("--compare", "lot", "--json")
    assert playtest(*arguments, "--jobs", "2").stdout == playtest(*arguments).stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--compare cells", "as in --compare cells=2,9"),
        ("--compare cell", "did you mean cells?"),
        ("--compare cells=3,99", "from 2 to 9"),
        ("--compare cells=2,3,4,5,6,7,8,9,2 --compare lot", "at most 16"),
        ("--bot clever", "there is no bot 'clever'"),
        ("--report nowhere/page.html", "there is no folder nowhere"),
    ],
)
def test_bad_input_is_refused_before_any_game(playtest, arguments, message):
    result = playtest(*arguments.split())
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


def test_a_crash_names_the_games_line(playtest):
    Path("last.py").write_text(SKETCH.replace("state.mine |", "1 // 0 |"))
    assert "return state.after(1 // 0" in playtest("--jobs", "2").stderr


def test_a_crash_of_the_game_inside_a_bot_is_no_forfeit(playtest):
    Path("last.py").write_text(SKETCH.replace("state.mine |", "1 // 0 |"))
    assert "return state.after(1 // 0" in playtest("--bot", "easy", "--against", "easy").stderr


def test_a_seed_gives_the_games_that_it_always_gave(playtest):
    [found] = json.loads(
        playtest("-o", "cells=4", "--opening", "1", "--seed", "3", "--json").stdout
    )
    assert found["distinct"] == 15


def test_the_interval_is_wilsons():
    share = Share.of([1] * 81 + [0] * 182)
    assert (round(share.low, 4), round(share.high, 4)) == (0.2553, 0.3662)


def test_progress_counts_every_game(playtest, monkeypatch):
    counts = []

    @contextmanager
    def progress(description, total):
        yield lambda done: counts.append((done, total))

    monkeypatch.setattr("pegbox_kit.playtests.command.progress", progress)
    playtest("--compare", "cells=3,4")
    assert counts == [(done, 60) for done in range(1, 61)]
