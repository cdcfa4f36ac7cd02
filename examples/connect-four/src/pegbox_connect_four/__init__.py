"""Connect Four: rules and renderer in one file."""

from collections.abc import Iterator
from pathlib import Path

from attrs import frozen

import pegbox as pb


@frozen
class ConnectFour(pb.Rules[pb.Position]):
    """Drop discs into the columns, and be the first to line up four.

    A disc falls to the lowest free hole of its column. A full board is a draw.
    """

    board = pb.grid(7, 6, diagonals=True)
    seats = ("red", "yellow")

    def start(self, chance: pb.Chance) -> pb.Position:
        return pb.Position()

    def moves(self, state: pb.Position) -> Iterator[pb.Moves]:
        if not self.outcome(state):
            free = self.board.cells & ~state.occupied
            yield pb.Moves(pb.PLACE, targets=free & ~self.board.step(free, "up"))

    def play(self, state: pb.Position, move: pb.Move) -> pb.Position:
        return state.after(state.mine | move.target, state.theirs)

    def outcome(self, state: pb.Position) -> pb.Outcome | None:
        if self.board.has_line(state.theirs, 4):
            return pb.Outcome.win(1 - state.seat, "four in a row")
        if state.occupied == self.board.cells:
            return pb.Outcome.draw("the board is full")
        return None

    def explain(self, state: pb.Position, move: pb.Move) -> str:
        return "a disc falls to the lowest free hole of its column"


def render(view: pb.View[pb.Position]) -> pb.Scene:
    board = view.rules.board
    four = board.names(board.in_lines(view.state.theirs, 4))
    marks = [pb.Mark(hole, "highlight") for hole in four]
    return pb.Scene.of(view, style="squares", marks=marks, prompt="drop a disc")


# pegbox train connect-four --games 1000000 --seed 1 --out connect-four.weights
game = pb.Game(ConnectFour, render, weights=Path(__file__).with_name("connect-four.weights"))
