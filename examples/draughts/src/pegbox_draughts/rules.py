"""The rules of English draughts. Each jump of a capture is a step of its own."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from attrs import frozen

import pegbox as pb
from pegbox import Cells, Move, Outcome, Seat

BOARD = pb.grid(8, diagonals=True, chequered=True)
ROWS = tuple(sum(row) & BOARD.dark for row in BOARD.rows("right"))
BLACK, WHITE = range(2)
MAN, KING = range(2)
CROWNING_ROWS = ROWS[7], ROWS[0]
UPWARDS = ("up-left", "up-right")
JUMP = pb.Kind("{source}x{target}")
# Books number the dark squares from Black's right hand.
NUMBERED = dict(enumerate((name for row in ROWS for name in BOARD.names(row)[::-1]), 1))


@frozen
class State:
    pieces: pb.Lineup
    seat: Seat = BLACK
    jumping: Cells = 0  # the piece that is in the middle of a capture

    @property
    def mine(self) -> Cells:
        return self.pieces.owners[self.seat]

    @property
    def theirs(self) -> Cells:
        return self.pieces.owners[1 - self.seat]

    @property
    def kings(self) -> Cells:
        return self.pieces.kinds[KING]

    @property
    def empty(self) -> Cells:
        return BOARD.dark & ~self.pieces.occupied


@frozen
class Draughts(pb.Rules[State]):
    """Jump over the other side's pieces until none can move."""

    board = BOARD
    seats = ("black", "white")
    colours = pb.piece_types(seats, {"man": "M●", "king": "K♛"})
    kinds = (pb.SLIDE, JUMP)
    repetition = "draw"
    turn_limit, limit_reason = 80, "40 moves each without a capture or a man's move"

    def start(self, chance: pb.Chance) -> State:
        return self.arrange((sum(ROWS[:3]), 0, sum(ROWS[5:]), 0), BLACK)

    def moves(self, state: State) -> Iterator[pb.Moves]:
        if must_jump := jumpers(state):
            for cell in pb.each(must_jump):
                yield pb.Moves(JUMP, cell, jumps(state, cell))
        else:
            for cell in pb.each(steppers(state)):
                yield pb.Moves(pb.SLIDE, cell, steps(state, cell))

    def play(self, state: State, move: Move) -> State:
        pieces = state.pieces.moved(move.source, move.target)
        if move.kind == JUMP:
            pieces = pieces.without(BOARD.between(move.source, move.target))
        if move.target & CROWNING_ROWS[state.seat] & ~pieces.kinds[KING]:
            return State(pieces.placed(move.target, state.seat, KING), 1 - state.seat)
        going_on = State(pieces, state.seat, jumping=move.target)
        if move.kind == JUMP and jumpers(going_on):
            return going_on
        return State(pieces, 1 - state.seat)

    def outcome(self, state: State) -> Outcome | None:
        if steppers(state) or jumpers(state):
            return None
        reason = "no piece can move" if state.mine else "every piece is taken"
        return Outcome.win(1 - state.seat, reason)

    def is_progress(self, state: State, move: Move) -> bool:
        return move.kind == JUMP or not move.source & state.kings

    def arrange(self, pieces: Sequence[Cells], seat: Seat) -> State:
        lineup = pb.Lineup.of(pieces)
        if astray := lineup.occupied & ~BOARD.dark:
            raise pb.OptionError(f"pieces stand on dark squares, not on {BOARD.names(astray)[0]}")
        for owner, row in enumerate(CROWNING_ROWS):
            lineup = lineup.placed(lineup.owners[owner] & row, owner, KING)
        return State(lineup, seat)

    def read(self, state: State, text: str) -> Sequence[str]:
        """Squares may go by their numbers, and the jumps of a turn be joined: `c3xe5xc7`."""
        named = re.sub(r"(?<![a-h\d])\d\d?(?!\d)", lambda n: NUMBERED.get(int(n[0]), n[0]), text)
        return [f"{a}x{b}" for a, b in pairwise(named.split("x"))] or [named]

    def explain(self, state: State, move: Move) -> str:
        if not move.source & state.mine:
            return f"you have no piece on {BOARD.name(move.source)}"
        if jumpers(state):
            return f"you must capture: {' or '.join(self.notation.texts(self.moves(state)))}"
        if move.kind == JUMP:
            return "there is nothing to jump over"
        return "a piece steps diagonally to an empty square, and only a king goes backwards"


def heading(state: State, direction: str) -> Cells:
    """The mover's pieces that may go in a direction: men only forwards, kings either way."""
    is_forwards = (direction in UPWARDS) == (state.seat == BLACK)
    return state.mine if is_forwards else state.mine & state.kings


def steps(state: State, cell: Cells) -> Cells:
    """Where a piece may step."""
    found = 0
    for direction in pb.SLANTING:
        found |= BOARD.step(cell & heading(state, direction), direction)
    return found & state.empty


def jumps(state: State, cell: Cells) -> Cells:
    """Where a piece may land by jumping over one of the other side."""
    found = 0
    for direction in pb.SLANTING:
        taken = BOARD.step(cell & heading(state, direction), direction) & state.theirs
        found |= BOARD.step(taken, direction)
    return found & state.empty


def steppers(state: State) -> Cells:
    """The pieces that have a step."""
    found = 0
    for direction in pb.SLANTING:
        found |= BOARD.step(state.empty, BOARD.opposite(direction)) & heading(state, direction)
    return found


def jumpers(state: State) -> Cells:
    """The pieces that have a jump. In the middle of a capture, only that piece counts."""
    found = 0
    for direction in pb.SLANTING:
        back = BOARD.opposite(direction)
        exposed = BOARD.step(state.empty, back) & state.theirs
        found |= BOARD.step(exposed, back) & heading(state, direction)
    return found & (state.jumping or state.mine)
