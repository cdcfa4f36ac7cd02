"""The search trees of some games, as arrays that machine code takes whole."""

from array import array
from typing import Any, Final, TypeAlias

import numpy as np
from attrs import astuple, evolve, frozen
from numpy.typing import NDArray

from pegbox import Chance
from pegbox_gym.rows import Words, words
from pegbox_gym.stepper import Stepper

Floats: TypeAlias = "array[float]"

NONE: Final = -1
ENDED: Final = -2  # in place of a node's mover: the rules have an outcome
DRAWN: Final = -3  # likewise: by repetition, or at the turn limit
NODES, EDGES = range(2)  # places in `Trees.used`
_FIRST_ROOM = 1024


@frozen(eq=False)
class Nodes:
    """Positions. A worth runs from 0, for the lowest payoff, to 1.

    Attributes:
        position: its key in the `positions` of `Rows`.
        mover: a seat, `CHANCE`, `ENDED` or `DRAWN`.
        via: the edge that leads here from the `parent`.
        first: the first of its edges, which reach up to `end`.
        visits: the values that have come back through it. A seat's node has none while it waits
            for the evaluator.
        total: the sum of their worths to the mover.
    """

    states: Any
    position: Any
    mover: Words
    parent: Words
    via: Words
    first: Words
    end: Words
    idle_turns: Words
    visits: Words
    total: Floats


@frozen(eq=False)
class Edges:
    """Legal moves.

    Attributes:
        visits: the simulations that have set out along it. One that is not back yet has added
            nothing to `total`, and so counts as a loss, which steers the next one elsewhere.
    """

    action: Words
    child: Words
    visits: Words
    prior: Floats
    total: Floats


@frozen(eq=False)
class Trees:
    """One tree for each game. They share `nodes` and `edges`, which grow as needed.

    Attributes:
        left: the simulations that each game has yet to start.
        quota: how many of these it may start before the evaluator is next called.
        seeds: of each game's dice, which have nothing to do with its real ones.
        worths: of the leaf at hand, to each seat.
    """

    nodes: Nodes
    edges: Edges
    roots: NDArray[np.int64]
    left: NDArray[np.int64]
    quota: NDArray[np.int64]
    seeds: NDArray[np.int64]
    used: Words
    worths: Floats
    chance: Chance
    exploration: float

    @staticmethod
    def empty(stepper: Stepper, games: int, exploration: float) -> "Trees":
        keys = words(_FIRST_ROOM) if stepper.is_compiled else [None] * _FIRST_ROOM
        return Trees(
            nodes=Nodes(stepper.new_states(_FIRST_ROOM), keys, *_columns("qqqqqqqd")),
            edges=Edges(*_columns("qqqdd")),
            roots=np.zeros(games, np.int64),
            left=np.zeros(games, np.int64),
            quota=np.zeros(games, np.int64),
            seeds=np.zeros(games, np.int64),
            used=words(2),
            worths=array("d", [0]) * len(stepper.rules.seats),
            chance=Chance(),
            exploration=exploration,
        )

    def restart(self, simulations: int, random: np.random.Generator) -> None:
        """Drop every tree, and keep their room. Making a root takes one simulation more."""
        self.used[NODES] = self.used[EDGES] = 0
        self.roots[:], self.left[:] = NONE, 1 + simulations
        self.seeds[:] = random.integers(1 << 63, size=len(self.seeds))

    def has_room(self, actions: int) -> bool:
        """Whether one more node fits, with an edge for each of `actions`."""
        edges = self.used[EDGES] + actions
        return self.used[NODES] < len(self.nodes.mover) and edges <= len(self.edges.action)

    def grown(self) -> "Trees":
        """The same trees with twice the room for nodes if that is full, and else for edges."""
        if self.used[NODES] == len(self.nodes.mover):
            return evolve(self, nodes=Nodes(*_doubled(self.nodes)))
        return evolve(self, edges=Edges(*_doubled(self.edges)))


def _columns(types: str) -> list[Any]:
    return [array(code, [0]) * _FIRST_ROOM for code in types]


def _doubled(table: Nodes | Edges) -> list[Any]:
    return [column * 2 for column in astuple(table, recurse=False)]
