import json
import os
import subprocess
import sys

import click
import pytest

import pegbox
import pegbox_cli

PEGBOX = [sys.executable, "-m", "pegbox_cli"]


@click.command()
@pegbox_cli.game_argument
def greet(game):
    with pegbox_cli.progress("Greeting", 1) as report:
        report(1)
    print(f"Hello, {game.title}")


@pytest.fixture
def commands(offer, monkeypatch):
    monkeypatch.setitem(sys.modules, "a_stranger", sys.modules[__name__])

    class Plugin:
        @pegbox.hookimpl
        def pegbox_commands(self):
            yield pegbox.Command("greet", "Say hello.", "a_stranger:greet")
            yield pegbox.Command("broken", "Never loads.", "no_such_module:broken")

    offer(Plugin())


def test_commands_arrive_through_the_hook(run, commands):
    assert run("greet", "go").output == "Hello, Go\n"
    assert all(summary in run("--help").stdout for summary in ("Say hello.", "Never loads."))


def test_a_command_that_fails_to_import_costs_only_itself(run, commands):
    assert "No module named 'no_such_module'" in run("broken", fails=True).stderr


def test_version(run):
    assert run("--version").stdout.startswith("pegbox 0.")


def test_bare_pegbox_offers_the_games(run, rescued):
    assert "reversi" in run().stdout
    assert not rescued()
    assert "did you mean gomoku?" in run(typed=["gomko", "Gomoku", "e5"]).stdout
    assert [step.text for step in rescued()[0].history] == ["e5", "a1"]


@pytest.mark.parametrize(
    ("args", "commands"),
    [(["--help"], []), (["games"], ["games"]), (["perft", "go", "1"], ["perft"])],
)
def test_light_commands_import_nothing_heavy(args, commands):
    script = (
        "import json, sys; from pegbox_cli.main import main\n"
        f"main({args}, standalone_mode=False); print(json.dumps(list(sys.modules)))"
    )
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    modules = json.loads(output.splitlines()[-1])
    assert {"rich", "llvmlite", "numpy", "fastapi"}.isdisjoint(modules)
    prefix = "pegbox_cli.commands."
    assert [name.removeprefix(prefix) for name in modules if name.startswith(prefix)] == commands


def test_an_ascii_locale_gets_ascii(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    typed = "é5\nrules\nE5\n".encode() + b"\xff\n"
    command = [*PEGBOX, "play", "go", "--players", "human,human"]
    output = subprocess.check_output(command, input=typed)
    assert output.isascii()
    assert b"black plays e5" in output


def test_a_broken_pipe_is_quiet_and_the_match_is_kept(rescued):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*PEGBOX, "play", "go", "--players", "human,human"]
    result = subprocess.run(command, input="", stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert result.stderr.startswith("Saved. To resume:")
    assert result.stderr.count("\n") == len(rescued()) == 1
