"""Small questions about a Go position: eyes, ataris, ladders and shapes."""

from functools import cached_property

from attrs import frozen

from pegbox import Cells, each
from pegbox_go.advice_shapes import POINTS, off_board_codes, urgent_shapes
from pegbox_go.rules import Go, State


@frozen(eq=False)
class Tactics:
    """Each question is asked for the seat to move."""

    rules: Go

    @cached_property
    def edge(self) -> Cells:
        board = self.rules.board
        return sum(point for point in each(board.cells) if board.touching(point).bit_count() < 4)

    @cached_property
    def shapes(self) -> tuple[int, ...]:
        return urgent_shapes()

    @cached_property
    def off_board(self) -> tuple[int, ...]:
        return off_board_codes(self.rules.board, self.rules.size)

    def around(self, points: Cells) -> Cells:
        """`points` and all beside them, diagonally too."""
        board = self.rules.board
        row = points | board.step(points, "left") | board.step(points, "right")
        return row | board.step(row, "up") | board.step(row, "down")

    def sensible(self, state: State) -> Cells:
        """The points that the leaflet allows, so no suicide, but for the mover's own eyes."""
        board = self.rules.board
        enclosed = ~board.touching(board.cells & ~(state.mine & ~state.in_atari))
        left, right = board.step(state.theirs, "left"), board.step(state.theirs, "right")
        either, both = left | right, left & right
        above, below = board.step(either, "up"), board.step(either, "down")
        # An eye is false with two of the opponent's buttons at its corners; on the edge, with one.
        false = above & below | board.step(both, "up") | board.step(both, "down")
        false |= (above | below) & self.edge
        return Go.playable(self.rules, state) & ~(enclosed & ~false)

    def liberties(self, state: State, buttons: Cells) -> Cells:
        return self.rules.board.touching(buttons) & ~state.occupied

    def self_atari(self, state: State, point: Cells) -> Cells:
        """The chain that a button on `point` would leave in atari, if it captures nothing."""
        board = self.rules.board
        if board.touching(point) & state.theirs & state.in_atari:
            return 0
        return board.hemmed_in(point, state.mine | point, ~(state.occupied | point), most=1)

    def ladder(self, chain: Cells, own: Cells, other: Cells) -> Cells:
        """The atari that begins to chase a chain with two liberties to its capture, if one does."""
        board = self.rules.board
        empty, first = board.cells & ~(own | other), 0
        while True:
            liberties = board.touching(chain) & empty
            if liberties.bit_count() != 2:
                return first if liberties.bit_count() < 2 else 0
            block = liberties & -liberties
            flight = liberties ^ block
            empty &= ~liberties
            way_out, other_way = board.touching(flight) & empty, board.touching(block) & empty
            if way_out.bit_count() > other_way.bit_count():
                block, flight = flight, block
            other, own = other | block, own | flight
            chain = board.chain(chain | flight, own)
            # Once the chain is down to one liberty, it is taken before it can take a chaser.
            is_caught = (board.touching(chain) & empty).bit_count() < 2
            chasers = block if is_caught else block | board.touching(flight)
            if board.hemmed_in(chasers, other, empty | flight if is_caught else empty, most=1):
                return 0
            first = first or block

    def rescues(self, state: State, chains: Cells) -> Cells:
        """The points that save any of the mover's `chains` in atari, by capture or by flight."""
        board = self.rules.board
        attackers = board.chain(board.touching(chains), state.theirs & state.in_atari)
        found = self.liberties(state, attackers)
        for point in each(self.liberties(state, chains) & ~found):
            own = state.mine | point
            chain = board.chain(point, own)
            liberties = (self.liberties(state, chain) & ~point).bit_count()
            if liberties > 2 or (liberties == 2 and not self.ladder(chain, own, state.theirs)):
                found |= point
        return found

    def vital_point(self, state: State, beside: Cells) -> Cells:
        """The middle of a small eye space of the opponent's at `beside`, which leaves one eye."""
        board = self.rules.board
        empty = board.cells & ~state.occupied
        space = beside & empty & -(beside & empty)
        for _ in range(3):
            space |= board.touching(space) & empty
        if not 3 <= space.bit_count() <= 5 or board.touching(space) & ~space & ~state.theirs:
            return 0
        for point in each(space):
            if space & ~self.around(point) == 0 and (
                (board.touching(point) & space).bit_count() >= min(space.bit_count() - 1, 3)
            ):
                return point
        return 0

    def is_urgent_shape(self, state: State, point: Cells) -> bool:
        index = self.rules.board.index(point)
        code = self._nine(state.mine, index) | self._nine(state.theirs, index) << POINTS
        code |= self.off_board[index]
        return self.shapes[code >> 5] >> (code & 31) & 1 != 0

    def _nine(self, buttons: Cells, index: int) -> int:
        """Three rows of three bits round a point. Those beyond the edge mean nothing."""
        size = self.rules.size
        corner = index - size - 1
        shifted = buttons >> corner if corner >= 0 else buttons << -corner
        rows = int(shifted & (1 << 2 * size + 3) - 1)
        return rows & 7 | (rows >> size & 7) << 3 | (rows >> 2 * size & 7) << 6
