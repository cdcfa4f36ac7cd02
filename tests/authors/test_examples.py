"""Each example uses only public names, and those of one file work in every tool."""

import ast
import json
import shlex
from importlib import import_module
from pathlib import Path

import pytest

import pegbox

FOLDER = Path(__file__).parents[2] / "examples"
EVERY_EXAMPLE = sorted(file.parent.name for file in FOLDER.glob("*/pyproject.toml"))
EXAMPLES = ["connect-four", "dice-race", "fox-hunt"]


@pytest.fixture(scope="module")
def player(settled_author):
    folders = shlex.join(str(FOLDER / game) for game in EXAMPLES)
    settled_author.run(f"pip install --no-deps {folders}")
    return settled_author


def source(game):
    return "".join(file.read_text("utf-8") for file in FOLDER.glob(f"{game}/src/**/*.py"))


@pytest.mark.parametrize(
    ("game", "players", "move"),
    [
        ("connect-four", "human,strong", "d1"),
        ("dice-race", "human,easy,medium,strong", "1"),
        ("fox-hunt", "human,strong", "inn-well"),
    ],
)
def test_a_person_meets_the_bots_in_the_terminal(player, game, players, move):
    command = f"pegbox play {game} --players {players} --seconds 0.05 --seed 1 --save {game}.json"
    player.run(command, f"{move}\nquit\n")
    shown = json.loads(player.run(f"pegbox replay {game}.json --json"))
    made = [step for step in shown["history"] if step["seat"] != pegbox.CHANCE]
    assert made[0]["text"] == move
    assert [step["seat"] for step in made] == list(range(len(shown["seats"])))


@pytest.mark.parametrize("game", EXAMPLES)
def test_bots_play_it_to_the_end(player, game):
    small = "--games 1 --iterations 2 --against random --jobs 1 --report page.html"
    output = player.run(f"pegbox playtest {game} {small}")
    assert "Ends: " in output
    assert "going on too long" not in output


def test_they_play_on_the_web(player, play_on_the_web):
    with player.serving() as api:
        for game in EXAMPLES:
            assert play_on_the_web(api, game)["outcome"]["winners"]


@pytest.mark.parametrize("game", EVERY_EXAMPLE)
def test_it_needs_only_public_names(game):
    nodes = list(ast.walk(ast.parse(source(game))))
    reached = [node for node in nodes if isinstance(node, ast.Attribute)]
    assert {n.attr for n in reached if getattr(n.value, "id", "") == "pb"} <= set(pegbox.__all__)
    assert not [node.attr for node in reached if node.attr.startswith("_")]
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and (node.module or "").split(".")[0] == "pegbox":
            assert {alias.name for alias in node.names} <= set(import_module(node.module).__all__)


def test_connect_four_takes_about_fifty_lines():
    assert len(source("connect-four").splitlines()) <= 55
