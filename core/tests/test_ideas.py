"""A game's own notation, payoffs, a lone seat's loss, secrets for good, and whole turns."""

import attrs
import pytest

from pegbox import (
    Engine,
    Kind,
    Match,
    Move,
    MoveError,
    OptionError,
    Outcome,
    OwnNotation,
    Payoffs,
    Rules,
    grid,
)

TAKE = Kind("take{1..2}")


@attrs.frozen
class Pile:
    left: int = 5
    seat: int = 0
    pieces = (0, 0)


@attrs.frozen
class Nim(Rules[Pile]):
    """Who takes one goes again, and who takes the last wins."""

    board = grid(1)
    seats = ("red", "blue")
    kinds = (TAKE,)

    def start(self, chance):
        return Pile()

    def moves(self, state):
        yield from (Move(TAKE, piece=count) for count in (1, 2) if count <= state.left)

    def play(self, state, move):
        left = state.left - move.piece
        return Pile(left, 1 - state.seat if move.piece == 2 and left else state.seat)

    def outcome(self, state):
        scores = (-2, 2) if state.seat else (2, -2)
        return None if state.left else Outcome.by_score(scores, "the last")


def after(rules, moves="", setup=None):
    match = Match(rules, seed=0, setup=setup)
    for text in moves.split():
        match.play(text)
    return match


class Spelled(Nim, OwnNotation):
    def write_move(self, state, move):
        return f"{'bB'[move.piece - 1]}{state.left}" + "#" * (move.piece == state.left)

    def read_setup(self, text):
        if text.startswith("Pile"):
            raise OptionError("a pile needs a number")
        return Pile(int(text)) if text.isdigit() else None

    def write_setup(self, state):
        return str(state.left)


def test_people_read_and_type_the_games_own_moves_and_programs_keep_theirs():
    match = after(Spelled(), "B5 b3! take2")
    assert [step.written for step in match.history] == ["B5", "b3", "B2#"]
    assert match.to_record()["steps"] == ["take2", "take1", "take2"]
    data = after(Spelled(), "b5").view(0).as_dict()
    assert (data["written"], data["as_setup"]) == ({"take1": "b4", "take2": "B4"}, "4")
    assert data["history"] == [{"seat": 0, "text": "take1", "public": "take1", "written": "b5"}]


def test_letter_case_counts_only_where_it_must():
    assert after(Spelled(), "B1", setup="1").outcome
    with pytest.raises(MoveError, match="choose from b5, B5"):
        after(Spelled(), "b4")


def test_a_game_reads_its_own_set_up_first():
    record = after(Spelled(), "b9", setup=" 9 ").to_record()
    assert Match.from_record(record, Spelled()).state == Pile(8)
    with pytest.raises(OptionError, match="needs a number"):
        Match(Spelled(), setup="Pile")
    with pytest.raises(OptionError, match="a set-up reads like"):
        Match(Spelled(), setup="heap")


class Staked(Nim, Payoffs):
    payoff_range = (-3, 3)


def test_payoffs_are_the_scores_and_giving_up_pays_the_least():
    assert after(Staked(), "take2 take1 take2").view(0).as_dict()["outcome"]["payoffs"] == [-2, 2]
    match = after(Staked())
    assert match.payoffs is None
    match.resign()
    assert match.payoffs == (-3, 3)


def test_an_old_games_helpers_are_left_alone():
    def fail(*arguments):
        raise AssertionError

    names = "payoff payoff_range is_sealed write_move read_move read_setup keeps_secrets"
    match = after(type("Old", (Nim,), dict.fromkeys(names.split(), fail))(), "take2 take1 take2")
    assert match.payoffs == (-1, 1)
    assert match.view(0).as_dict().keys() == after(Nim()).view(0).as_dict().keys()


class Alone(Nim):
    seats = ("red",)

    def turn(self, state):
        return 0

    def pieces(self, state, seat):
        return (0,)

    def outcome(self, state):
        return None if state.left else Outcome.loss("stuck")


def test_one_seat_can_lose():
    view = after(Alone(), "take2 take1 take2").view(0)
    assert (view.payoffs, view.as_dict()["outcome"]["lost"]) == ((-1,), True)
    assert view.scene().prompt == "The game is lost: stuck."


def test_a_lone_seat_that_breaks_even_has_drawn():
    class Even(Alone, Payoffs):
        payoff_range = (-1, 2)

        def payoff(self, state, seat):
            return 0

    assert not after(Even(), "take2 take1 take2").view(0).is_lost


@pytest.mark.parametrize("for_good", [False, True])
def test_a_game_may_keep_its_secrets_after_its_end(for_good):
    class Hidden(Nim):
        keeps_secrets = for_good

        def seen(self, state, seat):
            return attrs.evolve(state, left=-1)

    view = after(Hidden(), "take2 take1 take2").view(0)
    assert view.state.left == (-1 if for_good else 0)
    assert view.history[-1].text == ("?" if for_good else "take2")


def test_perft_counts_whole_turns():
    # 2, 12, 112, 1112 and 11111; the last two end the game.
    assert [Engine(Nim()).perft(depth, turns=True) for depth in (0, 1, 2)] == [1, 5, 6]
    assert Engine(Alone()).perft(2, turns=True) == Engine(Alone()).perft(2)
