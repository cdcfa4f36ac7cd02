"""Monte Carlo tree search within a budget. Each thread grows a tree, and their roots are summed."""

from array import array
from collections.abc import Sequence
from functools import partial
from itertools import cycle
from typing import TYPE_CHECKING, Any

from attrs import define

from pegbox import Advice, Chance, Engine, Move, Rules, Seat
from pegbox_bots.search import tree as nodes
from pegbox_bots.search.budget import Budget, Flag, flag
from pegbox_bots.search.iterations import iterate
from pegbox_bots.search.listing import list_moves
from pegbox_bots.search.tree import NODE, NODE_BYTES, Tree

if TYPE_CHECKING:
    from pegbox_bots.learning.evaluator import Learned

_LONGEST_GAME = 1500  # steps, after which a rollout is judged as it stands
_MOST_CHILDREN = 2048
_GROWTH = 1 << 13  # nodes; few enough to be added in no time
_LONGEST_BATCH = 32  # iterations in one imagined world before the next has its turn
_FEWEST_ROUNDS = 8  # batches in which the iterations double


@define
class Choice:
    """What the search has found out about one move. `proved` is 1 for a win, -1 for a loss."""

    move: Move
    prior: float
    visits: float = 0.0
    wins: float = 0.0
    proved: int = 0
    is_drawn: bool = False
    rave_visits: float = 0.0
    rave_wins: float = 0.0

    @property
    def value(self) -> float:
        """The share of its rollouts that were won, tending to a half while they are few."""
        return (self.wins + 0.5) / (self.visits + 1)


class MonteCarlo:
    """Tree search for one game on one engine."""

    def __init__(self, engine: Engine[Any], advice: Advice[Any], learned: "Learned | None") -> None:
        self.rules: Rules[Any] = engine.rules
        self._advice, self._learned = advice, learned
        self._iterate = engine.compile(iterate, self.rules, advice)

    def warm_up(self, state: Any) -> None:
        """Make the call that waits for the compiler."""
        self._iterate(self._new_tree([], Chance(), flag(1)), state, 0, False)

    def rank(
        self, worlds: Sequence[Any], moves: Sequence[Move], budget: Budget, chance: Chance
    ) -> list[Choice]:
        """`moves`, best first, as far as there was time. The game is in one of the `worlds`."""
        trees = self.grow(worlds, moves, budget, chance)
        return choices_in(self.rules, trees, self.rules.turn(worlds[0]))

    def forecast(self, state: Any, budget: Budget, chance: Chance) -> list[list[float]] | None:
        """For each seat and cell, the share of games from `state` that end with it `held`."""
        listed = array("q", [0]) * _MOST_CHILDREN
        numbers = listed[: list_moves(self.rules, self._advice, state, listed, 0)]
        moves, cells = list(map(self.rules.notation.move, numbers)), len(self.rules.board)
        for tree in self.grow([state], moves, budget, chance, holds=True):
            if games := tree.stats[nodes.VISITS]:
                shares = [count / (games + 1) for count in tree.held]  # a few games prove little
                return [shares[start : start + cells] for start in range(0, len(shares), cells)]
        return None

    def grow(
        self,
        worlds: Sequence[Any],
        moves: Sequence[Move],
        budget: Budget,
        chance: Chance,
        holds: bool = False,
        spreads: bool = False,
    ) -> list[Tree]:
        """A tree for each thread, with `moves` at its root. `tree` explains the two switches."""
        numbers = [self.rules.notation.number(move) for move in moves]
        least = (_GROWTH * NODE_BYTES + 8 * self.rules.notation.count) * 2
        threads = max(min(budget.threads, budget.iterations, budget.memory // least), 1)
        # A quarter is left over for the other arrays, and for what growing ones keep in reserve.
        most_nodes = budget.memory * 3 // 4 // threads // NODE_BYTES
        seed = chance.below(1 << 31)
        trees: dict[int, Tree] = {}

        def search(thread: int, stop: Flag) -> None:
            tree = trees[thread] = self._new_tree(numbers, Chance(seed, thread), stop)
            tree.notes[nodes.HOLDS], tree.notes[nodes.SPREADS] = holds, spreads
            count = (budget.iterations + thread) // threads
            batch = count if len(worlds) == 1 else min(count // len(worlds) + 1, _LONGEST_BATCH)
            rounds = max(len(worlds), _FEWEST_ROUNDS)
            for world in cycle(worlds):
                done = tree.notes[nodes.ITERATIONS]
                if stop[0] or done >= count or tree.links[nodes.PROOF]:
                    return
                room = min(most_nodes - len(tree.links) // NODE, _GROWTH)
                if room > 0 and not nodes.has_room(tree):
                    tree.links.frombytes(bytes(8 * NODE * room))
                    tree.stats.frombytes(bytes(8 * NODE * room))
                # Batches begin short, so that even a slow search sees many worlds, and one that
                # began in Python goes on as machine code once that is ready.
                end = done + min(batch, done // rounds + 1)
                self._iterate(tree, world, min(end, count), room > 0)

        budget.spend([partial(search, thread) for thread in range(threads)])
        return [trees[thread] for thread in sorted(trees)]

    def _new_tree(self, numbers: Sequence[int], chance: Chance, stop: Flag) -> Tree:
        def zeros(count: int) -> "array[int]":
            return array("q", [0]) * count

        rules, size = self.rules, NODE * (1 + len(numbers))
        notes = zeros(nodes.NOTES)
        notes[nodes.USED], notes[nodes.ROOTS] = NODE, len(numbers)
        return Tree(
            links=zeros(size),
            stats=array("d", [0.0]) * size,
            roots=array("q", [*numbers, 0]),
            listed=zeros(min(rules.notation.count, _MOST_CHILDREN)),
            marks=zeros(rules.notation.count),
            path=zeros(_LONGEST_GAME + 1),
            steps=zeros(2 * _LONGEST_GAME),
            rewards=array("d", [0.0]) * len(rules.seats),
            held=zeros(len(rules.seats) * len(rules.board)),
            notes=notes,
            stop=stop,
            chance=chance,
            drawn=nodes.drawn_share(rules),
            evaluator=self._learned.evaluator() if self._learned else None,
        )


def choices_in(rules: Rules[Any], trees: Sequence[Tree], seat: Seat) -> list[Choice]:
    """The moves at the roots of `trees`, where `seat` is to move, summed up and best first."""
    choices: dict[int, Choice] = {}
    for tree in trees:
        links, stats = tree.links, tree.stats
        for child in range(links[nodes.CHILDREN], links[nodes.CHILDREN_END], NODE):
            number, proof = links[child + nodes.NUMBER], links[child + nodes.PROOF]
            if (choice := choices.get(number)) is None:
                choice = Choice(rules.notation.move(number), stats[child + nodes.PRIOR])
                choices[number] = choice
            choice.visits += stats[child + nodes.VISITS]
            choice.wins += stats[child + nodes.WINS]
            choice.rave_visits += stats[child + nodes.RAVE_VISITS]
            choice.rave_wins += stats[child + nodes.RAVE_WINS]
            if proof == nodes.DRAWN:
                choice.is_drawn = True
            elif proof:
                choice.proved = 1 if proof >> seat & 1 else -1
    return sorted(choices.values(), key=_merit, reverse=True)


def _merit(choice: Choice) -> tuple[int, float]:
    """Proofs first. Then visits, which wins and the prior outweigh while there are few."""
    return choice.proved, choice.visits + choice.wins + choice.prior / 10
