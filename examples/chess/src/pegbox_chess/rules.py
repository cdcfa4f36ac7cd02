"""The rules of chess."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from attrs import evolve, frozen

import pegbox as pb
from pegbox import Cells, Move, Outcome, Seat
from pegbox_chess import fen, san
from pegbox_chess.movement import legal_moves, takers_en_passant
from pegbox_chess.refusals import explain
from pegbox_chess.state import BOARD, PAWN, PIECES, PROMOTE, State, ahead

CORNERS = BOARD.named("a1 h1 a8 h8")


@frozen
class Chess(pb.Rules[State], pb.OwnNotation):
    """Trap the other king: checkmate."""

    play_on: bool = pb.option(False, help="no draw by repetition, and 75 moves in place of 50")

    board = BOARD
    seats = ("white", "black")
    colours = PIECES
    kinds = (pb.SLIDE, PROMOTE)

    @cached_property
    def repetition(self) -> pb.Repetition | None:
        return None if self.play_on else "draw"

    def start(self, chance: pb.Chance) -> State:
        return fen.START

    def moves(self, state: State) -> Iterator[pb.Moves]:
        if not self.is_too_long(state) and not is_dead(state):
            yield from legal_moves(state)

    def play(self, state: State, move: Move) -> State:
        seat, source, target = state.seat, move.source, move.target
        pieces, passed = state.pieces.moved(source, target), 0
        castling = state.castling & ~source & ~target
        is_pawn = source & state.pieces.kinds[PAWN]

        if move.kind == PROMOTE:
            pieces = pieces.placed(target, seat, move.piece)
        elif is_pawn and target == state.passed:
            pieces = pieces.without(ahead(target, 1 - seat))
        elif is_pawn:
            passed = ahead(source, seat) & ahead(target, 1 - seat)
        elif source == state.king:
            castling &= ~state.mine
            if not target & BOARD.neighbours(source):
                pieces = pieces.moved(castling_rook(move), BOARD.between(source, target))

        clock = 0 if is_pawn or target & state.theirs else state.clock + 1
        after = State(pieces, 1 - seat, castling, passed, clock, state.number + seat)
        return after if takers_en_passant(after) else evolve(after, passed=0)

    def outcome(self, state: State) -> Outcome | None:
        if not any(group.targets for group in legal_moves(state)):
            if state.is_check:
                return Outcome.win(1 - state.seat, "checkmate")
            return Outcome.draw("stalemate")
        if is_dead(state):
            return Outcome.draw("too few pieces are left to checkmate")
        if self.is_too_long(state):
            return Outcome.draw(f"{self.most_moves} moves without a capture or a pawn's move")
        return None

    @property
    def most_moves(self) -> int:
        return 75 if self.play_on else 50

    def is_too_long(self, state: State) -> bool:
        return state.clock >= 2 * self.most_moves

    def position(self, state: State) -> State:
        return evolve(state, clock=0, number=0)

    def explain(self, state: State, move: Move) -> str:
        return explain(state, move)

    def arrange(self, pieces: Sequence[Cells], seat: Seat) -> State:
        return fen.checked(State(pb.Lineup.of(pieces), seat, castling=CORNERS))

    def read_setup(self, text: str) -> State | None:
        return fen.read(text) if "/" in text else None

    def write_setup(self, state: State) -> str:
        return fen.write(state)

    def read_move(self, state: State, text: str) -> Move | None:
        return san.read(state, text)

    def write_move(self, state: State, move: Move) -> str:
        return san.write(state, move, after=self.play(state, move))


def castling_rook(move: Move) -> Cells:
    """The corner towards which the king moves."""
    return BOARD.slides(move.target, ("right", "left"), blockers=move.source) & CORNERS


def is_dead(state: State) -> bool:
    """Whether the kings have only one knight with them, or only bishops on one colour."""
    queens, rooks, bishops, knights, _, pawns = state.pieces.kinds
    if queens | rooks | pawns:
        return False
    if knights:
        return (knights | bishops).bit_count() == 1
    return not bishops & BOARD.dark or not bishops & ~BOARD.dark
