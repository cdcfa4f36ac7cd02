"""Alpha-beta search, one turn deeper at a time, until the budget is spent or the game is solved."""

from array import array
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from attrs import define

from pegbox import Advice, Chance, Engine, Move, Rules
from pegbox.timeline import position_key
from pegbox_bots.search import alphabeta as ab
from pegbox_bots.search import values
from pegbox_bots.search.budget import ENDLESS, Budget, Flag, flag

if TYPE_CHECKING:
    from pegbox_bots.learning.evaluator import Learned

POSITIONS_PER_ITERATION = 50  # about the work of one rollout
DEEPEST = 100
_ENTRY_BYTES = 16
_ENTRIES_PER_SECOND = 1 << 20
_STACK = 1 << 14
_LEAP = 10  # this near to the end, solving the game costs less than deepening further
_LEAP_FROM = 6  # the depth that orders the moves well enough for it


@define
class Line:
    """The best move that a search to `depth` has found."""

    depth: int = 0
    number: int = -1
    value: int = 0
    is_exact: bool = False


def threads_for(budget: Budget) -> int:
    """One under a count of iterations, since threads that share a table do not repeat exactly."""
    return budget.threads if budget.iterations == ENDLESS else 1


def new_table(budget: Budget, depth: int) -> "array[int]":
    """An empty transposition table, no larger than a search to `depth` within `budget` can use."""
    entries = min(
        budget.memory // 2 // _ENTRY_BYTES,
        budget.seconds * _ENTRIES_PER_SECOND * threads_for(budget),
        budget.iterations * POSITIONS_PER_ITERATION,
        32**depth,
    )
    return array("q", [0, 0]) * (1 << max(int(entries).bit_length() - 1, 8))


class Deepening:
    """Alpha-beta for one game on one engine."""

    def __init__(self, engine: Engine[Any], advice: Advice[Any], learned: "Learned | None") -> None:
        self.rules: Rules[Any] = engine.rules
        self.advice, self.learned = advice, learned
        self.search_to = engine.compile(ab.search_to, self.rules, advice)

    def warm_up(self, state: Any) -> None:
        """Make the call that waits for the compiler."""
        search = self.memory(array("q", [0, 0]), state, [], (), Chance(), flag(1))
        self.search_to(search, state, 0, 0)

    def best(
        self,
        state: Any,
        moves: Sequence[Move],
        budget: Budget,
        chance: Chance,
        past: Sequence[Any] = (),
        depth: int = DEEPEST,
        blur: int = 0,
    ) -> Line:
        """The best of `moves`. Going back to a `past` state counts as a draw.

        Each score is raised by a random amount below `blur`.
        """
        threads, table = threads_for(budget), new_table(budget, depth)
        most_nodes = budget.iterations * POSITIONS_PER_ITERATION
        lines = [Line() for _ in range(threads)]

        def deepen(thread: int, chance: Chance, stop: Flag) -> None:
            search = self.memory(table, state, moves, past, chance, stop)
            search.notes[ab.MOST_NODES], search.notes[ab.BLUR] = most_nodes, blur
            self._deepen(search, state, lines[thread], depth, skips=thread % 2 == 1)

        seed = chance.below(1 << 31)
        budget.spend([partial(deepen, n, Chance(seed, n)) for n in range(threads)], race=True)
        return max(lines, key=lambda line: (line.is_exact, line.depth))

    def memory(
        self,
        table: "array[int]",
        state: Any,
        moves: Sequence[Move],
        past: Sequence[Any],
        chance: Chance,
        stop: Flag,
    ) -> ab.Search:
        """One thread's memory for a search among the `moves` of `state`."""

        def zeros(count: int) -> "array[int]":
            return array("q", [0]) * count

        notation = self.rules.notation
        stack, history = zeros(_STACK + 4 * len(moves)), zeros(notation.count)
        for index, move in enumerate(moves):
            stack[index] = notation.number(move)
            history[stack[index]] = chance.below(64)  # so that equal moves take turns
        keys = array("q", [-1]) * ab.PAST_SLOTS
        for earlier in past:
            key = position_key(self.rules, earlier)
            keys[key % ab.PAST_SLOTS] = key
        notes = zeros(ab.NOTES)
        notes[ab.ROOTS], notes[ab.SEAT], notes[ab.BEST] = len(moves), self.rules.turn(state), -1
        killers = zeros(ab.MOST_PLIES)
        evaluator = self.learned.evaluator() if self.learned else None
        return ab.Search(table, stack, history, killers, keys, notes, stop, chance, evaluator)

    def _deepen(self, search: ab.Search, state: Any, line: Line, most: int, skips: bool) -> None:
        """Keep `line` up to date. A thread that `skips` depths works ahead of the others."""
        notes = search.notes
        has_margin = values.has_margin(self.rules, self.advice)
        turns_left = self.advice.turns_left(state) if self.advice.turns_left else ENDLESS
        depth = 1
        while depth <= most:
            notes[ab.GUESSES], notes[ab.VALUE] = 0, -2 * values.WIN
            is_whole = self.search_to(search, state, depth, 0)
            value = notes[ab.VALUE]
            # Where all is lost, the move that seemed best until now sets the hardest problem.
            is_lost = value < -values.DECIDED and not (has_margin and is_whole)
            if notes[ab.BEST] >= 0 and (not is_lost or line.number < 0):
                line.number, line.value = notes[ab.BEST], value
            if not is_whole:
                return
            line.depth = depth
            line.is_exact = not notes[ab.GUESSES] or (
                abs(value) > values.DECIDED and not has_margin
            )
            if line.is_exact:
                return
            leaps = depth >= _LEAP_FROM and depth < turns_left <= min(depth + _LEAP, most)
            depth = turns_left if leaps else depth + 1 + (skips and depth + 2 <= most)
