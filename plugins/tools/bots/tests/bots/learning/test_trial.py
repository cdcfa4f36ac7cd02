"""The score that training reports."""

import pytest
from attrs import frozen

import pegbox as pb
from pegbox_bots.learning.trial import Score, Trial
from pegbox_bots.learning.untrained import untrained


@frozen
class Prize(pb.Rules, pb.Payoffs):
    """One move earns 3 of 4 points, and no win."""

    board, seats, payoff_range = pb.grid(1), ("red",), (0, 4)

    def start(self, chance):
        return pb.Position()

    def turn(self, state):
        return 0

    def pieces(self, state, seat):
        return (state.mine,)

    def moves(self, state):
        yield pb.Moves(pb.PLACE, targets=self.board.cells & ~state.mine)

    def play(self, state, move):
        return pb.Position(move.target)

    def outcome(self, state):
        return pb.Outcome.loss("nearly") if state.mine else None

    def payoff(self, state, seat):
        return 3


def test_payoffs_count_and_a_solitaire_is_played_by_both_bots():
    score = Trial(Prize(), untrained(Prize(), seed=1)).play(seconds=0)
    assert score == Score(share=0.75, games=1, untrained=0.75)
    assert str(score) == "it scores 75% in 1 quick game, and the untrained bot 75%"


def test_a_first_round_that_passes_its_limit_is_given_up():
    with pytest.raises(TimeoutError):
        Trial(Prize(), untrained(Prize(), seed=1)).play(seconds=1, limit=-1)
