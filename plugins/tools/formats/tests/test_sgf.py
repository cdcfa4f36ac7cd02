import subprocess
import sys

import pytest

import pegbox
from pegbox import RecordError

WALLS = "(;SZ[5]KM[0.5]AB[ba:be]AW[ca:ce]"


def played(game, moves, setup=None, **options):
    match = pegbox.Match(pegbox.load(game, **options), setup=setup)
    for move in moves.split():
        match.play(move)
    return match


def test_the_top_left_is_aa_and_the_letter_i_is_not_skipped(read, steps):
    assert steps(read("(;SZ[9];B[ia];W[ai];B[tt];W[aa];B[])")) == "j9 a1 pass a9 pass"


def test_a_record_implies_its_options(read):
    options = read("(;KM[6,5]RU[Chinese];B[dd])").rules.options
    assert (options["size"], options["komi"]) == (19, 6.5)
    assert (options["scoring"], options["supply"]) == ("area", "unlimited")


def test_options_that_are_given_beat_the_record(read):
    assert read("(;KM[five];B[dd])", komi="5").rules.options["komi"] == 5


def test_fixed_handicap_stones_become_the_option(read):
    match = read("(;SZ[9]HA[2]AB[cg][gc];W[ee])")
    assert (match.rules.options["handicap"], match.setup) == (2, None)


@pytest.mark.parametrize("start", ["HA[2]AB[aa][bb]", "HA[2];B[aa];B[bb]", ";AB[aa:bb];AE[ab][ba]"])
def test_a_free_handicap_becomes_a_setup(read, steps, start):
    match = read(f"(;SZ[9]{start};W[ee])")
    assert match.view(0).pieces == {"a9": "black", "b8": "black", "e5": "white"}
    assert steps(match) == "e5"


def test_a_handicap_number_places_nothing(read):
    match = read("(;SZ[9]HA[2];W[ee])")
    assert match.view(0).pieces == {"e5": "white"}
    assert "no stones" in match.info["notes"][0]


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        (";B[aa];B[bb]", "a9 pass b8"),
        (";B[aa];W[];W[bb]", "a9 pass pass resume b8"),
        (";B[];W[];B[aa]", "pass pass resume a9"),
        (";B[];W[];B[];W[aa]", "pass pass resume pass a9"),
        (";B[aa];W[];B[];W[]", "a9 pass pass"),
        (
            ";B[];W[];B[aa];W[];B[];W[bb];B[];W[];B[cc]",
            "pass pass resume a9 pass pass resume b8 c7",
        ),
    ],
)
def test_colours_need_not_alternate_and_play_may_resume(read, steps, moves, expected):
    match = read(f"(;SZ[9]{moves})")
    assert steps(match) == expected
    assert match.outcome is None


def test_territory_marks_give_the_dead_stones_and_the_count(read):
    match = read(f"{WALLS}RE[W+3.5];B[ee];W[aa];B[ed];W[];B[]TB[aa:ae]TW[da:ee])")
    assert match.outcome.scores == (6, 12.5)
    assert match.info["notes"] == ["the record gives the result 'W+3.5', but its moves give W+6.5"]


def test_a_game_that_resumed_twice_still_gets_its_count(read):
    match = read(f"{WALLS};B[];W[];B[ee];W[];B[];W[aa];B[];W[]TB[aa:ae]TW[da:ee])")
    assert match.outcome.scores == (6, 11.5)


@pytest.mark.parametrize(("result", "winners"), [("W+R", (1,)), ("b+resign", (0,))])
def test_a_resignation_ends_the_match(read, result, winners):
    assert read(f"(;RE[{result}];B[aa])").outcome.winners == winners


@pytest.mark.parametrize(
    ("result", "winners"),
    [("B+3.5", {"winners": [0]}), ("W+T", {"winners": [1]}), ("0", {"winners": []}), ("Void", {})],
)
def test_other_results_are_only_kept(read, result, winners):
    match = read(f"(;RE[{result}];B[aa])")
    assert (match.outcome, match.info["result"]) == (None, {"text": result, "step": 1} | winners)


