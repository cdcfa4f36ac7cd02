"""Looking for a shorter list of moves that shows the same flaw."""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import combinations

from pegbox import Chance
from pegbox_kit.checks.flaws import FlawError
from pegbox_kit.checks.trials import Trial

_EFFORT = 12_000  # for each strategy, in moves replayed
_INSPECTION = 10  # what a look at one position costs, in the same unit
_SHORT = 40


class Shrinker:
    """Holds the shortest failing list so far. Its effort is counted, not timed, so it repeats."""

    def __init__(
        self, trial: Trial, flaw: FlawError, inspect: Callable[[Trial], FlawError | None]
    ) -> None:
        self.moves, self.flaw = list(trial.moves), flaw
        self._trial, self._inspect = trial, inspect
        self._effort = 0

    def shrink(self) -> None:
        """Try each strategy, until it has nothing more to offer or its effort is spent."""
        for strategy in (self._prefixes, self._cuts, self._all_short, self._random, self._cuts):
            self._effort = _EFFORT
            strategy()

    def _fails(self, trial: Trial) -> bool:
        self._effort -= _INSPECTION
        flaw = self._inspect(trial) if len(trial.moves) < len(self.moves) else None
        if flaw is None or flaw.fix != self.flaw.fix:
            return False
        self.moves, self.flaw = list(trial.moves), flaw
        return True

    def _after(self, moves: list[str]) -> Trial:
        self._effort -= len(moves) + 1
        return self._trial.again(moves)

    def _prefixes(self) -> None:
        trial = self._after([])
        for text in self.moves:
            if self._effort <= 0 or self._fails(trial) or text not in trial.legal():
                return
            trial.play(text)

    def _cuts(self) -> None:
        while any(self._fails(self._after(moves)) for moves in self._without_some(self.moves)):
            pass

    def _without_some(self, moves: list[str]) -> Iterator[list[str]]:
        # An even number of moves keeps two seats on their own sides; a whole round, more seats.
        seats = len(self._trial.rules.seats)
        sizes = [seats << power for power in range((len(moves) // seats).bit_length())]
        gaps = [
            range(start, start + size)
            for size in (*reversed(sizes), 1)
            for start in range(0, len(moves), size if size > seats else 1)
        ]
        pairs = combinations(range(len(moves)), 2) if len(moves) <= _SHORT else ()
        for gap in (*gaps, *pairs):
            if self._effort <= 0:
                return
            yield [text for index, text in enumerate(moves) if index not in gap]

    def _all_short(self) -> None:
        waiting: deque[list[str]] = deque([[]])
        while waiting and self._effort > 0 and len(waiting[0]) < len(self.moves):
            trial = self._after(moves := waiting.popleft())
            if not self._fails(trial) and len(waiting) < _EFFORT // _INSPECTION:
                waiting.extend([*moves, text] for text in trial.legal())

    def _random(self) -> None:
        chance = Chance(self._trial.seed)
        while self._effort > 0 and len(self.moves) > 1:
            trial = self._after([])
            while self._effort > 0 and len(trial.moves) < len(self.moves) - 1:
                if not (legal := trial.legal()):
                    break
                trial.play(legal[chance.below(len(legal))])
                if self._fails(trial):
                    break
