import random

import pytest

import pegbox

KO = "play b a2;play b b1;play b b3;play w c1;play w c3;play w d2;play w b2;play b c2"
WALLS = "boardsize 5;clear_board;" + "".join(f"play b c{n};play w d{n};" for n in range(1, 6))
LISTS = ";".join(f"final_status_list {status}" for status in ("dead", "alive", "seki"))


def test_it_knows_what_controllers_ask(talk):
    listed = talk("list_commands")[0].removeprefix("= ").split("\n")
    needed = """protocol_version name version known_command list_commands quit boardsize clear_board
        komi play genmove undo showboard final_score final_status_list fixed_handicap loadsgf
        place_free_handicap set_free_handicap time_settings time_left kgs-genmove_cleanup
        kgs-rules kgs-time_settings"""
    assert set(needed.split()) <= set(listed)
    assert set(talk(";".join(f"known_command {name}" for name in listed))) == {"= true"}
    assert talk("known_command handlers;protocol_version") == ["= false", "= 2"]


def test_ids_comments_control_characters_and_quit(talk):
    script = b"# hello\r\n\r\n7\tna\x00me # who?\r\n8 dance\n9\n\xff\nplay b\n3 quit\nname\n"
    assert talk(script) == [
        "=7 pegbox",
        "?8 unknown command",
        "?9 unknown command",
        "? unknown command",
        "? syntax error",
        "=3",
    ]


def test_an_endless_line_gets_one_answer(talk):
    assert talk(b"play " + b"b" * 200_000 + b"\nname") == ["? line too long", "= pegbox"]


@pytest.mark.parametrize(
    ("script", "failure"),
    [
        ("boardsize 4", "unacceptable size"),
        ("boardsize 25", "unacceptable size"),
        ("boardsize nine", "syntax error"),
        ("komi nan", "syntax error"),
        ("kgs-rules martian", "unknown rules"),
        ("kgs-time_settings byoyomi 10", "syntax error"),
        ("kgs-time_settings fischer 10 10 1", "syntax error"),
        ("set_game Othello", "unsupported game"),
        ("play red a1", "syntax error"),
        ("play b accept", "syntax error"),
        ("play b i1", "illegal move"),
        ("play b k1", "illegal move"),
        ("play b a1;play w A1", "illegal move"),
        ("play b a2;play b b1;play w a1", "illegal move"),
        (f"{KO};play w b2", "illegal move"),
        ("undo", "cannot undo"),
        ("fixed_handicap 2;undo", "cannot undo"),
        ("fixed_handicap 1", "invalid number of stones"),
        ("boardsize 8;fixed_handicap 5", "invalid number of stones"),
        ("place_free_handicap 81", "invalid number of stones"),
        ("play b a1;fixed_handicap 2", "board not empty"),
        ("set_free_handicap a1 A1", "bad vertex list"),
        ("set_free_handicap a1 pass", "bad vertex list"),
        ("loadsgf no-such-file.sgf", "cannot load file"),
    ],
)
def test_failures_have_the_protocols_words(talk, script, failure):
    *before, last, after = talk(f"{script};name")
    assert all(answer.startswith("=") for answer in before)
    assert (last, after) == (f"? {failure}", "= pegbox")


def test_the_board_shows_captures_and_undo_brings_them_back(talk):
    *_, taken, _, back = talk(f"boardsize 5;{KO};showboard;undo;showboard")
    assert taken.splitlines()[1:] == [
        "   A B C D E",
        " 5 . . . . . 5",
        " 4 . . . . . 4",
        " 3 . X O . . 3",
        " 2 X . X O . 2",
        " 1 . X O . . 1",
        "   A B C D E",
    ]
    assert " 2 X O . O . 2" in back


def test_a_ko_may_be_filled_at_once_or_retaken_after_passes(talk):
    assert talk(f"{KO};play b b2")[-1] == "="
    retaken = f"{KO};play w pass;play b pass;play w b2"
    assert talk(retaken)[-1] == "="
    assert talk(retaken, ko="superko")[-1] == "? illegal move"


