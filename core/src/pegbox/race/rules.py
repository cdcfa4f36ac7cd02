"""How buttons move and win in a race."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

from attrs import evolve, frozen

from pegbox.cells import Cells, each
from pegbox.chance import Chance
from pegbox.errors import MoveError
from pegbox.moves import PASS, SLIDE, Move, Moves
from pegbox.rules import Rules
from pegbox.turns import Outcome, Seat, next_seat, replaced

_TURNS_EACH = 500
_NOBODY = -1


@frozen
class RaceState:
    """The buttons of each set. `home` has one bit for each set that has arrived."""

    pieces: tuple[Cells, ...]
    seat: Seat = 0
    home: int = 0
    winner: Seat = _NOBODY

    @property
    def occupied(self) -> Cells:
        """The cells with a button on them."""
        found = 0
        for buttons in self.pieces:
            found |= buttons
        return found

    def is_home(self, colour: int) -> bool:
        """Whether the set with this number has arrived."""
        return self.home >> colour & 1 == 1


class Race(Rules[RaceState]):
    """The rules of a race. A game declares `board`, `seats`, `camps` and `targets`.

    There is one set of buttons for each of `colours`, dealt round the seats in turn.

    Attributes:
        camps: where each set starts.
        targets: where each set must go.
        needs_every_set: whether a seat with several sets needs them all home, or only one.
    """

    if TYPE_CHECKING:

        @property
        def camps(self) -> tuple[Cells, ...]: ...
        @property
        def targets(self) -> tuple[Cells, ...]: ...

    kinds = (SLIDE, PASS)
    limit_reason = f"nobody is home after {_TURNS_EACH} turns each"

    @cached_property
    def turn_limit(self) -> int:
        return _TURNS_EACH * len(self.seats)

    @cached_property
    def needs_every_set(self) -> bool:
        return False

    def start(self, chance: Chance) -> RaceState:
        return RaceState(self.camps)

    def arrange(self, pieces: tuple[Cells, ...], seat: Seat) -> RaceState:
        return self._judged(RaceState(pieces, seat), seat)

    def moves(self, state: RaceState) -> Iterator[Move | Moves]:
        if state.winner != _NOBODY:
            return
        occupied = state.occupied
        stuck = True
        for colour in range(state.seat, len(self.camps), len(self.seats)):
            if not state.is_home(colour):
                for button in each(state.pieces[colour]):
                    targets = self.reach(button, occupied, self.targets[colour])
                    stuck = stuck and not targets
                    yield Moves(SLIDE, button, targets)
        if stuck:
            yield Move(PASS)

    def reach(self, button: Cells, occupied: Cells, target: Cells) -> Cells:
        """Where a button can step or hop to. Once in its target, it stays there."""
        board = self.board
        empty = board.cells & ~occupied
        near = board.neighbours(button)
        steps = near & (empty & target if button & target else empty)
        if not near & occupied:
            return steps
        outside = board.hop_chains(button, occupied, empty, stop=target)
        inside = board.hop_chains((button | outside) & target, occupied, empty & target)
        return steps | outside | inside

    def play(self, state: RaceState, move: Move) -> RaceState:
        pieces = state.pieces
        for colour in range(len(self.camps)):
            if pieces[colour] & move.source:
                pieces = replaced(pieces, colour, pieces[colour] ^ move.source ^ move.target)
        following = (state.seat + 1) % len(self.seats)
        return self._judged(RaceState(pieces, state.seat, state.home), following)

    def _judged(self, state: RaceState, following: Seat) -> RaceState:
        """Bring sets home and find the winner. `state.seat` wins a tie, then clockwise."""
        seats, occupied, home = len(self.seats), state.occupied, state.home
        for colour in range(len(self.camps)):
            target = self.targets[colour]
            is_full = not target & ~occupied
            if is_full and target & state.pieces[colour]:  # a rival who stays cannot block it
                home |= 1 << colour
        if not home:
            return RaceState(state.pieces, following)

        after = RaceState(state.pieces, following, home)
        for offset in range(seats):
            seat = (state.seat + offset) % seats
            if self._has_team_finished(after, seat):
                return evolve(after, winner=seat)
        while self._has_finished(after, following):
            following = next_seat(following, seats)
        return evolve(after, seat=following)

    def _has_finished(self, state: RaceState, seat: Seat) -> bool:
        arrived = travelling = 0
        for colour in range(seat, len(self.camps), len(self.seats)):
            if state.is_home(colour):
                arrived += 1
            else:
                travelling += 1
        return arrived > 0 and not (self.needs_every_set and travelling > 0)

    def _has_team_finished(self, state: RaceState, seat: Seat) -> bool:
        for partner in range(len(self.seats)):
            if self.team(partner) == self.team(seat) and not self._has_finished(state, partner):
                return False
        return True

    def outcome(self, state: RaceState) -> Outcome | None:
        if state.winner == _NOBODY:
            return None
        team = self.team(state.winner)
        winners = (seat for seat in range(len(self.seats)) if self.team(seat) == team)
        return Outcome(winners, "first to bring the buttons home")

    def path(self, state: RaceState, move: Move) -> Sequence[Cells]:
        if move.kind == PASS or move.target & self.board.neighbours(move.source):
            return super().path(state, move)
        paths = [[move.source]]
        visited = move.source
        for path in paths:  # breadth first, so the fewest hops
            if path[-1] == move.target:
                break
            landings = self.onward_hops(state, move.source, path[-1]) & ~visited
            visited |= landings
            paths += [[*path, cell] for cell in each(landings)]
        return path

    def onward_hops(self, state: RaceState, source: Cells, cell: Cells) -> Cells:
        target = self.targets[self._colour(state, source)]
        others = state.occupied ^ source
        allowed = target if cell & target else self.board.cells
        return self.board.hops(cell, others, allowed & ~others)

    def _colour(self, state: RaceState, button: Cells) -> int:
        return next(colour for colour, cells in enumerate(state.pieces) if cells & button)

    def read(self, state: RaceState, text: str) -> Sequence[str]:
        names = text.split("-")
        if len(names) <= 2:
            return (text,)
        hops = [self.notation.parse(f"{a}-{b}") for a, b in pairwise(names)]
        button = hops[0].source
        if button & state.occupied:
            for hop in hops:
                if not hop.target & self.onward_hops(state, button, hop.source):
                    raise MoveError(f"{self.notation.text(hop)} is not a hop that it can make")
        return (f"{names[0]}-{names[-1]}",)

    def explain(self, state: RaceState, move: Move) -> str | None:
        if move.kind == PASS:
            return "you may pass only when none of your buttons can move"
        source, target = self.board.name(move.source), self.board.name(move.target)
        if not move.source & state.occupied:
            return f"there is no button on {source}"
        colour = self._colour(state, move.source)
        if colour % len(self.seats) != state.seat:
            return f"the {self.colours[colour]} button on {source} is not yours"
        if state.is_home(colour):
            return f"the {self.colours[colour]} buttons are home, and move no more"
        if move.source == move.target:
            return "a button must end on another place than it began"
        if move.target & state.occupied:
            return f"{target} is taken"
        if move.source & self.targets[colour] and not move.target & self.targets[colour]:
            return "a button that has reached its target must stay in it"
        return f"no step and no chain of hops leads from {source} to {target}"
