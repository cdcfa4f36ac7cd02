"""Advice for bots in backgammon: lead the race, hold points, and leave no man to be hit."""

from attrs import frozen

from pegbox import Advice, Cells, Counts, Move, Seat, each
from pegbox_backgammon.board import BAR, HOMES, OFF, POINTS, distance, pip_count
from pegbox_backgammon.men import State
from pegbox_backgammon.rules import RUN, Backgammon

PIP, BORNE_OFF, NOT_HOME, POINT, HOME_POINT, ON_THE_BAR = 2, 6, 2, 5, 6, 8
WHOLE_WAY = 25


@frozen
class BackgammonAdvice(Advice[State]):
    rules: Backgammon

    def score(self, state: State, seat: Seat) -> int:
        lead = self.standing(state.seat, state.mine, state.theirs)
        lead -= self.standing(1 - state.seat, state.theirs, state.mine)
        # The dice still to play are as good as played, and a roll to come is worth half of one.
        roll = state.roll
        lead += PIP * (roll.high * roll.high_moves + roll.low * roll.low_moves - 4)
        lead += 0 if roll.moves_left else PIP * 8
        return lead if seat == state.seat else -lead

    def standing(self, seat: Seat, men: Counts, others: Counts) -> int:
        worth = BORNE_OFF * men[OFF] - PIP * pip_count(seat, men)
        worth -= NOT_HOME * men[POINTS & ~HOMES[seat]] + ON_THE_BAR * men[BAR]
        if not others.cells & ~OFF:
            return worth
        last_foe = max(distance(1 - seat, foe) for foe in each(others.cells))
        for point in each(men.cells & POINTS):
            if distance(1 - seat, point) >= last_foe:  # every foe has passed it
                continue
            if men[point] > 1:
                worth += POINT + (HOME_POINT if point & HOMES[seat] else 0)
            else:
                lost = PIP * (WHOLE_WAY - distance(seat, point)) + ON_THE_BAR + POINT
                worth -= lost * self.shots(1 - seat, others.cells, point) // 36
        return worth

    def shots(self, seat: Seat, men: Cells, blot: Cells) -> int:
        """Roughly how many of the 36 rolls let one of a seat's men hit a blot."""
        rolls = 0
        for man in each(men):
            pips = distance(seat, man) - distance(seat, blot)
            rolls += 10 + pips if 0 < pips <= 6 else 4 if 6 < pips <= 12 else 0
        return min(rolls, 28)

    def prior(self, state: State, move: Move) -> int:
        is_hit_or_cover = move.target & (state.theirs.cells | state.mine.exactly(1) | OFF)
        return 1 if move.kind == RUN and is_hit_or_cover else 0
