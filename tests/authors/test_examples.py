"""Each example, installed from its folder, works in every tool."""

import ast
import json
import shlex
from pathlib import Path

import pytest

import pegbox

FOLDER = Path(__file__).parents[2] / "examples"
EXAMPLES = sorted(file.parent.name for file in FOLDER.glob("*/pyproject.toml"))
every_example = pytest.mark.parametrize("game", EXAMPLES)


@pytest.fixture(scope="module")
def player(settled_author):
    folders = shlex.join(str(FOLDER / game) for game in EXAMPLES)
    settled_author.run(f"pip install --no-deps {folders}")
    return settled_author


def source(game):
    [file] = FOLDER.glob(f"{game}/src/*/__init__.py")
    return file.read_text("utf-8")


def test_their_own_tests_and_the_kit_pass(player):
    folders = shlex.join(str(FOLDER / game / "tests") for game in EXAMPLES)
    output = player.run(f"pytest -v -p no:cacheprovider --pegbox-games 3 {folders}")
    for game in EXAMPLES:
        assert f"{game}/tests/test_kit.py::test_kit[clicking] PASSED" in output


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


@every_example
def test_bots_play_it_to_the_end(player, game):
    small = "--games 1 --iterations 2 --against random --jobs 1 --report page.html"
    output = player.run(f"pegbox playtest {game} {small}")
    assert "Ends: " in output
    assert "going on too long" not in output


def test_they_play_on_the_web(player, play_on_the_web):
    with player.serving() as api:
        for game in EXAMPLES:
            assert play_on_the_web(api, game)["outcome"]["winners"]


@every_example
def test_it_needs_only_public_names(game):
    nodes = list(ast.walk(ast.parse(source(game))))
    reached = [node for node in nodes if isinstance(node, ast.Attribute)]
    assert {n.attr for n in reached if getattr(n.value, "id", "") == "pb"} <= set(pegbox.__all__)
    assert not [node.attr for node in reached if node.attr.startswith("_")]
    assert not [n for n in nodes if isinstance(n, ast.ImportFrom) and "pegbox" in n.module]


def test_connect_four_takes_about_fifty_lines():
    assert len(source("connect-four").splitlines()) <= 55
