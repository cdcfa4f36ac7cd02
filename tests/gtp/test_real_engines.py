"""Both directions of GTP against GNU Go, and against GRhino."""

import contextlib
import json
import os
import random
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import pegbox
from pegbox_bots.gtp.connection import Connection

PEGBOX = [sys.executable, "-m", "pegbox_cli"]
AREA = {"scoring": "area", "komi": 7.5, "supply": "unlimited"}
# Two living groups on 7x7, and a lost white button in black's land.
SETTLED = (
    "black=d1,d2,d3,d4,d5,d6,d7,c1,c2,c3,c4,c5,c6,c7,a5,b5,a3,b3 "
    "white=e1,e2,e3,e4,e5,e6,e7,f3,g3,f5,g5,a1"
)


def program(name):
    found = shutil.which(name) or shutil.which(name, path="/usr/games")
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return found


@pytest.fixture
def gnugo():
    return [program("gnugo"), "--mode", "gtp", "--level", "0", "--chinese-rules", "--seed", "1"]


@pytest.fixture(autouse=True)
def uncompiled(monkeypatch, tmp_path):
    monkeypatch.setenv("PEGBOX_DISABLE", "native")
    monkeypatch.chdir(tmp_path)


def seat(command, seed=1):
    return contextlib.closing(pegbox.bot(f"gtp:{shlex.join(command)}", seed=seed))


def ours(*words, game="go"):
    return contextlib.closing(Connection([*PEGBOX, "gtp", game, *words]))


def stones(engine):
    rows = [line.split() for line in engine.ask("showboard").splitlines()]
    return ["".join(row[1:10]).replace("+", ".") for row in rows if row and row[0].isdigit()]


def test_our_engine_plays_a_whole_game_with_gnu_go(gnugo):
    theirs = contextlib.closing(Connection([*gnugo, "--capture-all-dead", "--never-resign"]))
    with ours("--bot", "medium", "--seconds", "0.02", "--seed", "1") as us, theirs as them:
        for command in ("boardsize 9", "clear_board", "komi 0.5", "fixed_handicap 3"):
            assert set(us.ask(command).split()) == set(them.ask(command).split())
        moves, turn = [], [("white", them, us), ("black", us, them)]
        while moves[-2:] != ["pass", "pass"]:
            colour, mover, other = turn[len(moves) % 2]
            moves.append(mover.ask(f"genmove {colour}").lower())
            other.ask(f"play {colour} {moves[-1]}")
            assert len(moves) < 1000
        assert len(moves) > 20
        for _ in range(2):
            assert stones(us) == stones(them)
            for engine in (us, them) * 10:
                engine.ask("undo")


def test_handicaps_and_the_count_agree_with_gnu_go(gnugo):
    with ours() as us, contextlib.closing(Connection(gnugo)) as them:

        def agree(command):
            answers = [sorted(engine.ask(command).split()) for engine in (us, them)]
            assert answers[0] == answers[1], command
            return answers[0]

        for size, most in [(7, 4), (8, 4), (9, 9), (13, 9), (19, 9)]:
            for count in range(2, most + 1):
                for command in (f"boardsize {size}", "clear_board", f"fixed_handicap {count}"):
                    agree(command)
        for command in ("boardsize 7", "clear_board", "komi 0.5"):
            agree(command)
        start = pegbox.Match(pegbox.load("go", size=7), setup=SETTLED)
        for point, colour in start.view(None).pieces.items():
            agree(f"play {colour} {point}")
        assert agree("final_status_list dead") == ["A1"]
        assert agree("final_score") == ["B+6.5"]


def test_loadsgf_agrees_with_gnu_go(gnugo):
    Path("game.sgf").write_text("(;GM[1]SZ[9]KM[0.5]HA[2]AB[cg][gc];W[ee];B[ia];W[];B[ai];W[dd])")
    with ours() as us, contextlib.closing(Connection(gnugo)) as them:
        for until, count in [("", 6), ("1", 2), ("3", 4), ("5", 5), ("99", 6)]:
            for engine in (us, them):
                engine.ask(f"loadsgf game.sgf {until}")
            assert stones(us) == stones(them)
            assert 81 - "".join(stones(us)).count(".") == count


@pytest.mark.parametrize(
    "moves", ["B[aa];B[bb];B[cc];W[dd];B[ee]", "W[aa];B[];W[];B[];W[bb];W[cc];B[dd]"]
)
def test_loadsgf_counts_only_the_moves_of_the_file(gnugo, moves):
    Path("game.sgf").write_text(f"(;GM[1]SZ[9];{moves})")
    with ours() as us, contextlib.closing(Connection(gnugo)) as them:
        for until in range(1, 9):
            for engine in (us, them):
                engine.ask(f"loadsgf game.sgf {until}")
            assert stones(us) == stones(them)


@pytest.mark.parametrize(
    ("rule", "words", "score"),
    [
        ("", (), "B+6.5"),
        ("RU[Japanese]", (), "B+4.5"),
        ("RU[Japanese]", ("-o", "ruleset=chinese"), "B+6.5"),
    ],
)
def test_loadsgf_takes_the_rules_that_the_file_names(rule, words, score):
    Path("game.sgf").write_text(f"(;SZ[7]KM[0.5]{rule}AB[da:dg][bb][bf]AW[ea:eg])")
    with ours(*words) as us:
        us.ask("loadsgf game.sgf")
        assert us.ask("final_score") == score


