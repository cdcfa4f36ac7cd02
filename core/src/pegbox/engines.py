"""The Python engine, which is also the base of faster ones."""

from array import array
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from numbers import Integral
from typing import Any, Generic, TypeVar

from attrs import frozen

from pegbox.chance import Chance
from pegbox.errors import OptionError
from pegbox.rules import Rules, State
from pegbox.search import NO_MOVE, fingerprint, random_move

Result = TypeVar("Result")

_DEEPEST = 200
_MOST = 1 << 62
_CHECKSUM_BITS = (1 << 48) - 1
_REPORT_SECONDS = 0.1
# The places in a tally. The wins go on from the last, seat by seat.
_GAMES, _STEPS, _UNFINISHED, _DRAWS, _CHECKSUM, _WINS = range(6)
_CACHE_LINE = 16  # words of padding that keep two threads' numbers apart


@frozen
class Playouts:
    """The sum of many random games. Those cut off at the limit are `unfinished`.

    `checksum` stands for all their last states: engines that played the same games agree on it.
    """

    games: int
    steps: int
    wins: tuple[int, ...]
    draws: int
    unfinished: int
    checksum: int


class Engine(Generic[State]):
    """Runs one game's rules in bulk. It knows nothing of repetitions and turn limits.

    Get the fastest one from `pegbox.engine(rules)`; `Engine(rules)` is always plain Python.
    A plugin's engine overrides `name` and `compile`.
    """

    def __init__(self, rules: Rules[State]) -> None:
        self.rules = rules

    @property
    def name(self) -> str:
        """What runs the rules just now: "python", or for example "native"."""
        return "python"

    def compile(self, function: Callable[..., Result], *constants: object) -> Callable[..., Result]:
        """`function` with its first arguments fixed, running as fast as this engine can make it.

        The `constants` are objects that never change, such as the rules. The other arguments may
        be numbers, states, moves, a `Chance`, an `array.array`, and tuples or frozen attrs objects
        of these. It returns a number, a tuple of numbers or nothing, and may write to the arrays.
        The first call may wait for a compiler. What does not compile runs in Python.
        """
        return partial(function, *constants)

    def perft(
        self,
        depth: int,
        state: State | None = None,
        *,
        progress: Callable[[int], object] | None = None,
    ) -> int:
        """Count the sequences of `depth` steps, from `state` or the start.

        `progress` is told the count so far, several times a second.
        """
        depth = _checked("depth", depth, 0, _DEEPEST)
        root = self.rules.start(Chance()) if state is None else state
        tally, stop = array("q", [0]), array("q", [0])
        self._perft(root, 0, array("q", [0]), stop)  # compile on this thread, which hears Ctrl-C
        _run([partial(self._perft, root, depth, tally, stop)], stop, lambda: tally[0], progress)
        return tally[0]

    def playouts(
        self,
        games: int,
        seed: int = 0,
        limit: int = 10_000,
        *,
        threads: int = 1,
        progress: Callable[[int], object] | None = None,
    ) -> Playouts:
        """Play uniformly random games of at most `limit` steps each.

        The result depends on `seed`, but not on the engine or the number of `threads`.
        `progress` is told the number of games so far, several times a second.
        """
        games = _checked("games", games, 0, _MOST)
        limit = _checked("limit", limit, 0, _MOST)
        threads = _checked("threads", threads, 1, 256)
        size = _WINS + len(self.rules.seats)
        tallies = [array("q", [0] * (size + _CACHE_LINE)) for _ in range(threads)]
        stop = array("q", [0] * _CACHE_LINE)
        start = self.rules.start(Chance())

        def share(thread: int) -> None:
            first, end = (games * part // threads for part in (thread, thread + 1))
            self._playouts(start, Chance(seed), first, end, limit, tallies[thread], stop)

        # Compile on this thread, which hears Ctrl-C.
        self._playouts(start, Chance(seed), 0, 0, limit, tallies[0], stop)
        jobs = [partial(share, thread) for thread in range(threads)]
        _run(jobs, stop, lambda: sum(tally[_GAMES] for tally in tallies), progress)
        total = [sum(column) for column in zip(*tallies, strict=True)]
        return Playouts(
            games=total[_GAMES],
            steps=total[_STEPS],
            wins=tuple(total[_WINS:size]),
            draws=total[_DRAWS],
            unfinished=total[_UNFINISHED],
            checksum=total[_CHECKSUM] & _CHECKSUM_BITS,
        )

    @cached_property
    def _perft(self) -> Callable[..., None]:
        return self.compile(_count_sequences, self.rules)

    @cached_property
    def _playouts(self) -> Callable[..., None]:
        # A start that draws nothing is made once, in Python, so it is free to use any code.
        chance = Chance()
        self.rules.start(chance)
        deals = chance.below(1 << 31) != Chance().below(1 << 31)
        return self.compile(_play_games, self.rules, deals)


def _count_sequences(
    rules: Rules[State], state: State, depth: int, tally: "array[int]", stop: "array[int]"
) -> None:
    if depth == 0:
        tally[0] += 1
    elif not stop[0]:
        for group in rules.moves(state):
            if depth == 1:
                tally[0] += group.size
                continue
            for index in range(group.size):
                _count_sequences(rules, rules.play(state, group.nth(index)), depth - 1, tally, stop)


def _play_games(
    rules: Rules[State],
    deals: bool,
    start: State,
    chance: Chance,
    first: int,
    end: int,
    limit: int,
    tally: "array[int]",
    stop: "array[int]",
) -> None:
    for game in range(first, end):
        chance.restart(game)
        state = rules.start(chance) if deals else start
        steps = 0
        while steps < limit:
            if stop[0]:
                return
            move = random_move(rules, state, chance)
            if move.kind == NO_MOVE.kind:
                break
            state = rules.play(state, move)
            steps += 1
        tally[_GAMES] += 1
        tally[_STEPS] += steps
        tally[_CHECKSUM] = (tally[_CHECKSUM] + (fingerprint(state) >> 1)) & _CHECKSUM_BITS
        outcome = rules.outcome(state)
        if outcome is None:
            tally[_UNFINISHED] += 1
        elif not outcome.winners:
            tally[_DRAWS] += 1
        else:
            for seat in outcome.winners:
                tally[_WINS + seat] += 1


def _run(
    jobs: Sequence[Callable[[], Any]],
    stop: "array[int]",
    done: Callable[[], int],
    progress: Callable[[int], object] | None,
) -> None:
    """Run the jobs on threads of their own, so that this one can report and hear Ctrl-C."""
    from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait  # slow to import

    with ThreadPoolExecutor(len(jobs)) as pool:
        try:
            running = {pool.submit(job) for job in jobs}
            while running:
                finished, running = wait(running, _REPORT_SECONDS, FIRST_EXCEPTION)
                for future in finished:
                    future.result()
                if progress:
                    progress(done())
        finally:
            stop[0] = 1


def _checked(name: str, value: int, low: int, high: int) -> int:
    if not (isinstance(value, Integral) and low <= int(value) <= high):
        raise OptionError(f"{name} must be a whole number from {low} to {high:,}")
    return int(value)  # it may be NumPy's
