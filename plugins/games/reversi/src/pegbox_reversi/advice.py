"""Advice for bots in Reversi: corners, safe buttons, and having more moves than the opponent."""

from functools import cached_property

from attrs import frozen

from pegbox import Advice, Cells, Move, Seat, each
from pegbox_reversi.rules import Reversi, State

BUTTON = 10  # what one button is worth when the game is over


@frozen(eq=False)
class ReversiAdvice(Advice[State]):
    """Scores are in tenths of a button."""

    rules: Reversi

    @cached_property
    def corners(self) -> Cells:
        board = self.rules.board
        return sum(cell for cell in each(board.cells) if board.touching(cell).bit_count() == 3)

    @cached_property
    def edges(self) -> Cells:
        board = self.rules.board
        return sum(cell for cell in each(board.cells) if board.touching(cell).bit_count() < 8)

    def turns_left(self, state: State) -> int:
        return len(self.rules.board) - state.occupied.bit_count()

    def score(self, state: State, seat: Seat) -> int:
        lead = self.lead(state)
        return lead if seat == state.seat else -lead

    def lead(self, state: State) -> int:
        """The score of the seat to move."""
        rules, mine, theirs = self.rules, state.mine, state.theirs
        my_moves = rules.flanking(mine, theirs).bit_count()
        their_moves = rules.flanking(theirs, mine).bit_count()
        buttons, left = mine.bit_count() - theirs.bit_count(), self.turns_left(state)
        if my_moves + their_moves == 0:  # as in tournaments, the empty squares go to the winner
            return BUTTON * (buttons + (left if buttons > 0 else -left if buttons < 0 else 0))
        mobility = 220 * (my_moves - their_moves) // (my_moves + their_moves + 4)
        last_move = 10 if left % 2 else -10
        return mobility + last_move + self.standing(mine, theirs) - self.standing(theirs, mine)

    def standing(self, own: Cells, other: Cells) -> int:
        """What one side's buttons are worth for where they stand."""
        board = self.rules.board
        empty = board.cells & ~(own | other)
        risky = own & board.touching(self.corners & empty)
        return (
            60 * (own & self.corners).bit_count()
            + 11 * self.safe(own).bit_count()
            - 55 * (risky & ~self.edges).bit_count()
            - 18 * (risky & self.edges).bit_count()
            - 3 * (empty & board.touching(own)).bit_count()
            - 3 * (own & board.touching(empty)).bit_count()
        )

    def safe(self, own: Cells) -> Cells:
        """The buttons that have the rim, or another safe button, beside them on every line."""
        board = self.rules.board
        found, grown = 0, own & self.corners
        while grown != found:
            found, grown = grown, own
            unsafe = board.cells & ~found
            for axis in board.axes:
                grown &= ~(board.step(unsafe, axis) & board.step(unsafe, board.opposite(axis)))
        return found

    def prior(self, state: State, move: Move) -> float:
        """Best first are the moves that leave the fewest replies, and no corner among them."""
        after = self.rules.play(state, move)
        replies = self.rules.flanking(after.mine, after.theirs)
        beside_corner = self.rules.board.touching(self.corners & ~after.occupied)
        merit = -replies.bit_count() - 2 * (replies & self.corners).bit_count()
        if move.target & self.corners:
            return merit + 3.0
        if move.target & beside_corner:
            return merit - (1.0 if move.target & self.edges else 3.0)
        return float(merit)
