"""The game that the sample weights are for."""

from functools import cached_property

from attrs import frozen

import pegbox as pb


@frozen
class Pair(pb.Rules):
    """Be the first with two buttons side by side. Only a start away from the ends wins."""

    length: int = pb.option(4, pb.between(3, 9))
    is_loud: bool = pb.option(False)

    seats = ("red", "blue")

    @cached_property
    def board(self):
        return pb.grid(self.length, 1)

    def start(self, chance):
        return pb.Position()

    def moves(self, state):
        if not self.outcome(state):
            yield pb.Moves(pb.PLACE, targets=self.board.cells & ~state.occupied)

    def play(self, state, move):
        return state.after(state.mine | move.target, state.theirs)

    def outcome(self, state):
        if self.board.has_line(state.theirs, 2):
            return pb.Outcome.win(1 - state.seat, "a pair")
        return pb.Outcome.draw("full") if state.occupied == self.board.cells else None
