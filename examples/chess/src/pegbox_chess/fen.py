"""Positions in Forsyth-Edwards Notation."""

import re

from attrs import evolve

import pegbox as pb
from pegbox.text import quoted
from pegbox_chess.movement import takers_en_passant
from pegbox_chess.state import (
    BLACK,
    BOARD,
    KING,
    LAST_RANKS,
    PAWN,
    PIECES,
    RANKS,
    ROOK,
    WHITE,
    State,
    ahead,
)

ROWS = [list(pb.each(rank)) for rank in reversed(RANKS)]
ROOKS = dict(zip("KQkq", map(BOARD.cell, ("h1", "a1", "h8", "a8")), strict=True))
THRONES = BOARD.cell("e1"), BOARD.cell("e8")
# What follows the pieces: each field's name, its form, and what stands for it if it is left out.
FIELDS = (
    ("side to move", "[wb]", "w"),
    ("castling rights", "[KQkq]{1,4}|-", "-"),
    ("en passant square", "[a-h][36]|-", "-"),
    ("half-move clock", "[0-9]{1,5}", "0"),
    ("move number", "[0-9]{1,5}", "1"),
)


def read(text: str) -> State:
    """The state for a FEN, whose last fields may be missing. Raises `OptionError`."""
    placement, *fields = text.split()
    if len(fields) > len(FIELDS):
        raise pb.OptionError("a FEN has at most six fields")
    fields += [default for _, _, default in FIELDS[len(fields) :]]
    for field, (name, form, _) in zip(fields, FIELDS, strict=True):
        if not re.fullmatch(form, field):
            raise pb.OptionError(f"the FEN's {name} cannot be {quoted(field)}")
    side, rights, passed, clock, number = fields
    state = State(
        pieces=_pieces(placement),
        seat=WHITE if side == "w" else BLACK,
        castling=sum(rook for right, rook in ROOKS.items() if right in rights),
        passed=BOARD.named(passed.strip("-")),
        clock=int(clock),
        number=max(int(number), 1),
    )
    return checked(state)


def _pieces(placement: str) -> pb.Lineup:
    ranks = placement.split("/")
    if len(ranks) != len(ROWS):
        raise pb.OptionError(f"a FEN has 8 ranks, not {len(ranks)}")
    cells = {piece.letter: 0 for piece in PIECES}
    for rank, row in zip(ranks, ROWS, strict=True):
        letters = re.sub("[1-8]", lambda gap: " " * int(gap[0]), rank)
        if len(letters) != len(row) or not set(letters) <= {*cells, " "}:
            raise pb.OptionError(f"the FEN's rank {quoted(rank)} is not 8 squares or pieces")
        for letter, cell in zip(letters, row, strict=True):
            if letter in cells:
                cells[letter] |= cell
    return pb.Lineup.of(list(cells.values()))


def checked(state: State) -> State:
    """A set-up without the rights that its pieces cannot have. Raises `OptionError`."""
    kinds, rival = state.pieces.kinds, 1 - state.seat
    if any((own & kinds[KING]).bit_count() != 1 for own in state.pieces.owners):
        raise pb.OptionError("each side needs exactly one king")
    if kinds[PAWN] & LAST_RANKS:
        raise pb.OptionError("no pawn can stand on the first or the last rank")
    if evolve(state, seat=rival).is_check:
        raise pb.OptionError("the side that is not to move is in check")

    at_home = 0
    for own, throne in zip(state.pieces.owners, THRONES, strict=True):
        if own & kinds[KING] == throne:
            at_home |= own & kinds[ROOK] & BOARD.row(throne)
    passed = state.passed & RANKS[2 + 3 * rival] & ~state.pieces.occupied
    can_take = ahead(passed, rival) & state.theirs & kinds[PAWN] and takers_en_passant(state)
    return evolve(state, castling=state.castling & at_home, passed=passed if can_take else 0)


def write(state: State) -> str:
    """The FEN of a state. It names an en passant square only if a pawn may take there."""
    types = zip(PIECES, state.pieces, strict=True)
    letters = {cell: piece.letter for piece, cells in types for cell in pb.each(cells)}
    ranks = "/".join("".join(letters.get(cell, " ") for cell in row) for row in ROWS)
    placement = re.sub(" +", lambda gap: str(len(gap[0])), ranks)
    rights = "".join(right for right, rook in ROOKS.items() if rook & state.castling) or "-"
    passed = BOARD.name(state.passed) if state.passed else "-"
    return f"{placement} {'wb'[state.seat]} {rights} {passed} {state.clock} {state.number}"


START = read("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1")
