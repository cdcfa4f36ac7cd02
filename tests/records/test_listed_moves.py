"""`--moves`, as people type and paste them."""

import json

import pytest
from click.testing import CliRunner

from pegbox_cli.main import main


def show(game, moves):
    return CliRunner().invoke(main, ["show", *game.split(), "--moves", moves, "--json"])


@pytest.mark.parametrize(
    "moves",
    [
        "F5 D6 c3 d3",
        "F5D6C3D3",
        "1.f5d6 2.c3d3",
        "\ufeff1. f5, d6\r\n\r\n2. c3, d3\r\n",
        "1.f5 d6\r3.c3 d3",
        "1) f5; 2) d6; 3) c3; 4) d3",
        "Round 1, table 2\n\n1 f5 d6\n2 c3 d3",
        "1: f5 d6 2: c3 d3",
        '"move","black","white"\n"1","f5","d6"\n"2","c3","d3"',
        "```\nf5 d6 c3 d3\n```",
        "\udcff\udcfef5 d6\r\nc3 d3\r",  # "$(cat FILE)" of a file in UTF-16
        "f5\td6\u00a0c3\u3000\uff44\uff13",
    ],
    ids=ascii,
)
def test_any_layout_gives_the_same_game(moves):
    view = json.loads(show("reversi -o opening=othello", moves).stdout)
    assert [step["text"] for step in view["history"]] == ["f5", "d6", "c3", "d3"]


@pytest.mark.parametrize("result", ["0-1", "1-0", "1/2-1/2", "½-½", "*", "33-31", "B+R", "w+3.5\n"])
def test_a_closing_result_is_no_move(result):
    view = json.loads(show("morris", f"1. d2 d6 2. f4 {result}").stdout)
    assert [step["text"] for step in view["history"]] == ["d2", "d6", "f4"]


def test_a_slide_without_its_dash_is_not_two_placings():
    assert show("morris", "a1d1").exit_code != 0


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ("Final\n5e c3 d4\ng7", "move 1 ('5e')"),
        ("e5 0-1 c3", "move 2 ('0-1')"),
        ("e5 7 c3", "move 2 ('7')"),
        ("1 e5 c3 9 d4", "move 3 ('9')"),
        ("e5c3e5", "move 3 ('e5')"),
    ],
)
def test_a_slip_is_named(moves, message):
    result = show("go", moves)
    assert result.exit_code != 0
    assert message in f"{result.stderr}{result.exception}"