@pytest.mark.parametrize(
    ("game", "message"),
    [
        ("(;SZ[9];B[aa];W[aa])", r"game 1: move 2 \(White a9\): a9 is taken"),
        ("(;SZ[9]HA[2];B[aa];B[bb];W[aa])", "move 3 "),
        ("(;SZ[9];B[aa];W[kk])", "move 2: 'kk' is not on the 9x9 board"),
        ("(;SZ[9]AB[ba][ab];W[aa])", "move 1 .*no liberty"),
        ("(;SZ[9]AB[ba][ab]AW[aa];B[ee])", "set-up before move 1: .*a9 has no liberty"),
        ("(;SZ[9]AB[aa]AW[aa])", "both colours on a9"),
        ("(;SZ[9];B[aa];AW[bb];B[cc])", "after move 1 stones are set up"),
        ("(;SZ[21];B[aa])", "the board is 21x21"),
        ("(;SZ[9:13];B[aa])", "the board is 9x13"),
        ("(;GM[3];B[aa])", "GM is '3'"),
        ("(;SZ[9];B[aa];W[bb", "cut off after move 1"),
        ("(;SZ[9];B[aa] 12 ;W[bb])", "stray text after move 1"),
        ("(;GM[4];B[aa];B[bb])", r"move 2 \(Black b14\): it is White's turn"),
        ("(;GM[2];B[f5];B[c3])", "move 2 .*White's turn"),
    ],
)
def test_what_cannot_be_played_is_named(read, game, message):
    with pytest.raises(RecordError, match=message):
        read(game)


def test_play_may_go_on_after_a_triple_ko(read):
    black = "AB[ba][ab][bc][be][af][bg][ga][fb][gc][hb]"
    white = "AW[ca][bb][db][cc][ce][bf][df][cg][ha][ib][hc]"
    triple_ko = f"(;SZ[9]{black}{white}" + ";B[cb];W[gb];B[cf];W[bb];B[hb];W[bf]" * 2
    assert read(f"{triple_ko})").outcome.winners == ()
    assert len(read(f"{triple_ko};B[ee])").history) == 13


@pytest.mark.parametrize(
    "bad",
    ["(;GM[1];B[aa];W[aa])", "(;GM[1];B[aa]", "(;GM[1];B[a", "(;GM[1]x)", "(;C[]" * 30_000],
    ids=lambda text: text[:20],
)
def test_a_bad_game_does_not_spoil_the_others(read_all, steps, bad):
    first, second, third = read_all(f"(;GM[1]SZ[9];B[aa])\n{bad}\n(;GM[1]SZ[9];B[bb])")
    assert (steps(first), steps(third)) == ("a9", "b8")
    assert str(second).startswith("f: game 2: ")


def test_the_main_line_is_taken_however_deep_it_nests(read, steps):
    match = read("(;SZ[9]" + "(;C[]" * 5000 + "(;B[aa](;W[bb])(;W[cc]))" + ")" * 5001)
    assert steps(match) == "a9 b8"
    assert match.info["notes"] == ["variations were left out"]


def test_each_game_has_its_own_character_set_and_half_a_character_is_no_bracket(read_all):
    japanese = "(;PB[表ゾ評]CA[Shift_JIS];B[aa])".encode("shift_jis")
    russian = "(;CA[windows-1251]PB[Белые])".encode("cp1251")
    assert [game.info["names"][0] for game in read_all(japanese + russian)] == ["表ゾ評", "Белые"]


def test_text_loses_its_escapes_and_control_characters(read):
    match = read("(;PB[\x1b[32mA\x1b\x9b\nB]C[one\\]\\\ntwo\n(;three\x07)])")
    assert match.info["names"] == ["A B", ""]
    assert match.info["comments"] == {"0": "one]two\n(;three)"}


def test_othello_as_edax_writes_it(read, steps):
    match = read("(;GM[2]SZ[8]AB[e4][d5]AW[d4][e5]PL[B]B[f5];W[d6];)")
    assert (steps(match), match.setup, match.rules.options["opening"]) == ("f5 d6", None, "othello")


def test_gomoku_takes_its_rule_from_a_number(read, steps):
    match = read("(;GM[4]SZ[15]RU[1];B[ia])")
    assert (steps(match), match.rules.options["overline"]) == ("i15", False)


