"""The rules of Dots and Boxes."""

from collections.abc import Iterator
from functools import cached_property

from attrs import frozen

from pegbox import (
    PLACE,
    Board,
    Cells,
    Chance,
    Move,
    Moves,
    OptionError,
    Outcome,
    PieceType,
    Rules,
    Seat,
    between,
    grid,
    option,
    replaced,
)


@frozen
class State:
    boxes: tuple[Cells, ...] = (0, 0)
    lines: Cells = 0
    seat: Seat = 0


@frozen
class DotsAndBoxes(Rules[State]):
    """Draw lines between the dots, and close more boxes than your opponent."""

    size: int = option(3, between(2, 9), "Boxes along a side")

    seats = ("red", "blue")
    colours = (
        PieceType("red", shape="tile"),
        PieceType("blue", shape="tile"),
        PieceType("black", "line"),
    )

    @cached_property
    def board(self) -> Board:
        return grid(self.size, edges="all")

    def start(self, chance: Chance) -> State:
        return State()

    def pieces(self, state: State, seat: Seat | None) -> tuple[Cells, ...]:
        return (*state.boxes, state.lines)

    def arrange(self, pieces: tuple[Cells, ...], seat: Seat) -> State:
        red, blue, lines = pieces
        if lines & ~self.board.edges or red | blue != self.closed(lines):
            raise OptionError("lines go on edges, and just the closed boxes are red or blue")
        return State((red, blue), lines, seat)

    def gaps(self, lines: Cells) -> Cells:
        return self.board.edges & ~lines

    def closed(self, lines: Cells) -> Cells:
        return self.board.squares & ~self.board.beside(self.gaps(lines))

    def moves(self, state: State) -> Iterator[Moves]:
        yield Moves(PLACE, targets=self.gaps(state.lines))

    def play(self, state: State, move: Move) -> State:
        lines, seat = state.lines | move.target, state.seat
        mine = self.closed(lines) & ~state.boxes[1 - seat]
        goes_again = mine != state.boxes[seat]
        return State(replaced(state.boxes, seat, mine), lines, seat if goes_again else 1 - seat)

    def outcome(self, state: State) -> Outcome | None:
        if self.gaps(state.lines):
            return None
        red, blue = state.boxes[0].bit_count(), state.boxes[1].bit_count()
        return Outcome.by_score((red, blue), f"{max(red, blue)} boxes to {min(red, blue)}")

    def explain(self, state: State, move: Move) -> str:
        if move.target & self.board.squares:
            return f"choose one side of that box, such as {self.board.name(move.target)}n"
        return "that line is drawn already"
