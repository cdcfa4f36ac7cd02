"""The Python engine, which is also the base of faster ones."""

import logging
from array import array
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from numbers import Integral
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from attrs import frozen

from pegbox import comparing, walks
from pegbox.chance import Chance, deals
from pegbox.compilers import CompileError, Obstacle
from pegbox.errors import OptionError
from pegbox.nodes import starting
from pegbox.nodes.node import Node
from pegbox.nodes.stepper import Steppers
from pegbox.rules import Rules, State

if TYPE_CHECKING:
    from pegbox.match import Match

Result = TypeVar("Result")

_DEEPEST = 200
_MOST = 1 << 62
_FIRST_ROOM = 2048
_REPORT_SECONDS = 0.1
_CACHE_LINE = 16  # words of padding that keep two threads' numbers apart

_log = logging.getLogger("pegbox")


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
    """Runs one game's rules in bulk. Only its nodes know of repetitions and turn limits.

    Get the fastest one from `pegbox.engine(rules)`; `Engine(rules)` is always plain Python.
    A plugin's engine overrides `name` and `compile`.

    Attributes:
        obstacle: why an engine that compiles runs these rules in Python, or else None.
    """

    obstacle: Obstacle | None = None

    def __init__(self, rules: Rules[State]) -> None:
        self.rules = rules

    @property
    def name(self) -> str:
        """What runs the rules just now: "python", or for example "native"."""
        return "python"

    def compile(
        self, function: Callable[..., Result], *constants: object, strict: bool = False
    ) -> Callable[..., Result]:
        """`function` with its first arguments fixed, running as fast as this engine can make it.

        The `constants` are objects that never change, such as the rules. The other arguments may
        be numbers, states, moves, a `Chance`, contiguous buffers such as arrays, and tuples or
        frozen attrs objects of these. It may write to the buffers. The first call may wait for a
        compiler.

        What a compiler refuses runs in Python, and the reason is logged once. With `strict`, the
        call raises `CompileError` instead. So does a number that outgrows its machine word.
        """
        return partial(function, *constants)

    def bind(self, compiled: Callable[..., Result], *arguments: object) -> Callable[..., Result]:
        """A function from `compile` with its first arguments fixed, which are read only once.

        Each call finds what the buffers hold then. They must keep their length while it lives.
        """
        return partial(compiled, *arguments)

    def shortcut(
        self, compiled: Callable[..., Any], *examples: object, lists: bool = False
    ) -> Callable[..., Any]:
        """The quickest way to call a brief function from `compile` with arguments like `examples`.

        It serves those that take whole numbers and `array("q")`s, and give a whole number or
        nothing. Other threads wait while it runs, and it never goes on in Python by itself.
        For any other function, or one that runs in Python just now, this gives `compiled`.

        With `lists`, the shortcut itself passes a last array, and gives a list of what is put in
        it. The function returns their count, and is called again with more room if need be.
        """
        return partial(_listed, compiled) if lists else compiled

    def start(
        self, seed: int | None = None, *, state: State | None = None, rolls: bool = True
    ) -> Node[State]:
        """A node at the start of a game, or at `state`.

        It deals and rolls as `Match(rules, seed)` does. With `rolls=False`, the steps of chance
        are left to the caller. Raises `OptionError` for a bad seed.
        """
        return starting.started(self._steppers, seed, state, rolls)

    def node_of(self, match: "Match[State]", *, rolls: bool = True) -> Node[State]:
        """A node that goes on as `match` would. Raises `OptionError` if that has other rules.

        A node takes sealed moves in the rules' order, so those that came early are left out.
        """
        return starting.from_match(self._steppers, match, rolls)

    def obstacle_of(self, compiled: Callable[..., Any]) -> Obstacle | None:
        """Why the latest call of a function from `compile` ran in Python, if it was refused."""
        found: Obstacle | None = getattr(compiled, "obstacle", None)
        return found

    def retrying(self, work: Callable[[], Result]) -> Result:
        """The result of `work()`, which calls functions from `compile`.

        If a number outgrows its word, the engine logs that and runs Python from then on, and
        `work` is called once more. So it must not depend on what the first call left half done.
        """
        try:
            return work()
        except CompileError as error:
            self._give_up_for(error)
        return work()

    def _give_up_for(self, error: Exception) -> None:
        if isinstance(error, CompileError) and self.obstacle is None:
            self.obstacle = error.obstacle
            _log.warning("%s goes on in Python:\n%s", self.rules.id, error.obstacle)

    def comparer(self, advice: Any = None) -> Callable[[State], str | None]:
        """A function that names where this engine and Python disagree about a state, if they do.

        It compares the outcome with its scores, or else what the methods of `advice` say.
        """
        if advice is None:
            return comparing.of_outcomes(self.compile, self.rules)
        return comparing.of_advice(self.compile, self.rules, advice)

    def perft(
        self,
        depth: int,
        state: State | None = None,
        *,
        turns: bool = False,
        progress: Callable[[int], object] | None = None,
    ) -> int:
        """Count the sequences of `depth` steps, from `state` or the start.

        With `turns`, the steps that one seat makes in a row count as one.
        `progress` is told the count so far, several times a second.
        """
        depth = _checked("depth", depth, 0, _DEEPEST)
        root = self.rules.start(Chance()) if state is None else state
        tally, stop = array("q", [0]), array("q", [0])
        walk = self._perft_turns if turns else self._perft

        def count() -> None:
            tally[0] = 0
            walk(root, depth, tally, stop)

        walk(root, 0, array("q", [0]), stop)  # compile on this thread, which hears Ctrl-C
        _run([partial(self.retrying, count)], stop, lambda: tally[0], progress)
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
        size = walks.WINS + len(self.rules.seats)
        tallies = [array("q", [0] * (size + _CACHE_LINE)) for _ in range(threads)]
        stop = array("q", [0] * _CACHE_LINE)
        start = self.rules.start(Chance())

        def share(thread: int) -> None:
            first, end = (games * part // threads for part in (thread, thread + 1))
            tally = tallies[thread]
            self._playouts(start, Chance(seed), first + tally[walks.GAMES], end, limit, tally, stop)

        # Compile on this thread, which hears Ctrl-C.
        self._playouts(start, Chance(seed), 0, 0, limit, tallies[0], stop)
        jobs = [partial(self.retrying, partial(share, thread)) for thread in range(threads)]
        _run(jobs, stop, lambda: sum(tally[walks.GAMES] for tally in tallies), progress)
        total = [sum(column) for column in zip(*tallies, strict=True)]
        return Playouts(
            games=total[walks.GAMES],
            steps=total[walks.STEPS],
            wins=tuple(total[walks.WINS : size]),
            draws=total[walks.DRAWS],
            unfinished=total[walks.UNFINISHED],
            checksum=total[walks.CHECKSUM] & walks.CHECKSUM_BITS,
        )

    @cached_property
    def _perft(self) -> Callable[..., None]:
        return self.compile(walks.count_sequences, self.rules)

    @cached_property
    def _perft_turns(self) -> Callable[..., None]:
        return self.compile(walks.count_turns, self.rules)

    @cached_property
    def _playouts(self) -> Callable[..., None]:
        # A start that draws nothing is made once, in Python, so it is free to use any code.
        return self.compile(walks.play_games, self.rules, deals(self.rules.start))

    @cached_property
    def _steppers(self) -> Steppers:
        return Steppers(self)

    def __getstate__(self) -> dict[str, Any]:
        """Compiled functions stay behind, and are compiled again."""
        kept = vars(self).items()
        return {k: v for k, v in kept if not isinstance(vars(Engine).get(k), cached_property)}


def _listed(function: Callable[..., int], *arguments: object) -> list[int]:
    room = array("q", [0]) * _FIRST_ROOM
    while (count := function(*arguments, room)) > len(room):
        room = array("q", [0]) * count
    return room[:count].tolist()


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
