"""A roll of two dice, and what is left of it to play."""

from collections.abc import Iterator

from attrs import evolve, frozen

from pegbox import Kind, Move, choices

ROLL = Kind("roll:{1..6}-{1..6}")


@frozen
class Roll:
    """A double counts as four moves with the low die."""

    high: int = 0
    low: int = 0
    high_moves: int = 0
    low_moves: int = 0

    @property
    def moves_left(self) -> int:
        return self.high_moves + self.low_moves

    def without(self, die: int) -> "Roll":
        if die == self.low:
            return evolve(self, low_moves=self.low_moves - 1)
        return evolve(self, high_moves=0)


NO_ROLL = Roll()


def rolled(first: int, second: int) -> Roll:
    if first == second:
        return Roll(first, second, high_moves=0, low_moves=4)
    return Roll(max(first, second), min(first, second), high_moves=1, low_moves=1)


def rolls() -> Iterator[Move]:
    for high in range(1, 7):
        for low in range(1, high + 1):
            yield Move(ROLL, piece=choices(high, low))


def opening_rolls() -> Iterator[Move]:
    """White's die and black's. Equal dice are thrown again, so they never come up."""
    for white in range(1, 7):
        for black in range(1, 7):
            if white != black:
                yield Move(ROLL, piece=choices(white, black))
