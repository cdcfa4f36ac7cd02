"""Random games, and whether each plays alike when a permutation is applied to all of it."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from pegbox.chance import Chance
from pegbox.moves import Kind, Move, Moves
from pegbox.payoffs import payoff_of
from pegbox.rules import Rules
from pegbox.search import NO_MOVE, each_move, random_move
from pegbox.symmetry.permutation import Symmetry
from pegbox.symmetry.starts import arranged_image, image_of, scattered, start_images
from pegbox.turns import CHANCE

# Work is counted, never timed, so that every machine finds the same. A step costs 10, and 1 for
# each of its groups of moves.
_WORK_FROM_STARTS, _WORK_FROM_SETUPS, _WORK_OF_A_STEP = 40_000, 6_000, 10
_STEPS_FROM_A_SETUP = 4
_FEWEST_WINS = 3


class _Line(NamedTuple):
    states: list[Any]
    moves: list[Move]  # the last is `NO_MOVE`
    groups: list[list[Move | Moves]]

    @property
    def work(self) -> int:
        return sum(_WORK_OF_A_STEP + len(groups) for groups in self.groups)


class Trials:
    """Seeded games from the start, and a few steps from set-ups with the pieces scattered."""

    def __init__(self, rules: Rules[Any]) -> None:
        self._rules, self._chance = rules, Chance(1)

    def confirm(self, symmetry: Symmetry) -> bool:
        """Whether every trial has an image under `symmetry` that the rules play alike."""
        rules, games = self._rules, self._games
        # A start may be turned away from goals that the rules fix, and only a win would show it.
        ends = (rules.outcome(game.states[-1]) for game in games)
        may_move_start = sum(bool(end and end.winners) for end in ends) >= _FEWEST_WINS
        ways = start_images(rules, [game.states[0] for game in games], may_move_start)
        return any(self._all_agree(symmetry, games, way) for way in ways) and self._all_agree(
            symmetry, self._setups, arranged_image
        )

    @cached_property
    def _games(self) -> list[_Line]:
        games: list[_Line] = []
        work, longest = 0, 200 + 3 * len(self._rules.board)
        while work < _WORK_FROM_STARTS:
            games.append(self._played(self._rules.start(self._chance), longest))
            work += games[-1].work
        return games

    @cached_property
    def _setups(self) -> list[_Line]:
        """Positions that random play is slow to reach, such as a piece far from its camp."""
        states = [state for game in self._games for state in game.states]
        lines: list[_Line] = []
        work = 0
        while work < _WORK_FROM_SETUPS:
            model = states[self._chance.below(len(states))]
            try:
                line = self._played(
                    scattered(self._rules, model, self._chance), _STEPS_FROM_A_SETUP
                )
            except Exception:  # the rules take no set-ups, or not this one
                work += 5 * _WORK_OF_A_STEP
            else:
                lines.append(line)
                work += line.work
        return lines

    def _played(self, state: Any, most_steps: int) -> _Line:
        line = _Line([], [], [])
        while True:
            is_cut = len(line.moves) == most_steps
            move = NO_MOVE if is_cut else random_move(self._rules, state, self._chance)
            line.states.append(state)
            line.moves.append(move)
            line.groups.append(list(self._rules.moves(state)))
            if move == NO_MOVE:
                return line
            state = self._rules.play(state, move)

    def _all_agree(self, symmetry: Symmetry, lines: list[_Line], way: Callable[..., Any]) -> bool:
        try:
            return all(
                all(self._comparisons(symmetry, line, way(self._rules, symmetry, line.states[0])))
                for line in lines
            )
        except Exception:  # the rules played the original, so this is a difference too
            return False

    def _comparisons(self, symmetry: Symmetry, line: _Line, twin: Any) -> Iterator[bool]:
        rules = self._rules
        for state, move, groups in zip(*line, strict=True):
            yield self._facts(state) == self._facts(twin)
            yield _tabulated(groups, symmetry) == _tabulated(rules.moves(twin))
            for seat in range(len(rules.seats)) if rules.has_secrets else (None,):
                pieces = [image_of(symmetry, entry) for entry in self._pieces(state, seat)]
                yield pieces == self._pieces(twin, seat)
            if rules.turn(state) == CHANCE:
                for roll in each_move(rules, state):
                    yield rules.weight(state, roll) == rules.weight(twin, symmetry.move(roll))
            if move != NO_MOVE:
                image = symmetry.move(move)
                yield rules.is_progress(state, move) == rules.is_progress(twin, image)
                twin = rules.play(twin, image)

    def _facts(self, state: Any) -> object:
        """What no symmetry may change."""
        rules = self._rules
        if (outcome := rules.outcome(state)) is None:
            return rules.turn(state), tuple(rules.shown_dice(state))
        payoffs = [payoff_of(rules, state, outcome, seat) for seat in range(len(rules.seats))]
        return outcome.winners, outcome.scores, payoffs

    def _pieces(self, state: Any, seat: int | None) -> list[Any]:
        try:
            return list(self._rules.pieces(state, seat))
        except AttributeError:  # a game that is never drawn needs no `pieces`
            return []


def _tabulated(
    groups: Iterable[Move | Moves], symmetry: Symmetry | None = None
) -> dict[tuple[Kind, int, int, int], int]:
    """The moves, or their images, in a form that does not depend on their order or grouping."""
    table: dict[tuple[Kind, int, int, int], int] = {}
    for group in groups:
        if group.size:
            cells = group.targets if isinstance(group, Moves) else group.target
            move = Move(group.kind, group.source, cells, group.piece)
            move = symmetry.move(move) if symmetry else move
            whole = move.target if cells.bit_count() > group.size else 0  # a set in one move
            key = (move.kind, move.source, move.piece, whole)
            table[key] = table.get(key, 0) | move.target
    return table
