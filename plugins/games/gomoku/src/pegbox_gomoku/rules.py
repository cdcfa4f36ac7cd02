"""The rules of Gomoku."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal

from attrs import frozen

from pegbox import (
    PASS,
    PLACE,
    Board,
    Cells,
    Chance,
    Kind,
    Move,
    Moves,
    Outcome,
    Position,
    Rules,
    Seat,
    between,
    grid,
    option,
)


@frozen
class Gomoku(Rules[Position]):
    """Be the first to line up five buttons."""

    size: int = option(9, between(5, 20), "Lines on the board")
    overline: bool = option(True, help="Six or more in a row win too")
    passing: bool = option(False, help="A player may pass")

    seats = ("black", "white")

    @cached_property
    def board(self) -> Board:
        return grid(self.size, diagonals=True)

    @cached_property
    def kinds(self) -> tuple[Kind, ...]:
        return (PLACE, PASS) if self.passing else (PLACE,)

    @cached_property
    def repetition(self) -> Literal["draw"] | None:
        return "draw" if self.passing else None

    def start(self, chance: Chance) -> Position:
        return Position()

    def moves(self, state: Position) -> Iterator[Move | Moves]:
        if not self.outcome(state):
            yield Moves(PLACE, targets=self.board.cells & ~state.occupied)
            if self.passing:
                yield Move(PASS)

    def play(self, state: Position, move: Move) -> Position:
        return state.after(state.mine | move.target, state.theirs)

    def outcome(self, state: Position) -> Outcome | None:
        if self.board.has_line(state.theirs, 5, exactly=not self.overline):
            return Outcome.win(1 - state.seat, "five in a row")
        if state.occupied == self.board.cells:
            return Outcome.draw("the board is full")
        return None

    def arrange(self, pieces: tuple[Cells, ...], seat: Seat) -> Position:
        has_won = self.board.has_line(pieces[seat], 5, exactly=not self.overline)
        return Position.of(pieces, 1 - seat if has_won else seat)

    def explain(self, state: Position, move: Move) -> str:
        return f"{self.board.name(move.target)} is taken"
