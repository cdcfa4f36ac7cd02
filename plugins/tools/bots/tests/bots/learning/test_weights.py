"""The file of weights: its samples, and files that are damaged, foreign or hostile."""

import json
import zlib

import numpy as np
import pytest
from attrs import frozen

import pegbox
from pegbox import Chance, Match, RecordError
from pegbox_bots.learning.weights import WeightsFile, write_exactly, write_rounded


def rewritten(path, change=lambda header: None, packed=None):
    """The file with another header or other weights, and a checksum that fits."""
    first, line, old = path.read_bytes()[:-4].split(b"\n", 2)
    change(header := json.loads(line))
    data = b"\n".join([first, json.dumps(header).encode(), old if packed is None else packed])
    path.write_bytes(data + zlib.crc32(data).to_bytes(4, "little"))
    return path


def refusal(path, rules):
    with pytest.raises(RecordError) as caught:
        WeightsFile.read(path).learned_for(rules)
    assert str(caught.value).startswith(str(path))
    return str(caught.value)


@pytest.mark.parametrize(
    ("name", "games", "logits"),
    [
        ("version-1.weights", 3000, [5.0053, 0.0680, 5.1878]),
        ("version-1.weights.unfinished", 736, [3.9886, 0.1791, 4.3226]),
    ],
)
def test_version_1_keeps_its_meaning(samples, pair, name, games, logits):
    file, rules = WeightsFile.read(samples / name), pair()
    start, evaluator = rules.start(Chance()), file.learned_for(rules).evaluator()
    states = [start, *(rules.play(start, rules.notation.move(number)) for number in (0, 1))]
    assert file.header.effort.games == games
    assert [evaluator.logit(rules, state, 0) for state in states] == pytest.approx(logits, abs=1e-3)


@pytest.mark.parametrize(("write", "error"), [(write_exactly, 0), (write_rounded, 1 / 512)])
def test_weights_come_back_as_they_were_written(samples, pair, write, error):
    file = WeightsFile.read(samples / "version-1.weights.unfinished")
    model = file.learned_for(pair()).model
    write(samples / "copy", file.header, model)
    copy = WeightsFile.read(samples / "copy").learned_for(pair()).model
    for ours, theirs in zip(model.parts, copy.parts, strict=True):
        assert np.abs(ours - theirs).max() <= error < np.abs(ours).max()


def test_any_cut_or_changed_byte_is_noticed(weights, pair):
    whole = weights.read_bytes()
    for at in range(17, len(whole), 41):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]):
            weights.write_bytes(damaged)
            assert "damaged or cut short" in refusal(weights, pair())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a file of weights"),
        (b"\x80\x04\x95pickled", "not a file of weights"),
        (b"pegbox weights 2\nwhatever comes then", "format version 2; upgrade pegbox"),
    ],
)
def test_other_files_are_refused(weights, pair, data, cause):
    weights.write_bytes(data)
    assert cause in refusal(weights, pair())


def test_other_rules_are_refused(weights, pair):
    @frozen
    class Pair(pair):
        seats = ("north", "south")

    assert "it is for 'pair', not for gomoku" in refusal(weights, pegbox.load("gomoku"))
    assert "it is for length 4, not for length 5" in refusal(weights, pair(length=5))
    assert "other cells, seats or pieces here; train it again" in refusal(weights, Pair())


def test_a_file_may_serve_any_value_of_an_option(samples, weights, pair, choose):
    assert choose(Match(pair(is_loud=True)), f"learned:{weights}", iterations=9) in ("b1", "c1")
    assert "for is_loud" in refusal(samples / "version-1.weights.unfinished", pair(is_loud=True))


@pytest.mark.parametrize(
    ("part", "name", "value", "cause"),
    [
        ("effort", "games", "many", "header is damaged"),
        ("subject", "options", {"length": [4]}, "header is damaged"),
        ("design", "heights", [1], "does not fit pair"),
        ("design", "heights", [10**12, 1], "does not fit pair"),
        ("design", "outputs", 0, "does not fit pair"),
        ("design", "families", [[[0, 99]]], "does not fit pair"),
        ("design", "families", [[]], "does not fit pair"),
        ("design", "families", [[[0] * 24]], "more than 10,000,000 weights"),
        ("design", "families", [[[0, 1]]], "do not fit its header"),
        ("design", "marks", ["__class__"], "other fields"),
        ("design", "phase", {"name": "", "low": 0, "step": 0, "levels": 2}, "does not fit pair"),
    ],
)
def test_a_forged_header_never_reaches_machine_code(weights, pair, part, name, value, cause):
    rewritten(weights, lambda header: header[part].update({name: value}))
    assert cause in refusal(weights, pair())


@pytest.mark.parametrize("scales", [[], [0, 1, 1], [1, 1]])
def test_forged_scales_are_refused(weights, pair, scales):
    rewritten(weights, lambda header: header.update(scales=scales))
    assert "do not fit its header" in refusal(weights, pair())


def test_weights_must_be_finite_and_as_many_as_the_header_says(samples, pair):
    path = samples / "version-1.weights.unfinished"
    count = sum(part.size for part in WeightsFile.read(path).learned_for(pair()).model.parts)
    for data in (np.full(count, np.nan, "<f4").tobytes(), bytes(10**7), b""):
        assert "do not fit" in refusal(rewritten(path, packed=zlib.compress(data)), pair())
