import copy
import json
import pickle
import re
from collections import Counter

import attrs
import pytest

from pegbox import (
    CHANCE,
    PASS,
    RESIGN,
    Game,
    Match,
    Move,
    MoveError,
    NotFoundError,
    OptionError,
    Outcome,
    RulesError,
)


def test_a_match_runs_to_its_end(noughts, played):
    match = played(noughts, "a1 b1 A2 b2")
    assert (match.turn, match.outcome) == (0, None)
    assert match.legal() == ["c1", "c2", "a3", "b3", "c3"]
    match.play("a3")
    assert (match.turn, match.legal(), match.outcome.winners) == (None, [], (0,))
    with pytest.raises(MoveError, match="the game is over: a row"):
        match.play("c3")


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ("a1", "a1 cannot be played now; choose from b1, c1"),
        ("z9", "'z9' is not a move on this board; choose from b1, c1"),
        ("a" * 2000, "at most 1000 characters"),
        (None, "a move is a text"),
    ],
    ids=["illegal", "unknown", "long", "none"],
)
def test_a_refused_move_is_explained_and_changes_nothing(noughts, played, move, message):
    match = played(noughts, "a1")
    before = match.to_record()
    with pytest.raises(MoveError, match=message):
        match.play(move)
    assert match.to_record() == before


def test_undo_takes_back_one_step_even_after_the_end(noughts, played):
    match = played(noughts, "a1 b1 a2 b2 a3")
    match.view(0)
    match.undo()
    match.play("c3")
    assert match.view(0) == played(noughts, "a1 b1 a2 b2 c3").view(0)
    with pytest.raises(MoveError, match="no move to take back"):
        Match(noughts).undo()


def texts(match):
    return " ".join(step.text for step in match.history)


def test_undo_turn_takes_back_the_replies_too(noughts, played):
    match = played(noughts, "a1 b1 a2 b2 a3")
    assert (match.turn_start(0), match.turn_start(1)) == (4, 3)
    match.undo_turn(1)
    assert (texts(match), match.turn) == ("a1 b1 a2", 1)
    match.undo_turn(1)
    assert texts(match) == "a1"
    with pytest.raises(MoveError, match="white has no move to take back"):
        match.undo_turn(1)
    with pytest.raises(NotFoundError, match="no seat 2"):
        match.undo_turn(2)
    assert texts(match) == "a1"


def test_undo_turn_keeps_the_opening_roll_and_drops_one_in_mid_turn(dice, played):
    class TwoGoes(type(dice)):
        """A roll opens each turn, which is: go, another roll, pass."""

        def start(self, chance):
            return attrs.evolve(super().start(chance), seat=CHANCE)

        def play(self, state, move):
            if move.kind == "pass":
                return attrs.evolve(state, seat=CHANCE, roller=(state.seat + 1) % 4)
            return attrs.evolve(state, seat=CHANCE if move.kind == "go" else state.roller)

    match = played(TwoGoes(), "go pass go", seed=1)
    whole = match.history
    assert [step.seat for step in whole] == [CHANCE, 0, CHANCE, 0, CHANCE, 1, CHANCE]
    match.undo_turn(1)
    assert (match.history, match.turn) == (whole[:5], 1)
    match.undo_turn(0)
    assert (match.history, match.turn) == (whole[:1], 0)


def test_a_resignation_in_ones_own_turn_is_that_turn(noughts, played):
    for resigner, kept in [(0, "a1 b1"), (1, "")]:
        match = played(noughts, "a1 b1")
        match.resign(resigner)
        match.undo_turn(0)
        assert (texts(match), match.turn) == (kept, 0)


def test_undo_turn_can_pass_over_forced_passes(dice, played):
    class Stuck(type(dice)):
        def moves(self, state):
            return [Move(PASS)] if state.seat == 0 and state.roller else super().moves(state)

        def play(self, state, move):
            return attrs.evolve(state, seat=(state.seat + 1) % 4, roller=1)

    match = played(Stuck(), "pass " * 6)
    assert (match.turn_start(0), match.turn_start(0, past_forced_passes=True)) == (4, 0)


def test_a_bots_answer_is_a_move_or_a_resignation(noughts):
    match = Match(noughts)
    match.play_or_resign("a1")
    match.play_or_resign(RESIGN)
    assert (texts(match), match.resigned) == ("a1", 1)


def test_a_team_resigns_together_and_undo_takes_that_back(dice):
    match = Match(dice)
    match.resign(2)
    assert match.outcome == Outcome((1, 3), "south has given up")
    assert match.view(0).legal == ()
    with pytest.raises(MoveError, match="the game is over"):
        match.resign()
    match.undo()
    assert (match.outcome, match.turn) == (None, 0)


def test_steps_typed_together_are_played_whole_or_not_at_all(treasure):
    match = Match(treasure)
    with pytest.raises(MoveError, match="the turn is over before 'a1'"):
        match.play("hide:a1+done+a1")
    assert match.history == ()
    match.play("hide:a1+done")
    assert [step.text for step in match.history] == ["hide:a1", "done"]


def test_the_third_appearance_of_a_position_draws(shuffle, played):
    there_and_back = "a1-a2 b1-b2 a2-a1 b2-b1 "
    match = played(shuffle(repetition="draw"), there_and_back * 2)
    assert match.outcome == Outcome.draw("the same position has come up three times")
    for _ in range(8):
        match.undo()
    for move in there_and_back.split():
        match.play(move)
    assert match.outcome is None


def test_a_forbidden_repeat_is_neither_listed_nor_played(shuffle, played):
    match = played(shuffle(repetition="forbidden"), "a1-a2 b1-b2 a2-a1")
    assert match.legal() == ["b2-b3"]
    with pytest.raises(MoveError, match="b2-b1 brings back an earlier position"):
        match.play("b2-b1")


