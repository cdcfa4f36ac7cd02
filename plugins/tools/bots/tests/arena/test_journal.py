import contextlib
import json
import shutil
from pathlib import Path

import pytest

import pegbox
from pegbox_bots.arena import Forfeit, Plan, Result
from pegbox_bots.arena.journal import Journal, default_path, header_of

RESULTS = [
    Result(1, 7, (0, 1), (0,), (3, 1.5), "fünf", None, (0.1, 0.2), ("a1", "b2")),
    Result(2, 7, (1, 0), (1,), None, "forfeit", Forfeit(0, "hang", "slow"), (0.0, 0.0), ()),
]


def header(bots=("random", "random"), **settings):
    plan = Plan("gomoku", bots, **settings)
    return header_of(plan, pegbox.load("gomoku", **plan.options))


def resume(path, more=(), **settings):
    with contextlib.closing(Journal(path, header(**settings))) as journal:
        found = list(journal.read())
        for result in more:
            journal.append(result)
    return found


@pytest.fixture
def path(tmp_path):
    resume(tmp_path / "run.jsonl", RESULTS)
    return tmp_path / "run.jsonl"


def test_games_come_back_as_they_were_written(path):
    assert resume(path) == RESULTS


def test_a_file_cut_anywhere_keeps_its_whole_lines_and_is_mended(path):
    whole = path.read_bytes()
    ends = [index + 1 for index, byte in enumerate(whole) if byte == ord("\n")]
    for length in {*range(0, len(whole), 37), *ends, *(end - 1 for end in ends)}:
        path.write_bytes(whole[:length])
        kept = sum(end <= length for end in ends[1:])
        assert resume(path, RESULTS[kept:]) == RESULTS[:kept]
        assert path.read_bytes() == whole


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"seed": 1}, "seed 0 instead of 1"),
        ({"seconds": 2}, "seconds null instead of 2"),
        ({"options": {"size": "7"}}, "size 9 instead of 7"),
        ({"bots": ("random", "easy")}, "bots"),
        ({"opening": 2}, "opening"),
        ({"seconds": [1, None]}, r"seconds null instead of \[1, null\]"),
        ({"threads": 2}, "threads 1 instead of 2"),
        ({"clock": "cpu"}, 'clock "wall" instead of "cpu"'),
    ],
)
def test_another_run_is_refused_and_has_another_default_file(path, settings, named):
    before = path.read_bytes()
    with pytest.raises(pegbox.RecordError, match=f"another run, with {named}"):
        resume(path, RESULTS, **settings)
    assert path.read_bytes() == before
    assert default_path(header(**settings)) != default_path(header())


def test_a_longer_timeout_or_a_default_spelled_out_is_the_same_run(path):
    assert resume(path, timeout=500, options={"size": "9"}) == RESULTS


def test_a_run_finds_its_default_file_after_the_game_has_gained_an_option(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    older = header()
    del older["run"]["options"]["overline"]
    path = default_path(older)
    assert default_path(header()) != path
    path.write_text(json.dumps(older) + "\n")
    assert default_path(header()) == path
    assert default_path(header(seed=1)) != path


@pytest.mark.parametrize("text", [b"my notes", b"my notes\n", b"[1]\n", b"{}\n", b"\xff\xfe\n"])
def test_a_file_of_another_kind_is_left_alone(path, text):
    path.write_bytes(text)
    with pytest.raises(pegbox.RecordError, match="not a results file"):
        resume(path, RESULTS)
    assert path.read_bytes() == text


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b'"version": 2', b'"version": 3', "needs a newer pegbox"),
        (b'"number": 1', b'"numb', "line 2 is damaged"),
        (b'"players": [1, 0]', b'"players": [1, 5]', "line 3 is damaged"),
    ],
)
def test_damage_is_named(path, old, new, message):
    path.write_bytes(path.read_bytes().replace(old, new))
    with pytest.raises(pegbox.RecordError, match=message):
        resume(path)


def test_two_runs_cannot_share_a_file(path):
    with contextlib.closing(Journal(path, header())), pytest.raises(pegbox.RecordError) as caught:
        resume(path)
    assert "another run is writing" in str(caught.value)


def test_a_run_without_a_game_leaves_no_file(tmp_path):
    resume(tmp_path / "run.jsonl")
    assert not list(tmp_path.iterdir())


def test_a_bots_file_that_has_changed_makes_another_run(tmp_path):
    weights, path = tmp_path / "weights", tmp_path / "run.jsonl"
    bots = (f"trained:{weights}", "random")
    weights.write_text("old")
    resume(path, RESULTS, bots=bots)
    assert resume(path, bots=bots) == RESULTS
    weights.write_text("new")
    with pytest.raises(pegbox.RecordError, match="a bot's file has changed"):
        resume(path, bots=bots)


@pytest.mark.parametrize(
    ("version", "settings"),
    [(1, {}), (2, {"seconds": [0.05, None], "threads": [1, 2], "clock": "cpu"})],
)
def test_every_version_still_opens_and_resumes(tmp_path, monkeypatch, version, settings):
    monkeypatch.chdir(tmp_path)
    sample = Path(__file__).parent / "samples" / f"version-{version}.jsonl"
    path = Path(shutil.copy(sample, "arena-gomoku-0123abcd.jsonl"))
    settings = {"options": {"size": 5}} | settings
    assert default_path(header(**settings)) == path
    results = resume(path, RESULTS, **settings)
    assert [result.number for result in results] == [1, 2]
    for result in results:
        assert result.replay(pegbox.load("gomoku", size=5)).outcome.winners == result.winners
    assert resume(path, **settings) == results + RESULTS
    with pytest.raises(pegbox.RecordError, match="another run, with threads"):
        resume(path, **settings | {"threads": 3})
