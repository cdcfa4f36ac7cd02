import io

import chess.pgn
import pytest

import pegbox as pb
from pegbox import formats
from pegbox_chess.pgn import recognises, write

GAME = r"""[Event "The \"Open\""]
[White "Zoë"]
[Black "?"]
[Result "0-1"]

{Before.} 1.e4 e5!? $1 2. Nf3 {A [knight] (again)} (2. f4 exf4 (2... d5) 3. Nf3) 2... Nc6 ; the rest
3. Bb5 a6 4. 0-0 0-1
"""


def read(text, encoding="utf-8"):
    return list(formats.read(text.encode(encoding), "games.pgn"))


def moves(match):
    return " ".join(step.written for step in match.history)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_the_main_line_is_read_with_its_tags_and_comments(encoding):
    [match] = read(GAME, encoding)
    assert moves(match) == "e4 e5 Nf3 Nc6 Bb5 a6 O-O"
    assert match.info == {
        "names": ["Zoë", ""],
        "tags": {"Event": 'The "Open"'},
        "result": {"text": "0-1", "step": 7, "winners": [1]},
        "comments": {"0": "Before.", "3": "A [knight] (again)", "4": "the rest"},
        "notes": ["variations were left out"],
    }


def test_python_chess_reads_what_is_written():
    game = chess.pgn.read_game(io.StringIO(write(read(GAME)).data.decode()))
    assert not game.errors
    assert (game.headers["White"], game.headers["Result"]) == ("Zoë", "0-1")
    assert "Nf3 { A [knight] (again) }" in " ".join(str(game).split())
    assert game.end().board().fen() == read(GAME)[0].view(0).as_setup


@pytest.mark.parametrize(
    ("setup", "played"), [(None, ""), (None, "d3"), ("7k/8/8/8/8/8/p7/7K b - - 0 41", "a1=Q Kh2")]
)
def test_a_match_comes_back_as_it_was(setup, played):
    match = pb.Match(pb.load("chess"), setup=setup)
    for move in played.split():
        match.play(move)
    match.resign()
    [again] = read(write([match]).data.decode())
    assert (again.state, again.history, again.outcome) == (
        match.state,
        match.history,
        match.outcome,
    )


def test_a_draw_that_nobody_claimed_is_played_through():
    [match] = read("1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. e4 *")
    assert len(match.history) == 9
    assert match.rules.play_on


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        ("1. e4 e5 2. Ke3 *", "move 2, 'Ke3': no king can go to e3"),
        ("1. f3 e5 2. g4 Qh4 3. a3 *", "move 3"),
        ("1. e4 (1. d4 d5", "brackets"),
        ('[Variant "Atomic"] 1. e4 *', "'Atomic'"),
        ('[FEN "8/8"] *', "8 ranks"),
    ],
)
def test_a_bad_game_spoils_only_itself(bad, reason):
    first, error, last = read(f"{GAME}\n{bad}\n\n{GAME}")
    assert "game 2: " in str(error)
    assert reason in str(error)
    assert moves(first) == moves(last)


@pytest.mark.parametrize(
    "text",
    [
        '[Black "a"]\n[White "b"]\n1. d3 c5',
        '[White "a"]\n[Black "b"]\n1. F5 D6 2. C3 D3',
        '[White "a"]\n[Black "b"]\n[Variant "Nine Men\'s Morris"]\n1. a4 d6',
        "(;GM[1]C[1. Nf3])",
    ],
)
def test_other_games_are_left_to_other_formats(text):
    assert not recognises(text.encode())
