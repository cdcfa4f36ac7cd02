"""The rule set and the komi that a record of Go implies."""

import pytest

import pegbox
from pegbox import RecordError

RULE_SETS = ["japanese", "korean", "chinese", "aga", "new-zealand", "ing", "tromp-taylor"]


@pytest.mark.parametrize(
    ("rule", "ruleset"),
    [
        *((name.title(), name) for name in RULE_SETS),
        *[("JP", "japanese"), ("cn", "chinese"), ("NZ", "new-zealand"), ("GOE", "ing")],
        *[("New Zealand", "new-zealand"), ("French", "aga"), ("", "leaflet"), ("Ours", "leaflet")],
    ],
)
def test_ru_names_the_rule_set(read, rule, ruleset):
    options = read(f"(;RU[{rule}]KM[5.5])").rules.options
    assert (options["ruleset"], options["komi"], options["supply"]) == (ruleset, 5.5, "unlimited")


@pytest.mark.parametrize("ruleset", RULE_SETS)
def test_a_rule_set_reads_back(read, write, ruleset):
    match = pegbox.Match(pegbox.load("go", ruleset=ruleset, handicap=2))
    written = write("sgf", match)
    assert (read(written.data).rules, written.dropped) == (match.rules, ())


def test_handicap_stones_count_for_white_under_chinese_rules(sample, read, write):
    match = sample("handicap-chinese.sgf")
    assert match.outcome.scores == (45, 36 + 7.5 + 2)
    assert "notes" not in match.info
    assert read(write("sgf", match).data).outcome == match.outcome


def test_the_eyes_in_a_seki_are_no_territory_under_japanese_rules(sample):
    black, white = sample("seki.sgf").outcome.scores
    assert white - black == 0.5


def test_a_leaflet_game_keeps_its_score_or_is_noted(sample, read, write):
    match = read(write("sgf", sample("seki.sgf")).data, ruleset="leaflet")
    assert read(write("sgf", match).data).outcome == match.outcome
    match = read(
        write("sgf", sample("handicap-chinese.sgf")).data, ruleset="leaflet", scoring="area"
    )
    assert write("sgf", match).dropped == ("the option ruleset=leaflet was left out",)


def test_a_repetition_does_not_end_the_game(sample):
    match = sample("repeat.sgf")
    assert (len(match.history), match.outcome) == (16, None)


def test_a_game_that_breaks_its_superko_loads_with_a_note(sample, read, write):
    match = read(write("sgf", sample("repeat.sgf")).data.replace(b"Japanese", b"Tromp-Taylor"))
    assert len(match.history) == 16
    assert "ko=simple" in match.info["notes"][0]


def test_suicide_under_new_zealand_rules_only(sample, read, write):
    match = sample("suicide-nz.sgf")
    assert {cell for cell, piece in match.view(0).pieces.items() if piece == "black"} == {
        "e5",
        "f4",
    }
    with pytest.raises(RecordError, match="move 7"):
        read(write("sgf", match).data.replace(b"RU[NZ]", b"RU[Chinese]"))


def test_tromp_taylor_counts_at_once_unless_the_record_goes_on(read, steps):
    start = "(;SZ[5]RU[Tromp-Taylor]AB[ba:be]AW[ca:ce]"
    assert read(f"{start};B[];W[])").outcome.scores == (10, 15)
    assert steps(read(f"{start};B[];W[];B[aa])")) == "pass pass resume a5"
    assert read(f"{start};B[ee];W[];B[]TB[aa:ae]TW[da:ee])").outcome.scores == (10, 15)


def test_fox_counts_hundredths_of_a_stone(sample):
    assert sample("fox-komi.sgf").rules.options["komi"] == 7.5


@pytest.mark.parametrize("rule", ["Chinese", "Japanese"])
@pytest.mark.parametrize(
    ("written", "komi"),
    [(375, 7.5), (325, 6.5), (750, 7.5), (650, 6.5), (550, 5.5), (50, 0.5), (0, 0), (6.5, 6.5)],
)
def test_fox_komi(read, rule, written, komi):
    match = read(f"(;KM[{written}]RU[{rule}]AP[GNU Go:3.8]AP[foxwq])")
    assert (match.rules.options["komi"], match.info.get("notes")) == (komi, None)


@pytest.mark.parametrize(
    ("written", "komi"), [(375, 375), (-65, -65), (65000, 0), ("five", 0), ("nan", 0)]
)
def test_an_absurd_komi_gets_a_note(read, written, komi):
    match = read(f"(;KM[{written}];B[aa])")
    assert match.rules.options["komi"] == komi
    assert str(written) in match.info["notes"][0]
    assert "notes" not in read(f"(;KM[{written}];B[aa])", komi=7.5).info
