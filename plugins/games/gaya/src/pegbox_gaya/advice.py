"""Advice for bots in Gaya. It goes only by what the seat to move has seen."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from pegbox import DONE, Advice, Cells, Chance, Move, Moves, View
from pegbox.search import NO_MOVE, each_move, pick
from pegbox_gaya.rules import BLUE, CLAIM, FACES, FIVE, FLIP, PIN, RED, Gaya, State

SURE_ENOUGH = 0.6  # the share of the imagined worlds in which a claim must be right
_FLIPS_IN_A_ROLLOUT = 4  # on average, once the pins have run out


@frozen(eq=False)
class GayaAdvice(Advice[State]):
    """Finish a five on either side when you can, and claim only what is likely."""

    rules: Gaya

    def completing(self, pins: Cells) -> Cells:
        """The holes that would make five in a row with four of `pins`."""
        board, found = self.rules.board, 0
        if pins.bit_count() < FIVE - 1:
            return found
        for axis in board.axes:
            back = board.opposite(axis)
            # The holes with a run of so many pins behind them, and ahead of them.
            behind1, ahead1 = board.step(pins, axis), board.step(pins, back)
            behind2, ahead2 = board.step(pins & behind1, axis), board.step(pins & ahead1, back)
            behind3, ahead3 = board.step(pins & behind2, axis), board.step(pins & ahead2, back)
            found |= board.step(pins & behind3, axis) | board.step(pins & ahead3, back)
            found |= behind3 & ahead1 | behind2 & ahead2 | behind1 & ahead3
        return found & ~pins

    def urgent(self, state: State) -> Iterator[Move | Moves]:
        """The moves that the seat to move knows to win."""
        rules, mine, far = self.rules, state.sides[state.seat], state.sides[1 - state.seat]
        far_red, far_blue = far.red & mine.known, far.blue & mine.known
        if state.may_claim:
            for line in rules.board.lines(state.pins, FIVE):
                is_known = not line.cells & ~far_red or not line.cells & ~far_blue
                if is_known and line.cells & state.last:
                    yield Move(CLAIM, line.first, line.last)
            return
        near_gaps = (self.completing(mine.red), self.completing(mine.blue))
        far_gaps = (self.completing(far_red), self.completing(far_blue))
        for piece, (near_face, far_face) in enumerate(FACES):
            if mine.hand[near_face + far_face]:
                holes = (near_gaps[near_face] | far_gaps[far_face]) & ~state.pins
                yield Moves(PIN, targets=holes, piece=piece)
        flips = near_gaps[RED] & far_red | near_gaps[BLUE] & far_blue
        yield Moves(FLIP, targets=flips | far_gaps[RED] & mine.red | far_gaps[BLUE] & mine.blue)

    def candidates(self, state: State) -> Iterator[Move | Moves]:
        """New pins go beside old ones, and no claim is a guess."""
        board = self.rules.board
        if state.may_claim:
            yield Move(DONE)
            return
        near = board.touching(state.pins) or board.cells
        for piece, (near_face, far_face) in enumerate(FACES):
            if state.sides[state.seat].hand[near_face + far_face]:
                yield Moves(PIN, targets=near & ~state.pins, piece=piece)
        yield Moves(FLIP, targets=state.pins)

    def prior(self, state: State, move: Move) -> float:
        """Against a move after which the opponent can be seen to win; for one that builds."""
        if move.kind != PIN and move.kind != FLIP:
            return 0.0
        seat, board = state.seat, self.rules.board
        after = self.rules.play(state, move)
        mine, far = after.sides[seat], after.sides[1 - seat]
        shown = self.completing(mine.red & far.known) | self.completing(mine.blue & far.known)
        exposed = self.completing(far.red & mine.known) | self.completing(far.blue & mine.known)
        if far.held and (shown | exposed) & ~after.pins:
            return -20.0
        if move.kind == FLIP:
            return 0.0
        alike = mine.red if mine.red & move.target else mine.blue
        if self.completing(alike) & ~after.pins and mine.held:
            return 6.0
        in_threes = board.in_lines(alike, 3) & move.target
        return 3.0 if in_threes else 1.0 if board.touching(move.target) & alike else 0.5

    def rollout(self, state: State, chance: Chance) -> Move:
        if self.rules.outcome(state):
            return NO_MOVE
        move = pick(self.urgent(state), chance)
        if move.kind != NO_MOVE.kind:
            return move
        if state.sides[state.seat].held == 0 and chance.below(_FLIPS_IN_A_ROLLOUT) == 0:
            return NO_MOVE
        return pick(self.candidates(state), chance)

    def shortlist(self, view: View[State], worlds: Sequence[State], forecast: object) -> list[Move]:
        """Claim the likeliest row if it is likely enough."""
        if not view.state.may_claim:
            return []
        for known in self.urgent(view.state):
            return [known.nth(0)]

        def wins(claim: Move) -> int:
            outcomes = (self.rules.outcome(self.rules.play(world, claim)) for world in worlds)
            return sum(view.seat in outcome.winners for outcome in outcomes if outcome)

        claims = [move for move in each_move(self.rules, view.state) if move.kind == CLAIM]
        best = max(claims, key=wins)
        # Two more worlds in which it is wrong keep a few lucky ones from deciding.
        return [best if wins(best) >= SURE_ENOUGH * (len(worlds) + 2) else Move(DONE)]
