"""The 160 games of WTHOR 1980, and the FFO endgame positions."""

import pytest

import pegbox

SQUARES = [f"{column}{row}" for row in range(1, 9) for column in "abcdefgh"]
COLOURS = {"X": "red", "O": "blue"}


def pieces_of(board):
    return {name: COLOURS[sign] for name, sign in zip(SQUARES, board, strict=True) if sign != "-"}


def passes_before(history):
    """The numbers of the written moves that follow a pass."""
    places = [index for index, step in enumerate(history) if step["text"] == "pass"]
    return [index - earlier + 1 for earlier, index in enumerate(places)]


@pytest.fixture(scope="module")
def pgn(records):
    return records / "othello" / "WTH_1980.pgn"


@pytest.fixture(scope="module")
def matches(read, pgn):
    return read(pgn.read_bytes())


def test_every_game_replays_to_its_board_and_result(replay, pgn, answers):
    views = replay(pgn)
    assert len(views) == 160
    for view, known in zip(views, answers("othello"), strict=True):
        black, white = map(int, known["result"].split("-"))
        assert view["pieces"] == pieces_of(known["final_board"]), known
        assert view["outcome"]["scores"] == [known["black_discs"], known["white_discs"]], known
        assert view["outcome"]["winners"] == ([] if black == white else [int(white > black)]), known
        assert passes_before(view["history"]) == known["pass_before_move"], known
        assert view["options"]["opening"] == "othello"


def test_the_moves_alone_give_the_recorded_result(read, write, matches, answers):
    bare = read(write("transcript", matches))
    results = [match.info["result"]["text"] for match in read(write("pgn", bare))]
    assert results == [known["result"] for known in answers("othello")]


@pytest.mark.parametrize("name", ["json", "sgf", "pgn"])
def test_what_is_written_reads_back(read, write, matches, name):
    for again, match in zip(read(write(name, matches)), matches, strict=True):
        assert (again.history, again.outcome) == (match.history, match.outcome)
        for key in ("names", "tags"):
            assert again.info.get(key) == match.info.get(key)
        assert "notes" not in again.info


def test_a_bad_game_is_named_and_the_rest_still_load(command, pgn, tmp_path):
    games = pgn.read_text(encoding="utf-8").split("[Event")[:4]
    games[2] = games[2].replace("1. F5", "1. A1", 1)
    (tmp_path / "games").write_text("[Event".join(games), encoding="utf-16", newline="\r\n")
    done = command("replay", tmp_path / "games", "--json")
    assert (done.returncode, len(done.stdout.splitlines())) == (1, 2)
    assert "game 2: move 1 (a1)" in done.stderr


def test_endgame_positions_keep_their_legal_moves_through_sgf(read, write, answers):
    rules, positions = pegbox.load("reversi", opening="othello"), answers("othello-ffo")
    assert len(positions) == 59
    for known in positions:
        pieces = pieces_of(known["board"])
        lists = [f"{colour}={square}" for square, colour in pieces.items()]
        match = pegbox.Match(rules, setup=" ".join([*lists, f"turn={COLOURS[known['to_move']]}"]))
        (again,) = read(write("sgf", [match]))
        assert again.view(0).pieces == pieces, known
        assert {move.upper() for move in again.legal()} == known["move_scores"].keys(), known
