"""What a model makes of a state."""

import numpy as np
import pytest
from attrs import frozen

import pegbox
from pegbox_bots.learning.design import random_games
from pegbox_bots.learning.evaluator import Learned
from pegbox_bots.learning.untrained import untrained


@pytest.mark.parametrize(("game", "options"), [("morris", {}), ("gomoku", {"size": 9})])
def test_a_value_does_not_depend_on_the_states_before_it(game, options):
    rules, generator = pegbox.load(game, **options), np.random.default_rng(1)
    learned = untrained(rules, seed=1)
    tables = learned.model.parts[0]
    tables[:] = generator.normal(0, 0.1, len(tables))
    states = random_games(rules)[0][:300]
    in_turn_then_anywhere = states[:30] + [states[index] for index in generator.choice(300, 30)]
    used, fresh = learned.evaluator(), Learned(learned.encoding, learned.model).evaluator
    values = [used.logit(rules, state, 0) for state in in_turn_then_anywhere]
    expected = [fresh().logit(rules, state, 0) for state in in_turn_then_anywhere]
    assert values == pytest.approx(expected, abs=1e-4)
    assert len(set(values)) > 30


@frozen
class Stroll(pegbox.Rules):
    """Red steps to either side along a row, for ever."""

    board, seats = pegbox.grid(7, 1), ("red", "blue")

    def start(self, chance):
        return pegbox.Position(self.board.cell("a1"))

    def moves(self, state):
        yield pegbox.Moves(pegbox.PLACE, targets=self.board.touching(state.mine))

    def play(self, state, move):
        return pegbox.Position(move.target)

    def outcome(self, state):
        return None


def test_where_no_random_game_ends_an_untrained_model_likes_to_be_far_from_home():
    rules = Stroll()
    evaluator = untrained(rules, seed=1).evaluator()
    near, far = (pegbox.Position(rules.board.cell(name)) for name in ("a1", "g1"))
    assert evaluator.logit(rules, far, 0) > evaluator.logit(rules, near, 0) + 0.5


@frozen
class Tallies:
    first: tuple[int, ...]
    second: tuple[int, ...]
    seat: int


@frozen
class Tally(pegbox.Rules):
    """Its state is two long tuples of numbers, with the seat behind them."""

    length: int = pegbox.option(26, pegbox.between(1, 64))

    board, seats = pegbox.grid(1), ("red", "blue")

    def start(self, chance):
        return Tallies((0,) * self.length, (0,) * self.length, 0)

    def turn(self, state):
        return state.seat

    def pieces(self, state, seat):
        return 0, 0

    def moves(self, state):
        if not state.seat:
            yield pegbox.Move(pegbox.PLACE, target=self.board.cells)

    def play(self, state, move):
        return Tallies((1,) * self.length, (1,) * self.length, 1)

    def outcome(self, state):
        return pegbox.Outcome.draw("counted") if state.seat else None


@pytest.mark.parametrize(("length", "count"), [(26, 54), (64, 128)])
def test_long_tuples_do_not_crowd_out_the_other_fields(length, count):
    names = [gauge.name for gauge in untrained(Tally(length), seed=1).encoding.design.gauges]
    assert (len(names), "seat" in names) == (count, True)
