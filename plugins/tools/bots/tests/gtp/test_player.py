import contextlib
import json
import shlex
import sys

import pytest

import pegbox
from pegbox_bots.gtp import connection

ENGINE = """
import json, sys
answers = json.loads(sys.argv[2])
print("Welcome!")
for line in sys.stdin:
    with open(sys.argv[1], "a") as log:
        log.write(line)
    answer = answers.get(line.strip()) or answers.get(line.split()[0], "=")
    if answer == "die":
        sys.exit("out of memory")
    print(answer, end="\\r\\n\\r\\n", flush=True)
    if line == "quit\\n":
        break
"""


@pytest.fixture
def engine(tmp_path):
    """Makes a bot whose engine gives set answers, and a function for what it has newly heard."""
    log = tmp_path / "log"

    def heard():
        lines = log.read_text().splitlines()
        log.unlink()
        return lines

    with contextlib.ExitStack() as bots:

        def make(answers, **settings):
            words = [sys.executable, "-S", "-c", ENGINE, str(log), json.dumps(answers)]
            bot = pegbox.bot(f"gtp:{shlex.join(words)}", **settings)
            return bots.enter_context(contextlib.closing(bot)), heard

        yield make


def view_after(moves, game="go", setup=None, **options):
    match = pegbox.Match(pegbox.load(game, **options), setup=setup)
    for move in moves.split():
        match.play(move)
    return match.view(match.turn)


def test_the_engine_hears_only_what_is_new_and_all_again_after_an_undo(engine):
    bot, heard = engine({"genmove": "= J9"})
    start = ["boardsize 9", "clear_board", "komi 6.5"]
    assert bot.choose(view_after("e5", komi=6.5)) == "j9"
    assert heard() == ["list_commands", *start, "play black e5", "genmove white"]
    bot.choose(view_after("", komi=6.5))
    assert heard() == [*start, "genmove black"]
    with pytest.raises(pegbox.MoveError, match="answered 'j9', which is no legal move"):
        bot.choose(view_after("j9 pass", komi=6.5))
    assert heard()[:2] == ["play white pass", "genmove black"]


def test_handicap_setup_and_seed(engine):
    commands = "= set_free_handicap\nset_random_seed"
    bot, heard = engine({"genmove": "= resign", "list_commands": commands}, seed=5)
    assert bot.choose(view_after("", handicap=2)) == "resign"
    assert heard()[-3:] == ["set_free_handicap c3 g7", "set_random_seed 5", "genmove white"]
    bot.choose(view_after("", setup="black=a1 white=b2 turn=white"))
    assert heard()[3:5] == ["play black a1", "play white b2"]


def test_the_rule_set_and_a_free_handicap_are_told_to_an_engine_that_knows_them(engine):
    commands = "= set_free_handicap\nkgs-rules"
    bot, heard = engine({"genmove": "= pass", "list_commands": commands, "kgs-rules": "? no"})
    bot.choose(view_after("", setup="black=a1,b2 turn=white", ruleset="new-zealand"))
    assert {"kgs-rules new_zealand", "set_free_handicap a1 b2"} <= set(heard())


@pytest.mark.parametrize(
    ("program", "longest_wait"),
    [
        ("while True: print(input(), flush=True)", 300),
        ("print('hello\\n' * 20_000, flush=True); input(); input()", 300),
        ("input(); input()", 0.3),
    ],
)
def test_a_program_that_is_no_engine_is_given_up(monkeypatch, caplog, program, longest_wait):
    monkeypatch.setattr(connection, "_START_SECONDS", longest_wait)
    monkeypatch.setattr(connection, "_QUIET_SECONDS", longest_wait / 3)
    monkeypatch.setattr(connection, "_ECHO_SECONDS", 0.1)
    bot = pegbox.bot(f"gtp:{shlex.join([sys.executable, '-S', '-c', program])}")
    with pytest.raises(pegbox.PegboxError, match="does not answer in GTP"):
        bot.choose(view_after(""))
    assert ("waiting up to" in caplog.text) == (longest_wait < 1)


def test_the_count_asks_once_and_a_dispute_is_played_out(engine):
    answers = {"final_status_list": "= A1\nE5", "list_commands": "= kgs-genmove_cleanup"}
    bot, heard = engine(answers | {"kgs-genmove_cleanup": "= PASS"})
    passed = "a1 e5 pass pass"
    assert bot.choose(view_after(passed, scoring="area")) == "dead:a1"
    assert bot.choose(view_after(f"{passed} dead:a1", scoring="area")) == "dead:e5"
    assert heard().count("final_status_list dead") == 1
    assert bot.choose(view_after(f"{passed} dead:a1 resume", scoring="area")) == "pass"
    assert heard() == ["kgs-genmove_cleanup black"]


def test_an_engine_without_an_opinion_holds_everything_alive(engine):
    bot, _ = engine({"final_status_list": "? unknown command"})
    assert bot.choose(view_after("a1 e5 pass pass dead:e5 accept")) == "dead:e5"


def test_an_othello_engine_may_refuse_to_hear_of_a_pass(engine):
    bot, heard = engine({"play black pass": "? syntax error", "genmove": "= E3"})
    view = view_after("d3 c3 b3 b2 f5 a3 a1 c1 pass", "reversi", opening="othello")
    assert bot.choose(view) == "e3"
    assert heard()[-2:] == ["play black pass", "genmove white"]


@pytest.mark.parametrize(
    ("answers", "game", "moves", "message"),
    [
        ({"genmove": "die"}, "go", "", "exit status 1 at 'genmove black': 'out of memory'"),
        ({"boardsize": "? unacceptable size"}, "go", "", "refused 'boardsize 9'"),
        ({}, "gomoku", "", "does not play gomoku, only go, reversi"),
        ({}, "reversi", "d4 d5 e4 e5", "opening=othello"),
    ],
)
def test_failures_are_explained(engine, answers, game, moves, message):
    bot, _ = engine(answers)
    for _ in range(2):
        with pytest.raises(pegbox.PegboxError, match=message):
            bot.choose(view_after(moves, game))


@pytest.mark.parametrize("name", ["gtp", "gtp:", "gtp:no-such-engine", "gtp:'unclosed", "gtp:''"])
def test_a_wrong_command_is_refused_at_once(name):
    with pytest.raises((pegbox.OptionError, pegbox.NotFoundError)):
        pegbox.bot(name)
