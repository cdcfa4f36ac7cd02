"""Advice for bots in Kalah: seeds in the store, and moves that earn another."""

from attrs import frozen

from pegbox import Advice, Move, Seat
from pegbox_kalah.board import ROWS, STORES, landing
from pegbox_kalah.rules import Kalah, State

STORED, IN_THE_ROW = 16, 3


@frozen
class KalahAdvice(Advice[State]):
    rules: Kalah

    def score(self, state: State, seat: Seat) -> int:
        return self.standing(state, seat) - self.standing(state, 1 - seat)

    def standing(self, state: State, seat: Seat) -> int:
        return STORED * state.seeds[STORES[seat]] + IN_THE_ROW * state.seeds[ROWS[seat]]

    def prior(self, state: State, move: Move) -> int:
        last = landing(move.target, state.seeds[move.target])
        if last == STORES[state.seat]:
            return 2
        return 1 if last & ROWS[state.seat] & ~state.seeds.cells else 0
