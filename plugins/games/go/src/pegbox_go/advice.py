"""Advice for bots in Go: what to try first, and how to play a game out quickly."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from attrs import frozen

from pegbox import PASS, PLACE, Advice, Cells, Chance, Move, Moves, Seat, View, each, nth
from pegbox.search import NO_MOVE
from pegbox_go.advice_ending import Ending, Forecast, is_final
from pegbox_go.advice_tactics import Tactics
from pegbox_go.rules import BLACK, RESUME, WHITE, Go, State

_FEW_POINTS = 6  # with no more than these left, a pass may be the best move, as in a seki
_SACRIFICE = 3  # the most buttons that a rollout gives up to take away an eye
_MARGIN_SHARE = 0.06  # of a rollout's worth, so that a won game is still played for points


@frozen(eq=False)
class GoAdvice(Advice[State]):
    """Rollouts answer the last move as a player would, and go on until only eyes are left."""

    rules: Go

    @cached_property
    def tactics(self) -> Tactics:
        return Tactics(self.rules)

    @cached_property
    def rim(self) -> Cells:
        """The two lines nearest to the edge."""
        return self.tactics.around(self.tactics.edge)

    def candidates(self, state: State) -> Iterator[Move | Moves]:
        """No eye is filled. A count is resumed, since only play can show what is dead."""
        if state.passes >= 2:
            yield Move(RESUME)
            return
        points = self.tactics.sensible(state) if self.rules.in_box(state, state.seat) > 0 else 0
        yield Moves(PLACE, targets=points)
        if points.bit_count() <= _FEW_POINTS or (state.passes and is_final(self.rules, state)):
            yield Move(PASS)

    def prior(self, state: State, move: Move) -> float:
        if move.kind != PLACE:
            return 0.0
        board, tactics, point = self.rules.board, self.tactics, move.target
        near, merit = board.touching(point), 0
        if captured := board.chain(near, state.theirs & state.in_atari):
            merit += 30 if captured.bit_count() > 1 else 15
        if threatened := board.chain(near, state.mine & state.in_atari):
            merit += 20 if tactics.rescues(state, threatened) & point else -10
        if lost := tactics.self_atari(state, point):
            return merit - (20.0 if lost != point else 10.0)
        for chain in board.chains(
            board.hemmed_in(near, state.theirs & ~state.in_atari, ~state.occupied, most=2)
        ):
            merit += 20 if tactics.ladder(chain, state.theirs, state.mine) == point else 3
        if tactics.is_urgent_shape(state, point):
            merit += 10
        nearby = tactics.around(point) | board.touching(near)
        if state.last & nearby:
            merit += 12 if state.last & tactics.around(point) else 8
        elif state.last & board.touching(nearby):
            merit += 4
        if not nearby & state.occupied:
            merit += -30 if point & tactics.edge else -15 if point & self.rim else 8
        return float(merit)

    def rollout(self, state: State, chance: Chance) -> Move:
        if state.passes >= 2:
            return NO_MOVE
        tactics = self.tactics
        points = tactics.sensible(state)
        if state.last and (reply := self._reply(state, points, chance)):
            return Move(PLACE, target=reply)
        if captures := tactics.liberties(state, state.theirs & state.in_atari) & points:
            return Move(PLACE, target=_one_of(captures, chance))
        sacrifice = 0
        while points:
            point = _one_of(points, chance)
            lost = tactics.self_atari(state, point).bit_count()
            if lost == 0:
                return Move(PLACE, target=point)
            if lost <= _SACRIFICE:
                sacrifice = point
            points ^= point
        return Move(PLACE, target=sacrifice) if sacrifice else Move(PASS)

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
        return _one_of(found & points, chance) if found & points else 0

    def held(self, state: State, seat: Seat) -> Cells:
        return state.pieces[seat] | Go.territory(self.rules, state, seat)

    def judge(self, start: State, end: State, seat: Seat) -> float:
        """Rollouts fill their own territory, so they are counted by area whatever the rules."""
        lead = self.held(end, BLACK).bit_count() - self.held(end, WHITE).bit_count()
        if self.rules.scoring == "territory":  # the two counts differ by the buttons played
            lead -= start.pieces[BLACK].bit_count() + start.prisoners[WHITE]
            lead += start.pieces[WHITE].bit_count() + start.prisoners[BLACK]
        margin = (lead - self.rules.compensation(start)) * (1 if seat == BLACK else -1)
        won = 1.0 if margin > 0 else 0.0 if margin < 0 else 0.5
        by_margin = min(max(0.5 + margin / len(self.rules.board), 0.0), 1.0)
        return won + _MARGIN_SHARE * (by_margin - won)

    def shortlist(
        self, view: View[State], worlds: Sequence[State], forecast: Forecast
    ) -> Sequence[Move | Moves]:
        return Ending(self.tactics, view, forecast).moves()


def _one_of(points: Cells, chance: Chance) -> Cells:
    return nth(points, chance.below(points.bit_count()))
