"""Advice for bots in Go: what to try first, and how to play a game out quickly."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from attrs import frozen

from pegbox import PASS, PLACE, Advice, Cells, Chance, Forecast, Move, Moves, Seat, View
from pegbox.search import NO_MOVE
from pegbox_go.advice_ending import Ending, area, is_final
from pegbox_go.advice_life import dead_buttons
from pegbox_go.advice_rollouts import Rollouts
from pegbox_go.advice_tactics import Tactics
from pegbox_go.rules import BLACK, RESUME, WHITE, Go, State

_FEW_POINTS = 6  # with no more than these left, a pass may be the best move, as in a seki
_MARGIN_SHARE = 0.06  # of a rollout's worth, so that a won game is still played for points


@frozen(eq=False)
class GoAdvice(Advice[State]):
    """Rollouts answer the last move as a player would, and go on until only eyes are left."""

    rules: Go

    @cached_property
    def tactics(self) -> Tactics:
        return Tactics(self.rules)

    @cached_property
    def rollouts(self) -> Rollouts:
        return Rollouts(self.rules, self.tactics)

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
        point = self.rollouts.point(state, chance)
        return Move(PLACE, target=point) if point else Move(PASS)

    def held(self, state: State, seat: Seat) -> Cells:
        return area(self.rules, state, seat)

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

    def dead_buttons(self, state: State) -> Cells:
        """What a bot marks in a count. GTP asks for it too."""
        return dead_buttons(self.rules.size, state.pieces)

    def shortlist(
        self, view: View[State], worlds: Sequence[State], forecast: Forecast[State]
    ) -> Sequence[Move | Moves]:
        return Ending(self.tactics, view, forecast).moves()
