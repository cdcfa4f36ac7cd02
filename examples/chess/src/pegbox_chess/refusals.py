"""Why a move is not allowed, in a beginner's words."""

import pegbox as pb
from pegbox_chess.movement import pawn_targets
from pegbox_chess.state import BOARD, KINDS, LAST_RANKS, PAWN, PROMOTE, State, attacks, pawn_attacks

CASTLES = {BOARD.named(cells) for cells in ("e1 g1", "e1 c1", "e8 g8", "e8 c8")}


def explain(state: State, move: pb.Move) -> str:
    pieces, source, target = state.pieces, move.source, move.target
    if not source & state.mine:
        return f"you have no piece on {BOARD.name(source)}"
    if source == state.king and source | target in CASTLES:
        return (
            "to castle, king and rook must not have moved, nothing may stand between them, "
            "and the king may not leave, cross or enter check"
        )
    kind = pieces.kind_at(source)
    if kind == PAWN:
        reach = pawn_targets(state, source) | pawn_attacks(source, state.seat) & state.passed
    else:
        reach = attacks(pieces, source, state.seat, pieces.occupied) & ~state.mine
    if not target & reach:
        return f"the {list(KINDS)[kind]} on {BOARD.name(source)} cannot go to {BOARD.name(target)}"
    promotes = kind == PAWN and target & LAST_RANKS
    if promotes and move.kind != PROMOTE:
        return "say what the pawn becomes: add =Q, =R, =B or =N"
    if move.kind == PROMOTE and not promotes:
        return "only a pawn that reaches the far side is promoted"
    return "that would leave your king in check"
