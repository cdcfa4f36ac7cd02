"""The smallest game worth compiling. Tests copy this file, and edit the copy."""

from attrs import frozen

from pegbox import PLACE, Moves, Outcome, Position, Rules, between, grid, option

BONUS = 0


@frozen
class Counting(Rules):
    """Fill a row of holes."""

    goal: int = option(3, between(1, 4), "Buttons that win")

    board = grid(8, 1)
    seats = ("red", "blue")

    def start(self, chance):
        return Position()

    def moves(self, state):
        if not self.outcome(state):
            yield Moves(PLACE, targets=self.board.cells & ~state.occupied)

    def play(self, state, move):
        return state.after(state.mine | move.target, state.theirs)

    def outcome(self, state):
        placed = state.theirs.bit_count()
        if placed + BONUS >= self.goal:
            return Outcome.win(1 - state.seat, "enough buttons")
        return None