def test_a_seat_with_only_forbidden_moves_draws(shuffle, played):
    match = played(shuffle(repetition="forbidden"), "a1-a2 b1-b2 a2-a1 b2-b3 a1-a2")
    assert match.outcome == Outcome.draw("every move would bring back an earlier position")


def test_progress_starts_the_turn_limit_afresh(shuffle, played):
    assert played(shuffle(turn_limit=3), "a1-a2 b1-b2 a2-a1").outcome.winners == ()
    match = played(shuffle(turn_limit=3), "a1-a2 b1-b2 a2-a3 b2-b1 a3-a2")
    assert match.outcome is None
    match.play("b1-b2")
    assert match.outcome == Outcome.draw("the game has gone on too long")


def test_the_turn_limit_also_ends_a_game_for_one(shuffle, played):
    class Alone(shuffle):
        seats = ("me",)

        def play(self, state, move):
            return attrs.evolve(state, mine=move.target)

    assert played(Alone(turn_limit=2), "a1-a2 a2-a1").outcome.winners == ()


def test_chance_plays_by_itself_and_undo_buys_no_other_roll(dice, played):
    for seed in range(10):
        match = played(dice, "go", seed=seed)
        first = match.history
        assert ([step.seat for step in first], match.turn) == ([0, CHANCE], 1)
        match.undo()
        assert match.history == ()
        match.play("go")
        assert match.history == first == played(dice, "go", seed=seed).history


def test_chance_follows_the_weights(dice, played):
    rolls = Counter(played(dice, "go", seed=seed).history[1].text for seed in range(400))
    assert rolls.keys() == {"roll1", "roll3"}
    assert 265 < rolls["roll3"] < 335


def test_matches_without_a_seed_differ(dice):
    assert Match(dice).seed != Match(dice).seed


@pytest.mark.parametrize("seed", ["1", 1.5, 1 << 64])
def test_a_bad_seed_is_refused(dice, seed):
    with pytest.raises(OptionError, match="the seed must be a whole number"):
        Match(dice, seed)


def test_any_kind_of_whole_number_is_stored_as_a_plain_one(dice):
    match = Match(dice, seed=True)
    match.resign(True)
    again = Match.from_record(json.loads(json.dumps(match.to_record())), dice)
    assert (again.seed, again.resigned) == (1, 1)


@pytest.mark.parametrize("seat", [-1, 2, "0"])
def test_an_unknown_seat_is_refused(noughts, seat):
    for action in (Match(noughts).view, Match(noughts).resign):
        with pytest.raises(NotFoundError, match="choose from 0 to 1"):
            action(seat)


def test_rules_that_get_stuck_are_blamed_and_the_match_survives(noughts):
    class Stuck(type(noughts)):
        def moves(self, state):
            return () if state.occupied else super().moves(state)

    match = Match(Stuck())
    with pytest.raises(RulesError, match="no move here, and no outcome"):
        match.play("a1")
    assert match.history == ()


@pytest.mark.parametrize(
    "setup", ["black=a1,b2 white=c3 turn=white", " Black = A1, B2;\nWHITE=c3, turn=1 "]
)
def test_a_set_up_lists_cells_by_colour(noughts, setup):
    match = Match(noughts, setup=setup)
    assert match.view(0).pieces == {"a1": "black", "b2": "black", "c3": "white"}
    assert match.turn == 1


def test_a_set_up_can_name_colours_that_hold_a_space(shuffle):
    match = Match(shuffle(), setup="player 1=a2 Player 2=b3 turn=player 2")
    assert match.view(0).pieces == {"a2": "player 1", "b3": "player 2"}
    assert match.turn == 1


@pytest.mark.parametrize(
    ("setup", "message"),
    [
        ("a1 b2", "a set-up reads like 'black=a1 turn=0'"),
        ("blak=a1", r"did you mean black\?"),
        ("black=z9", "no cell 'z9'"),
        ("black=a1 white=a1", "two pieces on a1"),
        ("turn=2", "no seat '2'"),
        pytest.param("black=" + "a1," * 50_000, "at most 100,000 characters", id="long"),
    ],
)
def test_a_bad_set_up_is_explained(noughts, setup, message):
    with pytest.raises(OptionError, match=message):
        Match(noughts, setup=setup)


def test_a_game_without_set_ups_says_so(treasure):
    with pytest.raises(OptionError, match="treasure cannot start from a set-up"):
        Match(treasure, setup="yellow=a1")


@pytest.mark.parametrize(
    ("scores", "winners"), [((1, 2, 0), (1,)), ((2, 2, 0), (0, 1)), ((2, 2, 2), ())]
)
def test_level_leaders_share_the_win_unless_all_are_level(scores, winners):
    assert Outcome.by_score(scores, "").winners == winners


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda match: pickle.loads(pickle.dumps(match))])
def test_a_copy_of_a_match_goes_its_own_way(noughts, played, clone):
    match = played(noughts, "a1")
    twin = clone(match)
    twin.play("b2")
    assert (match.to_record()["steps"], twin.to_record()["steps"]) == (["a1"], ["a1", "b2"])


def test_a_match_of_something_else_than_rules_names_the_cure(noughts):
    cures = {"go": "pegbox.load('go')", type(noughts): "Noughts()", Match(noughts): "match.rules"}
    cures[Game(type(noughts))] = "pegbox.load('noughts')"
    for given, cure in cures.items():
        with pytest.raises(TypeError, match=re.escape(f"write Match({cure})")):
            Match(given)
