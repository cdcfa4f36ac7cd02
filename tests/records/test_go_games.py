"""211 professional games on 9x9, from Andries Brouwer's collection."""

import pytest

LETTERS = "abcdefghj"
COLOURS = {"X": "black", "O": "white"}


def pieces_of(known):
    return {
        f"{letter}{9 - down}": COLOURS[sign]
        for down, row in enumerate(known["final_board"])
        for letter, sign in zip(LETTERS, row, strict=True)
        if sign != "."
    }


def black_lead(result):
    margin = float(result[2:] or 0)
    return margin if result[0] == "B" else -margin


def counted(match, dead):
    """The match after both have passed, marked these stones, and agreed."""
    while match.outcome:  # the file has a count of its own
        match.undo()
    while "pass" in match.legal():
        match.play("pass")
    for point in dead:
        if not match.rules.board.cell(point) & match.state.count.dead:
            match.play(f"dead:{point}")
    while not match.outcome:
        match.play("accept")
    return match


@pytest.fixture(scope="module")
def games(records, answers):
    found = [((records / "go-9x9" / k["file"]).read_bytes(), k) for k in answers("go-9x9")]
    assert len(found) == 211
    return found


def test_every_game_replays_to_its_board_and_captures(read, games):
    for data, known in games:
        (match,) = read(data)
        assert match.view(0).pieces == pieces_of(known), known
        assert match.state.prisoners == (known["captures_by_black"], known["captures_by_white"])
        assert (match.rules.komi, match.info["result"]["text"]) == (known["komi"], known["result"])


def test_the_command_replays_them_as_one_collection(replay, games, tmp_path):
    (tmp_path / "all").write_bytes(b"\n".join(data for data, _ in games))
    views = replay(tmp_path / "all")
    assert [view["pieces"] for view in views] == [pieces_of(known) for _, known in games]


def test_our_count_gives_the_recorded_score(read, write, games):
    scored = [(data, known) for data, known in games if known["score_reproduced"]]
    assert len(scored) == 118
    for data, known in scored:
        (match,) = read(data, scoring="territory")
        black, white = counted(match, known["dead"]).outcome.scores
        assert black - white == black_lead(known["result"]), known
        areas = [match.rules.territory(match.state, seat).bit_count() for seat in (0, 1)]
        assert areas == [known["territory_black"], known["territory_white"]], known
        assert read(write("sgf", [match]))[0].outcome == match.outcome, known
