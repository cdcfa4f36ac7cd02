"""Where each piece may go without leaving its king in check."""

from collections.abc import Iterator

import pegbox as pb
from pegbox import Cells
from pegbox_chess.state import (
    BOARD,
    LAST_RANKS,
    PAWN,
    PROMOTE,
    RANKS,
    State,
    ahead,
    attackers,
    attacks,
    is_attacked,
    pawn_attacks,
)


def legal_moves(state: State) -> Iterator[pb.Moves]:
    pieces, seat, king = state.pieces, state.seat, state.king
    pawns = state.mine & pieces.kinds[PAWN]
    # Seen through the mover's own pieces, these give check or may pin one.
    threats = attackers(pieces, king, 1 - seat, blockers=state.theirs)

    for pawn in pb.each(pawns):
        targets = pawn_targets(state, pawn) & shielding(state, pawn, threats)
        if targets & LAST_RANKS:
            for kind in range(4):
                yield pb.Moves(PROMOTE, pawn, targets, kind)
        else:
            yield pb.Moves(pb.SLIDE, pawn, targets)
    for pawn in pb.each(takers_en_passant(state)):
        yield pb.Moves(pb.SLIDE, pawn, state.passed)
    for cell in pb.each(state.mine & ~pawns & ~king):
        targets = attacks(pieces, cell, seat, pieces.occupied) & ~state.mine
        yield pb.Moves(pb.SLIDE, cell, targets & shielding(state, cell, threats))
    yield pb.Moves(pb.SLIDE, king, king_targets(state))


def shielding(state: State, cell: Cells, threats: Cells) -> Cells:
    """Where a piece takes or blocks each of the threats that no other piece blocks."""
    allowed = BOARD.cells
    for threat in pb.each(threats):
        line = BOARD.between(state.king, threat)
        if not line & state.mine & ~cell:
            allowed &= line | threat
    return allowed


def pawn_targets(state: State, pawn: Cells) -> Cells:
    seat, empty = state.seat, BOARD.cells & ~state.pieces.occupied
    one_step = ahead(pawn, seat) & empty
    two_steps = ahead(one_step, seat) & empty & RANKS[3 + seat]
    return one_step | two_steps | pawn_attacks(pawn, seat) & state.theirs


def takers_en_passant(state: State) -> Cells:
    """The pawns that may take one that has just passed them."""
    takers, rival = 0, 1 - state.seat
    for pawn in pb.each(pawn_attacks(state.passed, rival) & state.mine & state.pieces.kinds[PAWN]):
        after = state.pieces.moved(pawn, state.passed).without(ahead(state.passed, rival))
        if not is_attacked(after, state.king, rival):
            takers |= pawn
    return takers


def king_targets(state: State) -> Cells:
    """A step to a safe square, or two towards a rook to castle."""
    king, occupied = state.king, state.pieces.occupied
    attacked = attacks(state.pieces, state.theirs, 1 - state.seat, blockers=occupied & ~king)
    targets = BOARD.neighbours(king) & ~state.mine & ~attacked
    for rook in pb.each(state.castling & state.mine):
        way = BOARD.between(king, rook)
        crossed = way & BOARD.neighbours(king)
        goal = way & BOARD.neighbours(crossed)
        if not way & occupied and not (king | crossed | goal) & attacked:
            targets |= goal
    return targets
