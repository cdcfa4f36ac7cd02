"""`pegbox new`. The repository's own tests install what it writes, and run its tox."""

import re
import tomllib
from importlib import metadata
from pathlib import Path
from zipfile import ZipFile

import pytest

from pegbox_kit.projects.scaffold import Names


def test_it_writes_a_project_and_the_next_commands(pegbox):
    result = pegbox("new", "Fox and Geese")
    project = Path("pegbox-fox-and-geese")
    settings = tomllib.loads((project / "pyproject.toml").read_text())
    assert settings["project"]["entry-points"]["pegbox.games"] == {
        "fox-and-geese": "pegbox_fox_and_geese:game"
    }
    assert "class FoxAndGeese(" in (project / "src/pegbox_fox_and_geese/rules.py").read_text()
    for command in (f"cd {project}", "install --no-deps -e .", "pegbox play fox-and-geese"):
        assert command in result.output


@pytest.mark.parametrize("make", [Path.mkdir, Path.touch, lambda path: path.symlink_to("gone")])
def test_it_overwrites_nothing(pegbox, make):
    make(taken := Path("pegbox-tak"))
    result = pegbox("new", "tak")
    assert result.exit_code == 1
    assert "pegbox-tak already exists" in result.stderr
    assert list(Path().rglob("*")) == [taken]


@pytest.mark.parametrize("name", ["", "../up", "a/b", "囲碁", "x" * 41, 'a"b', "morris", "core"])
def test_a_name_that_cannot_work_is_refused(pegbox, name):
    result = pegbox("new", name)
    assert (result.exit_code, list(Path().iterdir())) == (1, [])
    assert "name" in result.stderr


@pytest.mark.parametrize(
    ("name", "id", "rules"),
    [
        ("my_game", "my-game", "MyGame"),
        ("pegbox-tak", "tak", "Tak"),
        ("Mühle", "muhle", "Muhle"),
        ("2048", "2048", "Game2048"),
        ("none", "none", "GameNone"),
        ("path", "path", "GamePath"),
    ],
)
def test_any_name_becomes_valid_python(name, id, rules):
    assert (Names.of(name).id, Names.of(name).rules) == (id, rules)


def test_a_failed_write_leaves_no_half_project(pegbox, monkeypatch):
    def fail(project):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("pegbox_kit.projects.scaffold.write_wheels", fail)
    assert "No space left" in pegbox("new", "tak").stderr
    assert list(Path().iterdir()) == []


def test_vendor_replaces_old_wheels_and_keeps_the_authors_own(pegbox):
    assert "no pyproject.toml" in pegbox("vendor").stderr
    Path("vendor").mkdir()
    old, own = Path("vendor/pegbox_core-0.0.1-py3-none-any.whl"), Path("vendor/mine.whl")
    for path in (old, own, Path("pyproject.toml")):
        path.touch()
    assert pegbox("vendor").exit_code == 0
    assert (old.exists(), own.exists()) == (False, True)
    with ZipFile(
        next(n for n in Path("vendor/requirements.txt").read_text().split() if "core" in n)
    ) as core:
        assert "pegbox/match.py" in core.namelist()


def test_the_vendored_wheels_need_no_other_part_of_pegbox(pegbox):
    Path("pyproject.toml").touch()
    pegbox("vendor")
    packed = {wheel.name.split("-")[0].replace("_", "-") for wheel in Path("vendor").glob("*.whl")}
    needs = " ".join(need for name in packed for need in metadata.requires(name) or ())
    assert set(re.findall(r"pegbox-\w+", needs)) <= packed
