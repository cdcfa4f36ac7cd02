"""The positions that wait for the evaluator, and its answers."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from pegbox import OptionError, Rules
from pegbox.payoffs import payoff_range
from pegbox_gym.planes import Planes
from pegbox_gym.rows import Words, words

Evaluator: TypeAlias = Callable[[NDArray[Any], NDArray[np.bool_]], tuple[Any, Any]]


@frozen(eq=False)
class Leaves:
    """`count[0]` positions. Only their legal actions are listed, as a game may have thousands.

    Attributes:
        firsts: where each leaf's actions begin in `legal` and `logits`, and where the last end.
        legal: places in the flattened mask of all the leaves.
        values: the payoff that each seat may expect, beginning with the `mover`.
    """

    count: Words
    node: Words
    mover: NDArray[np.int64]
    observation: NDArray[Any]
    firsts: NDArray[np.int64]
    legal: NDArray[np.int64]
    logits: NDArray[np.float64]
    values: NDArray[np.float64]

    @staticmethod
    def empty(rules: Rules[Any], planes: Planes, most: int) -> "Leaves":
        return Leaves(
            words(1),
            words(most),
            np.zeros(most, np.int64),
            np.zeros((most, planes.size), planes.dtype),
            np.zeros(most + 1, np.int64),
            np.empty(most * rules.notation.count, np.int64),  # takes memory only where it is used
            np.empty(most * rules.notation.count),
            np.zeros((most, len(rules.seats))),
        )

    def clear(self) -> None:
        self.observation[: self.count[0]] = self.count[0] = 0


class Evaluation:
    """Calls an evaluator, and checks what it gives."""

    def __init__(self, evaluate: Evaluator, rules: Rules[Any], shape: tuple[int, ...]) -> None:
        if not callable(evaluate):
            raise OptionError("the evaluator must be a function of observations and masks")
        self._evaluate, self._shape, self._actions = evaluate, shape, rules.notation.count
        seats = range(len(rules.seats))
        teams = np.array([rules.team(seat) for seat in seats])
        self._has_two_sides = len(set(teams)) <= 2
        self._is_partner = np.array([np.roll(teams, -seat) == teams[seat] for seat in seats])
        self._sum_of_sides = sum(payoff_range(rules))

    def fill(self, leaves: Leaves) -> None:
        """Write the `logits` and `values` of the waiting leaves. Raises `OptionError`."""
        count = leaves.count[0]
        legal, mask = leaves.legal[: leaves.firsts[count]], np.zeros((count, self._actions), bool)
        mask.put(legal, True)
        observation = leaves.observation[:count].reshape(count, *self._shape)
        answer = self._evaluate(observation.copy(), mask)
        if not (isinstance(answer, tuple | list) and len(answer) == 2):
            raise OptionError("the evaluator must return a pair: (logits, values)")
        logits, values = _as_array(answer[0], "logits"), _as_array(answer[1], "values")

        if logits.shape != mask.shape:
            raise OptionError(f"the evaluator's logits have shape {logits.shape}, not {mask.shape}")
        logits = logits.take(legal)
        # The highest of each leaf: some may be minus infinity, but not all.
        if not np.isfinite(np.maximum.reduceat(logits, leaves.firsts[:count])).all():
            raise OptionError("the evaluator's logits for the legal actions are NaN or infinite")
        if not np.isfinite(values).all():
            raise OptionError("the evaluator's values are NaN or infinite")
        leaves.logits[: len(legal)] = logits
        leaves.values[:count] = self._for_each_seat(values, leaves.mover[:count])

    def _for_each_seat(self, values: NDArray[Any], movers: NDArray[np.int64]) -> NDArray[Any]:
        count, seats = len(movers), len(self._is_partner)
        if values.shape == (count, seats):
            return values
        if self._has_two_sides and values.shape in ((count,), (count, 1)):
            own = values.reshape(count, 1)
            return np.where(self._is_partner[movers], own, self._sum_of_sides - own)
        wanted = f"({count},) or " * self._has_two_sides + f"({count}, {seats}), one for each seat"
        raise OptionError(f"the evaluator's values have shape {values.shape}, not {wanted}")


def _as_array(given: Any, name: str) -> NDArray[Any]:
    try:
        numbers = np.asarray(given)
    except (TypeError, ValueError, RuntimeError) as error:  # the last is for a tensor's gradient
        raise OptionError(f"the evaluator's {name} are no array of numbers: {error}") from None
    if numbers.dtype.kind not in "fiu":
        raise OptionError(f"the evaluator's {name} are no array of numbers, but of {numbers.dtype}")
    return numbers
