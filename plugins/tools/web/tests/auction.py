"""A game of sealed bids, which can keep them secret for good."""

from attrs import frozen

import pegbox as pb

BID = pb.Kind("bid:{1..3}")


@frozen
class State:
    bids: tuple[int, ...] = ()

    @property
    def seat(self):
        return len(self.bids) % 3


@frozen
class Auction(pb.Rules[State], pb.Simultaneous):
    """Bid twice. The last seat wins."""

    seats = ("red", "blue", "green")
    kinds = (BID,)

    def start(self, chance):
        return State()

    def moves(self, state):
        return [pb.Move(BID, piece=bid) for bid in (1, 2, 3) if len(state.bids) < 6]

    def play(self, state, move):
        return State((*state.bids, move.piece))

    def outcome(self, state):
        return pb.Outcome.win(2, "sold") if len(state.bids) == 6 else None


game = pb.Game(Auction)