@pytest.mark.parametrize(
    ("ruleset", "flags"),
    [
        ("chinese", "--simple-ko"),
        ("aga", "--situational-superko"),
        ("new-zealand", "--situational-superko --allow-suicide"),
        ("tromp-taylor", "--positional-superko --allow-suicide"),
    ],
)
def test_each_rule_set_allows_the_moves_that_gnu_go_does(gnugo, ruleset, flags):
    luck, rules = random.Random(1), pegbox.load("go", size=5, ruleset=ruleset)
    with contextlib.closing(Connection([*gnugo, *flags.split()])) as them:
        for _ in range(5):
            match = pegbox.Match(rules)
            them.ask("boardsize 5")
            them.ask("clear_board")
            while len(match.history) < 150 and (points := set(match.legal()) - {"pass"}):
                colour, point = rules.seats[match.turn], luck.choice(sorted(points))
                assert points == set(them.ask(f"all_legal {colour}").lower().split())
                match.play(point)
                them.ask(f"play {colour} {point}")


def test_gnu_go_sits_in_the_arena_against_our_own_engine(gnugo):
    engines = [f"gtp:{shlex.join(c)}" for c in (gnugo, [*PEGBOX, "gtp", "go", "--bot", "random"])]
    words = "arena go -o size=7 -o komi=0.5 -o scoring=area -o supply=unlimited --games 2 --json"
    done = subprocess.run([*PEGBOX, *words.split(), *engines], capture_output=True, check=True)
    found = json.loads(done.stdout)
    assert found["forfeits"] == []
    assert [bot["wins"] for bot in found["bots"]] == [2, 0]


def test_gnu_go_sits_in_the_terminal(gnugo):
    words = ["play", "go", "--players", f"human,gtp:{shlex.join(gnugo)}", "--save", "match.json"]
    subprocess.run([*PEGBOX, *words], input=b"e5\nundo\npass\nquit\n", check=True)
    first, reply = pegbox.Match.load("match.json").history
    assert (first.text, reply.seat, reply.move.kind) == ("pass", 1, pegbox.PLACE)


@pytest.mark.parametrize("scoring", ["area", "territory"])
def test_denying_that_a_button_is_dead_gains_nothing_against_gnu_go(gnugo, scoring):
    rules = pegbox.load("go", size=7, scoring=scoring, komi=4.5 if scoring == "area" else -1.5)
    match = pegbox.Match(rules, setup=SETTLED)
    with seat(gnugo) as bot:
        while not match.outcome:
            view = match.view(match.turn)
            if match.turn == 0:
                match.play(bot.choose(view))
            elif "accept" not in view.legal:
                match.play("pass")
            else:
                match.play("dead:a1" if match.state.count.dead else "accept")
    assert "resume" in [step.text for step in match.history]
    assert "a1" not in match.view(None).pieces
    assert match.outcome.winners == (0,)


def test_gnu_go_follows_a_handicap_and_undo_and_resigns(gnugo):
    match = pegbox.Match(pegbox.load("go", handicap=4, **AREA))
    with seat(gnugo) as bot:
        for _ in range(3):
            for _ in range(4):
                match.play(bot.choose(match.view(match.turn)))
            match.undo()
            match.undo()
        assert len(match.view(None).pieces) == 10
        hopeless = pegbox.Match(
            pegbox.load("go", komi=60), setup="black=a1 white=c3,c7,g3,g5,g7,c5"
        )
        assert bot.choose(hopeless.view(0)) == "resign"


@pytest.mark.parametrize(
    ("opening", "setup"),
    [("othello", None), ("free", None), ("free", "red=c3,d4,b6 blue=c4,d3,b5,e5 turn=blue")],
)
def test_grhino_plays_through_passes_and_from_any_start(opening, setup):
    passes = 0
    with seat([program("gtp-rhino"), "--level=1"]) as rhino:
        for seed in range(6):
            match = pegbox.Match(pegbox.load("reversi", opening=opening), setup=setup)
            bots = [rhino, pegbox.bot("random", seed=seed)][:: 1 if seed % 2 else -1]
            while not match.outcome:
                match.play(bots[match.turn].choose(match.view(match.turn)))
            passes += sum(step.text == "pass" for step in match.history)
    assert passes


def test_our_othello_engine_plays_whole_games_with_grhino():
    rhino = contextlib.closing(Connection([program("gtp-rhino"), "--level=1"]))
    with ours("--bot", "random", "--seed", "1", game="othello") as us, rhino as them:
        for _ in range(4):
            for engine in (us, them):
                engine.ask("clear_board")
            moves, turn = [], [("black", us, them), ("white", them, us)]
            while moves[-2:] != ["pass", "pass"]:
                colour, mover, other = turn[len(moves) % 2]
                moves.append(mover.ask(f"genmove {colour}").lower())
                if moves[-1] != "pass":
                    other.ask(f"play {colour} {moves[-1]}")
            assert us.ask("final_score") == them.ask("final_score")


def test_no_other_game_is_served():
    done = subprocess.run([*PEGBOX, "gtp", "halma"], capture_output=True, text=True, input="")
    assert done.returncode == 1
    assert "protocol for go" in done.stderr
