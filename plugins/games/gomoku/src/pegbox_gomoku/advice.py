"""Advice for bots in Gomoku: count the rows of five that can still be made, and answer threats."""

from collections.abc import Iterator
from functools import cached_property

from attrs import frozen

from pegbox import PLACE, Advice, Cells, Move, Moves, Position, Seat, each
from pegbox_gomoku.rules import Gomoku

FIVE = 5
GAINS = (1, 4, 14, 50, 2000, 0)  # for adding to a row that holds so many buttons of one colour


@frozen
class Threats:
    """One side's prospects: the points that would give it five, four and three in a free row."""

    fives: Cells
    fours: Cells
    threes: Cells
    open_threes: int
    worth: int


@frozen(eq=False)
class GomokuAdvice(Advice[Position]):
    """A row of five points is free for a side while it holds none of the other's buttons."""

    rules: Gomoku

    @cached_property
    def rows_through(self) -> tuple[tuple[Cells, ...], ...]:
        """For each point, the rows of five through it, filled up to one length with empty sets."""
        board = self.rules.board
        rows: dict[Cells, list[Cells]] = {point: [] for point in each(board.cells)}
        for line in board.lines(board.cells, FIVE):
            for point in each(line.cells):
                rows[point].append(line.cells)
        most = max(map(len, rows.values()))
        return tuple((*found, *[0] * (most - len(found))) for found in rows.values())

    def threats(self, own: Cells, other: Cells) -> Threats:
        board = self.rules.board
        empty = board.cells & ~(own | other)
        fives = fours = threes = 0
        open_threes = worth = 0
        for axis in board.axes:
            # Each row is known by its last point; these are the rows with at least so many buttons.
            one = two = three = four = 0
            buttons, allowed, free = own, own | empty, board.cells
            for _ in range(FIVE):
                four, three = four | three & buttons, three | two & buttons
                two, one = two | one & buttons, one | buttons
                free &= allowed
                buttons, allowed = board.step(buttons, axis), board.step(allowed, axis)
            back = board.opposite(axis)
            if not self.rules.overline:
                free &= ~(buttons | board.step(own, back))
            one, two, three, four = one & free, two & free, three & free, four & free
            open_threes += (three & board.step(three, axis) & empty).bit_count()
            worth += one.bit_count() + 5 * two.bit_count() + 12 * three.bit_count()
            for _ in range(FIVE):
                fives, fours, threes = fives | four, fours | three, threes | two
                four, three = board.step(four, back), board.step(three, back)
                two = board.step(two, back)
        return Threats(fives & empty, fours & empty, threes & empty, open_threes, worth)

    def score(self, state: Position, seat: Seat) -> int:
        mine, theirs = (
            self.threats(state.mine, state.theirs),
            self.threats(state.theirs, state.mine),
        )
        lead = 3 * mine.worth - 2 * theirs.worth
        if mine.fives:
            lead += 5000
        elif theirs.fives.bit_count() > 1:
            lead -= 4000
        elif theirs.fives:
            lead -= 600 if theirs.open_threes > 1 else 0
        elif mine.open_threes:
            lead += 3000
        return lead if seat == state.seat else -lead

    def urgent(self, state: Position) -> Iterator[Moves]:
        """Make five, or stop five, or meet an open three with a block or a four."""
        mine, theirs = (
            self.threats(state.mine, state.theirs),
            self.threats(state.theirs, state.mine),
        )
        if fives := mine.fives or theirs.fives:
            yield Moves(PLACE, targets=fives & -fives)
        elif theirs.open_threes:
            yield Moves(PLACE, targets=theirs.fours | mine.fours)

    def candidates(self, state: Position) -> Iterator[Moves]:
        """The points beside a button or in line with two; on an empty board, the middle."""
        board, size = self.rules.board, self.rules.size
        near = board.touching(state.occupied) or board.cell_at(size // 2 * (size + 1))
        near |= self.threats(state.mine, state.theirs).threes
        near |= self.threats(state.theirs, state.mine).threes
        yield Moves(PLACE, targets=near & ~state.occupied)

    def prior(self, state: Position, move: Move) -> float:
        """What a button adds to the mover's free rows, and takes from the other's."""
        if not move.target:  # a pass
            return 0.0
        merit, point = 0, self.rules.board.index(move.target)
        for index in range(len(self.rows_through[0])):
            row = self.rows_through[point][index]
            if row and not row & state.theirs:
                merit += 3 * GAINS[(row & state.mine).bit_count()]
            if row and not row & state.mine:
                merit += 2 * GAINS[(row & state.theirs).bit_count()]
        return merit / 16