def test_no_passes_repetitions_or_button_limit_end_the_game(talk):
    cycle = ";play w pass;play b pass;play w b2;play b pass;play w pass;play b c2"
    assert set(talk(KO + cycle * 5)) == {"="}
    assert talk("genmove b;" * 60)[-1] == "= F7"


def test_genmove_plays_for_either_colour_and_is_offered_no_count(talk, bot):
    answers = talk("play b pass;play w pass;genmove W;genmove white;reg_genmove b;genmove b")
    assert answers[2:] == ["= A1", "= B1", "= C1", "= C1"]
    assert [view.seat for view in bot.views] == [1, 1, 0, 0]
    assert [view.state.passes for view in bot.views] == [0, 0, 0, 0]
    assert not any(settings.wait for settings in bot.settings)


def test_the_bot_sees_a_pass_and_is_offered_no_repetition(talk, bot):
    talk(f"{KO};play w pass;play b pass;genmove w")
    assert bot.views[0].state.passes == 1
    assert "b2" not in bot.views[0].legal


def test_genmove_never_fails(talk, bot):
    bot.answers = [ZeroDivisionError(), "z99", None, "resign"]
    assert talk("genmove b;" * 5) == ["= pass"] * 3 + ["= resign", "= A1"]


@pytest.mark.parametrize(
    ("komi", "score"), [(0, "B+5"), (5, "0"), (7.5, "W+2.5"), (-3.25, "B+8.25"), (1e6, "W+999995")]
)
def test_any_komi_counts_even_if_it_comes_late(talk, komi, score):
    assert talk(f"{WALLS}komi {komi};final_score")[-1] == f"= {score}"


def test_dead_buttons_are_listed_by_chain_and_counted(talk):
    strays = "play b a3;play b b3;play w a1;play w a2;play w a5"
    assert talk(f"{WALLS}{strays};{LISTS};final_score")[-4:] == [
        "= A1 A2\nA5",
        "= C1 C2 A3 B3 C3 C4 C5\nD1 D2 D3 D4 D5",
        "=",
        "= B+5",
    ]


@pytest.mark.parametrize(
    ("rules", "options", "score"),
    [
        ("kgs-rules japanese", {}, "W+0.5"),
        ("name", {"scoring": "territory"}, "W+0.5"),
        ("name", {"ruleset": "korean"}, "W+0.5"),
        ("name", {"ruleset": "leaflet"}, "B+0.5"),
        ("kgs-rules chinese", {"scoring": "territory"}, "B+2.5"),
    ],
)
def test_a_seki_is_listed_and_counted_by_the_rules(talk, rules, options, score):
    black = "c9 j9 a8 b8 c8 d8 j8 e7 f7 g7 h7 j7 e6 e5 e4 e3 e2 e1"
    white = "f9 h9 e8 f8 g8 h8 a7 b7 c7 d7 d6 d5 d4 d3 d2 d1"
    plays = [f"play {c} {p}" for c, points in (("b", black), ("w", white)) for p in points.split()]
    script = f"komi 6.5;{';'.join(plays)};{rules};{LISTS};final_score"
    dead, alive, seki, result = talk(script, **options)[-4:]
    assert (dead, result) == ("=", f"= {score}")
    assert seki == "= A8 B8 C8 D8 C9\nE8 F8 G8 H8 F9 H9"
    assert len(alive.split()[1:]) == len(plays) - 11


@pytest.mark.parametrize(
    ("rules", "score"),
    [("name", "W+0.5"), ("kgs-rules aga", "B+0.5"), ("kgs-rules new_zealand", "B+1.5")],
)
def test_handicap_stones_give_white_points_by_the_rules(talk, rules, score):
    walls = "".join(f"play w f{n};play b e{n};" for n in range(1, 10))
    script = f"komi 7.5;set_free_handicap c3 c7;{rules};{walls}play w h3;play w h7;final_score"
    assert talk(script)[-1] == f"= {score}"
    if rules != "name":
        assert talk(script, ruleset="leaflet")[-1] == f"= {score}"


