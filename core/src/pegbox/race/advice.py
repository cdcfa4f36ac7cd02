"""Advice for bots in a race: how far each set still has to go."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from attrs import frozen

from pegbox.advice import Advice
from pegbox.cells import Cells, each
from pegbox.moves import SLIDE, Move, Moves
from pegbox.race.rules import Race, RaceState
from pegbox.search import each_move
from pegbox.turns import Seat
from pegbox.view import View

_STEP = 40  # what one step straight towards the target is worth; the others are shares of it
_STRAGGLING = 0.035  # for the square of the distance, so that no button is left behind
_STRAYING = 0.05  # for the square of the distance from the straight way
_OUTSIDE = 1.5
_FROM_A_HOLE = 16  # for each step between a button outside and the nearest hole of its target
_NEAR = 4  # holes that are more steps away than this do not attract
_LAST_FEW = 4  # so many buttons outside, or fewer, must look for their holes
_PATIENCE = 2  # turns that may go by without getting further than ever


@frozen(eq=False)
class RaceAdvice(Advice[RaceState]):
    """Go forwards, keep together, and fill the target from the back."""

    rules: Race

    @cached_property
    def costs(self) -> tuple[tuple[int, ...], ...]:
        """For each set and cell, how much a button there still has to do."""
        return tuple(map(self._costs, self.rules.camps, self.rules.targets))

    def _costs(self, camp: Cells, target: Cells) -> tuple[int, ...]:
        board = self.rules.board

        def middle(cells: Cells) -> complex:
            return sum(complex(*board.place(cell)) for cell in each(cells)) / cells.bit_count()

        # Turned so that the real part counts back from the target, and the other sideways.
        goal = middle(target)
        way = middle(camp) - goal
        places = {cell: (middle(cell) - goal) / way for cell in each(board.cells)}
        beside = each(board.touching(target & -target))
        step = max(abs(places[cell].real - places[target & -target].real) for cell in beside)
        tip = min(places[cell].real for cell in each(target))

        def cost(cell: Cells) -> int:
            far, aside = (places[cell].real - tip) / step, places[cell].imag / step
            outside = 0 if cell & target else _OUTSIDE + _STRAYING * aside**2
            return round(_STEP * (far + _STRAGGLING * far**2 + outside))

        return tuple(map(cost, places))

    @cached_property
    def onward(self) -> tuple[tuple[Cells, ...], ...]:
        """For each set and cell, the cells that are no setback from there."""

        def no_worse(costs: tuple[int, ...]) -> tuple[Cells, ...]:
            up_to, found = {}, 0
            for cost, cell in sorted(zip(costs, each(self.rules.board.cells), strict=True)):
                up_to[cost] = found = found | cell
            return tuple(up_to[cost] for cost in costs)

        return tuple(map(no_worse, self.costs))

    def astray(self, buttons: Cells, occupied: Cells, target: Cells) -> int:
        """What the buttons outside their target owe for being far from its holes."""
        outside, near, steps = buttons & ~target, target & ~occupied, 0
        for _ in range(_NEAR):
            near |= self.rules.board.touching(near)
            steps += (outside & ~near).bit_count()
        return _FROM_A_HOLE * steps

    def to_go(self, state: RaceState, colour: int) -> int:
        """How much one set still has to do."""
        if state.is_home(colour):
            return 0
        buttons = state.pieces[colour]
        total = self.astray(buttons, state.occupied, self.rules.targets[colour])
        for button in each(buttons):
            total += self.costs[colour][self.rules.board.index(button)]
        return total

    def work_left(self, state: RaceState, seat: Seat) -> int:
        """How much a seat still has to do. If one set home is enough, the leading one counts."""
        rules = self.rules
        total, least = 0, 1 << 30
        for colour in range(seat, len(rules.camps), len(rules.seats)):
            to_go = self.to_go(state, colour)
            total, least = total + to_go, min(least, to_go)
        return total if rules.needs_every_set else least + (total - least) // 3

    def score(self, state: RaceState, seat: Seat) -> int:
        if len(self.rules.seats) > 2:
            return -self.work_left(state, seat)  # hindering one rival of many helps the others
        # Going on matters more than hindering, or both would wait for the other to move first.
        return 2 * self.work_left(state, 1 - seat) // 3 - self.work_left(state, seat)

    def candidates(self, state: RaceState) -> Iterator[Moves]:
        """No move backwards, until the last few buttons have to find their holes."""
        rules, occupied = self.rules, state.occupied
        for colour in range(state.seat, len(rules.camps), len(rules.seats)):
            if not state.is_home(colour):
                buttons, target = state.pieces[colour], rules.targets[colour]
                is_ending = (buttons & ~target).bit_count() <= _LAST_FEW
                for button in each(buttons):
                    targets = rules.reach(button, occupied, target)
                    if not is_ending:
                        targets &= self.onward[colour][rules.board.index(button)]
                    yield Moves(SLIDE, button, targets)

    def prior(self, state: RaceState, move: Move) -> float:
        """How many steps a move gains."""
        rules, gain = self.rules, 0
        for colour in range(state.seat, len(rules.camps), len(rules.seats)):
            buttons, target = state.pieces[colour], rules.targets[colour]
            if buttons & move.source:
                gain += self.costs[colour][rules.board.index(move.source)]
                gain -= self.costs[colour][rules.board.index(move.target)]
                if (buttons & ~target).bit_count() <= _LAST_FEW:
                    moved = move.source | move.target
                    gain += self.astray(buttons, state.occupied, target)
                    gain -= self.astray(buttons ^ moved, state.occupied ^ moved, target)
        return gain / _STEP

    def shortlist(
        self, view: View[RaceState], worlds: Sequence[RaceState], forecast: object
    ) -> list[Move]:
        """A seat that has stopped getting further must gain ground, so that no race stalls."""
        state, index = view.state, self.rules.board.index
        pieces, behind = list(state.pieces), [0]  # how far behind this it was, turn by turn
        for step in reversed(view.history):
            if step.seat == state.seat and (move := step.move):
                for colour in range(state.seat, len(pieces), len(self.rules.seats)):
                    if pieces[colour] & move.target:
                        pieces[colour] ^= move.source | move.target
                        costs = self.costs[colour]
                        gain = costs[index(move.source)] - costs[index(move.target)]
                        behind.append(behind[-1] + gain)
        if min(behind[_PATIENCE:], default=1) > 0:
            return []
        return [move for move in each_move(self.rules, state) if self.prior(state, move) > 0]
