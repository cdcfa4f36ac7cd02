import random
from functools import partial

import pytest

import pegbox
from pegbox_bots.gtp.othello_engine import OthelloEngine


def plays(moves):
    return ";".join(f"play {'bw'[n % 2]} {move}" for n, move in enumerate(moves.split()))


BLACK_MUST_PASS = plays("d3 c3 b3 b2 f5 a3 a1 c1")
WIPE_OUT = plays("e6 f4 e3 f6 g5 d6 e7 f5 c5")


@pytest.fixture
def talk(talk):
    return partial(talk, engine=OthelloEngine)


def test_it_opens_as_othello_does(talk):
    *answers, board = talk("list_games;set_game othello;boardsize 4;komi 0;clear_board;showboard")
    assert answers == ["= Othello", "=", "=", "=", "="]
    assert board.splitlines()[1:] == [
        "   A B C D",
        " 1 . . . . 1",
        " 2 . O X . 2",
        " 3 . X O . 3",
        " 4 . . . . 4",
        "   A B C D",
    ]


@pytest.mark.parametrize(
    ("script", "failure"),
    [
        ("play b a1", "illegal move"),
        ("play w e3", "illegal move"),
        ("play b pass", "illegal move"),
        ("genmove w", "it is black's turn"),
        ("boardsize 7", "unacceptable size"),
        ("final_score", "cannot score"),
        ("undo", "cannot undo"),
        ("fixed_handicap 2", "unknown command"),
    ],
)
def test_failures(talk, script, failure):
    assert talk(script) == [f"? {failure}"]


@pytest.mark.parametrize("told", ["play b pass", "genmove b", "name"])
def test_a_forced_pass_may_be_told_or_left_out(talk, told):
    script = f"{BLACK_MUST_PASS};{told};showboard;play w a8;genmove w;undo;showboard;play w e3"
    before, *answers, after, last = talk(script)[-6:]
    assert (answers, last) == (["? illegal move", "= E3", "="], "=")
    assert before == after


def test_the_winner_gets_the_empty_squares(talk):
    assert talk(f"{WIPE_OUT};genmove w;play b pass;final_score")[-3:] == ["= pass", "=", "= B+64"]


def test_a_bot_that_fails_still_makes_a_legal_move(talk, bot):
    bot.answers = [ZeroDivisionError()]
    assert talk("genmove b") == ["= D3"]


def test_loadsgf_reads_a_record_of_othello(talk, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    match = pegbox.Match(pegbox.load("reversi", opening="othello"))
    for move in ("d3", "c3", "b3"):
        match.play(move)
    match.save("othello.json")
    pegbox.Match(pegbox.load("go")).save("go.json")
    assert talk("loadsgf othello.json 3;showboard")[1] == talk(f"{plays('d3 c3')};showboard")[2]
    assert talk("loadsgf go.json") == ["? cannot load file"]


def test_any_mix_of_commands_gets_a_sound_answer(talk):
    luck = random.Random(1)
    words = ["b", "W", "b", "w", "a2", "b1", "c1", "pass", "4", "-1", "none", "é"]
    names = [*sorted(set(talk("list_commands")[0].split()) - {"=", "quit"}), *["genmove"] * 40]
    lines = [[luck.choice(names), *luck.choices(words, k=luck.randrange(3))] for _ in range(3000)]
    answers = talk(";".join(map(" ".join, lines)), size=4)
    assert len(answers) == len(lines)
    assert "= pass" in answers
    assert "? internal error" not in answers
