"""The board, the pieces, and what they attack."""

from attrs import frozen

import pegbox as pb
from pegbox import Cells, Seat

BOARD = pb.grid(8, diagonals=True, chequered=True)
RANKS = tuple(sum(row) for row in BOARD.rows("right"))
LAST_RANKS = RANKS[0] | RANKS[7]

WHITE, BLACK = range(2)
QUEEN, ROOK, BISHOP, KNIGHT, KING, PAWN = range(6)
KINDS = {"queen": "Q♛", "rook": "R♜", "bishop": "B♝", "knight": "N♞", "king": "K♚", "pawn": "P♟"}
PIECES = pb.piece_types(("white", "black"), KINDS)

PROMOTE = pb.Kind("{source}-{target}={Q|R|B|N}")  # the choice is the new kind


@frozen
class State:
    pieces: pb.Lineup
    seat: Seat = WHITE
    castling: Cells = 0  # the rooks that may still castle
    passed: Cells = 0  # the square on which a pawn can be taken en passant
    clock: int = 0  # half-moves since a capture or a pawn's move
    number: int = 1  # of the move, as a score sheet counts

    @property
    def mine(self) -> Cells:
        return self.pieces.owners[self.seat]

    @property
    def theirs(self) -> Cells:
        return self.pieces.owners[1 - self.seat]

    @property
    def king(self) -> Cells:
        return self.mine & self.pieces.kinds[KING]

    @property
    def is_check(self) -> bool:
        return is_attacked(self.pieces, self.king, 1 - self.seat)


def ahead(cells: Cells, seat: Seat) -> Cells:
    return BOARD.step(cells, "up") if seat == WHITE else BOARD.step(cells, "down")


def pawn_attacks(pawns: Cells, seat: Seat) -> Cells:
    front = ahead(pawns, seat)
    return BOARD.step(front, "left") | BOARD.step(front, "right")


def attacks(pieces: pb.Lineup, cells: Cells, seat: Seat, blockers: Cells) -> Cells:
    """The squares that the pieces of `seat` on `cells` attack."""
    queens, rooks, bishops, knights, kings, pawns = pieces.kinds
    found = pawn_attacks(cells & pawns, seat)
    found |= BOARD.leaps(cells & knights, 1, 2) | BOARD.touching(cells & kings)
    for cell in pb.each(cells & (rooks | queens)):
        found |= BOARD.slides(cell, pb.STRAIGHT, blockers)
    for cell in pb.each(cells & (bishops | queens)):
        found |= BOARD.slides(cell, pb.SLANTING, blockers)
    return found


def attackers(pieces: pb.Lineup, cell: Cells, seat: Seat, blockers: Cells) -> Cells:
    """The pieces of `seat` that attack a square."""
    queens, rooks, bishops, knights, kings, pawns = pieces.kinds
    return pieces.owners[seat] & (
        pawn_attacks(cell, 1 - seat) & pawns
        | BOARD.leaps(cell, 1, 2) & knights
        | BOARD.neighbours(cell) & kings
        | BOARD.slides(cell, pb.STRAIGHT, blockers) & (rooks | queens)
        | BOARD.slides(cell, pb.SLANTING, blockers) & (bishops | queens)
    )


def is_attacked(pieces: pb.Lineup, cell: Cells, seat: Seat) -> bool:
    return attackers(pieces, cell, seat, pieces.occupied) != 0
