"""The rules of Nine Men's Morris."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from pegbox import (
    PLACE,
    REMOVE,
    SLIDE,
    Cells,
    Chance,
    Move,
    Moves,
    Outcome,
    Position,
    Rules,
    Seat,
    each,
    morris,
    option,
)

BUTTONS = 9
MILL = 3


@frozen
class State(Position):
    my_hand: int = 0
    their_hand: int = 0
    removing: bool = False  # the mover has just closed a mill


@frozen
class Morris(Rules[State]):
    """Form mills of three to remove your opponent's buttons."""

    flying: bool = option(False, help="A player with three buttons may move them anywhere")

    board = morris()
    seats = ("white", "black")
    kinds = (PLACE, SLIDE, REMOVE)
    repetition = "draw"
    turn_limit = 2 * 50
    limit_reason = "50 turns each have gone by without a removal"

    def start(self, chance: Chance) -> State:
        return State(my_hand=BUTTONS, their_hand=BUTTONS)

    def arrange(self, pieces: tuple[Cells, ...], seat: Seat) -> State:
        is_beaten = pieces[1 - seat].bit_count() < MILL <= pieces[seat].bit_count()
        return State.of(pieces, 1 - seat if is_beaten else seat)

    def in_mills(self, buttons: Cells) -> Cells:
        return self.board.in_lines(buttons, MILL)

    def may_fly(self, state: State) -> bool:
        return self.flying and state.mine.bit_count() == MILL

    def moves(self, state: State) -> Iterator[Moves]:
        empty = self.board.cells & ~state.occupied
        if state.mine.bit_count() + state.my_hand < MILL:
            return
        if state.removing:
            yield Moves(REMOVE, targets=state.theirs & ~self.in_mills(state.theirs) or state.theirs)
        elif state.my_hand:
            yield Moves(PLACE, targets=empty)
        elif self.may_fly(state):
            for button in each(state.mine):
                yield Moves(SLIDE, button, empty)
        else:
            for button in each(state.mine & self.board.touching(empty)):
                yield Moves(SLIDE, button, self.board.neighbours(button) & empty)

    def play(self, state: State, move: Move) -> State:
        mine, theirs, hand = state.mine, state.theirs, state.my_hand
        if state.removing:
            theirs ^= move.target
        else:
            mine ^= move.source | move.target
            hand = max(hand - 1, 0)
            if move.target & self.in_mills(mine):
                return State(mine, theirs, state.seat, hand, state.their_hand, removing=True)
        return State(theirs, mine, 1 - state.seat, state.their_hand, hand)

    def outcome(self, state: State) -> Outcome | None:
        loser = self.seats[state.seat]
        if state.mine.bit_count() + state.my_hand < MILL:
            return Outcome.win(1 - state.seat, f"{loser} has too few buttons left for a mill")
        is_blocked = not self.board.touching(state.mine) & ~state.occupied
        if is_blocked and not (state.my_hand or state.removing or self.may_fly(state)):
            return Outcome.win(1 - state.seat, f"{loser} cannot move")
        return None

    def is_progress(self, state: State, move: Move) -> bool:
        return move.kind != SLIDE

    def read(self, state: State, text: str) -> Sequence[str]:
        closing, x, removal = text.partition("x")
        return (closing, x + removal) if closing and x else (text,)

    def explain(self, state: State, move: Move) -> str:
        target, other = self.board.name(move.target), self.seats[1 - state.seat]
        if state.removing:
            if move.kind != REMOVE:
                example = self.board.names(next(self.moves(state)).targets)[0]
                return f"you have closed a mill: remove a {other} button, such as x{example}"
            if move.target & state.theirs:
                return "that button is in a mill"
            return f"there is no {other} button on {target}"
        if move.kind == REMOVE:
            return "you may remove a button only when you have just closed a mill"
        if state.my_hand and move.kind == SLIDE:
            return "place all your buttons before you move one"
        if not state.my_hand and move.kind == PLACE:
            return "all your buttons are placed: move one along a line"
        if move.source & ~state.mine:
            return f"you have no button on {self.board.name(move.source)}"
        if move.target & state.occupied:
            return f"{target} is taken"
        return f"{target} is not next to {self.board.name(move.source)} along a line"
