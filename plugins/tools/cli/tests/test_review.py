import json

import pytest

import pegbox
from pegbox_cli.drawing.chart import Chart

FIVE = "a1 a9 b1 b9 c1 c9 d1 e5 e1"  # white does not block


@pytest.fixture(autouse=True)
def _analyst(offer, bots):
    """In Gomoku, it thinks that all hangs on e1 once black has d1."""

    class Analyst:
        def __init__(self, settings):
            pass

        def analyse(self, view):
            print("thinking")
            is_due = "d1" in view.pieces
            values = {m: (m == "e1") / (1 + view.seat) if is_due else 0.5 for m in view.legal}
            moves = [pegbox.MoveValue(move, value, 1000) for move, value in values.items()]
            moves.sort(key=lambda each: -each.value)
            return pegbox.Analysis(moves[0].value, [moves[0].move], moves)

    class Plugin:
        @pegbox.hookimpl
        def pegbox_bots(self):
            return [pegbox.BotType("strong", "", Analyst)]

    offer(Plugin())


def record(moves=FIVE, **info):
    match = pegbox.Match(pegbox.load("gomoku", size=9))
    for move in moves.split():
        match.play(move)
    return match.to_record() | {"info": info}


def test_a_review_has_a_graph_and_marks_the_better_move(run, home):
    (home / "game.json").write_text(json.dumps(record(names=["Owl", "Fox\x1b[2J"])))
    shown = run("review", "game.json").stdout
    lines = shown.splitlines()
    assert lines[0] == "The chance to win of black (Owl), move by move:"
    assert lines[1] == "  100% │" + " " * 32 + "█" * 8
    assert lines[8] == "    0% │" + "█" * 40
    assert lines[9] == " " * 40 + "1"
    assert "1. Move 8: white (Fox\\x1b[2J) played e5. Better was e1." in lines
    assert "The chance to win fell from 50% to 0%." in lines
    assert shown.count("[") == shown.count("[2J") + 1


def test_json_is_all_that_is_printed_and_one_game_is_chosen(run, home):
    (home / "games.json").write_text(json.dumps([record(), record("e5")]))
    result = run("review", "games.json", "--json", "--seat", "white", "--iterations", "5")
    found = json.loads(result.stdout)
    assert [(point["step"], point["best"]) for point in found["turning_points"]] == [(7, "e1")]
    assert {move["seat"] for move in found["moves"]} == {1}
    assert "--game" in result.stderr
    assert "finished" in run("review", "games.json", "--game", "2", fails=True).stderr
    assert "no game 3" in run("review", "games.json", "--game", "3", fails=True).stderr


def test_a_damaged_file_and_a_lack_of_bots_are_named(run, home, monkeypatch):
    (home / "bad.json").write_text(json.dumps(record() | {"steps": ["a1", "a1"]}))
    assert "bad.json: step 2" in run("review", "bad.json", fails=True).stderr
    (home / "game.json").write_text(json.dumps(record()))
    monkeypatch.setattr("pegbox.registry.bots", list)
    assert "install pegbox-bots" in run("review", "game.json", fails=True).stderr


def test_a_long_game_fits_its_chart_in_plain_letters():
    chart = Chart(steps=999, room=10, unicode=False)
    assert chart.rows({3: 0.5, 500: 0.25, 999: 1}, height=2) == ["         #", "#####....#"]
    assert chart.numbers([500, 501, 999]) == "     12  3"
