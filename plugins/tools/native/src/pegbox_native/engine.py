"""The engine that compiles, once it has checked its results against Python's."""

from array import array
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, TypeVar

import pegbox
from pegbox import Engine, Obstacle, Rules
from pegbox_native.kernel import Kernel
from pegbox_native.trial import Trial

Result = TypeVar("Result")


def engine_for(rules: Rules[Any], wait: bool) -> "NativeEngine":
    try:
        trials = _remembered(rules)
    except TypeError:  # rules that are not frozen cannot be remembered
        trials = [Trial(rules)]
    if not trials[0].is_current:
        trials[0] = Trial(rules)
    engine = NativeEngine(rules, trials[0], wait)
    if wait:
        trials[0].verdict.wait()
    else:
        trials[0].verdict.ask(engine)
    return engine


@lru_cache(maxsize=256)
def _remembered(rules: Rules[Any]) -> list[Trial]:
    return [Trial(rules)]


class NativeEngine(Engine[Any]):
    """Its name is "native" once the rules have compiled and passed their trial."""

    def __init__(self, rules: Rules[Any], trial: Trial, wait: bool) -> None:
        super().__init__(rules)
        self._trial, self._wait = trial, wait
        self._overflow: Obstacle | None = None

    @property
    def name(self) -> str:
        is_native = self._trial.verdict.ask(self) is True and not self._overflow
        return "native" if is_native else "python"

    @property
    def obstacle(self) -> Obstacle | None:
        verdict = self._trial.verdict.result
        return verdict if isinstance(verdict, Obstacle) else self._overflow

    @obstacle.setter
    def obstacle(self, overflow: Obstacle | None) -> None:
        self._overflow = overflow

    @property
    def refusal(self) -> Obstacle | None:
        """Why the latest function that did not compile with these rules, in any engine, did not."""
        return self._trial.refusal

    def compile(
        self, function: Callable[..., Result], *constants: object, strict: bool = False
    ) -> Callable[..., Result]:
        return Kernel(self, function, constants, self._trial.build, wait=self._wait, strict=strict)

    def bind(self, compiled: Callable[..., Result], *arguments: object) -> Callable[..., Result]:
        if isinstance(compiled, Kernel):
            return compiled.bind(*arguments)
        return super().bind(compiled, *arguments)

    def shortcut(
        self, compiled: Callable[..., Any], *examples: object, lists: bool = False
    ) -> Callable[..., Any]:
        if not isinstance(compiled, Kernel):
            return super().shortcut(compiled, lists=lists)
        if not lists:
            return compiled.shortcut(examples, compiled, lists=False)
        examples = (*examples, array("q"))
        general = super().shortcut(self.shortcut(compiled, *examples), lists=True)
        return compiled.shortcut(examples, general, lists=True)

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process takes its own fastest engine, and finds machine code in the cache."""
        return partial(pegbox.engine, wait=self._wait), (self.rules,)
