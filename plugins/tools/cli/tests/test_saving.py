import shlex
import tempfile
from pathlib import Path

import pytest

import pegbox

PEOPLE = ("--players", "human,human")


def steps(path):
    return [step.text for step in pegbox.Match.load(path).history]


def resume_command(result):
    return shlex.split(result.stdout.rpartition("To resume: pegbox")[2])


@pytest.mark.parametrize("ending", [[], ["quit"]])
def test_leaving_saves_the_match_and_says_how_to_resume(run, rescued, ending):
    left = run("play", "go", "-o", "size=5", *PEOPLE, typed=["c3", *ending])
    run(*resume_command(left), typed=["b2", "a1"])
    (match,) = rescued()
    assert match.view(0).pieces == {"c3": "black", "b2": "white", "a1": "black"}


def test_each_match_gets_a_file_of_its_own(run, rescued):
    for move in ("a1", "b2"):
        run("play", "go", *PEOPLE, typed=[move])
    assert {match.history[0].text for match in rescued()} == {"a1", "b2"}


def test_save_resumes_an_unfinished_match_with_its_players(run, rescued):
    Path("my game.json").touch()
    left = run("play", "go", "--save", "my game.json", *PEOPLE, typed=["e5"])
    run("play", "go", "--save", "my game.json", "-o", "size=9", typed=["c3"])
    run(*resume_command(left), typed=["d4"])
    assert steps("my game.json") == ["e5", "c3", "d4"]
    assert not rescued()


@pytest.mark.parametrize(
    "command",
    [
        "go --save notes.txt",
        "go --save finished.json",
        "gomoku --save open.json",
        "go --save open.json -o size=5",
        "go --save open.json --seed 2",
        "open.json --setup black=a1",
        "open.json --save notes.txt",
        "notes.txt",
    ],
)
def test_no_other_file_is_replaced(run, home, command):
    Path("notes.txt").write_text("precious")
    match = pegbox.Match(pegbox.load("go"), seed=1)
    match.save("open.json")
    match.resign()
    match.save("finished.json")
    before = {path: path.read_bytes() for path in home.iterdir()}
    run("play", *command.split(), typed=["e5"], fails=True)
    assert {path: path.read_bytes() for path in home.iterdir()} == before


def test_the_save_command_names_the_file_from_then_on(run, rescued):
    Path("notes.txt").write_text("precious")
    typed = ["e5", "save notes.txt", "save no/such.json", "save My Game.json", "c3"]
    shown = run("play", "go", *PEOPLE, typed=typed).stdout
    assert all(part in shown for part in ("exists already", "cannot write"))
    assert Path("notes.txt").read_text() == "precious"
    assert steps("My Game.json") == ["e5", "c3"]
    assert not rescued()


def test_a_match_resumed_under_another_name_leaves_the_first_file(run):
    run("play", "go", "--save", "one.json", *PEOPLE, typed=["e5"])
    run("play", "one.json", "--save", "two.json", typed=["c3"])
    assert (steps("one.json"), steps("two.json")) == (["e5"], ["e5", "c3"])


def test_a_finished_match_is_shown(run):
    run("play", "go", "--save", "m.json", typed=["resign"])
    assert "White wins" in run("play", "m.json").stdout


def test_a_file_cannot_start_a_bot_that_takes_an_argument(run, bots):
    left = run("play", "go", "--players", "human,says:pass", "--save", "m.json")
    bots.clear()
    assert "--players" in run("play", "m.json", fails=True).stderr
    assert not bots
    run(*resume_command(left), typed=["e5"])
    assert steps("m.json") == ["e5", "pass"]


def test_an_unwritable_data_folder_does_not_lose_the_match(run, home, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(home))
    Path("data").write_text("a file in the folder's way")
    assert steps(resume_command(run("play", "go", *PEOPLE, typed=["e5"]))[1]) == ["e5"]


def test_a_file_that_another_terminal_is_writing_is_left_to_it(run, rescued):
    fcntl = pytest.importorskip("fcntl")
    run("play", "go", "--save", "m.json", *PEOPLE, typed=["e5"])
    with Path("m.json").open("rb") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        run("play", "m.json", typed=["c3"])
    assert (steps("m.json"), len(rescued()[0].history)) == (["e5"], 2)


def test_the_command_to_resume_has_double_quotes(run):
    left = run("play", "go", "--save", "Ann's game.json", *PEOPLE)
    assert left.stdout.endswith(' pegbox play "Ann\'s game.json"\n')
