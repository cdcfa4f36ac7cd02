"""Where the men stand, and which of them a roll can move."""

from attrs import evolve, frozen

from pegbox import Cells, Counts, Seat, each
from pegbox_backgammon.board import (
    BAR,
    HOMES,
    OFF,
    POINTS,
    WHITE,
    at_distance,
    behind,
    distance,
    landing,
)
from pegbox_backgammon.dice import NO_ROLL, Roll


@frozen
class State:
    """The men are seen from the side of `seat`, whose turn it is."""

    mine: Counts
    theirs: Counts
    seat: Seat = WHITE
    roll: Roll = NO_ROLL
    is_opening: bool = False  # the first roll is still to decide who starts

    @property
    def pieces(self) -> tuple[Counts, Counts]:
        return (self.mine, self.theirs) if self.seat == WHITE else (self.theirs, self.mine)

    def handed_over(self) -> "State":
        return State(self.theirs, self.mine, 1 - self.seat)


def moved(state: State, man: Cells, die: int) -> State:
    """Move a man by one die. A lone man of the opponent's is hit, and goes to the bar."""
    target, theirs = landing(state.seat, man, die), state.theirs
    if target & POINTS & theirs.cells:
        theirs = theirs.moved(target, BAR)
    mine = state.mine.moved(man, target)
    return evolve(state, mine=mine, theirs=theirs, roll=state.roll.without(die))


def movable(state: State, die: int) -> Cells:
    """The men that one die can move, whatever becomes of the other die."""
    men, seat = state.mine.cells & ~OFF, state.seat
    open_points = POINTS & ~state.theirs.at_least(2)
    if men & BAR:
        return BAR if landing(seat, BAR, die) & open_points else 0
    runners = men & behind(seat, open_points, die)
    if men and not men & ~HOMES[seat]:
        farthest = max(distance(seat, man) for man in each(men))
        return runners | men & at_distance(seat, min(die, farthest))  # this one can bear off
    return runners


def leaving_a_move(state: State, die: int, other: int) -> Cells:
    """The men that `die` can move so that `other` can still be played."""
    men, spare = movable(state, die), movable(state, other)
    if spare.bit_count() > 1:  # one move cannot spoil two
        return men
    return sum(man for man in each(men) if movable(moved(state, man, die), other))


def playable(state: State) -> tuple[Cells, Cells]:
    """The men that the high die may move next, and those that the low die may."""
    roll = state.roll
    if roll.high_moves and roll.low_moves:
        high_first = leaving_a_move(state, roll.high, roll.low)
        low_first = leaving_a_move(state, roll.low, roll.high)
        if high_first or low_first:  # both dice must be played if they can be
            return high_first, low_first
    by_high = movable(state, roll.high) if roll.high_moves else 0
    by_low = movable(state, roll.low) if roll.low_moves and not by_high else 0
    return by_high, by_low  # of two dice that exclude each other, the high one must be played


def can_move(state: State) -> bool:
    by_high, by_low = playable(state)
    return by_high | by_low != 0
