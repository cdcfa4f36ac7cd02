import pytest
from click.testing import CliRunner

import pegbox as pb
from pegbox_cli.main import main
from pegbox_kit.checks.running import Run


@pytest.fixture(autouse=True)
def python_engine(monkeypatch):
    """These tests are about the kit, so none of them waits for a compiler."""
    monkeypatch.setattr(pb, "engine", lambda rules, wait=True: pb.Engine(rules))
    pb.games()  # this process has read the variable by now, and keeps all its plugins
    monkeypatch.setenv("PEGBOX_DISABLE", "native")


@pytest.fixture(autouse=True)
def small_efforts(monkeypatch):
    monkeypatch.setattr("pegbox_kit.checks.running._MOST_MOVES", 500)
    monkeypatch.setattr("pegbox_kit.checks.shrinking._EFFORT", 400)


@pytest.fixture
def failures():
    def find(rules, render=pb.Scene.of, games=3, **more):
        results = Run(pb.Game(rules, render, **more), games=games).explore({}, positions=10)
        return {result.check: result.failure for result in results if result.failure}

    return find


@pytest.fixture
def pegbox(tmp_path, monkeypatch):
    """Runs the command in an empty folder."""
    monkeypatch.chdir(tmp_path)
    registered, register = [], pb.register
    monkeypatch.setattr(pb, "register", lambda game: (registered.append(game), register(game)))
    yield lambda *arguments: CliRunner().invoke(main, arguments, catch_exceptions=False)
    for game in registered:
        pb.unregister(game)
