import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from pegbox import Match, MoveError, RecordError, formats, record
from pegbox.files import LARGEST_FILE

pytestmark = pytest.mark.usefixtures("registered")

# Never edit a sample: it stands for the files that people have on their disks.
SAMPLES = Path(__file__).with_name("samples")
VERSION_1 = (SAMPLES / "version-1.json").read_text(encoding="utf-8")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "match.json"


def test_every_format_version_has_a_sample():
    versions = {json.loads(path.read_bytes())["version"] for path in SAMPLES.glob("version-*")}
    assert versions == set(range(1, record.VERSION + 1))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_opens(file, encoding):
    file.write_text(VERSION_1, encoding=encoding, newline="\r\n")
    match = Match.load(file)
    assert match.state.totals == (5, 0, 6, 1)
    assert (match.outcome.winners, match.info) == ((0, 2), {"names": ["Weiß"]})


@pytest.mark.parametrize(
    "text",
    [
        f"Club night\n\n```json\n{VERSION_1}```\n",
        json.dumps(json.loads(VERSION_1) | {"format": " PEGBOX", "version": 1.0}),
    ],
    ids=["fence", "another program"],
)
def test_an_untidy_file_opens(file, text):
    file.write_text(text, encoding="utf-8")
    assert Match.load(file).state.totals == (5, 0, 6, 1)


@pytest.mark.parametrize("bad", [VERSION_1[:-40], "7", '{"format": ' + "[" * 100_000], ids=len)
def test_a_damaged_game_in_a_list_is_named_and_the_rest_load(bad):
    first, second, third = formats.read(f"[{VERSION_1},{bad},{VERSION_1}]".encode(), "f")
    assert first.history == third.history
    assert str(second).startswith("f: game 2: ")


def test_a_list_that_is_cut_off_gives_its_whole_games():
    for rest in ("", ",", f",{VERSION_1[:-40]}"):
        whole, cut = formats.read(f"[{VERSION_1}{rest}".encode(), "f")
        assert whole.outcome
        assert "game 2: the JSON is cut off" in str(cut)


def test_a_format_that_knows_no_encodings_is_given_utf_8():
    saved = json.dumps(json.loads(VERSION_1) | {"info": {"names": ["表①"]}}, ensure_ascii=False)
    (match,) = formats.read(saved.encode("cp932"), "f", encoding="Shift-JIS")
    assert match.info["names"] == ["表①"]


@pytest.mark.parametrize("encoding", ["klingon", "punycode", "zlib", "unicode_escape", "a\0"])
def test_an_encoding_must_be_a_character_set(encoding):
    with pytest.raises(RecordError, match="there is no encoding"):
        list(formats.read(VERSION_1.encode(), "f", encoding=encoding))


def test_given_options_apply_to_a_record_without_any():
    saved = {"format": "pegbox", "version": 1, "game": "noughts", "steps": []}
    (match,) = formats.read(json.dumps(saved).encode(), "f", {"line": "2"})
    assert match.rules.line == 2


@pytest.mark.parametrize("seed", range(5))
def test_the_deal_and_the_rolls_come_from_the_file_and_not_from_the_seed(seed):
    match = Match.from_record(json.loads(VERSION_1) | {"seed": seed})
    assert match.state.totals == (5, 0, 6, 1)


def test_options_set_up_and_info_survive(noughts, file):
    match = Match(type(noughts)(line=2), setup="black=a1 turn=white")
    match.info["players"] = ["human", "easy"]
    match.play("c3")
    match.save(file)
    again = Match.load(file)
    assert (again.view(0), again.info) == (match.view(0), match.info)


def test_a_loaded_match_goes_on_as_the_saved_one_would(dice, played, file):
    played(dice, "go go", seed=3).save(file)
    again = Match.load(file)
    again.play("go")
    assert again.history == played(dice, "go go go", seed=3).history


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": "other"}, "not a saved match"),
        ({"version": 2}, "format version 2, which needs a newer pegbox"),
        ({"version": 0}, 'a known "version"'),
        ({"game": "dize"}, r"no game 'dize' \(did you mean dice\?\)"),
        ({"options": {"size": 3}}, "no dice option 'size'"),
        ({"steps": ["go", "roll1", "roll1"]}, r"step 3 \('roll1'\): roll1 cannot be played now"),
        ({"steps": ["pass", 7]}, r"step 2 \(7\): a move must be a text"),
        ({"steps": ["go", "roll3", *["pass"] * 3, "go", "roll3", "go"]}, "step 8 .* game is over"),
        ({"steps": "go"}, '"steps" must be a list'),
        ({"steps": ["pass"] * 100_001}, "limit of 100,000 steps"),
        ({"deal": [0, 0]}, "too short"),
        ({"deal": [0] * 5}, "too long"),
        ({"deal": [0, 5, 0, 0]}, "draw 2 of the deal is out of range"),
        ({"deal": ["0"]}, '"deal" must list whole numbers'),
        ({"resigned": 4}, "no seat 4"),
        ({"seed": True}, '"seed" must be a whole number'),
        ({"info": {"a": json.loads("[" * 100 + "]" * 100)}}, "deeper than the limit of 100"),
        ({"info": {"a": [float("nan")]}}, "it holds nan"),
        ({"version": 1.5}, '"version" must be a whole number'),
        ({"info": []}, '"info" must be an object'),
    ],
)
def test_a_bad_record_is_explained_with_the_files_name(file, change, message):
    file.write_text(json.dumps(json.loads(VERSION_1) | change))
    with pytest.raises(RecordError, match=rf"match\.json: .*{message}"):
        Match.load(file)


