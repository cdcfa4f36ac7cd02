import json

import pytest

from pegbox import Chance, Match, MoveError, NotFoundError, RulesError


def test_a_view_as_data(noughts, played):
    match = played(noughts, "a1 b1 a2 b2")
    data = json.loads(json.dumps(match.view(0).as_dict()))
    assert data.items() >= {"game": "noughts", "turn": 0, "step": 4, "outcome": None}.items()
    assert data["legal"] == match.legal()
    assert data["pieces"] == {"a1": "black", "a2": "black", "b1": "white", "b2": "white"}
    match.play("a3")
    assert match.view(1).as_dict()["outcome"] == {"winners": [0], "scores": None, "reason": "a row"}


def test_only_the_seat_to_move_has_legal_moves(noughts):
    assert [len(Match(noughts).view(seat).legal) for seat in (0, 1, None)] == [9, 0, 0]


def test_a_view_can_look_back(noughts, played):
    match = played(noughts, "a1 b1 a2 b2 a3")
    view = match.view(1, step=1)
    assert (view.pieces, view.path, view.turn) == ({"a1": "black"}, ("a1",), 1)
    assert (view.legal, view.outcome, len(view.history)) == ((), None, 1)
    with pytest.raises(NotFoundError, match="no step 6; choose from 0 to 5"):
        match.view(1, step=6)


@pytest.mark.parametrize("seat", [1, None])
@pytest.mark.parametrize("step", [None, 1])
def test_a_secret_changes_nothing_in_the_views_of_others(treasure, played, seat, step):
    one = played(treasure, "hide:a1 done c1", seed=1).view(seat, step)
    other = played(treasure, "hide:b1 done c1", seed=2).view(seat, step)
    assert one == other
    assert (one.history[0].text, one.history[0].move) == ("?", None)


def test_a_seat_sees_its_own_secret_and_all_see_it_at_the_end(treasure, played):
    match = played(treasure, "hide:a1 done")
    assert match.view(0).pieces == {"a1": "yellow"}
    assert (match.view(0).history[0].text, match.view(0).history[0].public) == ("hide:a1", "?")
    match.play("a1")
    assert match.view(None).pieces == {"a1": "yellow"}
    assert match.view(None).history[0].text == "hide:a1"
    match.undo()
    assert match.view(None).history[0].text == "?"


def test_an_explanation_is_made_from_what_the_mover_sees(treasure, played):
    with pytest.raises(MoveError, match=r"the treasure is at \[\]"):
        played(treasure, "hide:a1 done c1 c1")


def test_imagining_gives_the_true_state_only_without_secrets(noughts, treasure, played):
    match = played(noughts, "a1")
    assert match.view(1).imagine(Chance()) == match.state
    with pytest.raises(RulesError, match="write `imagine`"):
        Match(treasure).view(1).imagine(Chance())
