"""Files as people save them, files past the limits, and files that were damaged at random."""

import json
import os
import random
import re

import pytest

from pegbox import Match, RecordError, formats

FUZZ_ROUNDS = int(os.environ.get("PEGBOX_FUZZ_ROUNDS", "300"))
SAMPLES = {
    "sgf": "(;GM[1]SZ[9]KM[6.5]PB[Café]RE[B+R]AB[aa:ab]\n;W[ee]C[hi]\n(;B[cc];W[])\n(;B[gg]))\n",
    "othello sgf": "(;GM[2]SZ[8]\n;B[f5]\n;W[d6])\n",
    "pgn": '[Black "Café"]\n[Result "33-31"]\n1. f5 d6 {hi}\n2. c3 (2. c4) d3\n',
    "transcript": "f5d6c3d3\nc4f4\n",
    "psq": "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,10\nCafé\nWhite\n-1\n",
    "morris": '[White "Café"]\n[Variant "Nine Men\'s Morris"]\n\n1. a1 d2 2. a4 d3\n3. a7xd2 *\n',
    "gib": (
        "\\HS\n\\[GAMEBLACKNAME=Café (2D)\\]\n\\[GAMEINFOMAIN=GRLT:3,ZIPSU:0,GONGJE:65\\]\n\\HE\n"
        "\\GS\n2 1 0\n4 0 &4\nINI 0 1 2 &4\nSTO 0 2 2 2 2\nSKI 0 3\nSTO 0 4 2 16 16\n\\GE\n"
    ),
    "json": '{\n"format": "pegbox",\n"version": 1,\n"game": "go",\n"steps": ["e5", "c3"]\n}\n',
    "json list": json.dumps([{"format": "pegbox", "version": 1, "game": "go", "steps": []}] * 2),
}
BINARY_SAMPLES = {
    "wtb": bytes([20, 7, 5, 22, 1, *bytes(5), 185, 7, 8, *bytes(9), 33, 33, 56, 64, 33])
    + bytes(57),
    "sgf in Shift JIS": "(;SZ[9]PB[山田]EV[代表]\n;B[aa]C[可能];W[bb]C[江ー])".encode("cp932"),
    "sgf in GBK and Big5": "(;GM[1]PB[张三];B[aa])".encode("gbk")
    + "(;CA[Big5]C[成功])".encode("big5"),
    "pgn in EUC-KR": '[Black "이영희"]\n1. f5 {좋은 수} d6\n'.encode("cp949"),
}
SAVED_AS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian, unmarked": lambda text: text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", " \n\t\n  ")).encode(),
    "title": lambda text: f"Club night (round 2)\n\n{text}".encode(),
    "lower case": lambda text: text.lower().encode(),
    "upper case": lambda text: text.upper().encode(),
}


def essence(match):
    names = [name.lower() for name in match.info.get("names", [])]
    return match.rules, match.setup, match.history, match.outcome, names


@pytest.mark.parametrize("way", SAVED_AS)
@pytest.mark.parametrize("sample", SAMPLES)
def test_an_untidy_file_reads_like_the_clean_one(read_all, sample, way):
    text = SAMPLES[sample]
    data = SAVED_AS[way](text)
    if "json" in sample and way == "upper case":  # JSON's keys have a case, but its moves have none
        data = text.replace("e5", "E5")
    assert [*map(essence, read_all(data))] == [*map(essence, read_all(text))]


def test_json_in_a_markdown_fence(read):
    assert essence(read(f"```json\n{SAMPLES['json']}```\n")) == essence(read(SAMPLES["json"]))


def test_a_json_list_reports_a_bad_game_and_keeps_the_rest(read_all):
    good = json.loads(SAMPLES["json"])
    first, second = read_all(json.dumps([good | {"steps": ["e5", "e5"]}, good]))
    assert str(first).startswith("f: game 1: step 2")
    assert len(second.history) == 2


def test_the_content_decides_and_not_the_name():
    (match,) = formats.read(SAMPLES["sgf"].encode(), "game.pgn")
    assert match.rules.id == "go"


@pytest.mark.parametrize(
    "make",
    [
        lambda: b"(;SZ[9]" + b"(;" * 30_000,
        lambda: b"(;C[" + b"x" * (9 << 20) + b"])",
        lambda: b"(;SZ[9]" + b";" * 600_000 + b")",
        lambda: b"(;SZ[9]" + b";B[]" * 10_001 + b")",
        lambda: b'[Event "x"]\nf5 ' + b"(" * 2000,
        lambda: b'[Event "x"]\n' + b"f5 " * 400_000,
        lambda: b"f5d6" * 30_000,
        lambda: b"f5d6c3" + b"\na1" * 20_000,
        lambda: b"f5d6c3" + b"\nremark" * 20_000,
        lambda: b"(;AB" + b"[]" * 500_001 + b")",
        lambda: b"(" + b";AB[aa:ss]" * 600 + b")",
        lambda: b'{"info": ' + b"[]," * 3_000_000,
        lambda: b"Piskvorky 15x15, 0:0, 0\n" + b"1,1\n" * 10_001,
        lambda: b'{"format": ' + b"[" * 100_000,
        lambda: b"[" + b'{"format" ' * 101,
        lambda: b"\\HS\n" + b"SKI 0\n" * 10_001,
        lambda: b"\\HS\n" + b"x\n" * 30_000,
        lambda: b"(;C[" + b"\x95\\" * (5 << 20) + b"])",
        lambda: bytes(65 << 20),
    ],
)
def test_input_past_a_limit_is_refused(read, make):
    with pytest.raises(RecordError, match="the limit of"):
        read(make())


def damaged(sound, chance):
    data = bytearray(sound)
    splices = [
        *b"( ) [ ] ; \\ { } : , # 0 -1 99999 \n \x00 \x1b \xff \xc2\xb2 pa".split(b" "),
        data,
    ]
    splices += [b"AB[aa]", b"CA[idna]", b"HA[9]", b"SZ[0]", b"TW[bb]", b";B[];W[]", b"KM[nan]"]
    splices += [b"CA[utf-16]", b"CA[cp037]", b"AP[foxwq]", b"RU[NZ]", b"\x95\\", b"\x1b$B", b"xd2"]
    splices += [b"\nSKI 0\n", b"\nINI 0 1 99\n", b"LINE:0,", b"\\HS", b'\n[Variant "x"]\n']
    for _ in range(chance.randint(1, 4)):
        start = chance.randrange(len(data) + 1)
        end = start + chance.choice((0, 0, 1, 1, 2, 8, 200))
        data[start:end] = chance.choice([b"", chance.randbytes(1), bytes(chance.choice(splices))])
    return bytes(data)


@pytest.mark.parametrize("sample", [*SAMPLES, *BINARY_SAMPLES])
def test_damage_gives_a_match_that_can_be_written_or_a_clean_error(read, read_all, write, sample):
    chance, loaded = random.Random(sample), 0
    for _ in range(FUZZ_ROUNDS):
        data = damaged(BINARY_SAMPLES.get(sample) or SAMPLES[sample].encode(), chance)
        try:
            games = read_all(data)
        except RecordError as error:
            games = [error]
        for game in games:
            shown = json.dumps(game.info, ensure_ascii=False) if isinstance(game, Match) else game
            assert not re.search(r"[\x00-\x1f\x7f-\x9f]|\\u001b", str(shown)), data
            if isinstance(game, Match):
                loaded += 1
                written = write("pgn" if game.rules.id == "morris" else "sgf", game)
                assert read(written.data).view(0).pieces == game.view(0).pieces, data
    assert 0 < loaded < 2 * FUZZ_ROUNDS
