import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

import pegbox
from pegbox_cli.commands import perft


def test_games_lists_what_is_installed(run):
    listed = json.loads(run("games", "--json").stdout)
    assert [game["id"] for game in listed] == [game.id for game in pegbox.games()]
    assert pegbox.game("go").summary in run("games").stdout


def test_rules_end_with_the_declared_options(run):
    words = run("rules", "gomoku").stdout.partition("Options: -o")[2].split()
    assert {"size", "9", "20", "overline", "true"} <= set(words)


def test_show_json_is_the_view_of_the_seat_to_move(run):
    match = pegbox.Match(pegbox.load("go", size=5))
    match.play("c3")
    command = ("show", "go", "-o", "size=5", "--moves", "C3", "--json")
    assert json.loads(run(*command).stdout) == match.view(1).as_dict()
    for seat in ("0", "Black"):
        assert json.loads(run(*command, "--seat", seat).stdout) == match.view(0).as_dict()


def test_show_takes_a_setup_and_gives_the_outcome(run):
    setup = "black=a1,b1,c1,d1 white=a2 turn=black"
    view = json.loads(run("show", "gomoku", "--setup", setup, "--moves", "e1", "--json").stdout)
    assert (view["outcome"]["winners"], view["legal"]) == ([0], [])


def test_a_seed_fixes_the_deal(run):
    one, same, other = (run("show", "leapfrog", "--seed", seed).stdout for seed in "112")
    assert one == same != other


@pytest.mark.parametrize("moves", ["1. E5, c3\r\n2. d4", "\ufeffMy game\n\ne5 c3;d4"])
def test_moves_are_read_as_people_write_them(run, moves):
    view = json.loads(run("show", "go", "--moves", moves, "--json").stdout)
    assert view["pieces"] == {"e5": "black", "c3": "white", "d4": "black"}


def test_show_svg(run):
    assert ElementTree.fromstring(run("show", "morris", "--svg").stdout).tag.endswith("svg")


@pytest.mark.parametrize("head_start", [-1, 1000])
def test_perft_counts_the_same_whichever_engine_finishes(run, monkeypatch, head_start):
    engines = []
    monkeypatch.setattr(perft, "_HEAD_START", head_start)
    monkeypatch.setattr(pegbox, "engine", lambda r: engines.append(r) or pegbox.Engine(r))
    result = run("perft", "reversi", "4", "-o", "opening=othello", "--json")
    assert (result.stdout, result.stderr) == ('{"nodes": 244}\n', "")
    assert len(engines) == (head_start < 0)


def test_hint_asks_a_bot_that_does_not_wait_and_closes_it(run, bots):
    result = run("hint", "reversi", "--moves", "d4 e4 d5", "--seconds", "0.5", "--json")
    assert json.loads(result.stdout) == {"move": "e5"}
    assert [(b.settings.seconds, b.settings.wait, b.is_closed) for b in bots] == [
        (0.5, False, True)
    ]


def _record(*moves):
    match = pegbox.Match(pegbox.load("gomoku"))
    return match.to_record() | {"steps": list(moves)}


def test_replay_reports_a_bad_game_and_prints_the_rest(run):
    Path("all.json").write_text(json.dumps([_record("a1"), _record("b2", "b2"), _record("c3")]))
    result = run("replay", "all.json", "--json", fails=True)
    pieces = [json.loads(line)["pieces"] for line in result.stdout.splitlines()]
    assert pieces == [{"a1": "black"}, {"c3": "black"}]
    assert all(part in result.stderr for part in ("all.json", "game 2", "step 2"))


def test_replay_shows_moves_and_remarks_as_plain_text(run):
    info = {"names": ["[red]A\x1b[2J", 5], "notes": ["cut\x07 short", {}], "tags": 3, "result": []}
    Path("one.json").write_text(json.dumps(_record("a1", "b2") | {"info": info}))
    shown = run("replay", "one.json").stdout
    assert all(part in shown for part in ("1.a1 2.b2", r"[red]A\x1b[2J", r"Note: cut\x07 short"))


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("plya", "did you mean play?"),
        ("go", "try: pegbox play go"),
        ("show revrsi", "did you mean reversi?"),
        ("play revrsi", "did you mean reversi?"),
        ("show go -o siz=9", "did you mean size?"),
        ("show go -o size", "KEY=VALUE"),
        ("show go -o size=99", "from 5 to 19"),
        ("show go --seat 2", "black, white"),
        ("show go --json --svg", "either"),
        ("show go --moves e5,c3,e5", "move 3 ('e5')"),
        ("hint go --bot strnog", "did you mean strong?"),
        ("hint go -o agree_dead=no --moves pass,pass", "the game is over"),
        ("hint go --bot says:z9", "not legal"),
        ("perft go 999", "depth"),
        ("replay nothing.json", "nothing.json"),
        ("play nothing.json", "nothing.json"),
        ("play nothing.py", "no file nothing.py"),
        ("play go --players human,strnog", "did you mean strong?"),
        ("play go --players human", "2 players (black, white)"),
        ("play go --players human,human --seconds 0", "seconds"),
        ("play go --save no/such/folder.json", "cannot write"),
    ],
)
def test_bad_input_names_its_cause(run, rescued, command, message):
    result = run(*command.split(), fails=True)
    assert message in result.stderr
    assert not result.stdout
    assert not rescued()
