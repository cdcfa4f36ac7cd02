"""Advice for bots in Nine Men's Morris: buttons first, then room to move and mills to come."""

from functools import cached_property

from attrs import frozen

from pegbox import Advice, Cells, Seat
from pegbox_morris.rules import MILL, Morris, State

BUTTON = 100


@frozen(eq=False)
class MorrisAdvice(Advice[State]):
    """Scores are in hundredths of a button."""

    rules: Morris

    @cached_property
    def mills(self) -> tuple[Cells, ...]:
        board = self.rules.board
        return tuple(line.cells for line in board.lines(board.cells, MILL))

    def score(self, state: State, seat: Seat) -> int:
        lead = self.standing(state.mine, state.theirs, state.my_hand)
        lead -= self.standing(state.theirs, state.mine, state.their_hand)
        lead += BUTTON if state.removing else 0
        return lead if seat == state.seat else -lead

    def standing(self, own: Cells, other: Cells, hand: int) -> int:
        board = self.rules.board
        empty = board.cells & ~(own | other)
        buttons = own.bit_count() + hand
        can_fly = self.rules.flying and buttons == MILL
        worth = BUTTON * buttons
        for direction in board.directions:
            worth += 7 * (board.step(own, direction) & empty).bit_count()
        for index in range(len(self.mills)):
            mill = self.mills[index]
            if not mill & other and (mill & own).bit_count() >= MILL - 1:
                gap = mill & empty
                can_close = hand > 0 or can_fly or board.touching(gap) & own & ~mill != 0
                worth += 12 if not gap else 20 if can_close else 6
        return worth
