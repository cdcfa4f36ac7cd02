"""Advice for bots in chess: material first, then where the pieces stand."""

from collections.abc import Iterator

from attrs import frozen

import pegbox as pb
from pegbox import Cells, Move, Seat
from pegbox_chess.rules import Chess
from pegbox_chess.state import (
    BOARD,
    PAWN,
    PROMOTE,
    QUEEN,
    RANKS,
    WHITE,
    State,
    attacks,
    is_attacked,
    pawn_attacks,
)

WORTH = (900, 500, 330, 320, 0, 100)  # of each kind, in hundredths of a pawn
CENTRE = BOARD.named("d4 e4 d5 e5")
MIDDLE = CENTRE | BOARD.touching(CENTRE)
INSIDE = MIDDLE | BOARD.touching(MIDDLE)
SHELTERS = BOARD.named("b1 c1 g1 h1"), BOARD.named("b8 c8 g8 h8")
PAWN_MARCH = (0, 0, 2, 8, 20, 45, 80, 0)  # by its rank, counted from its own side


@frozen
class ChessAdvice(pb.Advice[State]):
    rules: Chess

    def score(self, state: State, seat: Seat) -> int:
        return standing(state.pieces, seat) - standing(state.pieces, 1 - seat)

    def prior(self, state: State, move: Move) -> int:
        """What a move wins, less the piece itself if it can be taken back."""
        pieces = state.pieces
        gain = WORTH[pieces.kind_at(move.target)] if move.target & state.theirs else 0
        if move.kind == PROMOTE:
            gain += WORTH[move.piece] - WORTH[PAWN]
        if gain and is_attacked(pieces, move.target, 1 - state.seat):
            gain += WORTH[PAWN] // 2 - WORTH[pieces.kind_at(move.source)]
        return gain // 10

    def forcing(self, state: State) -> Iterator[Move]:
        """Captures and new queens, unless they plainly lose material."""
        for group in self.rules.moves(state):
            is_queening = group.kind == PROMOTE and group.piece == QUEEN
            for target in pb.each(group.targets if is_queening else group.targets & state.theirs):
                move = Move(group.kind, group.source, target, group.piece)
                if self.prior(state, move) > 0:
                    yield move


def standing(pieces: pb.Lineup, seat: Seat) -> int:
    own, other = pieces.owners[seat], pieces.owners[1 - seat]
    queens, rooks, bishops, knights, kings, pawns = pieces.kinds
    worth = sum(WORTH[kind] * (own & pieces.kinds[kind]).bit_count() for kind in range(6))

    guarded = pawn_attacks(other & pawns, 1 - seat)
    for cell in pb.each(own & (rooks | bishops | knights)):
        worth += 3 * (attacks(pieces, cell, seat, pieces.occupied) & ~own & ~guarded).bit_count()
    worth += 8 * centrality(own & (bishops | knights)) + 20 * (own & pawns & CENTRE).bit_count()
    for rank in range(1, 7):
        march = PAWN_MARCH[rank if seat == WHITE else 7 - rank]
        worth += march * (own & pawns & RANKS[rank]).bit_count()

    king = own & kings
    if other & queens and (other & ~pawns).bit_count() > 3:
        shield = (BOARD.neighbours(king) & own & pawns).bit_count()
        return worth + (30 + 10 * shield if king & SHELTERS[seat] else -20 * centrality(king))
    if not other & ~kings:  # a lone king is driven to a corner, with the other king's help
        from_centre = sum(distance(other, cell) for cell in pb.each(CENTRE))
        return worth + 6 * from_centre - 10 * distance(king, other)
    return worth + 15 * centrality(king)


def centrality(cells: Cells) -> int:
    """The sum of their steps from the rim."""
    return sum((cells & ring).bit_count() for ring in (INSIDE, MIDDLE, CENTRE))


def distance(cell: Cells, other: Cells) -> int:
    rank, file = divmod(BOARD.index(cell), 8)
    other_rank, other_file = divmod(BOARD.index(other), 8)
    return abs(rank - other_rank) + abs(file - other_file)
