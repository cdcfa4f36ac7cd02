"""Trying which buttons live, by playing a finished game on.

Ordinary rollouts ruin every seki, since someone fills a liberty in the end. In a trial both sides
play with restraint until they pass. Then each in turn may attack, and keeps only what that wins.
"""

from attrs import evolve, frozen

from pegbox import Cells, Chance, Seat, each
from pegbox_go.advice_rollouts import Rollouts, one_of
from pegbox_go.advice_tactics import Tactics
from pegbox_go.rules import BLACK, WHITE, Go, State
from pegbox_go.seki import LARGEST_EYE, is_lump

_NOBODY = -1


@frozen(eq=False)
class Trials:
    """`rules` are the leaflet's: life is the same in every rule set."""

    rules: Go
    tactics: Tactics
    rollouts: Rollouts

    def survivors(self, start: State, chance: Chance) -> Cells:
        """The buttons of `start` whose points the opponent does not hold after one trial."""
        calm = self._played_out(start, _NOBODY, chance)
        black, white = self._held(calm, BLACK), self._held(calm, WHITE)
        won_by_black = self._held(self._played_out(calm, BLACK, chance), BLACK) & ~black
        won_by_white = self._held(self._played_out(calm, WHITE, chance), WHITE) & ~white
        lost_by_black = (white | won_by_white) & ~won_by_black
        lost_by_white = (black | won_by_black) & ~won_by_white
        return start.pieces[BLACK] & ~lost_by_black | start.pieces[WHITE] & ~lost_by_white

    def _held(self, state: State, seat: Seat) -> Cells:
        return state.pieces[seat] | self.rules.territory(state, seat)

    def _played_out(self, state: State, attacker: Seat, chance: Chance) -> State:
        rules, state = self.rules, evolve(state, passes=0)
        for _ in range(2 * len(rules.board)):  # a ko may go on for ever
            points, seat = self.tactics.sensible(state), state.seat
            point = self._urgent_point(state, points, chance)
            if not point:
                points &= self._contested(state)
                point = self._calm_point(state, points, chance)
            if not point and seat == attacker:
                point = self._attacking_point(state, points, chance)
            state = rules.place(state, point) if point else rules.pass_turn(state)
            if state.passes == 2:
                break
        return state

    def _urgent_point(self, state: State, points: Cells, chance: Chance) -> Cells:
        """An answer to an atari, or else a rescue, a throw-in or a rollout's answer, if any."""
        tactics, last = self.tactics, state.last
        if not (self.rules.board.neighbours(last) | last) & state.in_atari:
            threatened = state.mine & state.in_atari
            urgent = tactics.rescues(state, threatened) if threatened else 0
            if urgent := urgent & points or self._throw_ins(state) & points:
                return one_of(urgent, chance)
        point = self.rollouts.answer(state, points, chance)
        return 0 if not point or self._spoils_an_eye(state, point) else point

    def _contested(self, state: State) -> Cells:
        """The front between the two colours, and the small spaces. Nobody invades a large one."""
        board, around = self.rules.board, self.tactics.around
        front = around(state.mine) & around(board.touching(state.theirs))
        empty = board.cells & ~state.occupied
        roomy = empty & ~board.touching(board.touching(state.occupied) | state.occupied)
        return front | ~board.chain(roomy, empty)

    def _calm_point(self, state: State, points: Cells, chance: Chance) -> Cells:
        while points:
            point = one_of(points, chance)
            if not (self.tactics.self_atari(state, point) or self._spoils_an_eye(state, point)):
                return point
            points ^= point
        return 0

    def _attacking_point(self, state: State, points: Cells, chance: Chance) -> Cells:
        """A point beside the opponent, even if it gives up a lump that leaves just one eye."""
        board = self.rules.board
        points &= board.touching(state.theirs)
        while points:
            point = one_of(points, chance)
            given = self.tactics.self_atari(state, point)
            if not given or is_lump(board, given):
                return point
            points ^= point
        return 0

    def _throw_ins(self, state: State) -> Cells:
        """The two-point eyes of chains that are short of liberties: a button there takes one."""
        board = self.rules.board
        empty = board.cells & ~state.occupied
        inner = empty & ~board.touching(state.mine)
        left, right = board.step(empty, "left"), board.step(empty, "right")
        up, down = board.step(empty, "up"), board.step(empty, "down")
        beside_two = left & right | up & down | (left | right) & (up | down)
        ends = inner & ~beside_two
        eyes = ends & board.touching(ends)
        short = board.hemmed_in(board.touching(eyes), state.theirs, empty, most=3)
        return eyes & board.touching(short)

    def _spoils_an_eye(self, state: State, point: Cells) -> bool:
        """Whether `point` is in a small space of the mover's own, and not its vital point."""
        board = self.rules.board
        near, space = board.neighbours(point), point
        if near & state.in_atari:
            return False
        while edge := board.touching(space) & ~(state.mine | space):
            space |= edge
            if space.bit_count() > LARGEST_EYE:
                return False
        if space == point:  # a false eye, which a chain in seki needs as a liberty
            return (
                board.hemmed_in(point, state.mine | point, ~(state.occupied | point), most=2) != 0
            )
        arms = (near & space).bit_count()
        return arms < 2 or any(
            (board.neighbours(p) & space).bit_count() > arms for p in each(space)
        )
