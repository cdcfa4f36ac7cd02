"""Moves as players write them (`Nf3`), and as programs do (`g1f3`)."""

import re

import pegbox as pb
from pegbox import Cells, Move
from pegbox_chess.movement import legal_moves
from pegbox_chess.state import BOARD, KINDS, KING, PAWN, PIECES, PROMOTE, State, attackers

LETTERS = [piece.letter for piece in PIECES[: len(KINDS)]]
CASTLES = {"O-O": ("e1-g1", "e8-g8"), "O-O-O": ("e1-c1", "e8-c8")}
MOVE = re.compile(
    r"(?P<letter>[KQRBNPkqrnp])?(?P<origin>[a-h]?[1-8]?)[-x:]?(?P<target>[a-h][1-8])"
    r"(?:=?(?P<promotion>[QRBNqrbn]))?"
)


def write(state: State, move: Move, after: State) -> str:
    """A legal move in standard algebraic notation."""
    if not after.is_check:
        return _without_check(state, move)
    can_escape = any(group.targets for group in legal_moves(after))
    return _without_check(state, move) + ("+" if can_escape else "#")


def _without_check(state: State, move: Move) -> str:
    kind = state.pieces.kind_at(move.source)
    source, target = BOARD.name(move.source), BOARD.name(move.target)
    if kind == PAWN:
        capture = f"{source[0]}x" if source[0] != target[0] else ""
        promotion = f"={LETTERS[move.piece]}" if move.kind == PROMOTE else ""
        return capture + target + promotion
    if kind == KING and not move.target & BOARD.neighbours(move.source):
        return "O-O" if target[0] == "g" else "O-O-O"
    rivals = attackers(state.pieces, move.target, state.seat, state.pieces.occupied) & ~move.source
    has_twin = rivals & state.pieces.kinds[kind]
    others = BOARD.names(rivals & _able(state, kind, move.target)) if has_twin else []
    telling = (part for part in (*source, source) if not any(part in name for name in others))
    origin = next(telling) if others else ""
    capture = "x" if move.target & state.theirs else ""
    return LETTERS[kind] + origin + capture + target


def read(state: State, text: str) -> Move | None:
    """The move for SAN or UCI, or None if the text is neither. Raises `MoveError`."""
    text = text.rstrip("+#!?").removesuffix("e.p.")
    if castles := CASTLES.get(text.upper().replace("0", "O")):
        if not state.king & BOARD.cell(castles[state.seat][:2]):
            raise pb.MoveError("a king that has moved may not castle")
        text = castles[state.seat]
    found = MOVE.fullmatch(text.lower() if text.isupper() else text)
    if not found:
        return None
    target = BOARD.cell(found["target"])
    source = _source(state, (found["letter"] or "").upper(), found["origin"], target)
    if found["promotion"]:
        return Move(PROMOTE, source, target, LETTERS.index(found["promotion"].upper()))
    return Move(pb.SLIDE, source, target)


def _source(state: State, letter: str, origin: str, target: Cells) -> Cells:
    """The one piece that is meant by a letter and by any part of its square's name."""
    if len(origin) == 2 and not letter:
        return BOARD.cell(origin)
    kind, goal = LETTERS.index(letter or "P"), BOARD.name(target)
    part = origin or (goal[0] if kind == PAWN else "")  # a pawn that captures names its file
    names = [name for name in BOARD.names(_able(state, kind, target)) if part in name]
    if origin == "b" and not letter and (not names or goal[0] == "b"):
        return _source(state, "B", "", target)  # a bishop, typed in lower case
    if not names:
        which = list(KINDS)[kind] + (f" from {origin}" if origin else "")
        check = ", and your king is in check" if state.is_check else ""
        raise pb.MoveError(f"no {which} can go to {goal}{check}")
    if len(names) > 1:
        raise pb.MoveError(f"say which you mean: {' or '.join(f'{n}-{goal}' for n in names)}")
    return BOARD.cell(names[0])


def _able(state: State, kind: int, target: Cells) -> Cells:
    """The mover's pieces of one kind that may go to a square."""
    sources = {group.source for group in legal_moves(state) if group.targets & target}
    return sum(sources) & state.pieces.kinds[kind]
