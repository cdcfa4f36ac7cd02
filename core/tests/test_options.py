from fractions import Fraction

import attrs
import pytest

from pegbox import Game, OptionError, between, option


@pytest.fixture
def game(noughts):
    @attrs.frozen
    class TunedUp(type(noughts)):
        komi: float = option(0.5, between(-10, 2_000_000), "Points for going second")
        first: str | int = option("lot", ("lot", 0, 1))
        flying: bool = option(False)

    return Game(TunedUp)


def test_options_describe_themselves(game):
    assert game.id == "tuned-up"
    assert {found.name: found.allowed for found in game.options} == {
        "line": "a whole number from 2 to 3",
        "komi": "a number from -10 to 2000000",
        "first": "lot, 0 or 1",
        "flying": "false or true",
    }
    assert game.load().options == {"line": 3, "komi": 0.5, "first": "lot", "flying": False}


@pytest.mark.parametrize(
    ("name", "given", "value"),
    [
        ("line", " 2 ", 2),
        ("line", 2.0, 2),
        ("line", Fraction(2), 2),
        ("komi", "6,5", 6.5),
        ("komi", 7, 7.0),
        ("first", "LOT", "lot"),
        ("first", "0", 0),
        ("flying", "Yes", True),
        ("flying", "off", False),
    ],
)
def test_a_value_may_be_given_as_a_text_or_as_any_number(game, name, given, value):
    assert repr(game.load(**{name: given}).options[name]) == repr(value)


@pytest.mark.parametrize(
    ("name", "given"),
    [
        *(("line", bad) for bad in (4, 2.5, True, None, [2], "", "9" * 5000)),
        pytest.param("line", 10**5000, id="huge"),
        *(("komi", bad) for bad in ("nan", "inf", -11)),
        ("first", True),
        ("flying", "maybe"),
    ],
    ids=lambda value: str(value)[:8],
)
def test_a_bad_value_is_refused_briefly_with_what_is_allowed(game, name, given):
    with pytest.raises(OptionError, match=f"^{name} must be .*, not .{{1,45}}$"):
        game.load(**{name: given})


def test_the_class_checks_its_options_too(game):
    with pytest.raises(OptionError, match="line must be"):
        game.rules(line=9)


def test_a_misspelt_option_gets_the_nearest_name(game):
    with pytest.raises(OptionError, match=r"'kmoi' \(did you mean komi\?\); choose from line"):
        game.load(kmoi=1)


def test_an_option_needs_a_range_or_choices():
    with pytest.raises(TypeError, match="between"):
        option(3)
