"""Games that the compiler has never seen."""

from functools import cached_property

import pytest
from attrs import evolve, frozen

import pegbox
from pegbox import (
    CHANCE,
    PASS,
    PLACE,
    SLIDE,
    Cells,
    Kind,
    Move,
    Moves,
    Outcome,
    Position,
    Rules,
    each,
    graph,
    grid,
    next_seat,
    nth,
    replaced,
)

ROLL = Kind("roll:{1..3}")


@frozen
class Bridge(Rules):
    """Join your two edges of a board that is wider than two machine words."""

    board = grid(12)
    seats = ("across", "upwards")

    @cached_property
    def edges(self):
        rows, columns = self.board.rows("right"), self.board.rows("up")
        return tuple((sum(lines[0]), sum(lines[-1])) for lines in (columns, rows))

    def start(self, chance):
        return Position()

    def moves(self, state):
        if not self.outcome(state):
            yield Moves(PLACE, targets=self.board.cells & ~state.occupied)

    def play(self, state, move):
        turned = self.board.run(move.target, "left", state.theirs)
        return state.after(state.mine | move.target | turned, state.theirs ^ turned)

    def outcome(self, state):
        near, far = self.edges[1 - state.seat]
        if self.board.chain(near, state.theirs) & far:
            return Outcome.win(1 - state.seat, f"{self.seats[1 - state.seat]} has a bridge")
        return Outcome.draw("no room") if state.occupied == self.board.cells else None


@frozen
class Table:
    pawns: tuple[Cells, ...]
    scores: tuple[int, ...]
    seat: int = CHANCE
    roller: int = 0
    steps: int = 0


@frozen
class Stroll(Rules):
    """Three seats, a deal, a loaded die and a board of its own."""

    board = graph({name: (x, x % 2) for x, name in enumerate("abcdefg")}, ["a b c d", "g e c f"])
    seats = ("red", "green", "blue")
    kinds = (SLIDE, PASS, ROLL)

    def start(self, chance):
        pawns, free = (0, 0, 0), self.board.cells
        for seat in range(3):
            pawns = replaced(pawns, seat, nth(free, chance.below(free.bit_count())))
            free ^= pawns[seat]
        return Table(pawns, (0, 0, 0))

    def weight(self, state, move):
        return 4 - move.piece

    def slides(self, pawn, taken):
        for cell in each(self.board.neighbours(pawn)):
            if cell & taken:
                continue
            yield Move(SLIDE, pawn, cell)

    def moves(self, state):
        if self.outcome(state):
            return
        if state.seat == CHANCE:
            yield from (Move(ROLL, piece=face) for face in (1, 2, 3))
        else:
            yield from self.slides(state.pawns[state.seat], sum(state.pawns))
            yield Move(PASS)

    def play(self, state, move):
        if move.kind == ROLL:
            return evolve(state, seat=state.roller, steps=move.piece)
        if move.kind == SLIDE:
            seat = state.seat
            scores = replaced(state.scores, seat, state.scores[seat] + 1)
            state = evolve(state, pawns=replaced(state.pawns, seat, move.target), scores=scores)
        if state.steps > 1:
            return evolve(state, steps=state.steps - 1)
        return evolve(state, seat=CHANCE, roller=next_seat(state.roller, 3))

    def outcome(self, state):
        is_over = state.seat == CHANCE and max(state.scores) >= 6
        return Outcome.by_score(state.scores, "six steps") if is_over else None


@pytest.mark.parametrize("rules", [Bridge(), Stroll()], ids=repr)
def test_both_engines_play_the_same_games(rules):
    native, python = pegbox.engine(rules), pegbox.Engine(rules)
    assert native.name == "native", native.obstacle
    expected = python.playouts(30, seed=7, limit=150)
    assert sum(expected.wins) > 0
    assert native.playouts(30, seed=7, limit=150) == expected
    assert native.playouts(30, seed=7, limit=150, threads=3) == expected


def test_perft_counts_the_same(engine):
    assert [engine.perft(depth) for depth in range(7)] == [1, 8, 56, 336, 1680, 6720, 0]
