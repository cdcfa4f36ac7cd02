"""Advice for bots in draughts: pieces first, then the back row, the centre and the hunt."""

from collections.abc import Iterator

from attrs import frozen

import pegbox as pb
from pegbox import Seat
from pegbox_draughts.rules import BOARD, CROWNING_ROWS, ROWS, Draughts, State, jumpers

MAN, KING = 100, 140
CENTRE = BOARD.named("d4 f4 c5 e5")
FAR_HALVES = sum(ROWS[4:]), sum(ROWS[:4])


@frozen
class DraughtsAdvice(pb.Advice[State]):
    rules: Draughts

    def score(self, state: State, seat: Seat) -> int:
        lead = standing(state, seat) - standing(state, 1 - seat)
        # A lead counts for more as the board empties, so whoever is ahead trades.
        return lead + lead * (24 - state.pieces.occupied.bit_count()) // 48

    def forcing(self, state: State) -> Iterator[pb.Moves]:
        if jumpers(state):
            yield from self.rules.moves(state)


def standing(state: State, seat: Seat) -> int:
    own, other = state.pieces.owners[seat], state.pieces.owners[1 - seat]
    men, kings = own & ~state.kings, own & state.kings
    worth = MAN * men.bit_count() + KING * kings.bit_count()
    worth += 6 * (own & CENTRE).bit_count() + 4 * (men & FAR_HALVES[seat]).bit_count()
    if other & ~state.kings:  # men that stay at home keep the other's from being crowned
        worth += 8 * (men & CROWNING_ROWS[1 - seat]).bit_count()
    if own.bit_count() > other.bit_count():  # the stronger side's kings close in
        near = other
        for _ in range(5):
            near |= BOARD.touching(near)
            worth += 3 * (kings & near).bit_count()
    return worth
