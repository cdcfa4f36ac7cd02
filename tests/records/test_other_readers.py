"""sgfmill and GNU Go read back the SGF that we write."""

import random
import warnings

import pytest

import pegbox

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", ".*invalid escape sequence")
    from sgfmill import common, sgf, sgf_moves

AWKWARD = "Weiß ] \\ (;B[aa]) 囲碁"


def random_game(seed, setup=None, **options):
    match, chance = pegbox.Match(pegbox.load("go", **options), setup=setup), random.Random(seed)
    while not match.outcome:
        match.play(chance.choice([move for move in match.legal() if move != "resume"]))
    match.info = {"names": [AWKWARD, "White"], "comments": {"1": f"{AWKWARD}\nand more"}}
    return match


@pytest.fixture(scope="module")
def own_games():
    resigned = pegbox.Match(pegbox.load("go", size=19, komi=-3.5))
    resigned.play("t19")
    resigned.resign()
    return [
        resigned,
        random_game(1, size=5),
        random_game(2, komi=6.5, scoring="area", ko="superko"),
        random_game(3, size=13, handicap=4, supply="unlimited"),
        random_game(4, setup="black=a1,j9 white=e5 turn=white"),
    ]


@pytest.fixture(scope="module", params=["own", "go-9x9", "sgf-syntax"])
def matches(request, read):
    if request.param == "own":
        return request.getfixturevalue("own_games")
    paths = sorted((request.getfixturevalue("records") / request.param).rglob("*.sgf"))
    games = [game for path in paths for game in read(path.read_bytes())]
    return [game for game in games if isinstance(game, pegbox.Match)]


def test_sgfmill_reaches_the_same_board(write, matches):
    for match in matches:
        game = sgf.Sgf_game.from_bytes(write("sgf", [match]))
        board, moves = sgf_moves.get_setup_and_moves(game)
        for colour, point in moves:
            if point:
                board.play(*point, colour)
        stones = {common.format_vertex(p).lower(): c for c, p in board.list_occupied_points()}
        assert stones == {point: colour[0] for point, colour in match.view(0).pieces.items()}
        assert game.get_komi() == match.rules.komi
        names = [game.get_player_name(colour) or "" for colour in "bw"]
        assert names == match.info.get("names", ["", ""])


def test_sgfmill_gives_the_winner_and_the_comment(write, own_games):
    games = [sgf.Sgf_game.from_bytes(write("sgf", [match])) for match in own_games]
    winners = ["".join("bw"[seat] for seat in match.outcome.winners) for match in own_games]
    assert [game.get_winner() or "" for game in games] == winners
    assert games[1].get_main_sequence()[1].get("C") == f"{AWKWARD}\nand more"


def test_gnu_go_reaches_the_same_board_and_captures(gnugo, write, matches, tmp_path):
    questions = ["list_stones black", "list_stones white", "captures black", "captures white"]
    commands = []
    for number, match in enumerate(matches):
        (tmp_path / f"{number}.sgf").write_bytes(write("sgf", [match]))
        commands += [f"loadsgf {tmp_path / f'{number}.sgf'}", *questions, "get_komi"]
    replies = gnugo(commands)
    for number, match in enumerate(matches):
        _, black, white, *captures, komi = replies[6 * number : 6 * number + 6]
        stones = dict.fromkeys(black.lower().split(), "black")
        assert stones | dict.fromkeys(white.lower().split(), "white") == match.view(0).pieces
        assert tuple(map(int, captures)) == match.state.prisoners
        assert float(komi) == match.rules.komi
