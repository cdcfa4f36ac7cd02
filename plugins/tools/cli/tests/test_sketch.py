import json
import re
import shlex

import pytest

import pegbox_cli

PEOPLE = ("--players", "human,human")


def test_a_file_of_rules_plays_and_resumes(run, sketch):
    left = run("play", f"./{sketch()}", *PEOPLE, typed=["york", "hull"]).stdout
    resume = shlex.split(left.rpartition("To resume: pegbox")[2])
    assert "A draw: all are taken." in run(*resume, typed=["ely", "leeds"]).stdout


def test_a_sketch_knows_its_file(sketch, home):
    assert pegbox_cli.sketch_path(pegbox_cli.find_game(sketch())) == str(home / "towns.py")
    assert pegbox_cli.sketch_path(pegbox_cli.find_game("go")) is None


def test_a_sketch_may_take_its_rules_from_a_file_beside_it(sketch, home):
    (home / sketch()).rename(home / "town_rules.py")
    path = home / "wrapped.py"
    path.write_text("import pegbox, town_rules\ngame = pegbox.Game(town_rules.Towns)\n")
    assert pegbox_cli.sketch_path(pegbox_cli.find_game(str(path))) == str(path)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("def start(self, chance):", "def start(self, chance)", "towns.py:16: SyntaxError"),
        ("import frozen", "import frozn", "towns.py:1: ImportError"),
        ('seats = ("fox", "goose")', "", "towns.py:7: Towns lacks seats"),
        ("def outcome", "def result", "towns.py:7: Towns lacks outcome"),
        ('"York Hull"', '"York Hul"', "towns.py:11: the line 'York Hul'"),
        ("state.theirs", "state.their", "towns.py:23: AttributeError"),
        ("return Position()", "return {}", "towns.py:7: in Towns: AttributeError"),
        ("self.board.cells & ~state.occupied", "0", "towns.py:7: in Towns: towns has no move"),
        ("(Rules[Position])", "", "defines no Game"),
    ],
)
def test_a_mistake_gets_its_file_and_line(run, sketch, old, new, message):
    assert message in run("play", sketch(old, new), *PEOPLE, typed=["ely"], fails=True).stderr


def test_debugging_gives_the_traceback(run, sketch, monkeypatch):
    monkeypatch.setenv("PEGBOX_DEBUG", "1")
    with pytest.raises(AttributeError):
        run("show", sketch("state.theirs", "state.their"), "--moves", "ely")


def test_a_match_of_a_sketch_is_replayed_with_its_rules(run, sketch, home):
    path = sketch("@frozen", "print('Hello!')\n@frozen")
    record = {"format": "pegbox", "version": 1, "game": "towns", "steps": ["York"]}
    (home / "m.json").write_text(json.dumps(record))
    assert "--rules FILE.py" in run("replay", "m.json", fails=True).stderr
    shown = run("replay", "m.json", "--rules", path, "--json").stdout
    assert json.loads(shown)["pieces"] == {"York": "fox"}


def test_the_rules_of_a_sketch_say_how_to_type_a_move(run, sketch):
    assert re.search(r"How to type a move.*<cell> +Ely", run("rules", sketch()).stdout, re.DOTALL)