def test_the_rules_decide_on_suicide_and_repetition(talk):
    suicide = "play b a1;play w a2;play w b2;play w c1;play b b1"
    assert talk(suicide)[-1] == "? illegal move"
    *_, played, board = talk(f"kgs-rules new_zealand;{suicide};showboard")
    assert (played, board.count("X")) == ("=", 0)
    passes = "play w pass;play b pass;play w pass;play b pass"
    *before, retaken = talk(f"kgs-rules AGA;{KO};{passes};play w b2")
    assert (set(before), retaken) == ({"="}, "? illegal move")


def test_prisoners_outlast_two_moves_of_one_colour(talk):
    script = f"{WALLS}play w a1;play b a2;play b b1;play b pass;play w pass;final_score"
    assert talk(script, scoring="territory")[-1] == "= B+4"


def test_handicaps(talk, bot):
    assert talk("boardsize 19;fixed_handicap 3")[1] == "= D4 D16 Q16"
    for size, count in [(5, 2), (5, 24), (9, 4), (19, 30)]:
        points = talk(f"boardsize {size};place_free_handicap {count}")[1].split()[1:]
        assert len(set(points)) == count
    talk("set_free_handicap A1 j9;genmove w")
    talk("genmove w", handicap=2)
    assert [set(view.pieces) for view in bot.views] == [{"a1", "j9"}, {"c3", "g7"}]


@pytest.mark.parametrize(
    ("script", "seconds", "low", "high"),
    [
        ("time_settings 0 10 1", None, 5, 9),
        ("time_settings 0 10 1", 2, 2, 2),
        ("time_settings 300 0 0", None, 3, 10),
        ("time_settings 300 0 0;time_left b 4 0", 2, 0.02, 0.2),
        ("time_settings 300 60 5;time_left b 6 3", None, 1, 1.9),
        ("time_settings 300 0 0;time_left b -1 0", None, 0.001, 0.05),
        ("time_settings 0 1 0", 3, 3, 3),
        ("time_settings 1 0 0;kgs-time_settings none", 3, 3, 3),
        ("kgs-time_settings absolute 300", None, 3, 10),
        ("kgs-time_settings canadian 0 60 20", None, 2, 2.9),
        ("kgs-time_settings byoyomi 0 10 5", None, 5, 9),
        ("kgs-time_settings byoyomi 0 10 5;genmove b", None, 5, 9),
        ("kgs-time_settings byoyomi 60 10 5;time_left b 10 4", None, 5, 9),
        ("kgs-time_settings byoyomi 300 30 0", None, 3, 10),
    ],
)
def test_the_clock_sets_the_bots_time(talk, bot, script, seconds, low, high):
    talk(f"{script};genmove b", seconds)
    assert low <= [s.seconds for s in bot.settings if s.seconds][-1] <= high


def test_loadsgf_reads_any_installed_format(talk, tmp_path, monkeypatch):
    match = pegbox.Match(pegbox.load("go", size=7, handicap=2, komi=60))
    for move in ("c5", "d4", "e3"):
        match.play(move)
    match.save(tmp_path / "game.json")
    monkeypatch.chdir(tmp_path)
    _, whole, score, _, part = talk(
        "loadsgf game.json;showboard;final_score;loadsgf game.json 2;showboard"
    )
    assert (whole.count("X"), whole.count("O"), score) == (3, 2, "= W+61")
    assert (part.count("X"), part.count("O")) == (2, 1)


def test_any_mix_of_commands_gets_one_sound_answer_each(talk):
    luck = random.Random(1)
    words = ["b", "W", "a1", "b1", "a2", "b2", "pass", "5", "2", "-1", "1e400", "dead", "٣", "é"]
    words += ["aga", "ing", "japanese", "byoyomi", "absolute"]
    names = set(talk("list_commands")[0].split()) - {"=", "quit"}
    names = [*sorted(names), *["play"] * 10, *["genmove"] * 10]
    lines = [[luck.choice(names), *luck.choices(words, k=luck.randrange(5))] for _ in range(3000)]
    answers = talk(";".join(f"{n} {' '.join(line)}" for n, line in enumerate(lines)), size=5)
    assert [answer.split()[0][1:] for answer in answers] == [str(n) for n in range(3000)]
    assert not any("internal error" in answer for answer in answers)
