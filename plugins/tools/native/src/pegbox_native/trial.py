"""The first use of a game's machine code: a few random games in both engines."""

import importlib
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from types import ModuleType
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from pegbox import Advice, Chance, CompileError, Engine, Obstacle, Rules
from pegbox.search import NO_MOVE, random_move
from pegbox_native import cache
from pegbox_native.kernel import Built, Kernel, Shapes
from pegbox_native.refusal import CANNOT_HOLD, TOO_MANY_KINDS, blame, is_authors, log_once
from pegbox_native.scheduling import Task

if TYPE_CHECKING:
    from pegbox_native.build import MachineCode

Result = TypeVar("Result")

_GAMES, _SEED, _LIMIT = 4, 1, 200
_STATES_A_GAME = 4
_PASSED = b"passed"
_REPORT = "this is a fault in pegbox's compiler, so please report it"


class Trial:
    """Whether one game's rules run as machine code. All its engines share this.

    Attributes:
        verdict: the task that gives True, or else the obstacle.
        refusal: why the latest function that did not compile with these rules did not.
    """

    def __init__(self, rules: Rules[Any]) -> None:
        self._rules = rules
        self._playouts: tuple[object, MachineCode] | None = None
        self.verdict: Task[Obstacle | Literal[True]] = Task(self._judge)
        self.refusal: Obstacle | None = None

    @property
    def is_current(self) -> bool:
        """False once a name that the rules read has been given another value."""
        return self._playouts is None or self._playouts[1].readings.still_hold()

    def build(
        self, function: Callable[..., Any], constants: tuple[object, ...], shapes: Shapes
    ) -> Built:
        """Machine code that can be trusted, with any advice among the constants tried too."""
        if isinstance(verdict := self.verdict.wait(), Obstacle):
            return verdict
        if self._playouts and self._playouts[0] == (function, constants, shapes):
            return self._playouts[1]
        built: Built = _compiler().build(function, constants, shapes, self._rules)
        for advice in constants:
            if isinstance(advice, Advice) and not isinstance(built, Obstacle):
                built = self._once(built, partial(self._difference, advice)) or built
        if isinstance(built, Obstacle):
            self.refusal = built
        return built

    def _judge(self) -> Obstacle | Literal[True]:
        candidate = _Candidate(self._rules, self._build_playouts)
        try:
            candidate.playouts(0)
            assert self._playouts
            obstacle = self._once(self._playouts[1], partial(self._compare, candidate))
        except CompileError as error:
            obstacle = self._placed(error.obstacle)
        except Exception as error:
            obstacle = _raised(error)
        if obstacle:
            log_once(self._rules.id, obstacle)
        return obstacle or True

    def _build_playouts(
        self, function: Callable[..., Any], constants: tuple[object, ...], shapes: Shapes
    ) -> Built:
        built: Built = _compiler().build(function, constants, shapes, self._rules)
        if not isinstance(built, Obstacle):
            self._playouts = (function, constants, shapes), built
        return built

    def _once(self, code: "MachineCode", compare: Callable[[], Obstacle | None]) -> Obstacle | None:
        """What `compare` finds, unless this very program has passed before."""
        key = f"{code.key}-tried"
        if cache.load(key) == _PASSED:
            return None
        if (obstacle := compare()) is None:
            cache.store(key, _PASSED)
        return obstacle

    def _compare(self, candidate: Engine[Any]) -> Obstacle | None:
        expected = Engine(self._rules).playouts(_GAMES, _SEED, _LIMIT)
        if candidate.playouts(_GAMES, _SEED, _LIMIT) != expected:
            return Obstacle(f"machine code played other games than Python did; {_REPORT}")
        return self._difference(None)

    def _difference(self, advice: Advice[Any] | None) -> Obstacle | None:
        """Outcomes or advice are called a few times only, so they are not optimised."""
        build = partial(_compiler().build, rules=self._rules, is_optimised=False)
        try:
            compare = _Candidate(self._rules, build).comparer(advice)
            difference = next(filter(None, map(compare, self._states())), None)
        except CompileError:  # what is refused or too large is dealt with where it is used
            return None
        except Exception as error:
            return _raised(error)
        return Obstacle(f"{difference}; {_REPORT}") if difference else None

    def _states(self) -> list[Any]:
        """A few from the course of each of some random games, and their last."""
        rules, found = self._rules, []
        for game in range(_GAMES):
            chance = Chance(_SEED, game)
            states = [rules.start(chance)]
            while (
                len(states) <= _LIMIT
                and (move := random_move(rules, states[-1], chance)) != NO_MOVE
            ):
                states.append(rules.play(states[-1], move))
            found += states[:: -(len(states) // _STATES_A_GAME + 1)]
        return found

    def _placed(self, obstacle: Obstacle) -> Obstacle:
        """A fault of the whole state shows in none of the author's lines, so blame its maker."""
        if is_authors(obstacle.file):
            return obstacle
        for words, maker in ((CANNOT_HOLD, self._rules.start), (TOO_MANY_KINDS, self._rules.play)):
            if words in obstacle.reason and (code := getattr(maker, "__code__", None)):
                return Obstacle(obstacle.reason, code.co_filename, code.co_firstlineno)
        return obstacle


class _Candidate(Engine[Any]):
    """An engine that is not trusted yet. It never falls back."""

    def __init__(self, rules: Rules[Any], build: Callable[..., Built]) -> None:
        super().__init__(rules)
        self._build = build

    def compile(
        self, function: Callable[..., Result], *constants: object, strict: bool = True
    ) -> Callable[..., Result]:
        return Kernel(self, function, constants, self._build, wait=True, strict=True)

    def retrying(self, work: Callable[[], Result]) -> Result:
        return work()


def _raised(error: Exception) -> Obstacle:
    frames = traceback.extract_tb(error.__traceback__)[::-1]
    trail = [(frame.filename, frame.lineno or 0) for frame in frames]
    return blame(f"a random game raised {type(error).__name__}: {error}", trail)


def _compiler() -> ModuleType:
    """The module that loads LLVM. A thread imports it, as Ctrl-C would leave it half done here."""
    imported: Future[ModuleType] = Future()

    def run() -> None:
        try:
            imported.set_result(importlib.import_module("pegbox_native.build"))
        except BaseException as error:
            imported.set_exception(error)

    threading.Thread(target=run).start()
    return imported.result()