@pytest.mark.parametrize("written", ["", "tt", "pass"])
def test_gomoku_may_have_passes(read, write, steps, written):
    match = read(f"(;GM[4]SZ[15];B[hh];W[{written}];B[ii];W[];B[])")
    assert steps(match) == steps(read(write("sgf", match).data)) == "h8 pass i7 pass pass"


def test_on_the_gomocups_board_tt_is_a_point(read, steps):
    assert steps(read("(;GM[4]SZ[20];B[tt])")) == "t1"


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        (";B[aa];W[bb]", None),
        (";B[aa];B[bb];B[cc];W[dd];B[ee]", [1, 3, 5, 6, 7]),
        ("HA[2];B[aa];B[bb];W[cc]", [0, 0, 1]),
        (";B[];W[];B[];W[aa]", [1, 2, 2, 5]),
    ],
)
def test_the_files_moves_can_be_found_among_the_steps(read, moves, expected):
    assert read(f"(;SZ[9]{moves})").info.get("move_steps") == expected


def test_everything_survives_a_trip_through_json(read, write):
    original = read(
        "(;SZ[9]PB[Å]PW[B\\]]EV[Cup]RE[B+2]RU[AGA]XY[a\\]b]C[Hi];B[aa]BL[5]C[a\\\\b];W[bb]TR[aa])"
    )
    written = write("sgf", read(write("json", original).data))
    assert written.dropped == ()
    assert read(written.data).info == original.info
    assert original.info["sgf"]["1"] == {"BL": ["5"]}


def test_a_recorded_result_lapses_when_play_goes_on(read, write):
    match = read("(;SZ[9]RE[B+2];B[aa])")
    match.play("e5")
    assert b"RE[" not in write("sgf", match).data


@pytest.mark.parametrize(
    "match",
    [
        played("go", "e5 pass pass dead:e5 accept accept", handicap=2, komi=0.5),
        played("go", "e5 pass pass resume c3", setup="white=a1 turn=white", scoring="area"),
        played("gomoku", "a1 b1 a2 b2 a3 b3 a4 b4 a5", overline=False),
        played("reversi", "d4 d5 e5 e4 d6"),
        played("reversi", "b1", setup="red=d1 blue=c1,a3 turn=red", size=6, opening="othello"),
    ],
    ids=repr,
)
def test_what_is_written_reads_back(read, write, match):
    again = read(write("sgf", match).data)
    assert again.view(0).pieces == match.view(0).pieces
    assert (again.turn, again.outcome) == (match.turn, match.outcome)


def test_options_that_sgf_cannot_hold_are_reported(write):
    assert write("sgf", played("go", "e5")).dropped == ("the option supply=box was left out",)


def test_info_of_any_shape_cannot_break_the_file(read, write, steps):
    match = played("go", "e5")
    match.info = {"names": [1, "\ud800]"], "tags": 3, "sgf": {"1": {"W": ["aa"], "X": ["]"]}}}
    assert steps(read(write("sgf", match).data)) == "e5"


def test_another_game_is_refused(write):
    with pytest.raises(RecordError, match="not morris"):
        write("sgf", played("morris", "a1"))


def test_compiling_the_parser_afresh_gives_no_warning(tmp_path):
    command = [sys.executable, "-W", "error", "-X", f"pycache_prefix={tmp_path}", "-B", "-c"]
    assert subprocess.call([*command, "import pegbox_formats.sgf.grammar"]) == 0


@pytest.mark.parametrize(
    ("text", "bad"),
    [
        ("(;B[aa]);W[bb])", [False, True]),
        ("(;B[aa]) (SZ[9];B[bb]) (;B[cc])", [False, True, False]),
        (";SZ[9];B[bb]) (;B[cc]) The end; B wins.", [True, False]),
    ],
)
def test_moves_outside_the_brackets_are_a_bad_game(read_all, text, bad):
    assert [isinstance(game, RecordError) for game in read_all(text)] == bad


def test_marks_that_give_way_to_others_are_noted(read):
    assert "only the last" in read("(;B[aa]LB[aa:x];LB[bb:y])").info["notes"][0]
