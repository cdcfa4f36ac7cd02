"""Valuing every move by alpha-beta: each is searched with a full window, to the same depth."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import exp, inf
from statistics import median_low
from typing import Any, TypeAlias

from attrs import define, evolve

from pegbox import Chance, Move, Payoffs
from pegbox_bots.search import alphabeta as ab
from pegbox_bots.search import values
from pegbox_bots.search.budget import ENDLESS, Budget, Flag, flag
from pegbox_bots.search.deepening import POSITIONS_PER_ITERATION, Deepening, new_table, threads_for
from pegbox_bots.search.findings import LONGEST_LINE, Finding, Findings, unproved
from pegbox_bots.search.tree import drawn_share
from pegbox_bots.search.values import share_of

_ENOUGH_TO_SHIFT = 3  # moves of an unfinished depth, from which the others' values are inferred
_GLANCE = 3  # the depth at which a gap in a line is filled

_Line: TypeAlias = Sequence[tuple[Move, Any]]
"""Steps, each with the state that it leads to."""


@define(eq=False)
class _Root:
    """A move of the root. Its value `is_exact` if it rests on finished games alone."""

    move: Move
    after: Any = None
    value: int | None = None
    positions: int = 0
    is_exact: bool = False
    line: _Line = ()


class AlphaBetaAnalysis:
    """One analysis of `state`. Going back to a `past` state counts as a draw."""

    def __init__(self, deepening: Deepening, state: Any, past: Sequence[Any]) -> None:
        self._deepening, self._state, self._past = deepening, state, past
        self._rules, self._advice = deepening.rules, deepening.advice
        self._seat = self._rules.turn(state)

    def run(self, moves: Sequence[Move], budget: Budget, chance: Chance, depth: int) -> Findings:
        """Look at most `depth` turns ahead. Of equal `moves`, the earlier stays ahead.

        The first turn is searched even if that takes more than the budget's iterations.
        """
        roots, table = [_Root(move) for move in moves], new_table(budget, depth)
        searches = [
            self._deepening.memory(table, self._state, (), self._past, chance, flag())
            for _ in range(min(threads_for(budget), len(roots)))
        ]
        for turns in range(1, depth + 1):
            most = budget.iterations * POSITIONS_PER_ITERATION if turns > 1 else ENDLESS
            pending = [root for root in roots if not self._is_settled(root)]
            found: dict[_Root, tuple[int, bool]] = {}
            job = partial(self._search, iter(pending), turns, most, found)
            budget.spend([partial(job, search) for search in searches if pending])
            _update(pending, found)
            roots.sort(
                key=lambda root: -values.DECIDED if root.value is None else root.value, reverse=True
            )
            if not pending or len(found) < len(pending):
                break
        scores = [root.value or 0 for root in roots if _is_open(root.value)]
        levels = self._levels(roots[0].line, max(scores, default=0))
        # A move that there was no time for is taken to be as bad as the worst that is not lost.
        worst = min(scores, default=None)
        findings = [Finding(r.move, self._chance(r, worst, levels), r.positions) for r in roots]
        return Findings(findings, [move for move, _ in roots[0].line])

    def _is_settled(self, root: _Root) -> bool:
        is_decided = root.value is not None and not _is_open(root.value)
        return root.is_exact or (is_decided and not values.has_margin(self._rules, self._advice))

    def _search(
        self,
        queue: Iterator[_Root],
        turns: int,
        most_positions: int,
        found: dict[_Root, tuple[int, bool]],
        search: ab.Search,
        stop: Flag,
    ) -> None:
        """Take moves from `queue`, and note each one's value and whether it is exact."""
        rules, notes, search = self._rules, search.notes, evolve(search, stop=stop)
        notes[ab.MOST_NODES] = most_positions
        best = -inf
        for root in queue:
            if root.after is None:
                root.after = rules.play(self._state, root.move)
            notes[ab.GUESSES], before = 0, notes[ab.NODES]
            depth = turns if rules.turn(root.after) == self._seat else turns - 1
            is_whole = self._deepening.search_to(search, root.after, depth, 1)
            root.positions += notes[ab.NODES] - before
            if not is_whole:
                return
            value = values.sign_for(rules, root.after, self._seat) * notes[ab.VALUE]
            found[root] = value, not notes[ab.GUESSES]
            if value > best:
                line = self._line(search, root.after, depth if _is_open(value) else LONGEST_LINE)
                is_cut_short = search.stop[0] or notes[ab.NODES] >= most_positions
                best, root.line = value, max(line, root.line if is_cut_short else (), key=len)

    def _line(self, search: ab.Search, state: Any, depth: int) -> _Line:
        """The best steps from a `state` that has just been searched to `depth`."""
        rules = self._rules
        line: list[tuple[Move, Any]] = []
        while len(line) < LONGEST_LINE and not rules.outcome(state):
            if depth > 0 and ab.best_known(search.table, state) < 0:  # it has been overwritten
                self._deepening.search_to(search, state, min(depth, _GLANCE), 1)
            if depth <= 0 or (number := ab.best_known(search.table, state)) < 0:
                break
            mover, move = rules.turn(state), rules.notation.move(number)
            is_bystander = len(rules.seats) > 2 and mover != self._seat
            is_free = is_bystander or sum(group.size for group in rules.moves(state)) == 1
            state = rules.play(state, move)
            depth -= 0 if is_free or rules.turn(state) == mover else 1
            line.append((move, state))
        return line

    def _levels(self, line: _Line, best: int) -> list[float]:
        """For each rival team, the value that means being level with it.

        It is 0 where one side's gain is the other's loss, but not in a race, where all gain. So
        the seats' scores are compared at the mover's last turn in the `line` of the `best` value.
        """
        rules, seat = self._rules, self._seat
        if self._deepening.learned:  # weights give the odds themselves
            return [0]
        turns = [
            state for _, state in line if rules.turn(state) == seat and not rules.outcome(state)
        ]
        score = partial(values.score_of, self._advice, turns[-1] if turns else self._state)
        rivals = {rules.team(other): score(other) for other in range(len(rules.seats))}
        del rivals[rules.team(seat)]
        if len(rules.seats) > 2:  # a value says only how far the mover gets
            return [best - (score(seat) - rival) / 2 for rival in rivals.values()] or [0]
        return [(score(seat) + rival) / 2 for rival in rivals.values()] or [0]

    def _chance(self, root: _Root, default: int | None, levels: Sequence[float]) -> float:
        rules, value = self._rules, default if root.value is None else root.value
        if value is None:
            return drawn_share(rules)
        if _is_open(value) and not root.is_exact:
            odds = sum(exp(min((level - value) / values.CLEAR_LEAD, 50)) for level in levels)
            # Level payoffs are halfway up their range, however many seats there are.
            return unproved(1 / (1 + (odds / len(levels) if isinstance(rules, Payoffs) else odds)))
        share = share_of(rules, values.payoff_in(rules, value)) if value else drawn_share(rules)
        # With more than two seats the others' moves are only predicted, so nothing is proved.
        return share if len(rules.seats) <= 2 or rules.outcome(root.after) else unproved(share)


def _is_open(value: int | None) -> bool:
    return value is not None and abs(value) <= values.DECIDED


def _update(roots: Sequence[_Root], found: dict[_Root, tuple[int, bool]]) -> None:
    """Take over what was `found` at a new depth.

    Scores swing from one depth to the next. So if that depth is unfinished, the other moves swing
    along with those that were searched; and if too few were, only their proofs count.
    """
    swings = [
        value - root.value
        for root, (value, _) in found.items()
        if root.value is not None and _is_open(root.value) and _is_open(value)
    ]
    is_usable = len(found) == len(roots) or len(swings) >= _ENOUGH_TO_SHIFT
    swing = median_low(swings) if swings and is_usable else 0
    for root in roots:
        if root in found:
            value, is_exact = found[root]
            if is_usable or is_exact or root.value is None or not _is_open(value):
                root.value, root.is_exact = value, is_exact
        elif root.value is not None and _is_open(root.value):
            root.value = values.clamped(root.value + swing)
