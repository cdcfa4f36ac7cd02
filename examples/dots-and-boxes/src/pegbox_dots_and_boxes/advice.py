"""Advice for bots in Dots and Boxes: take what is offered, and draw no third side."""

from collections.abc import Iterator

from attrs import frozen

from pegbox import PLACE, Advice, Cells, Move, Moves, Seat, each
from pegbox_dots_and_boxes.rules import DotsAndBoxes, State

BOX = 40
PRIORS = (0, 0, -2, 2)  # for a line at a box that has so many sides


@frozen
class DotsAndBoxesAdvice(Advice[State]):
    rules: DotsAndBoxes

    def score(self, state: State, seat: Seat) -> int:
        return BOX * (state.boxes[seat].bit_count() - state.boxes[1 - seat].bit_count())

    def prior(self, state: State, move: Move) -> int:
        boxes = self.rules.board.beside(move.target)
        return PRIORS[max(self.sides_drawn(state, box) for box in each(boxes))]

    def forcing(self, state: State) -> Iterator[Moves]:
        """Close one box, if any can be closed. The order makes no difference to how many fall."""
        board = self.rules.board
        for box in each(board.beside(state.lines) & ~(state.boxes[0] | state.boxes[1])):
            if self.sides_drawn(state, box) == 3:
                yield Moves(PLACE, targets=board.sides(box) & ~state.lines)
                return

    def turns_left(self, state: State) -> int:
        return self.rules.gaps(state.lines).bit_count()

    def sides_drawn(self, state: State, box: Cells) -> int:
        return (self.rules.board.sides(box) & state.lines).bit_count()
