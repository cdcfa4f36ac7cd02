"""PGN of games other than Othello: Morris is read, and the rest is left to others."""

import pytest
from click.testing import CliRunner

import pegbox
from pegbox import RecordError, formats
from pegbox_formats.convert import convert

MORRIS = '[White "Owl"]\n[Black "Fox"]\n[Variant "Nine Men\'s Morris"]\n\n'
MILL = "1. a1 d2 2. a4 d3 3. a7xd2"
CHESS = '[Event "x"]\n[White "Owl"]\n[Black "Fox"]\n[Result "1-0"]\n\n'


def test_six_placements(sample, steps):
    match = sample("morris.pgn")
    assert (match.rules.id, steps(match)) == ("morris", "d2 d6 f4 f2 b4 d3")


@pytest.mark.parametrize("removal", ["a7xd2", "A7XD2!", "a7 xd2"])
def test_white_starts_and_a_removal_is_joined_on(read, steps, removal):
    match = read(f"{MORRIS} 1.    a1    d2\r\n 2. a4 d3 3. {removal} {{Mill}} 3... d2 0-1")
    assert steps(match) == "a1 d2 a4 d3 a7 xd2 d2"
    assert match.info == {
        "names": ["Owl", "Fox"],
        "result": {"text": "0-1", "step": 7, "winners": [1]},
        "comments": {"6": "Mill"},
    }


@pytest.mark.parametrize("seed", range(5))
def test_a_whole_game_with_flying_reads_back(read, write, seed):
    match, chance = pegbox.Match(pegbox.load("morris", flying=True)), pegbox.Chance(seed)
    while legal := match.legal():
        match.play(legal[chance.below(len(legal))])
    written = write("pgn", match)
    again = read(written.data)
    assert (again.history, again.outcome, written.dropped) == (match.history, match.outcome, ())
    assert "notes" not in again.info


@pytest.mark.parametrize(
    "text",
    [
        '[Event "Sanmill-Game"]\n\n1. d3 c3',
        f'[Event "Club"]\n\n{MILL}',
        '[Event "Club"]\n\n1. d2 d6 2. f4 f2 3. b4 d3',
        '[White "Owl"]\n[Black "Fox"]\n\n1. d2 d6 2. b4',
        '[Variant "9 Mens Morris"]\n\n1. d5',
        '[Site "Sanmill"]\n[Variant "Custom"]\n\n1. d5',
    ],
)
def test_morris_that_does_not_say_so(read, text):
    assert read(text).rules.id == "morris"


def test_a_slip_in_morris_is_no_square(read):
    with pytest.raises(RecordError, match="move 2: 'oops' is not a move"):
        read(f"{MORRIS}1. a1 oops 2. a4")
    with pytest.raises(RecordError, match=r"move 6 \(d2\): you have closed a mill"):
        read(f"{MORRIS}1. a1 d2 2. a4 d3 3. a7 d2")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (f"{CHESS}1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 1-0", "chess"),
        (f"{CHESS}1. d4 d5 2. c4 dxc4 1-0", "chess"),
        (f"{CHESS}1. e4 e5 1-0", "chess"),
        ("1. e4 e5 2. Nf3 Nc6 1-0", "chess"),
        (f"{CHESS}1. e2-e4 e7-e5 1-0", "chess"),
        ('[Event "x"]\n1. e4 c5 *', "chess"),
        ('[Variant "Standard"]\n1. c4 { [%clk 0:03:00] } 1... c5 2. Nc3', "chess"),
        ('[FEN "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"]\n1. e3', "chess"),
        (f"{CHESS}1-0\n\n{CHESS}1. c4 c5 1-0\n\n" + f"{CHESS}1. Nf3 1-0\n\n" * 2, "chess"),
        ('[Variant "Crazyhouse"]\n1. e4 e5', "'Crazyhouse'"),
        ('[Variant "Twelve Men\'s Morris"]\n1. d2 d6', "Twelve Men's Morris"),
        ('[Game "Chinese Chess"]\n1. H2-E2 H9-G7', "Chinese Chess"),
        ('[GameType "20"]\n1. 32-28 19-23 2. 28x19', "draughts"),
        ('[Event "x"]\n1. P-7f P-3d', "another game"),
    ],
)
def test_another_game_is_refused_by_its_name(read_all, text, name):
    assert not any(form.recognises(text.encode()) for form in formats.installed() if form.read)
    with pytest.raises(RecordError, match=f"^f: it is a PGN record of .?{name}"):
        read_all(text)


def test_each_game_of_a_file_is_of_its_own_kind(read_all):
    chess, morris, othello = read_all(f'{CHESS}1. Nf3\n{MORRIS}{MILL}\n[Event "x"]\n1. f5 d6')
    assert "game 1: it is a PGN record of chess" in str(chess)
    assert (morris.rules.id, othello.rules.id) == ("morris", "reversi")


def test_another_plugin_may_read_and_write_pgn(monkeypatch, tmp_path):
    match = pegbox.Match(pegbox.load("go"))
    theirs = formats.Format(
        name="their-pgn",
        suffixes=(".pgn",),
        games=("go",),
        recognises=lambda data: b"Nf3" in data,
        read=lambda data, options: [match],
        write=lambda matches: formats.Written(b"theirs"),
    )
    ours = formats.installed()
    monkeypatch.setattr(formats, "installed", lambda: [*ours, theirs])
    (tmp_path / "in.pgn").write_text(f"{CHESS}1. e4 e5 2. Nf3")
    CliRunner().invoke(convert, [str(tmp_path / "in.pgn"), str(tmp_path / "out.pgn")])
    assert (tmp_path / "out.pgn").read_bytes() == b"theirs"