def test_a_file_cut_off_anywhere_names_the_last_whole_step(file):
    steps_begin = VERSION_1.index('"go"')
    for end in range(1, len(VERSION_1.rstrip())):
        file.write_text(VERSION_1[:end])
        whole = min(VERSION_1[steps_begin:end].count('"') // 2, 5)
        place = f"after step {whole}" if whole else "before the first step"
        with pytest.raises(RecordError, match=rf"match\.json: .*cut off .*, {place}$"):
            Match.load(file)


@pytest.mark.parametrize("data", [b"", b"hello", b"[]", b"\xff\x00\xfe", b"[" * 100_000], ids=len)
def test_other_files_are_not_saved_matches(file, data):
    file.write_bytes(data)
    with pytest.raises(RecordError, match="not a saved match"):
        Match.load(file)


def test_a_file_past_the_limit_is_refused(file):
    file.touch()
    os.truncate(file, LARGEST_FILE + 1)
    with pytest.raises(RecordError, match="limit of 64 MB"):
        Match.load(file)


@pytest.mark.parametrize("name", ["missing/match.json", ".", "a\0b"], ids=repr)
def test_a_path_that_cannot_be_used_is_explained(noughts, tmp_path, name):
    with pytest.raises(RecordError, match="cannot read it"):
        Match.load(tmp_path / name)
    with pytest.raises(RecordError, match="cannot write it"):
        Match(noughts).save(tmp_path / name)


def test_a_record_is_not_replayed_under_the_rules_of_another_game(noughts):
    with pytest.raises(RecordError, match="a match of 'dice', not of noughts"):
        Match.from_record(json.loads(VERSION_1), noughts)


def test_a_failed_save_leaves_the_old_file_and_no_other(noughts, file, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    file.write_text("old")
    match = Match(noughts)
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(RecordError, match="No space left"):
        match.save(file)
    match.info["when"] = object()
    with pytest.raises(RecordError, match="info is not JSON"):
        match.save(file)
    assert (list(file.parent.iterdir()), file.read_text()) == ([file], "old")


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links and file modes")
def test_saving_keeps_a_link_and_a_private_mode(noughts, file):
    file.touch(0o600)
    link = file.with_name("link.json")
    link.symlink_to(file)
    Match(noughts).save(link)
    assert link.is_symlink()
    assert (file.stat().st_mode & 0o777, Match.load(file).turn) == (0o600, 0)


def test_a_match_stops_at_the_last_step_that_can_be_read(dice, played, file, monkeypatch):
    for module in ("match", "record"):
        monkeypatch.setattr(f"pegbox.{module}.MOST_STEPS", 4)
    match = played(dice, "pass pass pass")
    with pytest.raises(MoveError, match="the limit of 4 steps"):
        match.play("go")  # its roll would be the fifth
    match.play("pass")
    with pytest.raises(MoveError, match="the limit of 4 steps"):
        match.play("pass")
    match.save(file)
    assert Match.load(file, dice).history == match.history


@pytest.mark.parametrize("limit", ["LARGEST_FILE", "_MOST_BRACKETS"])
def test_what_is_too_large_to_read_is_not_saved(noughts, file, monkeypatch, limit):
    monkeypatch.setattr(f"pegbox.record.{limit}", 1000)
    match = Match(noughts)
    match.info["notes"] = "[" * 1001
    with pytest.raises(RecordError, match="the limit of"):
        match.save(file)
    assert not file.exists()


@pytest.mark.skipif(os.name != "posix", reason="elsewhere a scratch file goes by its age alone")
def test_a_killed_writers_scratch_file_goes_with_the_next_write(noughts, file):
    script = (
        "import os, sys; from pegbox.formats import write_file\n"
        "os.fsync = lambda _: os.kill(os.getpid(), 9); write_file(sys.argv[1], b'half')"
    )
    subprocess.run([sys.executable, "-c", script, file.with_name("other.json")], check=False)
    assert len(list(file.parent.glob(".*.tmp"))) == 1
    old, *kept = (
        file.with_name(name)
        for name in (".0123456789ab.tmp", f".pegbox-{os.getpid()}-0123456789ab.tmp", ".notes.tmp")
    )
    for path in (old, *kept):
        path.touch()
    for path in (old, kept[1]):
        os.utime(path, (0, 0))
    Match(noughts).save(file)
    assert set(file.parent.iterdir()) == {file, *kept}
