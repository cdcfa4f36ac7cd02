"""Advice for bots in Leapfrog: stay ahead of the best rival, and try rich hops first."""

from attrs import frozen

from pegbox import SLIDE, Advice, Cells, Move, Seat, each
from pegbox_leapfrog.rules import Leapfrog, State

POINT = 20


@frozen(eq=False)
class LeapfrogAdvice(Advice[State]):
    """Scores are in twentieths of a point."""

    rules: Leapfrog

    def score(self, state: State, seat: Seat) -> int:
        best_rival = 0
        for other in range(self.rules.players):
            if other != seat:
                best_rival = max(best_rival, state.scores[other])
        return POINT * (state.scores[seat] - best_rival)

    def prior(self, state: State, move: Move) -> float:
        """The points that a move takes, with those of the best hop that can follow it."""
        if move.kind != SLIDE:
            return float(self.points(state, move.target))
        touching = self.rules.board.touching
        jumped = touching(move.source) & touching(move.target)
        following = 0
        for landing in each(self.rules.landings(move.target, state.buttons ^ move.source ^ jumped)):
            following = max(
                following, self.points(state, touching(move.target) & touching(landing))
            )
        return float(self.points(state, jumped) + following)

    def points(self, state: State, button: Cells) -> int:
        for colour in range(len(self.rules.colours)):
            if state.pieces[colour] & button:
                return colour + 1 if self.rules.scoring == "points" else 1
        return 0
