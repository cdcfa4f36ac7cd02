import pytest

from pegbox import Match, MoveError, OptionError
from pegbox_kalah.rules import Kalah


def after(move, seeds, turn="south"):
    match = Match(Kalah(), setup=f"seed={seeds} turn={turn}")
    match.play(move)
    return match


def heaps(match):
    return {name: heap["seed"] for name, heap in match.view(0).counts.items()}


def test_seeds_go_round_through_the_own_store():
    match = after("e", "a:1,e:4,l:1")
    assert (heaps(match), match.turn) == ({"a": 1, "f": 1, "south": 1, "g": 1, "h": 1, "l": 1}, 1)


def test_the_other_store_is_skipped():
    assert heaps(after("f", "f:8,a:1,g:1"))["a"] == 2
    assert "south" not in heaps(after("l", "l:8,g:1,a:1", turn="north"))


def test_a_last_seed_in_the_store_earns_another_move():
    assert after("e", "e:2,g:1").turn == 0


def test_a_last_seed_in_an_empty_pit_captures_the_pit_opposite():
    assert heaps(after("a", "a:2,j:5,g:1")) == {"b": 1, "south": 6, "g": 1}


def test_nothing_is_captured_from_an_empty_pit():
    assert heaps(after("a", "a:2,g:1")) == {"b": 1, "c": 1, "g": 1}


def test_thirteen_seeds_end_in_their_own_pit_and_capture():
    found = heaps(after("a", "a:13,l:2"))
    assert (found["south"], found.keys() & {"a", "l"}) == (5, set())


def test_when_a_row_is_empty_the_other_goes_to_its_owner():
    match = after("f", "f:1,h:3,south:5,north:4")
    assert heaps(match) == {"south": 6, "north": 7}
    assert (match.outcome.winners, match.outcome.scores) == ((1,), (6, 7))


@pytest.mark.parametrize(("move", "why"), [("b", "empty"), ("g", "own side"), ("south", "store")])
def test_a_refusal_says_why(move, why):
    with pytest.raises(MoveError, match=why):
        after(move, "a:1,g:1")


def test_a_set_up_holds_no_more_seeds_than_a_store():
    with pytest.raises(OptionError, match="255"):
        Match(Kalah(), setup="seed=a:200,g:200")
