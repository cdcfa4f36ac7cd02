"""The rules of Reversi."""

from collections.abc import Iterator
from functools import cached_property

from attrs import evolve, frozen

from pegbox import (
    PASS,
    PLACE,
    Board,
    Cells,
    Chance,
    Move,
    Moves,
    Outcome,
    Position,
    Rules,
    Seat,
    grid,
    option,
)


@frozen
class State(Position):
    unopened: Cells = 0  # the centre squares that the opening has still to fill


@frozen
class Reversi(Rules[State]):
    """Flank buttons to turn them to your colour, and finish with the most."""

    opening: str = option("free", ("free", "othello"), "Fill the centre freely, or as in Othello")
    size: int = option(8, (4, 6, 8, 10, 12), "Squares along a side")

    seats = ("red", "blue")
    kinds = (PLACE, PASS)

    @cached_property
    def board(self) -> Board:
        return grid(self.size, diagonals=True, top_down=True)

    def start(self, chance: Chance) -> State:
        board = self.board
        top_left = board.cell_at((self.size // 2 - 1) * (self.size + 1))
        red = board.step(top_left, "right") | board.step(top_left, "down")
        blue = top_left | board.step(top_left, "down-right")
        return State(red, blue) if self.opening == "othello" else State(unopened=red | blue)

    def arrange(self, pieces: tuple[Cells, ...], seat: Seat) -> State:
        return State.of(pieces, seat)

    def flanking(self, mine: Cells, theirs: Cells) -> Cells:
        """The empty squares from which a new button of `mine` would flank some of `theirs`."""
        found = 0
        for direction in self.board.directions:
            found |= self.board.step(self.board.run(mine, direction, theirs), direction)
        return found & ~(mine | theirs)

    def flanked(self, square: Cells, mine: Cells, theirs: Cells) -> Cells:
        """The buttons of `theirs` that lie in a line between `square` and one of `mine`."""
        found = 0
        for direction in self.board.directions:
            run = self.board.run(square, direction, theirs)
            if self.board.step(run, direction) & mine:
                found |= run
        return found

    def moves(self, state: State) -> Iterator[Move | Moves]:
        squares = state.unopened or self.flanking(state.mine, state.theirs)
        if squares:
            yield Moves(PLACE, targets=squares)
        elif self.flanking(state.theirs, state.mine):
            yield Move(PASS)

    def play(self, state: State, move: Move) -> State:
        if state.unopened:
            placed = state.after(state.mine | move.target, state.theirs)
            return evolve(placed, unopened=state.unopened ^ move.target)
        turned = self.flanked(move.target, state.mine, state.theirs)
        return state.after(state.mine | move.target | turned, state.theirs ^ turned)

    def outcome(self, state: State) -> Outcome | None:
        red, blue = state.pieces
        if state.unopened or self.flanking(red, blue) or self.flanking(blue, red):
            return None
        reds, blues = red.bit_count(), blue.bit_count()
        return Outcome.by_score((reds, blues), f"{reds} red buttons and {blues} blue")

    def explain(self, state: State, move: Move) -> str:
        if move.kind == PASS:
            return "you may pass only when you have no move"
        square = self.board.name(move.target)
        if move.target & state.occupied:
            return f"{square} is taken"
        if state.unopened:
            free = " or ".join(self.board.names(state.unopened))
            return f"the first four buttons go in the centre: {free}"
        return f"{square} turns no {self.seats[1 - state.seat]} button"
