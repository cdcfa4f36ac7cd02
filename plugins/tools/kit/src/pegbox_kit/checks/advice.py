"""The advice for bots gives numbers and legal moves. A search trusts it without looking."""

from collections.abc import Iterable
from functools import lru_cache
from math import isfinite
from typing import Any

from pegbox import Advice, Game, Move, Moves, Rules
from pegbox_kit.checks.flaws import FlawError, require
from pegbox_kit.checks.trials import Trial, sample

_PRIORS = 4


def check_advice(trial: Trial) -> None:
    if trial.game.advice is None or trial.match.outcome:
        return
    advice, state = _advice(trial.game, trial.rules), trial.states[-1]
    legal = trial.listed(state)
    if advice.score is not None:
        for seat in range(len(trial.rules.seats)):
            _require_number("score", advice.score(state, seat))
    if advice.prior is not None:
        for move in sample(legal, _PRIORS, trial.chance()):
            _require_number("prior", advice.prior(state, move))
    for name in ("urgent", "candidates", "forcing"):
        if (method := getattr(advice, name)) is not None:
            _require_legal(trial, name, method(state), set(legal))
    if advice.rollout is not None:
        # A rollout is only an estimate, so it may save time by overlooking a rule.
        move = advice.rollout(state, trial.chance())
        require(
            isinstance(move, Move),
            f"the advice's `rollout` gives {move!r}",
            "Return one Move, or pegbox.search.NO_MOVE to stop the rollout.",
        )


@lru_cache(maxsize=1)
def _advice(game: Game, rules: Rules[Any]) -> Advice[Any]:
    advice = game.advice_for(rules)
    if problems := advice.near_misses():
        raise FlawError(
            "\n".join(problems), "Correct the name. If it is a helper, begin its name with `_`."
        )
    return advice


def _require_number(name: str, value: object) -> None:
    require(
        isinstance(value, int | float) and isfinite(value),
        f"the advice's `{name}` gives {value!r}",
        f"Return a plain number from `{name}`.",
    )


def _require_legal(
    trial: Trial, name: str, groups: Iterable[Move | Moves], legal: set[Move]
) -> None:
    for move in (group.nth(index) for group in groups for index in range(group.size)):
        if move not in legal:
            text = trial.rules.notation.text(move)
            raise FlawError(
                f"the advice's `{name}` offers {text}, which is not legal",
                f"Let `{name}` choose among the moves that `moves` lists.",
            )
