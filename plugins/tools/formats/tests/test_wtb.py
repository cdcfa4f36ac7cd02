import struct

import pytest

from pegbox import RecordError

WIPE_OUT = [65, 46, 35, 66, 57, 64, 75, 56, 53]


def wtb(*games, count=None, size=8):
    header = struct.pack("<4BIHH4B", 20, 24, 1, 31, count or len(games), 0, 2023, size, 0, 22, 0)
    return header + b"".join(struct.pack("<3H2B60s", 7, 300, 9, 64, 64, bytes(g)) for g in games)


@pytest.mark.parametrize("encoding", [None, "shift_jis"])
def test_a_game(read, steps, encoding):
    match = read(wtb(WIPE_OUT), encoding=encoding)
    assert (steps(match), match.outcome.scores) == ("e6 f4 e3 f6 g5 d6 e7 f5 c5", (13, 0))
    assert match.info == {
        "tags": {"Date": "2023", "EventNumber": "7", "BlackNumber": "300", "WhiteNumber": "9"},
        "result": {"text": "64-0", "step": 9, "winners": [0]},
    }


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (wtb(WIPE_OUT, [56, 11]), "move 2 (a1)"),
        (wtb(WIPE_OUT, [56, 0, 64]), "move 2: the code 0 is not a square"),
        (wtb(WIPE_OUT, [56, 19]), "move 2: the code 19 is not a square"),
        (wtb(WIPE_OUT, WIPE_OUT)[:-1], "the file is cut off"),
        (wtb(WIPE_OUT, count=4_000_000_000), "the file is cut off"),
    ],
    ids=range(5),
)
def test_a_bad_game_is_named_and_the_rest_load(read_all, data, message):
    good, bad = read_all(data)
    assert good.outcome
    assert str(bad).startswith(f"f: game 2: {message}")


def test_padding_is_no_game(read):
    assert read(wtb(WIPE_OUT) + b"\x1a").outcome


def test_the_larger_board_is_refused_by_name(read):
    with pytest.raises(RecordError, match="10x10"):
        read(wtb(WIPE_OUT, size=10))
