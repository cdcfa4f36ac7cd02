"""Text that does not say which encoding it is in."""

import json
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

from pegbox import RecordError
from pegbox_cli.main import main

TEXTS = tomllib.loads(Path(__file__).with_name("short_texts.toml").read_text(encoding="utf-8"))
LANGUAGES = [(language, codec) for language in TEXTS for codec in TEXTS[language]["encodings"]]


def test_half_a_character_does_not_escape_the_bracket(sample, steps):
    match = sample("sjis-drops-moves.sgf")
    assert (steps(match), match.info["names"]) == ("q16 d4 q4", ["山田", "鈴木"])
    assert "notes" not in match.info


def test_two_chinese_names_are_enough(sample):
    assert sample("gbk-no-ca.sgf").info["names"] == ["张三", "李四"]


@pytest.mark.parametrize(("language", "codec"), LANGUAGES)
def test_no_move_is_lost_and_a_wrong_guess_is_rare_and_noted(read, steps, language, codec):
    names, comments = (TEXTS[language]["tuned"][key].split(",") for key in ("names", "comments"))
    misses = 0
    for black, white, comment in zip(names, names[1:], comments, strict=False):
        match = read(f"(;SZ[9]PB[{black}]PW[{white}];B[aa]C[{comment}];W[bb])".encode(codec))
        assert steps(match) == "a9 b8"
        if (match.info["names"], match.info["comments"]) != ([black, white], {"1": comment}):
            misses += 1
            assert "--encoding" in match.info["notes"][0]
    assert misses <= 2


@pytest.mark.parametrize(
    ("text", "codec"),
    [
        *((text, "cp932") for text in ("表", "能", "十", "ソ", "江", "評", "ー", "ﾀﾅｶ", "髙")),
        *((text, "cp950") for text in ("功", "許", "蓋", "也", "包")),
        *((text, "gbk") for text in ("淺", "誠", "慮")),
        *((text, "cp1252") for text in ("é", "José", "ß", "½")),
        *((text, "cp1251") for text in ("я", "ход")),
    ],
)
@pytest.mark.parametrize("charset", ["", "CA[UTF-8]", "CA[ISO-8859-1]", "CA[GB2312]", "CA[UTF-16]"])
def test_one_character_costs_no_move_whatever_the_file_claims(read, steps, charset, text, codec):
    game = f"(;SZ[9]{charset};B[aa]C[{text}];W[bb];B[cc]C[{text}])"
    assert steps(read(game.encode(codec))) == "a9 b8 c7"


@pytest.mark.parametrize("charset", [b"", b"CA[Shift_JIS]"])
def test_a_second_half_that_the_writer_escaped(read, steps, charset):
    comment = "日本代表".encode("cp932").replace(b"\\", b"\\\\")
    match = read(b"(;SZ[9]%s;B[aa]C[%s];W[bb])" % (charset, comment))
    assert (steps(match), match.info["comments"]) == ("a9 b8", {"1": "日本代表"})


@pytest.mark.parametrize(
    ("codec", "names"),
    [("gbk", ["柯洁", "古力"]), ("gbk", ["辜梓豪", "邱峻"]), ("euc-jp", ["張栩", "羽根直樹"])],
)
def test_champions_are_not_taken_for_korean_syllables(read, codec, names):
    assert read("(;PB[{0}]PW[{1}];B[aa]C[{0}])".format(*names).encode(codec)).info["names"] == names


def test_traditional_characters_in_gbk(read):
    assert read("(;PB[張家豪]PW[陳志明])".encode("gbk")).info["names"] == ["張家豪", "陳志明"]


def test_each_game_of_a_collection_is_guessed_by_itself(read_all):
    names = {"gbk": "王伟", "cp949": "김민수", "utf-8": "Zoë", "cp932": "山田", "cp1251": "Ольга"}
    data = b"".join(f"(;GM[1]PB[{name}];B[aa])\n".encode(codec) for codec, name in names.items())
    assert [game.info["names"][0] for game in read_all(data)] == list(names.values())


@pytest.mark.parametrize("name", ["时越", "谢伟"])
def test_a_name_that_is_utf_8_by_chance(read, name):
    assert name.encode("gbk").decode("utf-8")
    assert read(f"(;PB[{name}])".encode("gbk")).info["names"][0] == name


@pytest.mark.parametrize("name", ["Παύλος", "דוד", "Łódź", "Նարե", "İıç", "ˇÖ", "°é", "Ōé"])
def test_utf_8_in_any_alphabet_stays(read, name):
    assert read(f"(;PB[{name}])").info == {"names": [name, ""]}


def test_utf_8_that_a_server_cut_short(read):
    match = read("(;PB[围棋爱好者]PW[注号用".encode()[:-1] + b"])")
    assert match.info["names"] == ["围棋爱好者", "注号\N{REPLACEMENT CHARACTER}"]
    assert "replaced" in match.info["notes"][0]


def test_japanese_as_old_mail_carried_it(read, steps):
    match = read("(;SZ[9]PB[本因坊];B[aa]C[ぼくは];W[bb])".encode("iso2022_jp"))
    assert (steps(match), match.info["names"][0]) == ("a9 b8", "本因坊")


@pytest.mark.parametrize(
    "text",
    [
        '[Black "山田"]\n[White "鈴木"]\n[Event "代表"]\n1. f5 {ママ} d6',
        "Piskvorky 15x15, 0:0, 0\n6,11,0\n4,10,0\n山田\n鈴木\n-1\n",
    ],
)
def test_other_formats_are_guessed_too(read, steps, text):
    match = read(text.encode("cp932"))
    assert (steps(match), match.info["names"]) == ("f5 d6", ["山田", "鈴木"])


@pytest.mark.parametrize(
    ("text", "codec"),
    [("\uff46\uff15\uff44\uff16", "cp932"), ("f5\u2013d6", "cp1252"), ("f5\xa0d6", "cp1252")],
)
def test_a_transcript_keeps_its_moves(read, steps, text, codec):
    assert steps(read(text.encode(codec))) == "f5 d6"


def test_a_named_encoding_beats_the_file_and_the_guess(read):
    data = "(;CA[windows-1252]PB[Παύλος])".encode("cp1253")
    assert read(data, encoding="Windows-1253").info == {"names": ["Παύλος", ""]}
    with pytest.raises(RecordError, match="no encoding 'greekish'"):
        read(data, encoding="greekish")


def test_a_wrong_encoding_does_not_lose_a_move_in_silence(read):
    match = read("(;SZ[9]C[表];B[aa];W[bb])".encode("cp932"), encoding="cp1252")
    assert "run on into a move" in match.info["notes"][0]


@pytest.mark.parametrize("command", ["replay in", "convert in - --to sgf", "play in"])
def test_each_command_takes_an_encoding(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    Path("in").write_bytes("(;SZ[9]PB[Παύλος]RE[B+R];B[aa])".encode("cp1253"))
    assert "Παύλος" in CliRunner().invoke(main, [*command.split(), "--encoding", "cp1253"]).stdout


def test_doubt_shows_in_json_too(tmp_path):
    (tmp_path / "in").write_bytes("(;PB[老虎])".encode("gbk"))
    view = json.loads(CliRunner().invoke(main, ["replay", str(tmp_path / "in"), "--json"]).stdout)
    assert "gbk (Simplified Chinese)" in view["notes"][0]
