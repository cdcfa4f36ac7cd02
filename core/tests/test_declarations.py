"""A slip in a game's declarations is named where it is made."""

import pytest

from pegbox import PLACE, Game, Rules, RulesError, between, option


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("board", lambda self: None, "Slip.board is a method: put @functools.cached_property"),
        ("board", 8, r"declare it like board = pegbox.grid\(8\)"),
        ("seats", 2, "Slip.seats is 2"),
        ("colours", {"red"}, "declare it like colours = "),
        ("kinds", PLACE, r"declare it like kinds = \(pegbox.PLACE,\)"),
        ("repetition", True, 'repetition = "draw"'),
        ("turn_limit", "200", "turn_limit = 200"),
    ],
)
def test_a_declaration_of_the_wrong_type(name, value, message):
    with pytest.raises(RulesError, match=message):
        type("Slip", (Rules,), {name: value})


def test_options_without_the_decorator():
    class Slip(Rules):
        size: int = option(3, between(3, 4))

    with pytest.raises(RulesError, match=r"Slip has options, so it needs .* @attrs\.frozen"):
        Game(Slip)


def test_help_in_the_place_of_the_range():
    with pytest.raises(TypeError, match="help="):
        option(False, "Whether pieces may fly")


def test_a_default_out_of_range():
    with pytest.raises(RulesError, match="default must be a whole number from 3 to 4, not 5"):
        option(5, between(3, 4))


def test_rules_in_the_place_of_their_class(noughts):
    with pytest.raises(RulesError, match="without brackets"):
        Game(noughts)


def test_a_page_may_be_named_by_a_text(noughts, tmp_path):
    (tmp_path / "rules.md").write_text("# Noughts")
    assert Game(type(noughts), page=str(tmp_path / "rules.md")).read_page() == "# Noughts"
