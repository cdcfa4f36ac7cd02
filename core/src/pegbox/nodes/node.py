"""A game in progress that is cheap to step and to copy."""

from array import array
from operator import index
from typing import TYPE_CHECKING, Any, Generic

from pegbox.chance import SharedChance, checked_seed
from pegbox.errors import MoveError
from pegbox.nodes import stepping
from pegbox.nodes.stepper import Stepper
from pegbox.nodes.stepping import ENDED, FULL, HASH, LIST, PLAY
from pegbox.nodes.words import FIRST_KEY, STEPS, TURN, Words, refresh
from pegbox.payoffs import payoff_of, payoffs_by_winners
from pegbox.rules import State
from pegbox.text import quoted, some_of
from pegbox.timeline import REPEATED, STUCK, outcome_without_moves
from pegbox.turns import CHANCE, Outcome, Seat

if TYPE_CHECKING:
    from pegbox.engines import Engine

_new = object.__new__
_MOST = 1 << 63


class Node(Generic[State]):
    """A position for your own search, from `Engine.start` or `Engine.node_of`.

    It plays as a match does, repetition and turn limits included, but by the numbers of the
    rules' notation, and with no history to show or undo. It holds the true state, secrets too.
    """

    __slots__ = ("_resignation", "_row", "_stepper", "_words")

    def __init__(
        self, stepper: Stepper, row: Any, words: Words, resignation: Outcome | None = None
    ) -> None:
        self._stepper, self._resignation = stepper, resignation
        self._row, self._words = row, words

    def actions(self) -> list[int]:
        """The numbers of the legal moves, in the order of `Match.legal`; none at the end."""
        try:
            return self._stepper.perform_listing(self._row, self._words, LIST, 0)
        except Exception as error:
            self._go_on_in_python(error)
        return self.actions()

    def apply(self, action: int) -> None:
        """Make a move, in place. Raises `MoveError`, and changes nothing, unless it is legal."""
        words = self._words
        try:
            fits = 0 <= (number := index(action)) < _MOST  # or a compiler would be asked anew
            if fits and not self._stepper.perform(self._row, words, PLAY, number, words):
                return
        except Exception:  # it has changed nothing, and comes up again below
            pass
        try:
            number = index(action)
        except TypeError:
            raise MoveError(f"an action is a whole number, not {quoted(action)}") from None
        if not 0 <= number < self._stepper.engine.rules.notation.count or self._do(PLAY, number):
            raise MoveError(self._why_not(number))

    def clone(self, seed: int | None = None) -> "Node[State]":
        """An independent copy. It will roll the same dice, unless it is given another `seed`."""
        twin = _new(Node)
        twin._stepper, twin._resignation = self._stepper, self._resignation
        twin._row, twin._words = self._row[:], self._words[:]
        if seed is not None:
            SharedChance(twin._words).seed(checked_seed(seed))
        return twin

    @property
    def turn(self) -> Seat | None:
        """The seat to move, or None at the end. It is `CHANCE` only with `rolls=False`."""
        turn = self._words[TURN]
        return turn if turn > ENDED else None

    @property
    def state(self) -> State:
        """The true state, secrets included."""
        state: State = self._stepper.layout.read(self._row, 0)
        return state

    @property
    def key(self) -> int:
        """The state's `fingerprint`: 63 bits for a transposition table, whatever led here."""
        return self._do(HASH)

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it runs."""
        rules, ending = self._stepper.engine.rules, self._words[TURN]
        if ending > ENDED or self._resignation:
            return self._resignation
        if ending == ENDED:
            return outcome_without_moves(rules, self.state)
        if ending == stepping.AT_THE_LIMIT:
            return Outcome.draw(rules.limit_reason)
        return REPEATED if ending == stepping.REPEATED else STUCK

    @property
    def payoffs(self) -> tuple[float, ...] | None:
        """What the outcome is worth to each seat, or None while the game runs."""
        if (outcome := self.outcome) is None:
            return None
        rules, state = self._stepper.engine.rules, self.state
        if self._resignation or self._words[TURN] != ENDED:
            return payoffs_by_winners(rules, outcome)
        return tuple(payoff_of(rules, state, outcome, seat) for seat in range(len(rules.seats)))

    def probabilities(self) -> list[float]:
        """How likely each of `actions()` is when `CHANCE` is to move; else there are none."""
        if self.turn != CHANCE:
            return []
        rules, state = self._stepper.engine.rules, self.state
        weights = [rules.weight(state, rules.notation.move(action)) for action in self.actions()]
        total = sum(weights)
        return [weight / total for weight in weights]

    def __repr__(self) -> str:
        return f"<Node of {self._stepper.engine.rules.id} after {self._words[STEPS]} steps>"

    def __copy__(self) -> "Node[State]":
        return self.clone()

    def __deepcopy__(self, memo: object) -> "Node[State]":
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (self._stepper.engine, self.state, self._words, self._resignation)

    def _do(self, task: int, action: int = 0) -> int:
        """Perform a task, making room and leaving machine code if need be."""
        while True:
            try:
                result = self._stepper.perform(self._row, self._words, task, action, self._words)
            except Exception as error:
                self._go_on_in_python(error)
                continue
            if task == HASH or result != FULL:
                return result
            self._words += array("q", [0]) * (len(self._words) - FIRST_KEY)

    def _go_on_in_python(self, error: Exception) -> None:
        """After machine code has failed, Python either copes, or shows the line at fault."""
        engine = self._stepper.engine
        if self._stepper is (in_python := engine._steppers.in_python):
            raise error
        engine._give_up_for(error)
        self._stepper, self._row = in_python, [self.state]

    def _why_not(self, action: int) -> str:
        if outcome := self.outcome:
            return f"the game is over: {outcome.reason}"
        legal = some_of([str(number) for number in self.actions()])
        return f"action {quoted(action)} cannot be played now; choose from {legal}"


def _restored(
    engine: "Engine[State]", state: State, words: Words, resignation: Outcome | None
) -> Node[State]:
    refresh(words)
    return Node(*engine._steppers.holding(state), words, resignation)
