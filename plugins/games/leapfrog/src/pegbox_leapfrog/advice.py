"""Advice for bots in Leapfrog: stay ahead of the best rival, and try rich hops first."""

from attrs import frozen

from pegbox import SLIDE, Advice, Move, Seat, each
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
        rules = self.rules
        if move.kind != SLIDE:
            return float(rules.points(state, move.target))
        jumped, following = rules.jumped(move.source, move.target), 0
        for landing in each(rules.landings(move.target, state.buttons & ~(move.source | jumped))):
            following = max(following, rules.points(state, rules.jumped(move.target, landing)))
        return float(rules.points(state, jumped) + following)
