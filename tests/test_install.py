"""Each way to install pegbox gives a program that runs once the checkout is gone."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from zipfile import ZipFile

import pytest
from uv import find_uv_bin

ROOT = Path(__file__).parent.parent
MEMBERS = [ROOT / "core", *sorted(file.parent for file in ROOT.glob("plugins/*/*/pyproject.toml"))]
GAMES = [member.name for member in MEMBERS if member.parent.name == "games"]
MORE = [page.parents[2].name for page in ROOT.glob("examples/*/src/*/rules.md")]
LITTER = shutil.ignore_patterns("__pycache__", ".*")
PLAY = """
import pegbox
for game in pegbox.games():
    match = pegbox.Match(game.load())
    match.play(match.legal()[0])
    assert match.view(0).scene().svg() and game.read_page().startswith("# ")
    print(game.id)
"""


def run(*command, cwd=None, **variables):
    kept = {k: v for k, v in os.environ.items() if k not in ("PYTHONPATH", "PEGBOX_DISABLE")}
    done = subprocess.run(command, cwd=cwd, env=kept | variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def copy_of_checkout(folder):
    for name in ("core", "plugins", "examples"):
        shutil.copytree(ROOT / name, folder / name, ignore=LITTER)
    for name in ("pyproject.toml", "hatch_build.py", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder)
    return folder


class Environment:
    def __init__(self, folder):
        run(find_uv_bin(), "venv", "--python", sys.executable, folder)
        self.folder = folder
        self.programs = folder / ("Scripts" if os.name == "nt" else "bin")

    def run(self, program, *arguments):
        return run(shutil.which(program, path=self.programs), *arguments, cwd=self.folder)

    def uv(self, command, *arguments):
        return run(find_uv_bin(), "pip", command, "--python", self.folder, *arguments)

    def installed(self):
        return {found["name"] for found in json.loads(self.uv("list", "--format=json"))}

    def pip_install(self, *arguments):
        """Let pip install what is ours. uv first brings in the rest, in a fraction of the time."""
        projects = (tomllib.loads((m / "pyproject.toml").read_text("utf-8")) for m in MEMBERS)
        needs = {need for project in projects for need in project["project"]["dependencies"]}
        self.uv("install", "pip", "hatchling", *(n for n in needs if not n.startswith("pegbox")))
        self.run("pip", "install", "--no-index", "--no-build-isolation", "--no-compile", *arguments)

    def check_everything(self):
        assert self.installed() >= {"pegbox", *(f"pegbox-{member.name}" for member in MEMBERS)}
        assert [game["id"] for game in json.loads(self.run("pegbox", "games", "--json"))] == GAMES
        assert self.run("python", "-c", PLAY).split() == GAMES


@pytest.fixture
def environment(tmp_path):
    yield Environment(tmp_path / "venv")
    shutil.rmtree(tmp_path / "venv")


@pytest.fixture(scope="module")
def wheels(tmp_path_factory):
    checkout = copy_of_checkout(tmp_path_factory.mktemp("checkout"))
    folder = tmp_path_factory.mktemp("wheels")
    for member in [ROOT, *MEMBERS]:
        build = (sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder)
        run(*build, cwd=checkout / member.relative_to(ROOT), PEGBOX_RELEASE="1")
    shutil.rmtree(checkout)
    return folder


def test_from_a_folder(environment, tmp_path):
    checkout = copy_of_checkout(tmp_path / "a checkout")
    environment.pip_install(checkout)
    shutil.rmtree(checkout)
    environment.check_everything()


def test_more_adds_the_finished_examples(environment, tmp_path):
    checkout = copy_of_checkout(tmp_path / "checkout")
    environment.uv("install", f"{checkout}[more]")
    shutil.rmtree(checkout)
    assert environment.run("python", "-c", PLAY).split() == sorted(GAMES + MORE)


def test_from_a_git_url(environment, tmp_path):
    if not (shutil.which("git") or os.environ.get("CI")):
        pytest.skip("git is not installed")
    checkout = copy_of_checkout(tmp_path / "checkout")
    nobody = ("-c", "user.name=test", "-c", "user.email=test", "-c", "commit.gpgsign=false")
    for command in (["init"], ["add", "."], ["commit", "--no-verify", "-m", "All"]):
        run("git", *nobody, *command, cwd=checkout)
    environment.pip_install(f"git+{checkout.as_uri()}")
    checkout.rename(tmp_path / "gone")
    environment.check_everything()


def test_from_wheels(environment, wheels):
    environment.pip_install("--find-links", wheels, "pegbox")
    environment.check_everything()


@pytest.mark.parametrize(
    ("system", "python", "has_machine_code"),
    [
        ("x86_64-manylinux_2_28", "3.11", True),
        ("aarch64-manylinux_2_28", "3.13", True),
        ("x86_64-apple-darwin", "3.11", True),
        ("x86_64-apple-darwin", "3.14", False),
        ("aarch64-apple-darwin", "3.13", True),
        ("x86_64-pc-windows-msvc", "3.12", True),
        ("aarch64-pc-windows-msvc", "3.11", False),
        ("aarch64-pc-windows-msvc", "3.13", True),
    ],
)
def test_every_system_has_wheels_for_all_that_is_needed(
    wheels, tmp_path, system, python, has_machine_code
):
    (wanted := tmp_path / "wanted.txt").write_text("pegbox")
    where = ("--python-platform", system, "--python-version", python, "--only-binary", ":all:")
    resolved = run(find_uv_bin(), "pip", "compile", wanted, "--find-links", wheels, *where)
    assert "pegbox-native==" in resolved
    assert ("llvmlite==" in resolved) == has_machine_code


def test_the_core_and_one_game_need_only_pluggy_and_attrs(environment, wheels):
    environment.uv("install", *wheels.glob("pegbox_core-*"), *wheels.glob("pegbox_go-*"))
    assert environment.installed() == {"pegbox-core", "pegbox-go", "attrs", "pluggy"}
    assert environment.run("python", "-c", PLAY).split() == ["go"]


@pytest.mark.parametrize("member", MEMBERS, ids=lambda member: member.name)
def test_a_wheel_holds_its_whole_package_and_the_licence(wheels, member):
    [path] = wheels.glob(f"pegbox_{member.name.replace('-', '_')}-*")
    source = member / "src"
    files = (file.relative_to(source) for file in source.rglob("*") if file.is_file())
    expected = {file.as_posix() for file in files if not LITTER(source, file.parts)}
    with ZipFile(path) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == expected
        [licence] = (name for name in wheel.namelist() if name.endswith("licenses/LICENSE"))
        assert wheel.read(licence) == (ROOT / "LICENSE").read_bytes()
    assert any(name.endswith("/py.typed") for name in expected)


@pytest.mark.parametrize("member", MEMBERS, ids=lambda member: member.name)
def test_tox_and_the_import_rules_know_every_distribution(member):
    [package] = (member / "src").glob("pegbox*")
    assert f"FOLDER = {member.relative_to(ROOT).as_posix()}\n" in (ROOT / "tox.ini").read_text()
    assert package.name in (ROOT / ".importlinter").read_text().split()


@pytest.mark.parametrize("game", ["gaya", "halma"])
def test_playing_one_game_imports_that_game_alone(game):
    script = f"""
import pegbox, sys
match = pegbox.Match(pegbox.load({game!r}))
match.play(match.legal()[0])
pegbox.Match.from_record(match.to_record()).view(0).scene().svg()
print(*(name for name in sys.modules if name.startswith("pegbox_") and "." not in name))
"""
    assert run(sys.executable, "-c", script).split() == [f"pegbox_{game}"]
