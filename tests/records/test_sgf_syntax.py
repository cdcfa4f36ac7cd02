"""SGF files that other parsers are tested with."""

import json

import pytest

from pegbox import RecordError

COUNTING = ("dead:", "accept")
SET_UP_AFTER_THE_ROOT = {
    "compressed-point-list.sgf": ["C16", "C17", "D16", "D17"],
    "gameinfo.sgf": ["A9", "B8"],
}


@pytest.fixture(scope="module")
def files(records, answers):
    found = [(records / "sgf-syntax" / k["file"], k["games"]) for k in answers("sgf-syntax")]
    assert len(found) == 33
    return found


@pytest.fixture(scope="module")
def games(read, files):
    return [
        (path.name, game, known)
        for path, listed in files
        for game, known in zip(read(path.read_bytes()), listed, strict=True)
    ]


@pytest.fixture(scope="module")
def go_games(games):
    return [(name, match, known) for name, match, known in games if known["gm"] == 1]


def main_line(steps):
    """The moves as the answers spell them."""
    moves = [
        f"{'BW'[seat]} {text.upper()}" for seat, text in steps if not text.startswith(COUNTING)
    ]
    return [move.replace("PASS", "pass") for move in moves]


def test_each_go_game_gives_its_main_line(go_games):
    for name, match, known in go_games:
        expected = known["main_line"]
        while [move[2:] for move in expected[-3:]] == ["pass"] * 3:  # two end the play
            expected = expected[:-1]
        assert main_line((step.seat, step.text) for step in match.history) == expected, name
        has_variations = "variations were left out" in match.info.get("notes", [])
        assert has_variations == (known["leaves"] > 1), name


def test_each_go_game_starts_as_its_root_says(go_games):
    for name, match, known in go_games:
        stones = dict.fromkeys(known["root_black"], "black")
        stones |= dict.fromkeys(known["root_white"], "white")
        stones |= dict.fromkeys(SET_UP_AFTER_THE_ROOT.get(name, []), "black")
        start = match.view(0, step=0).pieces
        assert {point.upper(): colour for point, colour in start.items()} == stones, name
        assert match.rules.size == known["size"], name
        assert match.rules.komi == known.get("KM", match.rules.komi), name


def test_names_results_and_comments_arrive_in_any_encoding(go_games):
    for name, match, known in go_games:
        info = match.info
        black, white = info.get("names", [None, None])
        found = {"PB": black, "PW": white, "RE": info.get("result", {}).get("text")}
        assert all(found[key] == known[key] for key in found.keys() & known.keys()), name
        if comment := known.get("last_main_line_comment"):
            assert [*info["comments"].values()][-1].endswith(comment.strip()), name


def test_a_servers_territory_marks_give_its_score(go_games):
    scores = {name: m.outcome.scores for name, m, _ in go_games if m.outcome and m.outcome.scores}
    leads = {name: white - black for name, (black, white) in scores.items()}
    assert leads == {"panda1.sgf": 34.5, "game-001.sgf": 58.5}


def test_another_game_is_refused_by_its_number(games):
    others = [game for _, game, known in games if known["gm"] != 1]
    assert len(others) == 2
    assert all(isinstance(game, RecordError) and "GM is '19'" in str(game) for game in others)


def test_the_command_gives_the_same(command, files, go_games, tmp_path):
    (tmp_path / "all").write_bytes(b"\n".join(path.read_bytes() for path, _ in files))
    done = command("replay", tmp_path / "all", "--json")
    views = [json.loads(line) for line in done.stdout.splitlines()]
    notes = [view.pop("notes", None) for view in views]
    assert notes == [match.info.get("notes") for _, match, _ in go_games]
    assert views == [match.view(match.turn).as_dict() for _, match, _ in go_games]
    assert (done.returncode, done.stderr.count("Error")) == (1, 2)
