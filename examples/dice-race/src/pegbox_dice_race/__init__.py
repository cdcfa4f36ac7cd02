"""A race for four: dice, a track of its own, and pieces off the board."""

from collections.abc import Iterator

from attrs import evolve, frozen

import pegbox as pb

ROLL, HOME = pb.Kind("roll:{1..6}"), pb.Kind("home:{source}")
PAWNS, WIDTH, LENGTH = 2, 6, 30
# The track winds up the board: every other row runs from right to left.
PLACES = {
    str(n + 1): (WIDTH - 1 - n % WIDTH if n // WIDTH % 2 else n % WIDTH, -(n // WIDTH))
    for n in range(LENGTH)
}


@frozen
class State:
    pieces: tuple[pb.Cells, ...]
    home: tuple[int, ...]
    seat: pb.Seat = 0
    die: int = 0  # 0 until it is rolled

    def waiting(self, seat: pb.Seat) -> int:
        return PAWNS - self.home[seat] - self.pieces[seat].bit_count()


@frozen
class DiceRace(pb.Rules[State]):
    """Roll the die, bump your rivals, and bring both your pawns home first.

    Move one pawn as far as the die shows; a waiting pawn starts just before square 1.
    Past square 30 it is home. It may not land on your other pawn, and a rival that it lands on
    must start again.
    """

    board = pb.graph(PLACES, [list(PLACES)])
    seats = ("red", "blue", "yellow", "green")
    kinds = (ROLL, pb.PLACE, pb.SLIDE, HOME)

    def start(self, chance: pb.Chance) -> State:
        return State(pieces=(0, 0, 0, 0), home=(0, 0, 0, 0))

    def turn(self, state: State) -> pb.Seat:
        return state.seat if state.die else pb.CHANCE

    def moves(self, state: State) -> Iterator[pb.Move | pb.Moves]:
        if self.outcome(state):
            return
        if not state.die:
            for pips in range(1, 7):
                yield pb.Move(ROLL, piece=pips)
            return
        mine = state.pieces[state.seat]
        if state.waiting(state.seat):
            yield pb.Moves(pb.PLACE, targets=self.board.cell_at(state.die - 1) & ~mine)
        for pawn in pb.each(mine):
            goal = self.board.index(pawn) + state.die
            if goal < LENGTH:
                yield pb.Moves(pb.SLIDE, pawn, self.board.cell_at(goal) & ~mine)
            else:
                yield pb.Move(HOME, source=pawn)

    def play(self, state: State, move: pb.Move) -> State:
        if move.kind == ROLL:
            return evolve(state, die=move.piece)
        seat, pieces, home = state.seat, state.pieces, state.home
        for rival in range(len(self.seats)):
            pieces = pb.replaced(pieces, rival, pieces[rival] & ~move.target)
        pieces = pb.replaced(pieces, seat, state.pieces[seat] ^ move.source ^ move.target)
        if move.kind == HOME:
            home = pb.replaced(home, seat, home[seat] + 1)
        return State(pieces, home, pb.next_seat(seat, len(self.seats)))

    def outcome(self, state: State) -> pb.Outcome | None:
        if max(state.home) == PAWNS:
            return pb.Outcome.by_score(state.home, "both pawns are home")
        return None


def render(view: pb.View[State]) -> pb.Scene:
    state, seats = view.state, list(enumerate(view.rules.seats))
    return pb.Scene.of(
        view,
        hands=[pb.Hand(seat, "waiting", colour, state.waiting(seat)) for seat, colour in seats],
        scores=[pb.Score(seat, state.home[seat], "home") for seat, _ in seats],
        prompt=f"the die shows {state.die}",
    )


game = pb.Game(DiceRace, render)
