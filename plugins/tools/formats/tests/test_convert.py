import functools
import io
from pathlib import Path
from xml.etree import ElementTree

import pytest
import resvg_py
from click.testing import CliRunner
from PIL import Image, ImageChops, ImageStat

import pegbox
from pegbox_formats.convert import convert

GAME = "(;SZ[5]PB[Black];B[aa](;W[bb])(;W[cc]))"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(text, *arguments):
        Path("in").write_text(text)
        return CliRunner().invoke(convert, ["in", *arguments])

    return run


def test_it_says_what_was_dropped(run):
    result = run(GAME, "out.JSON")
    assert (result.exit_code, result.stderr) == (0, "Note: variations were left out\n")
    assert pegbox.Match.load("out.JSON").info == {"names": ["Black", ""]}


def test_good_games_are_written_and_bad_ones_reported(run):
    result = run("f5d6c3\nf5a1c3\nf5f6e6", "out.txt")
    assert result.exit_code == 1
    assert "in: game 2: move 2 (a1)" in result.stderr
    assert Path("out.txt").read_text() == "f5d6c3\nf5f6e6\n"


def test_one_game_up_to_a_step_on_standard_output(run):
    result = run("f5d6c3\nf5f6e6", "-", "--to", "txt", "--game", "2", "--step", "2")
    assert result.stdout == "f5f6\n"


@pytest.mark.parametrize(
    ("text", "arguments", "message"),
    [
        (GAME, "out.doc", ".json, .sgf"),
        (GAME, "out --to doc", "choose from json, sgf"),
        (GAME, "out.pgn", "pgn holds reversi, morris, not go"),
        (GAME, "out.sgf --game 2", "no game 2"),
        (GAME * 2, "out.png", "--game"),
        ("(;B[aa])(;B[zz])", "in --to sgf", "unchanged"),
        (GAME, "./in --to sgf", "unchanged"),
        ("(;B[aa])(;B[bb])", "in --to sgf --game 1", "unchanged"),
        ("(;B[aa];W[bb])", "in --to sgf --step 1", "unchanged"),
        ("(;B[aa])", "in --to svg", "unchanged"),
        ("(;GM[2]PB[Black];B[f5])", "in --to txt", "unchanged"),
    ],
)
def test_a_refusal_writes_nothing(run, text, arguments, message):
    result = run(text, *arguments.split())
    assert isinstance(result.exception, pegbox.PegboxError)
    assert message in str(result.exception)
    assert [path.read_text() for path in Path().iterdir()] == [text]


def test_the_input_is_replaced_if_nothing_is_lost(run):
    assert run("F5 D6", "in", "--to", "txt").exit_code == 0
    assert Path("in").read_text() == "f5d6\n"


def test_a_read_only_file_is_not_replaced(run, monkeypatch):
    Path("out.sgf").write_text("old")
    monkeypatch.setattr("os.access", lambda path, mode: False)  # no mode of a file stops root
    assert "read-only" in str(run(GAME, "out.sgf").exception)
    assert Path("out.sgf").read_text() == "old"


def test_comments_stop_with_the_steps(run):
    run("(;B[aa]C[one];W[bb]C[two])", "out.json", "--step", "1")
    assert pegbox.Match.load("out.json").info == {"comments": {"1": "one"}}


def test_svg_shows_the_last_position(run):
    run(GAME, "out.svg")
    assert "white on b4" in "".join(ElementTree.parse("out.svg").getroot().itertext())


def test_png_has_its_text_on_a_machine_without_fonts(read, write, monkeypatch):
    draw = functools.partial(resvg_py.svg_to_bytes, skip_system_fonts=True)
    monkeypatch.setattr(resvg_py, "svg_to_bytes", draw)
    match = read(GAME)
    picture = Image.open(io.BytesIO(write("png", match).data)).convert("RGB")
    mute = Image.open(io.BytesIO(draw(match.view(None).scene().svg(), width=picture.width)))
    assert ImageChops.difference(picture, mute.convert("RGB")).getbbox()


def test_gif_has_a_frame_for_each_step_and_ends_like_the_still(read, write):
    match = read(GAME)
    animation = Image.open(io.BytesIO(write("gif", match).data))
    assert animation.n_frames == 3
    animation.seek(2)
    still = Image.open(io.BytesIO(write("png", match).data)).convert("RGB").resize((30, 30))
    difference = ImageChops.difference(animation.convert("RGB").resize((30, 30)), still)
    assert max(high for _, high in ImageStat.Stat(difference).extrema) < 25
