"""The search as its users meet it."""

from collections.abc import Callable, Sequence
from numbers import Real
from typing import Any

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from pegbox import OptionError, RulesError, Simultaneous, View
from pegbox.text import quoted
from pegbox_gym.batches import Batch
from pegbox_gym.compiling import log
from pegbox_gym.puct.forest import Forest
from pegbox_gym.puct.leaves import Evaluation, Evaluator, Leaves
from pegbox_gym.puct.roots import Roots, roots_of
from pegbox_gym.puct.trees import Trees
from pegbox_gym.settings import whole_number
from pegbox_gym.starts import checked_seed

_MOST_SIMULATIONS = 10**9
_MOST_LEAVES = 1024


@frozen(eq=False)
class PuctResult:
    """New arrays with a row for each game.

    Attributes:
        visits: how many simulations began with each action. An illegal one has none.
        value: the mean payoff that they found for the seat to move.
    """

    visits: NDArray[np.int32]
    value: NDArray[np.float32]


class Puct:
    """AlphaZero's tree search, for all the games of a batch at once.

    Args:
        batch: gives the games, and the form of their observations. It is never changed.
        evaluate: takes the `observation` and `action_mask` of some positions, and gives `logits`
            of the mask's shape and `values`: the payoff that the seat to move may expect, or a
            row with one for each seat, beginning with that one.
        exploration: the weight of the priors, beside payoffs that are scaled from 0 to 1.
        noise: the share of Dirichlet noise in the priors at the root, from 0 to 1.
        leaves: the most positions that each game adds to one call of `evaluate`.
        seed: fixes the noise, and the dice in the trees.

    Raises:
        OptionError: a setting is wrong, or the game has secrets or sealed moves.
    """

    def __init__(
        self,
        batch: Batch,
        evaluate: Evaluator,
        *,
        exploration: float = 1.25,
        noise: float = 0.0,
        leaves: int = 1,
        seed: int | None = None,
    ) -> None:
        if not isinstance(batch, Batch):
            raise OptionError('Puct takes a batch first, such as pegbox_gym.batch("go", 64)')
        rules = batch.rules
        if rules.has_secrets or isinstance(rules, Simultaneous):
            hidden = "secrets" if rules.has_secrets else "sealed moves"
            raise OptionError(f"Puct cannot search {rules.id}: a tree would show its {hidden}")
        self._batch = batch
        self._evaluation = Evaluation(evaluate, rules, batch.observation_space.shape)
        self._exploration = _number("exploration", exploration, 1000)
        self._noise = _number("noise", noise, 1)
        self._leaves = whole_number("leaves", leaves, _MOST_LEAVES)
        self._random = np.random.default_rng(checked_seed(seed) % (1 << 64))
        self._room: dict[object, Trees] = {}  # the last search's arrays, for the next to reuse
        self._in_python = False  # set once machine code has failed

    def run(
        self,
        simulations: int,
        view: View[Any] | None = None,
        *,
        stop: Callable[[], bool] | None = None,
    ) -> PuctResult:
        """Search each of the batch's games from where it stands, or else the one `view`.

        `stop` is asked between the calls of the evaluator, and ends the search early.
        Raises `OptionError` if the evaluator's answer is wrong, and `MoveError` if there is no
        move to choose.
        """
        simulations = whole_number("simulations", simulations, _MOST_SIMULATIONS)
        seed = int(self._random.integers(1 << 63))
        try:
            roots = roots_of(self._batch, view, self._in_python)
            return self._search(roots, simulations, stop, seed)
        except RulesError as error:  # if the fault is the game's, Python meets it again
            if self._in_python or not self._batch.is_compiled:
                raise
            log.warning("%s is searched in Python:\n%s", self._batch.rules.id, error)
        self._in_python = True
        return self._search(roots_of(self._batch, view, in_python=True), simulations, stop, seed)

    def _search(
        self, roots: Roots, simulations: int, stop: Callable[[], bool] | None, seed: int
    ) -> PuctResult:
        random, first = np.random.default_rng(seed), roots[0][0]
        most = self._leaves * sum(len(rows.actions) for _, rows in roots)
        leaves, forests = Leaves.empty(first.rules, first.encoder.planes, most), []
        keys = [(share, stepper, len(rows.actions)) for share, (stepper, rows) in enumerate(roots)]
        for key, (stepper, rows) in zip(keys, roots, strict=True):
            trees = self._room.get(key) or Trees.empty(
                stepper, len(rows.actions), self._exploration
            )
            trees.restart(simulations, random)
            forests.append(Forest(stepper, rows, trees, leaves))

        self._simulate(forests, leaves, 1)  # the roots
        for forest in forests if self._noise else ():
            forest.add_noise(self._noise, random)
        self._simulate(forests, leaves, self._leaves)
        while not (all(forest.is_done for forest in forests) or (stop and stop())):
            self._simulate(forests, leaves, self._leaves)

        self._room = {key: forest.trees for key, forest in zip(keys, forests, strict=True)}
        visits = np.concatenate([forest.visits() for forest in forests])
        return PuctResult(visits, np.concatenate([forest.values() for forest in forests]))

    def _simulate(self, forests: Sequence[Forest], leaves: Leaves, most: int) -> None:
        for forest in forests:
            forest.descend(most)
        if leaves.count[0]:
            self._evaluation.fill(leaves)
            for forest in forests:
                forest.back_up()
            leaves.clear()


def _number(name: str, value: object, most: float) -> float:
    if not (isinstance(value, Real) and 0 <= float(value) <= most):
        raise OptionError(f"{name} must be a number from 0 to {most}, not {quoted(value)}")
    return float(value)
