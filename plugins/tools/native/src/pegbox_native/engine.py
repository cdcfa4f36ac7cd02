"""The engine that compiles, once it has checked its results against Python's."""

import threading
import traceback
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, TypeVar

from pegbox import Engine, Rules
from pegbox.search import fingerprint
from pegbox_native.job import Job
from pegbox_native.kernel import Code, Kernel, Shapes
from pegbox_native.layout import CANNOT_HOLD
from pegbox_native.obstacle import Obstacle, is_authors

Result = TypeVar("Result")

_TRIAL_GAMES, _TRIAL_SEED, _TRIAL_LIMIT = 4, 1, 200


def engine_for(rules: Rules[Any], wait: bool) -> "NativeEngine":
    try:
        trial = _remembered_trial(rules)
    except TypeError:  # rules that are not frozen cannot be remembered
        trial = _Trial(rules)
    trial.begin(wait)
    return NativeEngine(rules, trial, wait)


class NativeEngine(Engine[Any]):
    """Its name is "native" once the rules have compiled and passed their trial."""

    def __init__(self, rules: Rules[Any], trial: "_Trial", wait: bool) -> None:
        super().__init__(rules)
        self._trial, self._wait = trial, wait

    @property
    def name(self) -> str:
        return "native" if self._trial.is_over.is_set() and not self.obstacle else "python"

    @property
    def obstacle(self) -> Obstacle | None:
        """Why the rules run in Python."""
        return self._trial.obstacle

    @property
    def refusal(self) -> Obstacle | None:
        """Why the latest function that did not compile with these rules, in any engine, did not."""
        return self._trial.refusal

    def compile(self, function: Callable[..., Result], *constants: object) -> Callable[..., Result]:
        return Kernel(function, constants, _width(self.rules), self._build, wait=self._wait)

    def _build(
        self, function: Callable[..., Any], constants: tuple[object, ...], shapes: Shapes
    ) -> Code | Obstacle:
        trial = self._trial
        built = trial.verdict() or trial.build(function, constants, shapes, not self._wait)
        if isinstance(built, Obstacle):
            trial.refusal = built
        return built


def _width(rules: Rules[Any]) -> int:
    return -(-rules.board.cells.bit_length() // 64) * 64


class _Candidate(Engine[Any]):
    """An engine that is not trusted yet."""

    kernel: Kernel | None = None

    def __init__(self, rules: Rules[Any], trial: "_Trial", in_background: bool) -> None:
        super().__init__(rules)
        self._build = partial(trial.build, in_background=in_background)

    def compile(self, function: Callable[..., Result], *constants: object) -> Callable[..., Result]:
        self.kernel = Kernel(function, constants, _width(self.rules), self._build, wait=True)
        return self.kernel


class _Trial:
    """A few random games in both engines, which show up overflows."""

    def __init__(self, rules: Rules[Any]) -> None:
        self._rules = rules
        self._conduct = 0
        self._running = threading.Lock()
        self.is_over = threading.Event()
        self.obstacle: Obstacle | None = None
        self.refusal: Obstacle | None = None

    def begin(self, wait: bool) -> None:
        if wait:
            self._run(in_background=False)
        elif not self.is_over.is_set() and not self._running.locked():
            threading.Thread(target=self._run, args=(True,), daemon=True).start()

    def verdict(self) -> Obstacle | None:
        self._run(in_background=True)
        return self.obstacle

    def build(
        self,
        function: Callable[..., Any],
        constants: tuple[object, ...],
        shapes: Shapes,
        in_background: bool,
    ) -> Code | Obstacle:
        from pegbox_native.build import build  # it loads LLVM, which a front end does not wait for

        job = Job(function, constants, shapes, _width(self._rules), self._conduct)
        return build(job, in_background=in_background)

    def _run(self, in_background: bool) -> None:
        with self._running:
            if not self.is_over.is_set():
                self.obstacle = self._compare(in_background)
                self.is_over.set()

    def _compare(self, in_background: bool) -> Obstacle | None:
        candidate = _Candidate(self._rules, self, in_background)
        games = (_TRIAL_GAMES, _TRIAL_SEED, _TRIAL_LIMIT)
        try:
            expected = Engine(self._rules).playouts(*games)
            self._conduct = fingerprint(expected)
            candidate.playouts(0)
            if candidate.kernel and candidate.kernel.obstacle:
                return self._placed(candidate.kernel.obstacle)
            if candidate.playouts(*games) == expected:
                return None
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)[::-1]
            trail = [(frame.filename, frame.lineno or 0) for frame in frames]
            return Obstacle.along(f"a random game raised {type(error).__name__}: {error}", trail)
        return Obstacle(
            "machine code played other games than Python did. Most likely a number grows past "
            "63 bits, as `1 << index` can: annotate it as Cells, or use `board.cell_at(index)`"
        )

    def _placed(self, obstacle: Obstacle) -> Obstacle:
        """A fault of the whole state shows in none of the author's lines, so blame its maker."""
        if is_authors(obstacle.file):
            return obstacle
        for opening, maker in ((CANNOT_HOLD, self._rules.start), ("`state`", self._rules.play)):
            if obstacle.reason.startswith(opening) and (code := getattr(maker, "__code__", None)):
                return Obstacle(obstacle.reason, code.co_filename, code.co_firstlineno)
        return obstacle


@lru_cache(maxsize=256)
def _remembered_trial(rules: Rules[Any]) -> _Trial:
    return _Trial(rules)
