import pytest

from pegbox import RecordError


def gib(*moves, handicap=0, summary="GRLT:8,ZIPSU:0,GONGJE:65", fields=()):
    header = [f"\\[{field}\\]" for field in (*fields, f"GAMEINFOMAIN=GBKIND:3,{summary},AUSZ:0")]
    body = ["2 1 0", f"{len(moves) + 1} 0 &4", f"INI 0 1 {handicap} &4 ", *moves]
    return "\r\n".join(["\\HS", *header, "\\HE", "\\GS", *body, "\\GE", ""])


def test_a_game(read, steps):
    fields = ["GAMEBLACKNAME=이세돌 (9단)", "GAMEWHITENAME=owl(2D)", "GAMEDATE=2020- 6-14- 1-26-14"]
    text = gib("STO 0 2 1 15 3 ", "SKI 0 3", "STO 0 4 1 0 18 ", fields=fields)
    match = read(text.encode("cp949"))
    assert steps(match) == "q16 pass a1"
    assert (match.rules.options["komi"], match.rules.options["ruleset"]) == (6.5, "korean")
    assert match.info == {
        "names": ["이세돌", "owl"],
        "tags": {"Date": "2020-06-14", "BlackRank": "9단", "WhiteRank": "2D"},
        "result": {"text": "W+T", "step": 3, "winners": [1]},
    }


def test_fields_in_two_encodings(read):
    data = gib(fields=["GAMEBLACKNAME=B", "GAMEWHITENAME=W"]).encode()
    data = data.replace(b"=B", "=김민수".encode("cp949")).replace(b"=W", "=王伟".encode())
    assert read(data).info["names"] == ["김민수", "王伟"]


@pytest.mark.parametrize(
    ("summary", "result", "resigned"),
    [("GRLT:0,ZIPSU:35", "B+3.5", None), ("GRLT:1,ZIPSU:0", "W+", None), ("GRLT:3", "B+R", 1)],
)
def test_results(read, summary, result, resigned):
    match = read(gib("STO 0 2 1 3 3", summary=summary))
    assert (match.info["result"]["text"], match.resigned) == (result, resigned)


def test_the_third_handicap_stone_is_at_the_top_left(read):
    pieces = read(gib("STO 0 2 2 15 15", handicap=3)).view(0).pieces
    assert pieces == {"d4": "black", "q16": "black", "d16": "black", "q4": "white"}


def test_an_absurd_komi_and_an_unknown_line_are_noted(read):
    notes = read(gib("STO 0 2 1 3 3", "WHO 0 3", summary="GONGJE:650")).info["notes"]
    assert ("left out" in notes[0], "komi of 65" in notes[1]) == (True, True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (gib("STO 0 2 1 3 3", "STO 0 3 2 3 3"), r"move 2 \(White d16\): d16 is taken"),
        (gib("STO 0 2 1 3 19"), "move 1: 3 19 is not on the 19x19 board"),
        (gib("STO 0 2 1 3"), "move 1: the line 'STO 0 2 1 3' is damaged"),
        (gib("STO 0 2 1 3 13")[:-8], "cut off"),
    ],
)
def test_a_bad_game_is_named_and_the_next_loads(read_all, text, message):
    bad, good = read_all(f"{text}\n{gib('STO 0 2 1 3 3')}")
    assert len(good.history) == 1
    with pytest.raises(RecordError, match=f"game 1: .*{message}"):
        raise bad
