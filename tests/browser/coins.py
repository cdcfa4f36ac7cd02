"""A stranger's game that uses what the eight do not."""

from attrs import frozen

import pegbox as pb

SHOW = pb.Kind("show:{1..2}")


@frozen
class State:
    shown: tuple[int, ...] = ()
    pieces = (0, 0)

    @property
    def seat(self):
        return len(self.shown) % 2


@frozen
class Coins(pb.Rules[State], pb.Simultaneous, pb.OwnNotation, pb.Payoffs):
    """Both show a coin at once. Red wins if they are alike, and as a team, both do."""

    together: bool = pb.option(False, help="Play as a team")

    board = pb.grid(1)
    seats = ("red", "blue")
    kinds = (SHOW,)
    payoff_range = (-3, 3)
    keeps_secrets = True

    def start(self, chance):
        return State()

    def team(self, seat):
        return 0 if self.together else seat

    def is_sealed(self, state):
        return len(state.shown) < 2

    def moves(self, state):
        return [pb.Move(SHOW, piece=side) for side in (1, 2) if len(state.shown) < 2]

    def write_move(self, state, move):
        return "Heads" if move.piece == 1 else "Tails"

    def play(self, state, move):
        return State((*state.shown, move.piece))

    def outcome(self, state):
        if len(state.shown) < 2:
            return None
        if len(set(state.shown)) == 1:
            return pb.Outcome((0, 1) if self.together else (0,), "they are alike")
        return pb.Outcome.loss("they differ") if self.together else pb.Outcome.win(1, "they differ")

    def payoff(self, state, seat):
        return 3 if seat in self.outcome(state).winners else -3


game = pb.Game(Coins)
