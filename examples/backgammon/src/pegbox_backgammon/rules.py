"""The rules of backgammon, without the doubling cube. Each die is one step of a turn."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from attrs import evolve, frozen

from pegbox import (
    CHANCE,
    PASS,
    Chance,
    Counts,
    Kind,
    Move,
    OptionError,
    Outcome,
    Payoffs,
    Rules,
    Seat,
    each,
)
from pegbox_backgammon.board import BAR, BOARD, HOMES, OFF, POINTS, landing
from pegbox_backgammon.dice import NO_ROLL, ROLL, opening_rolls, rolled, rolls
from pegbox_backgammon.men import State, can_move, movable, moved, playable

RUN = Kind("{source}/{target}")
MEN = 15
SINGLE, GAMMON, BACKGAMMON = 1, 2, 3
REASONS = {
    SINGLE: "all fifteen men are off",
    GAMMON: "a gammon, which counts double",
    BACKGAMMON: "a backgammon, which counts triple",
}


@frozen
class Backgammon(Rules[State], Payoffs):
    """Race your fifteen men home, and bear them off first."""

    board = BOARD
    seats = ("white", "black")
    kinds = (ROLL, RUN, PASS)
    payoff_range = (-BACKGAMMON, BACKGAMMON)

    def start(self, chance: Chance) -> State:
        white, black = BOARD.counted("24:2 13:5 8:3 6:5"), BOARD.counted("1:2 12:5 17:3 19:5")
        return State(white, black, is_opening=True)

    def arrange(self, pieces: tuple[Counts, ...], seat: Seat, dice: tuple[int, ...] = ()) -> State:
        """Men that the set-up leaves out are off."""
        if any(men[BOARD.cells] > MEN or not men.cells & ~OFF for men in pieces):
            raise OptionError(f"each side has at most {MEN} men, and at least one that is not off")
        if pieces[0].cells & pieces[1].cells & POINTS:
            raise OptionError("a point holds men of only one colour")
        if dice and (len(dice) != 2 or max(dice) > 6):
            raise OptionError("a roll is two dice from 1 to 6, as in dice=6,5")
        whole = [men.plus(OFF, MEN - men[BOARD.cells]) for men in pieces]
        return State(whole[seat], whole[1 - seat], seat, rolled(*dice) if dice else NO_ROLL)

    def turn(self, state: State) -> Seat:
        return state.seat if state.roll.moves_left else CHANCE

    def shown_dice(self, state: State) -> tuple[int, ...]:
        return (state.roll.high, state.roll.low) if state.roll.moves_left else ()

    def weight(self, state: State, move: Move) -> int:
        return 1 if move.choice(0) == move.choice(1) else 2

    def moves(self, state: State) -> Iterator[Move]:
        if state.is_opening:
            yield from opening_rolls()
        elif state.roll.moves_left:
            yield from self.runs(state)
        elif not self.outcome(state):
            yield from rolls()

    def runs(self, state: State) -> Iterator[Move]:
        by_high, by_low = playable(state)
        for man in each(by_high | by_low):
            far = landing(state.seat, man, state.roll.high) if man & by_high else 0
            near = landing(state.seat, man, state.roll.low) if man & by_low else 0
            for target in each(far | near):
                yield Move(RUN, man, target)
        if not by_high | by_low:
            yield Move(PASS)

    def play(self, state: State, move: Move) -> State:
        if move.kind == ROLL:
            first, second = move.choice(0), move.choice(1)
            state = state.handed_over() if state.is_opening and second > first else state
            return evolve(state, roll=rolled(first, second), is_opening=False)
        if move.kind == RUN:
            state = moved(state, move.source, self.die_for(state, move))
        return state if can_move(state) else state.handed_over()

    def die_for(self, state: State, move: Move) -> int:
        """Where either die would bear a man off, it makes no difference which is used."""
        roll = state.roll
        fits_low = landing(state.seat, move.source, roll.low) == move.target
        return roll.low if roll.low_moves and (fits_low or not roll.high_moves) else roll.high

    def outcome(self, state: State) -> Outcome | None:
        if state.theirs.cells != OFF:
            return None
        return Outcome.win(1 - state.seat, REASONS[self.loss(state)])

    def payoff(self, state: State, seat: Seat) -> int:
        return -self.loss(state) if seat == state.seat else self.loss(state)

    def loss(self, state: State) -> int:
        """What the game costs the seat whose turn would have been next."""
        if state.mine.cells & OFF:
            return SINGLE
        return BACKGAMMON if state.mine.cells & (BAR | HOMES[1 - state.seat]) else GAMMON

    def read(self, state: State, text: str) -> Sequence[str]:
        """One man's way, such as "24/18*/13", is a step for each die."""
        stops = text.replace("*", "").split("/")
        return [f"{source}/{target}" for source, target in pairwise(stops)] or [text]

    def explain(self, state: State, move: Move) -> str:
        men = state.mine.cells & ~OFF
        if move.kind != RUN:
            return "you can move, so you must" if move.kind == PASS else "the dice are rolled"
        if not move.source & men:
            return f"you have no man to move on {BOARD.name(move.source)}"
        if men & BAR & ~move.source:
            return "bring your man in from the bar first"
        if move.target & POINTS & state.theirs.at_least(2):
            return f"{self.seats[1 - state.seat]} holds point {BOARD.name(move.target)}"
        if move.target == OFF and men & ~HOMES[state.seat]:
            return "bring all your men home before you bear off"
        die = self.die_for(state, move)
        if landing(state.seat, move.source, die) != move.target:
            return "no die that is left takes that man there; move by one die at a time"
        if not move.source & movable(state, die):
            return "move the men that are farther back first"
        return "play both dice if you can, and otherwise the higher one"
