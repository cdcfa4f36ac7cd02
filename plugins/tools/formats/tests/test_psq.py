import pytest

from pegbox import RecordError

HEADER = "Piskvorky 15x15, 11:11, 0\n"


def test_cells_count_from_one_and_the_trailer_is_no_move(read, steps):
    match = read(f"{HEADER}1,1,0\n15,2\n\n8,8,120\nfirst.exe\nsecond.exe\n-1\n1,2\n")
    assert steps(match) == "a15 o14 h8"
    assert match.info == {
        "names": ["first.exe", "second.exe"],
        "notes": ["thinking times were left out"],
    }


def test_whoever_began_has_black(read):
    assert read("Piskvorky 15x15, 11:11, 1\n1,1,0\nfirst\nsecond\n").info["names"] == [
        "second",
        "first",
    ]


def test_play_after_six_in_a_row_implies_exactly_five(read):
    moves = "".join(f"{x},1\n{2 * x},9\n" for x in (1, 2, 3, 5, 6, 4))
    match = read(HEADER + moves)
    assert (match.outcome, match.rules.options["overline"]) == (None, False)


def test_the_gomocups_board(sample):
    match = sample("gomoku-20x20.psq")
    assert (len(match.history), match.history[-1].text, match.outcome.winners) == (9, "t1", (0,))


def test_a_board_that_is_too_large_loads_on_request_with_the_same_cell_names(read, steps):
    text = "Piskvorky 22x22, 11:11, 0\n10,10,0\n1,22,0\n"
    with pytest.raises(RecordError, match=r"22x22.*size=20"):
        read(text)
    assert steps(read(text, size=20)) == "j13 a1"
    with pytest.raises(RecordError, match="move 3"):
        read(f"{text}22,1,0", size=20)


@pytest.mark.parametrize("line", ["-1,-1,0", "0,0,0", "-1,-1"])
def test_a_pass(read, write, steps, line):
    match = read(f"{HEADER}1,1,0\n{line}\n2,2,0\n-1\n")
    assert steps(match) == "a15 pass b14"
    with pytest.raises(RecordError, match="pass; try sgf"):
        write("psq", match)


@pytest.mark.parametrize("line", ["0,3,0", "16,3,0", "1,1,0", "3,x,0", "oops\n4,4,0"])
def test_a_bad_move_is_named(read, line):
    with pytest.raises(RecordError, match="game 1: move 2"):
        read(f"{HEADER}1,1,0\n{line}\n")


def test_what_is_written_reads_back(read, write, steps):
    written = write("psq", read("(;GM[4]SZ[9]PB[Black]PW[White];B[ab]C[Hm];W[ii])"))
    assert written.dropped == ("comments were left out",)
    again = read(written.data)
    assert (steps(again), again.info["names"]) == ("a8 i1", ["Black", "White"])


@pytest.mark.parametrize("lines", ["2,2 3,3", "2,2,0 3,3,0", "oh\ndear\n2,2\n3,3", "-1\n2,2\n3,3"])
def test_moves_are_not_passed_over_in_silence(read, lines):
    with pytest.raises(RecordError, match="game 1: move 2"):
        read(f"{HEADER}1,1,0\n{lines}\n")
