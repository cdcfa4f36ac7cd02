"""Playing a game of Go out quickly, and as a player would."""

from attrs import frozen

from pegbox import Cells, Chance, each, nth
from pegbox_go.advice_tactics import Tactics
from pegbox_go.rules import Go, State

_SACRIFICE = 3  # the most buttons that a rollout gives up to take away an eye


@frozen(eq=False)
class Rollouts:
    rules: Go
    tactics: Tactics

    def point(self, state: State, chance: Chance) -> Cells:
        """Where to play, or nowhere for a pass."""
        points = self.tactics.sensible(state)
        if answer := self.answer(state, points, chance):
            return answer
        sacrifice = 0
        while points:
            point = one_of(points, chance)
            lost = self.tactics.self_atari(state, point).bit_count()
            if lost == 0:
                return point
            if lost <= _SACRIFICE:
                sacrifice = point
            points ^= point
        return sacrifice

    def answer(self, state: State, points: Cells, chance: Chance) -> Cells:
        """One of `points` that replies to the last move, or else captures, if any does."""
        if state.last and (reply := self._reply(state, points, chance)):
            return reply
        captures = self.tactics.liberties(state, state.theirs & state.in_atari) & points
        return one_of(captures, chance) if captures else 0

    def _reply(self, state: State, points: Cells, chance: Chance) -> Cells:
        """One of `points` that answers the last move, if any does. Now and then one is missed."""
        board, tactics, last = self.rules.board, self.tactics, state.last
        near, found = board.touching(last), 0
        if (near | last) & state.in_atari and chance.below(10):
            found = tactics.liberties(state, board.chain(last, state.theirs & state.in_atari))
            if threatened := board.chain(near, state.mine & state.in_atari):
                found |= tactics.rescues(state, threatened)
        if not found & points:
            found = tactics.vital_point(state, near)
        if not found & points and chance.below(2):
            weak = board.hemmed_in(last, state.theirs, ~state.occupied, most=2)
            found = tactics.ladder(weak, state.theirs, state.mine) if weak else 0
        if not found & points and chance.below(10):
            for point in each(tactics.around(last) & points):
                if tactics.is_urgent_shape(state, point) and not tactics.self_atari(state, point):
                    found |= point
        return one_of(found & points, chance) if found & points else 0


def one_of(points: Cells, chance: Chance) -> Cells:
    return nth(points, chance.below(points.bit_count()))
