"""Ending a game of Go: when to pass, what to mark, and whether a count is fair."""

from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile
from typing import TypeAlias

from attrs import evolve, frozen

from pegbox import PASS, PLACE, Cells, Forecast, Move, Moves, Seat, View, each
from pegbox_go.advice_life import dead_buttons
from pegbox_go.advice_tactics import Tactics
from pegbox_go.rules import ACCEPT, DEAD, MOST_MARKS, MOST_RESUMPTIONS, RESUME, Go, State

Shares: TypeAlias = Sequence[Sequence[float]]
"""For each seat and point, the share of games from a state that end with the seat holding it."""

_EARLIEST_END = 0.25  # the share of the points that hold a button, unless the opponent has passed
_LIKELY = 0.2  # by how much one seat's share of a chain's points must exceed the other's
_FIRM = 0.76  # the share of a point that counts as settled
_PATIENCE = 2  # how often one chain's mark is corrected before the dispute is played out


def is_final(rules: Go, state: State) -> bool:
    """Whether two passes would end the game with every button alive."""
    return not rules.agree_dead or state.count.resumptions >= MOST_RESUMPTIONS


def area(rules: Go, state: State, seat: Seat) -> Cells:
    """A seat's living buttons and the points that they surround, in a seki too."""
    return state.pieces[seat] & ~state.count.dead | Go.territory(rules, state, seat)


@frozen(eq=False)
class Ending:
    """One position, seen through games that are played out from it."""

    tactics: Tactics
    view: View[State]
    forecast: Forecast[State]

    def moves(self) -> Sequence[Move | Moves]:
        """The moves to choose from; none if the game is far from its end."""
        state, points = self.view.state, len(self.tactics.rules.board)
        if state.passes >= 2:
            return [self._counting_move()]
        is_early = not state.passes and state.occupied.bit_count() < _EARLIEST_END * points
        return [] if is_early or not self._forecasts else self._closing_moves()

    @cached_property
    def _forecasts(self) -> list[Shares]:
        """With each side moving first: what is settled does not depend on that."""
        now = self.view.state
        state = evolve(now, passes=0, count=evolve(now.count, resumptions=0))
        passed = evolve(state.after(state.mine, state.theirs), ko=0, last=0)
        return [shares for start in (passed, state) if (shares := self.forecast(start))]

    def _firm(self, seat: Seat) -> Cells:
        """The points that `seat` will hold, whoever moves first."""
        points = enumerate(each(self.tactics.rules.board.cells))
        return sum(p for n, p in points if all(f[seat][n] >= _FIRM for f in self._forecasts))

    def _doomed_chains(self, seat: Seat) -> Cells:
        """The chains of `seat` whose points the opponent will probably hold."""
        board = self.tactics.rules.board

        def is_likely(chain: Cells) -> bool:
            points = [board.index(point) for point in each(chain)]
            leads = [f[1 - seat][n] - f[seat][n] for f in self._forecasts for n in points]
            return sum(leads) > _LIKELY * len(leads)

        return sum(filter(is_likely, board.chains(self.view.state.pieces[seat])))

    def _closing_moves(self) -> Sequence[Move | Moves]:
        tactics, state = self.tactics, self.view.state
        rules, board = tactics.rules, tactics.rules.board
        doomed = self._doomed_chains(0) | self._doomed_chains(1)
        counted = evolve(state, count=evolve(state.count, dead=doomed))
        settled = sum(area(rules, counted, seat) & self._firm(seat) for seat in (0, 1))
        in_doubt = board.chain(state.occupied & ~settled, state.mine)
        in_doubt |= board.chain(state.occupied & ~settled, state.theirs)
        # Without a count, dead buttons that are not captured score as alive.
        must_capture = doomed & state.theirs if is_final(rules, state) else 0
        in_doubt |= must_capture
        # What decides a chain's fate lies at its liberties, or at those of its neighbours.
        fighting = board.chain(board.touching(in_doubt) | in_doubt, state.mine)
        fighting |= board.chain(board.touching(in_doubt) | in_doubt, state.theirs)
        at_stake = ~settled | board.touching(in_doubt | fighting & state.in_atari)
        points = tactics.sensible(state)
        if not any(not tactics.self_atari(state, point) for point in each(points & at_stake)):
            return [Moves(PLACE, targets=points), Move(PASS)] if must_capture else [Move(PASS)]
        if must_capture:
            return [Moves(PLACE, targets=points)]
        if rules.scoring == "area" or is_final(rules, state):
            return []  # a button in one's own territory costs nothing, or may be needed
        return [Moves(PLACE, targets=points & (at_stake | board.touching(fighting)))]

    def _counting_move(self) -> Move:
        rules, state = self.tactics.rules, self.view.state
        wrong = dead_buttons(rules.size, state.pieces) ^ state.count.dead
        if not wrong:
            return Move(ACCEPT)
        steps = takewhile(lambda step: step.text != PASS, reversed(self.view.history))
        marked = [step.move.target for step in steps if step.move and step.seat == state.seat]
        for buttons in state.pieces:
            for chain in rules.board.chains(wrong & buttons):
                corrections = sum(bool(point & chain) for point in marked)
                if corrections < _PATIENCE and state.count.marks < MOST_MARKS:
                    return Move(DEAD, target=chain & -chain)

        def lead(counted: State) -> float:
            return rules.score(counted, state.seat) - rules.score(counted, 1 - state.seat)

        fair = evolve(state, count=evolve(state.count, dead=state.count.dead ^ wrong))
        is_harmless = lead(state) > 0 or lead(state) >= lead(fair)
        return Move(ACCEPT if is_harmless else RESUME)
