"""Comparing a compiling engine with Python: each notes the same marks about a state."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from pegbox.advice import METHODS, Advice, FilledAdvice
from pegbox.chance import Chance
from pegbox.moves import Move, Moves
from pegbox.rules import Rules
from pegbox.search import fingerprint, random_move
from pegbox.turns import CHANCE

Compile = Callable[..., Callable[..., None]]
Comparer = Callable[[Any], str | None]

_OUTCOME = ("the winners", "the scores")


def of_outcomes(compile_: Compile, rules: Rules[Any]) -> Comparer:
    return _comparer(compile_, _OUTCOME, _mark_outcome, rules)


def of_advice(compile_: Compile, rules: Rules[Any], advice: Any) -> Comparer:
    names = [f"the advice's `{name}`" for name in METHODS]
    compare = _comparer(compile_, names, _mark_advice, rules, FilledAdvice(advice))
    return lambda state: (
        None if rules.turn(state) == CHANCE or rules.outcome(state) else compare(state)
    )


def _comparer(
    compile_: Compile, names: Sequence[str], mark: Callable[..., None], *constants: object
) -> Comparer:
    forms: list[Callable[..., None]] = [partial(mark, *constants), compile_(mark, *constants)]

    def compare(state: Any) -> str | None:
        marks = [array("q", [0]) * len(names) for _ in forms]
        try:
            forms[0](state, Chance(), marks[0])
        except Exception:  # nothing to compare: no search need ever ask this about this state
            return None
        forms[1](state, Chance(), marks[1])
        differing = (name for name, a, b in zip(names, *marks, strict=True) if a != b)
        return next((f"machine code and Python disagree about {name}" for name in differing), None)

    return compare


def _mark_outcome(rules: Rules[Any], state: Any, chance: Chance, marks: "array[int]") -> None:
    outcome = rules.outcome(state)
    if outcome is not None:
        marks[0], marks[1] = fingerprint(outcome.winners), fingerprint(outcome.scores)


def _mark_advice(
    rules: Rules[Any], advice: Advice[Any], state: Any, chance: Chance, marks: "array[int]"
) -> None:
    """A mark for each method but `shortlist`, which is never compiled."""
    seat = rules.turn(state)
    if advice.score is not None:
        marks[METHODS.index("score")] = _mark_number(advice.score(state, seat))
    if advice.judge is not None:
        marks[METHODS.index("judge")] = _mark_number(advice.judge(state, state, seat))
    if advice.held is not None:
        marks[METHODS.index("held")] = fingerprint(advice.held(state, seat))
    if advice.prior is not None:
        marks[METHODS.index("prior")] = _mark_number(
            advice.prior(state, random_move(rules, state, chance))
        )
    if advice.urgent is not None:
        marks[METHODS.index("urgent")] = _mark_groups(advice.urgent(state))
    if advice.candidates is not None:
        marks[METHODS.index("candidates")] = _mark_groups(advice.candidates(state))
    if advice.rollout is not None:
        marks[METHODS.index("rollout")] = fingerprint(advice.rollout(state, chance))
    if advice.turns_left is not None:
        marks[METHODS.index("turns_left")] = _mark_number(advice.turns_left(state))
    if advice.forcing is not None:
        marks[METHODS.index("forcing")] = _mark_groups(advice.forcing(state))


def _mark_number(number: float) -> int:
    return fingerprint(max(min(float(number), 1e18), -1e18))


def _mark_groups(groups: Iterable[Move | Moves]) -> int:
    mark = 0
    for group in groups:
        mark = fingerprint((mark, group))
    return mark
