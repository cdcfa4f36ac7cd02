"""The search as its users meet it."""

from collections.abc import Callable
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
from pegbox_gym.puct.roots import roots_of
from pegbox_gym.puct.trees import Trees
from pegbox_gym.rows import Rows
from pegbox_gym.settings import whole_number
from pegbox_gym.starts import checked_seed
from pegbox_gym.stepper import Stepper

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
        if not (stop is None or callable(stop)):
            raise OptionError(f"stop must be a function that says when to end, not {quoted(stop)}")
        seed = int(self._random.integers(1 << 63))
        try:
            roots = roots_of(self._batch, view, self._in_python)
            return self._search(*roots, simulations, stop, seed)
        except RulesError as error:  # if the fault is the game's, Python meets it again
            if self._in_python or not self._batch.is_compiled:
                raise
            log.warning("%s is searched in Python:\n%s", self._batch.rules.id, error)
        self._in_python = True
        return self._search(*roots_of(self._batch, view, in_python=True), simulations, stop, seed)

    def _search(
        self,
        stepper: Stepper,
        rows: Rows,
        simulations: int,
        stop: Callable[[], bool] | None,
        seed: int,
    ) -> PuctResult:
        random, games = np.random.default_rng(seed), len(rows.actions)
        leaves = Leaves.empty(stepper.rules, stepper.encoder.planes, self._leaves * games)
        trees = self._room.get((stepper, games)) or Trees.empty(stepper, games, self._exploration)
        trees.restart(simulations, random)
        forest = Forest(stepper, rows, trees, leaves)

        self._simulate(forest, leaves, 1)  # the roots
        if self._noise:
            forest.add_noise(self._noise, random)
        self._simulate(forest, leaves, self._leaves)
        while not (forest.is_done or (stop and stop())):
            self._simulate(forest, leaves, self._leaves)

        self._room = {(stepper, games): forest.trees}
        return PuctResult(forest.visits(), forest.values())

    def _simulate(self, forest: Forest, leaves: Leaves, most: int) -> None:
        forest.descend(most)
        if leaves.count[0]:
            self._evaluation.fill(leaves)
            forest.back_up()
            leaves.clear()


def _number(name: str, value: object, most: float) -> float:
    if not (isinstance(value, Real) and 0 <= float(value) <= most):
        raise OptionError(f"{name} must be a number from 0 to {most}, not {quoted(value)}")
    return float(value)
