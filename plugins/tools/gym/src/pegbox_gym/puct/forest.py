"""One search of some games."""

import numpy as np
from numpy.typing import NDArray

from pegbox.payoffs import payoff_range
from pegbox_gym.compiling import bound
from pegbox_gym.puct import simulating
from pegbox_gym.puct.leaves import Leaves
from pegbox_gym.puct.trees import Trees
from pegbox_gym.rows import Rows
from pegbox_gym.stepper import Stepper

_CONCENTRATION = 10.0  # of the noise, shared among the legal moves: AlphaZero's 0.3 for chess's 35


class Forest:
    """Grows a tree for each of `rows`. The first `descend` and `back_up` make only the roots."""

    def __init__(self, stepper: Stepper, rows: Rows, trees: Trees, leaves: Leaves) -> None:
        self._stepper, self._rules, self._rows, self._leaves = stepper, stepper.rules, rows, leaves
        self._use(trees)

    def _use(self, trees: Trees) -> None:
        self.trees = trees
        self._descend = bound(self._stepper, simulating.descend, self._rows, trees, self._leaves)
        self._back_up = bound(self._stepper, simulating.back_up, trees, self._leaves)

    @property
    def is_done(self) -> bool:
        return not self.trees.left.any()

    def descend(self, most: int) -> None:
        """Start up to so many simulations in each game, and add their ends to the leaves."""
        np.minimum(self.trees.left, most, out=self.trees.quota)
        while not self._descend():
            self._use(self.trees.grown())

    def back_up(self) -> None:
        """Finish those simulations, once the leaves have their values."""
        self._back_up()

    def add_noise(self, share: float, random: np.random.Generator) -> None:
        """Mix a draw from a Dirichlet distribution into the priors of each root."""
        games = self._game_of_each_root_edge()
        draws = random.gamma(_CONCENTRATION / np.bincount(games)[games])
        noise = draws / np.bincount(games, draws)[games]
        priors = np.frombuffer(self.trees.edges.prior, count=len(games))
        priors += share * (noise - priors)

    def visits(self) -> NDArray[np.int32]:
        """For each game and action."""
        games, edges = self._game_of_each_root_edge(), self.trees.edges
        found = np.zeros((len(self.trees.roots), self._rules.notation.count), np.int32)
        found[games, np.array(edges.action[: len(games)])] = edges.visits[: len(games)]
        return found

    def values(self) -> NDArray[np.float32]:
        """For each game, the mean payoff of its simulations to the seat that is to move."""
        count, nodes = len(self.trees.roots), self.trees.nodes
        lowest, highest = payoff_range(self._rules)
        worths = np.array(nodes.total[:count]) / np.array(nodes.visits[:count])
        return np.array(lowest + worths * (highest - lowest), np.float32)

    def _game_of_each_root_edge(self) -> NDArray[np.int64]:
        """The roots are the first nodes, and theirs are the first edges."""
        count = len(self.trees.roots)
        return np.repeat(np.arange(count), np.diff(self.trees.nodes.end[:count], prepend=0))
