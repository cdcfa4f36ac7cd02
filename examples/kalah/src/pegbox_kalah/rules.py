"""The rules of Kalah."""

from collections.abc import Iterator

from attrs import frozen

from pegbox import (
    PLACE,
    Cells,
    Chance,
    Counts,
    Move,
    Moves,
    OptionError,
    Outcome,
    PieceType,
    Rules,
    Seat,
    between,
    option,
)
from pegbox_kalah.board import BOARD, LAP, PITS, ROWS, STORES, landing, opposite, stretch

MOST_SEEDS = 255  # what one store can hold


@frozen
class State:
    seeds: Counts
    seat: Seat = 0


@frozen
class Kalah(Rules[State]):
    """Sow seeds round the pits, and gather the most in your store."""

    seeds: int = option(4, between(1, 6), "Seeds in each pit at the start")

    board = BOARD
    seats = ("south", "north")
    colours = (PieceType("", "seed", shape="seed"),)

    def start(self, chance: Chance) -> State:
        return State(Counts().plus(PITS, self.seeds))

    def pieces(self, state: State, seat: Seat | None) -> tuple[Counts]:
        return (state.seeds,)

    def arrange(self, pieces: tuple[Counts, ...], seat: Seat) -> State:
        if pieces[0][BOARD.cells] > MOST_SEEDS:
            raise OptionError(f"the board holds at most {MOST_SEEDS} seeds")
        return State(cleared_at_the_end(pieces[0]), seat)

    def moves(self, state: State) -> Iterator[Moves]:
        yield Moves(PLACE, targets=state.seeds.cells & ROWS[state.seat])

    def play(self, state: State, move: Move) -> State:
        pit, store = move.target, STORES[state.seat]
        seeds, last = sown(state.seeds, pit), landing(pit, state.seeds[pit])
        if last & ROWS[state.seat] & seeds.exactly(1) and opposite(last) & seeds.cells:
            seeds = gathered(seeds, last | opposite(last), store)
        return State(cleared_at_the_end(seeds), state.seat if last == store else 1 - state.seat)

    def outcome(self, state: State) -> Outcome | None:
        if state.seeds.cells & PITS:
            return None
        south, north = state.seeds[STORES[0]], state.seeds[STORES[1]]
        return Outcome.by_score((south, north), f"{max(south, north)} seeds to {min(south, north)}")

    def explain(self, state: State, move: Move) -> str:
        if not move.target & PITS:
            return "the seeds in a store stay there"
        if not move.target & ROWS[state.seat]:
            return "choose a pit on your own side"
        return "that pit is empty"


def sown(seeds: Counts, pit: Cells) -> Counts:
    """Empty a pit, and drop its seeds one by one in the cells that follow."""
    hand, seeds = seeds[pit], seeds.without(pit)
    while hand > 0:
        seeds = seeds.plus(stretch(pit, min(hand, LAP)))
        hand -= LAP
    return seeds


def gathered(seeds: Counts, pits: Cells, store: Cells) -> Counts:
    return seeds.without(pits).plus(store, seeds[pits])


def cleared_at_the_end(seeds: Counts) -> Counts:
    """Once either row is empty, the seeds of the other go to its own store."""
    if seeds.cells & ROWS[0] and seeds.cells & ROWS[1]:
        return seeds
    return gathered(gathered(seeds, ROWS[0], STORES[0]), ROWS[1], STORES[1])
