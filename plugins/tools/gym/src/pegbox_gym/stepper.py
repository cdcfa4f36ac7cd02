"""The one step of every environment and batch. Engines compile it, and Python runs it as it is."""

from typing import Any

from numpy.typing import NDArray

from pegbox import CHANCE, Chance, Layout, Move, Outcome, Rules, RulesError, Seat, Simultaneous
from pegbox.packing import Unpacked
from pegbox.payoffs import payoff_of, payoffs_by_winners
from pegbox.sealing import is_sealed, sealed_seats_after
from pegbox.search import NO_MOVE, random_move
from pegbox.timeline import MOST_CHANCE_STEPS, forbids, idle_turns_after, is_drawn, may_repeat
from pegbox_gym.encoder import Encoder
from pegbox_gym.python_encoder import PythonEncoder
from pegbox_gym.rows import NO_ACTION, NOBODY, Rows, words

_HALF_A_SEED = 1 << 31
_RUNS, _IS_OVER, _IS_DRAWN = range(3)


class Stepper:
    """Plays `Rows` as a `Match` with the same seed would. It is a constant for `Engine.compile`.

    Each change to a row is made whole or not at all. So after an error, another stepper can take
    over at the `cursor`.

    Attributes:
        start: a first state, which is the only one unless the game `deals`.
        ring: how many `shown` states a row keeps.
    """

    def __init__(
        self,
        rules: Rules[Any],
        layout: Layout[Any] | Unpacked,
        encoder: Encoder | PythonEncoder,
        history: int,
    ) -> None:
        self.rules, self.layout, self.encoder, self.history = rules, layout, encoder, history
        self.is_compiled = isinstance(layout, Layout)
        self.ring = history if history > 1 or isinstance(rules, Simultaneous) else 0
        self.start = rules.start(chance := Chance())
        self.deals = chance.tell() != Chance().tell()
        self._draw_payoffs = tuple(map(float, payoffs_by_winners(rules, Outcome.draw(""))))

    def new_states(self, count: int) -> Any:
        """So many copies of `start`, for `layout` to read and write."""
        one: Any = words(self.layout.size) if isinstance(self.layout, Layout) else [None]
        self.layout.write(one, 0, self.start)
        return one * count

    def step(self, rows: Rows, observations: NDArray[Any]) -> None:
        """Play the action of each row of the cursor, and write its `results` and observation."""
        for row in range(rows.cursor[0], rows.cursor[1]):
            rows.cursor[0], out = row, observations[row]
            out[:] = rows.results.action_mask[row][:] = 0
            state, turn = self._advance(rows, row)
            rows.results.seat[row] = turn
            if self.ring:
                # Until a round is complete, everyone sees the state from before it.
                state = self.shown(rows, row, 1) if rows.sealed[row] else state
                self.layout.write(rows.shown, row * self.ring + rows.steps[row] % self.ring, state)
            if turn != NOBODY:
                self.encoder.observe(state, turn, turn, out)
                self.recall(self.encoder, rows, row, turn, out)

    def first_illegal(self, rows: Rows) -> int:
        """The first row whose action is illegal, or -1."""
        masks = rows.results.action_mask
        for row, action in enumerate(rows.actions):
            if not (0 <= action < self.rules.notation.count and masks[row, action]):
                return row
        return -1

    def shown(self, rows: Rows, row: int, age: int) -> Any:
        """The true state behind the observations of `age` actions ago."""
        if not self.ring:
            return self.layout.read(rows.states, row)
        return self.layout.read(rows.shown, row * self.ring + (rows.steps[row] - age) % self.ring)

    def recall(
        self, encoder: Encoder | PythonEncoder, rows: Rows, row: int, seat: Seat, out: Any
    ) -> None:
        """Write what `seat` saw before each of the game's latest actions."""
        if self.history > 1:
            for age in range(1, min(self.history, rows.steps[row] + 1)):
                encoder.recall(self.shown(rows, row, age), seat, age, out)

    def draw_seed(self, rows: Rows, row: int) -> None:
        """Give up a row's game for the next that its first seed fixes."""
        rows.chance.seek(rows.next_seeds[row])
        high = rows.chance.below(_HALF_A_SEED)
        rows.seeds[row] = high * _HALF_A_SEED + rows.chance.below(_HALF_A_SEED)
        rows.next_seeds[row], rows.lengths[row] = rows.chance.tell(), 0

    def _advance(self, rows: Rows, row: int) -> tuple[Any, Seat]:
        """Play the action, and on until a seat is to move. Gives the state and that seat."""
        rules, results = self.rules, rows.results
        state = self.layout.read(rows.states, row)
        for _ in range(MOST_CHANCE_STEPS):
            if not rows.lengths[row]:
                state = self._begin(rows, row)
            elif rows.actions[row] != NO_ACTION:
                state = self._play(rows, row, state, rules.notation.move(rows.actions[row]))
                rows.actions[row], rows.steps[row] = NO_ACTION, rows.steps[row] + 1
                if results.terminated[row]:
                    results.reward[row][:] = 0
                results.terminated[row] = results.truncated[row] = False
            turn, is_last = rules.turn(state), rows.steps[row] == rows.max_steps
            wants_mask = turn != CHANCE and not (is_last and rows.restarts)
            verdict = self._judge(rows, row, state, wants_mask)
            if verdict == _RUNS and turn == CHANCE:
                state = self._play(rows, row, state, self._roll(rows, row, state))
                continue
            if verdict == _RUNS and not is_last:
                return state, turn
            if verdict == _RUNS:
                results.truncated[row] = True
            elif rows.steps[row] or not rows.restarts:  # a game without any action is passed over
                self._pay(rows, row, state, verdict)
            if not rows.restarts:
                return state, turn if verdict == _RUNS else NOBODY
            self.draw_seed(rows, row)
        raise RulesError(f"the chance seat of {rules.id} never hands the turn on")

    def _begin(self, rows: Rows, row: int) -> Any:
        if self.deals and rows.deals:
            rows.chance.restart(0, rows.seeds[row])
            self.layout.write(rows.states, row, self.rules.start(rows.chance))
            state = self.layout.read(rows.states, row)
        else:
            state = self.layout.read(rows.states, len(rows.actions))
            self.layout.write(rows.states, row, state)
        if self.rules.repetition:
            rows.positions.clear(row)
            rows.appearances[row] = rows.positions.add(row, rows.positions.key(self.rules, state))
        rows.steps[row] = rows.idle_turns[row] = rows.sealed[row] = 0
        rows.actions[row], rows.lengths[row] = NO_ACTION, 1
        return state

    def _play(self, rows: Rows, row: int, before: Any, move: Move) -> Any:
        rules = self.rules
        state = rules.play(before, move)
        idle_turns = idle_turns_after(rules, rows.idle_turns[row], before, move, state)
        sealed = sealed_seats_after(rules, rows.sealed[row], before, state)
        key = rows.positions.key(rules, state)
        if rules.repetition:
            rows.positions.check_room(rows.lengths[row])
        self.layout.write(rows.states, row, state)  # the last thing that can fail
        rows.appearances[row] = rows.positions.add(row, key)
        rows.idle_turns[row], rows.sealed[row] = idle_turns, sealed
        rows.lengths[row] += 1
        return state

    def _roll(self, rows: Rows, row: int, state: Any) -> Move:
        rows.chance.restart(rows.lengths[row], rows.seeds[row])
        move = random_move(self.rules, state, rows.chance)
        if move == NO_MOVE:
            raise RulesError(f"every chance move of {self.rules.id} has the weight 0")
        return move

    def _judge(self, rows: Rows, row: int, state: Any, wants_mask: bool) -> int:
        """Whether the game runs on. If so, the legal moves go into the mask, if it is wanted."""
        rules, mask = self.rules, rows.results.action_mask[row]
        is_draw = is_drawn(rules, rows.idle_turns[row], rows.appearances[row])
        is_draw = is_draw and not rows.sealed[row]  # a round is always played to its end
        wants_mask = wants_mask and not is_draw
        has_moves = has_allowed = False
        for group in rules.moves(state):
            has_moves |= group.size > 0
            if forbids(rules) and not is_sealed(rules, state):
                for index in range(group.size):
                    if not self._is_forbidden(rows, row, state, move := group.nth(index)):
                        has_allowed = True
                        if wants_mask:
                            self.encoder.allow(move, mask)
            else:
                has_allowed = True
                if wants_mask:
                    self.encoder.allow(group, mask)
        return _IS_OVER if not has_moves else _RUNS if has_allowed and not is_draw else _IS_DRAWN

    def _is_forbidden(self, rows: Rows, row: int, state: Any, move: Move) -> bool:
        rules = self.rules
        if may_repeat(rules, move):
            return False
        return rows.positions.count(row, rows.positions.key(rules, rules.play(state, move))) > 0

    def _pay(self, rows: Rows, row: int, state: Any, verdict: int) -> None:
        rules, reward = self.rules, rows.results.reward[row]
        if verdict == _IS_DRAWN:
            for seat, payoff in enumerate(self._draw_payoffs):
                reward[seat] = payoff
        elif (outcome := rules.outcome(state)) is not None:
            for seat in range(len(rules.seats)):
                reward[seat] = float(payoff_of(rules, state, outcome, seat))
        else:
            raise RulesError(f"{rules.id} has no move here, and no outcome either")
        rows.results.terminated[row] = True
