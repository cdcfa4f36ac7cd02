import pytest

import pegbox
from pegbox import RecordError

WIPE_OUT = "e6f4e3f6g5d6e7f5c5"
WITH_A_PASS = "d3c3b3b2f5a3a1c1"


@pytest.mark.parametrize(
    "text",
    [
        "F5D6C3D3C4F4",
        "f5, d6, c3, d3, c4, f4.",
        "f5;d6;c3\nd3;c4;f4",
        "f5-d6 c3-d3 c4-f4",
        "1. f5 d6\n\n2. c3 d3\n\n3. c4 f4",
        "1.f5 d6 3.c3 d3 5.c4 f4 33-31",
        "1.f5d62.c3d33.c4f4",
        "1) f5\n2) d6\n3) c3\n4) d3\n5) c4\n6) f4",
        "1,f5,d6\n2,c3,d3\n3,c4,f4",
        "f5\n\nd6\n\nc3\n\nd3\n\nc4\n\nf4\n",
        "f5d6c3\nd3c4f4",
        "```text\nf5d6c3d3c4f4\n```",
        "A1 Cup, round 2\n2024-05-01\n=====\nBlack: engine\n\nf5d6c3d3c4f4\nWell played!",
        "B2 final\nf5d6c3d3c4f4",
        "Black v White: f5d6c3d3c4f4 # the tiger",
        '"f5","d6","c3","d3","c4","f4"',
        "ｆ５ｄ６ｃ３ｄ３ｃ４ｆ４",  # noqa: RUF001
        '[Event "x"]\n1. F5 {good} D6 (1... F6 (1... F4)) 2. C3! $1 D3 ; so\n3. C4 F4 *',
        'My games\n\n[event "x"]\n\n1) f5, d6;\n2) c3; d3\n3) c4, f4\n\nThe end',
    ],
)
def test_any_layout_gives_the_same_game(read, steps, text):
    match = read(text)
    assert steps(match) == "f5 d6 c3 d3 c4 f4"
    assert match.rules.options["opening"] == "othello"


@pytest.mark.parametrize("gap", ["", "pa", " pass ", " -- ", "PS"])
def test_a_pass_may_be_written_or_implied(read, steps, gap):
    assert steps(read(f"{WITH_A_PASS}{gap}e3")).endswith("c1 pass e3")


@pytest.mark.parametrize(
    "text",
    [
        "f5d6c3\nf5f6e6\nd3c3c4",
        "f5d6c3\r\n\r\nf5 f6 e6\n\nd3c3c4",
        "1. f5d6c3\n2. f5f6e6\n3. d3c3c4",
        "1. f5 d6\n2. c3\n1. f5 f6\n2. e6\n1. d3 c3\n2. c4",
        "Game 1\nf5\nd6\nc3\nGame 2\nf5\nf6\ne6\nGame 3\nd3\nc3\nc4",
        '[Black "a"]\nf5 d6 c3\n[Black "b"]\nf5 f6 e6\n\n[Event "c"]\n[Black "c"]\nd3 c3 c4',
    ],
)
def test_several_games(read_all, steps, text):
    assert [steps(game) for game in read_all(text)] == ["f5 d6 c3", "f5 f6 e6", "d3 c3 c4"]


def test_short_openings_one_to_a_line_are_games_of_their_own(read_all, steps):
    assert [steps(game) for game in read_all("f5d6\nf5f6\nf5f4")] == ["f5 d6", "f5 f6", "f5 f4"]


@pytest.mark.parametrize("start", ["", '[Event "x"]\n'])
@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ("f5d6a1d3", "move 3 (a1): a1 turns no blue button"),
        ("f5d6z9d3", "move 3 (z9)"),
        ("f5 d6 oops d3", "move 3: 'oops' is not a square"),
        ("f5 d6 c3\nzz", "move 4: 'zz' is not a square"),
        ("f5 d6 c3 pass", "move 4 (pass)"),
        ("a1d6c3d3", "move 1 (a1)"),
        (f"{WIPE_OUT}a1", "move 10 (a1): the game is over"),
    ],
)
def test_a_bad_game_is_named_and_the_rest_load(read_all, start, bad, message):
    first, second, third = read_all("".join(f"{start}{g}\n" for g in (WIPE_OUT, bad, WIPE_OUT)))
    assert first.outcome.scores == third.outcome.scores == (13, 0)
    assert str(second).startswith(f"f: game 2: {message}")


def test_pgn_keeps_names_tags_and_comments(read, write):
    match = read(f'[Black "A \\"B\\""]\n[Site "Oslo"]\n[Result "64-0"]\n{{Hi}} {WIPE_OUT} {{End}}')
    assert match.info == {
        "names": ['A "B"', ""],
        "tags": {"Site": "Oslo"},
        "result": {"text": "64-0", "step": 9, "winners": [0]},
        "comments": {"0": "Hi", "9": "End"},
    }
    assert read(write("pgn", match).data).info == match.info
    assert len(write("transcript", match).dropped) == 3


def test_a_pgn_tag_without_quotes_is_a_tag_only_beside_others(read):
    match = read('[Event Cup]\n[Black "Owl"]\n[Round 3]\n[White "Fox"]\n\nf5 {\n[see below]} d6')
    assert match.info == {
        "names": ["Owl", "Fox"],
        "tags": {"Event": "Cup", "Round": "3"},
        "comments": {"1": "[see below]"},
    }


def test_pgn_with_words_in_place_of_moves_is_no_empty_game(read):
    with pytest.raises(RecordError, match="move 1: 'lost in the post'"):
        read('[Event "x"]\nlost in the post')


def test_empty_squares_go_to_the_winner(read, write):
    assert b'[Result "64-0"]' in write("pgn", read(WIPE_OUT)).data


def test_a_resignation_is_kept_by_pgn_and_reported_by_a_transcript(read, write):
    match = read("f5d6")
    match.resign(0)
    assert read(write("pgn", match).data).resigned == 0
    assert "resignation" in write("transcript", match).dropped[0]


@pytest.mark.parametrize(
    ("moves", "text"), [("d5 d4 e4 e5 f5", b"f5\n"), ("d4 d5 e4 e5 d6", b"d4d5e4e5d6\n")]
)
def test_a_free_opening(read, write, moves, text):
    match = pegbox.Match(pegbox.load("reversi"))
    for move in moves.split():
        match.play(move)
    assert write("transcript", match).data == text
    assert read(text).view(0).pieces == match.view(0).pieces


def test_a_setup_is_never_dropped_silently(read, write):
    with pytest.raises(RecordError, match="try sgf"):
        write("pgn", pegbox.Match(pegbox.load("reversi"), setup="red=a1 blue=a2"))
    with pytest.raises(RecordError, match="set-up"):
        read('[FEN "8/8/8/3Pp3/3pP3/8/8/8 b"]\nf5')


@pytest.mark.parametrize("text", ["Dear all,\nsee you at 5.", "a1,b2\n1,2", "\x89PNG\x00\x00"])
def test_other_files_are_not_taken_for_transcripts(read, text):
    with pytest.raises(RecordError, match="none of the known formats"):
        read(text)


def test_a_first_game_without_tags_is_not_taken_for_a_title(read_all, steps):
    games = read_all('1. f5 d6\n\n[Event "Second"]\n1. f5 f6')
    assert list(map(steps, games)) == ["f5 d6", "f5 f6"]


def test_a_free_opening_that_has_not_begun_is_noted(write):
    match = pegbox.Match(pegbox.load("reversi", opening="free"))
    assert write("pgn", match).dropped == ("the option opening=free was left out",)
