"""The rules of Gaya's five in a row with two-sided pins."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from attrs import evolve, frozen

from pegbox import (
    CHANCE,
    DONE,
    Board,
    Cells,
    Chance,
    Kind,
    Move,
    Moves,
    Outcome,
    Rules,
    Seat,
    View,
    between,
    grid,
    option,
    replaced,
)

LOT = Kind("lot:player{1|2}")
PIN = Kind("{target}={RR|RB|BR|BB}")  # the face towards the mover, then the far one
FLIP = Kind("flip:{target}")
CLAIM = Kind("claim:{source}-{target}")
RED, BLUE = 0, 1
FACES = ((RED, RED), (RED, BLUE), (BLUE, RED), (BLUE, BLUE))  # of each piece of PIN
SORTS = ("red/red", "red/blue", "blue/blue")  # a pin's sort is its number of blue faces
FIVE = 5
STARTERS: tuple[str | int, ...] = ("lot", 0, 1)


@frozen
class Side:
    """One seat's side of the board, and what that seat holds and knows."""

    red: Cells = 0
    blue: Cells = 0
    hand: tuple[int, int, int] = (0, 0, 0)  # pins of each sort
    held: int = 10
    known: Cells = 0  # the pins whose far face it has seen

    def showing(self, hole: Cells, face: int) -> "Side":
        red, blue = self.red & ~hole, self.blue & ~hole
        return evolve(self, red=red if face else red | hole, blue=blue | hole if face else blue)


@frozen
class State:
    sides: tuple[Side, Side] = (Side(hand=(5, 4, 1)), Side(hand=(1, 4, 5)))
    seat: Seat = 0
    pins: Cells = 0
    last: Cells = 0  # the pin that was placed or flipped last
    may_claim: bool = False
    claimed: Cells = 0


@frozen
class Gaya(Rules[State]):
    """Line up five two-sided pins, on your side of the board or the side you cannot see."""

    size: int = option(6, between(5, 9), "Holes along a side")
    first: str | int = option("lot", STARTERS, "The seat that starts")

    seats = ("player 1", "player 2")
    colours = ("red", "blue", "plain")  # a spectator sees only where the pins are
    kinds = (PIN, FLIP, CLAIM, DONE, LOT)
    turn_limit = 40
    limit_reason = "forty turns have gone by without a new pin"

    @cached_property
    def board(self) -> Board:
        return grid(self.size, diagonals=True)

    def start(self, chance: Chance) -> State:
        return State(seat=self.first if isinstance(self.first, int) else CHANCE)

    def shows_five(self, side: Side) -> bool:
        return self.board.has_line(side.red, FIVE) or self.board.has_line(side.blue, FIVE)

    def moves(self, state: State) -> Iterator[Move | Moves]:
        if state.seat == CHANCE:
            yield Move(LOT, piece=0)
            yield Move(LOT, piece=1)
        elif state.may_claim:
            for line in self.board.lines(state.pins, FIVE):
                if line.cells & state.last:
                    yield Move(CLAIM, line.first, line.last)
            yield Move(DONE)
        elif not self.outcome(state):
            for piece, (near, far) in enumerate(FACES):
                if state.sides[state.seat].hand[near + far]:
                    yield Moves(PIN, targets=self.board.cells & ~state.pins, piece=piece)
            yield Moves(FLIP, targets=state.pins)

    def play(self, state: State, move: Move) -> State:
        if move.kind == LOT:
            return evolve(state, seat=move.piece)
        if move.kind == DONE:
            return evolve(state, seat=1 - state.seat, may_claim=False)
        if move.kind == CLAIM:
            return evolve(state, may_claim=False, claimed=self.line_of(move, state.pins))

        seat, hole = state.seat, move.target
        mine, theirs = state.sides[seat], state.sides[1 - seat]
        if move.kind == PIN:
            near, far = FACES[move.piece]
            hand = replaced(mine.hand, near + far, mine.hand[near + far] - 1)
            mine = evolve(mine, hand=hand, held=mine.held - 1)
        else:
            near, far = BLUE if theirs.blue & hole else RED, BLUE if mine.blue & hole else RED
            theirs = evolve(theirs, known=theirs.known | hole)
        mine = evolve(mine.showing(hole, near), known=mine.known | hole)
        theirs = theirs.showing(hole, far)

        pins = state.pins | hole
        may_claim = hole & self.board.in_lines(pins, FIVE) != 0 and not self.shows_five(mine)
        sides = (theirs, mine) if seat else (mine, theirs)
        return State(sides, seat if may_claim else 1 - seat, pins, hole, may_claim)

    def line_of(self, claim: Move, pins: Cells) -> Cells:
        for line in self.board.lines(pins, FIVE):
            if line.first == claim.source and line.last == claim.target:
                return line.cells
        return 0

    def outcome(self, state: State) -> Outcome | None:
        if state.may_claim or state.seat == CHANCE:
            return None
        seat, other = state.seat, 1 - state.seat
        if state.claimed:
            far = state.sides[other]
            if not state.claimed & far.red or not state.claimed & far.blue:
                return Outcome.win(seat, "the claim is right, five in a row on the far side")
            return Outcome.win(other, f"the claim of {self.seats[seat]} is wrong")
        for winner in (other, seat):  # whoever has just moved looks first
            if self.shows_five(state.sides[winner]):
                return Outcome.win(winner, "five in a row on their own side")
        return None

    def is_progress(self, state: State, move: Move) -> bool:
        return move.kind == PIN

    def pieces(self, state: State, seat: Seat | None) -> Sequence[Cells]:
        side = state.sides[seat or 0]
        return side.red, side.blue, state.pins & ~(side.red | side.blue)

    # Secrets

    def seen(self, state: State, seat: Seat | None) -> State:
        known = 0 if seat is None else state.sides[seat].known
        first, second = tuple(
            side
            if owner == seat
            else evolve(side, red=side.red & known, blue=side.blue & known, hand=(0, 0, 0))
            for owner, side in enumerate(state.sides)
        )
        return evolve(state, sides=(first, second))

    def seen_move(self, state: State, move: Move, seat: Seat | None) -> str:
        text = self.notation.text(move)
        if move.kind != PIN:
            return text
        return f"{text[:-2]}?{'?' if seat is None else text[-1]}"

    def imagine(self, view: View[State], chance: Chance) -> State:
        from pegbox_gaya.guessing import imagine  # it replays games under these rules

        return imagine(self, view, chance)

    # Words

    def read(self, state: State, text: str) -> Sequence[str]:
        if text.startswith("claim:") and text.count("-") == 1:
            ends = text.removeprefix("claim:").split("-")
            return ("claim:{}-{}".format(*sorted(ends)),)
        return (text,)

    def explain(self, state: State, move: Move) -> str:
        name = self.board.name
        if move.kind == LOT:
            return "the lot has been drawn"
        if state.may_claim:
            if move.kind == CLAIM:
                return f"a claim names both ends of five pins in a row through {name(state.last)}"
            return "first claim a row on the far side, or say done"
        if move.kind in (CLAIM, DONE):
            return "place or flip a pin first; a claim may follow if it lies in a row of five"
        if move.kind == FLIP:
            return f"there is no pin in {name(move.target)}"
        if move.target & state.pins:
            return f"{name(move.target)} already holds a pin"
        return f"you have no {SORTS[sum(FACES[move.piece])]} pin left"
