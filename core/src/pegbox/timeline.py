"""Repetition and turn limits: the one place where they are counted and judged.

The functions compile, except `has_true_keys`. `Timeline` applies them to a line of play.
"""

from collections import Counter
from collections.abc import Hashable
from enum import Enum
from typing import Any, Generic

import attrs
from attrs import define

from pegbox.chance import Chance
from pegbox.errors import RulesError
from pegbox.moves import PASS, Move, Moves
from pegbox.rules import Rules, State
from pegbox.search import NO_MOVE, fingerprint, random_move
from pegbox.turns import CHANCE, Outcome, Seat

__all__ = [
    "MOST_CHANCE_STEPS",
    "NO_POSITION",
    "Timeline",
    "forbids",
    "has_true_keys",
    "idle_turns_after",
    "is_drawn",
    "may_repeat",
    "position_key",
]

NO_POSITION = -1
"""What `position_key` gives for a state that does not count."""

MOST_CHANCE_STEPS = 10_000  # in a row
REPEATED = Outcome.draw("the same position has come up three times")
STUCK = Outcome.draw("every move would bring back an earlier position")

_APPEARANCES_TO_DRAW = 3
_SAMPLE_STEPS = 40


def is_same_turn(rules: Rules[State], before: State, after: State) -> bool:
    """Whether a turn goes on after the step from `before` to `after`."""
    # Whoever plays alone never hands the turn on, so each of their steps is one.
    return rules.turn(after) == rules.turn(before) and len(rules.seats) > 1


def idle_turns_after(
    rules: Rules[State], idle_turns: int, before: State, move: Move, after: State
) -> int:
    """The count of turns without progress, once `move` has led from `before` to `after`.

    `idle_turns` is the count at `before`. It starts at 0, and stays there without a turn limit.
    """
    if rules.turn_limit is None:
        return 0
    if rules.is_progress(before, move):
        idle_turns = -1  # the turn that makes progress does not count when it ends
    if rules.turn(before) != CHANCE and not is_same_turn(rules, before, after):
        idle_turns += 1
    return idle_turns


def position_key(rules: Rules[State], state: State) -> int:
    """A 63-bit number that the states of one position share, or else `NO_POSITION`."""
    if not rules.repetition:
        return NO_POSITION
    position = rules.position(state)
    return NO_POSITION if position is None else fingerprint(position)


def has_true_keys(rules: Rules[Any]) -> bool:
    """Whether equal positions share their `position_key`, to judge by the start of one game.

    They need not if they have an equality of their own, as with a field that `==` leaves out.
    """
    chance = Chance()
    state = rules.start(chance)
    for _ in range(_SAMPLE_STEPS if rules.repetition else 0):
        if not _has_plain_equality(rules.position(state)):
            return False
        if (move := random_move(rules, state, chance)) == NO_MOVE:
            break
        state = rules.play(state, move)
    return True


def _has_plain_equality(value: Any) -> bool:
    cls: Any = type(value)
    if cls.__eq__ in (tuple.__eq__, frozenset.__eq__):
        return all(map(_has_plain_equality, value))
    if not attrs.has(cls):
        return value is None or isinstance(value, int | float | str | Enum)
    code = getattr(cls.__eq__, "__code__", None)
    return (
        code is not None
        and code.co_filename.startswith("<attrs")
        and all(field.eq and not field.eq_key for field in attrs.fields(cls))
        and _has_plain_equality(attrs.astuple(value, recurse=False))
    )


def is_drawn(rules: Rules[Any], idle_turns: int, appearances: int) -> bool:
    """Whether a game that still has moves is a draw, by its turn limit or by repetition.

    `appearances` is how often its position has come up, this time included.
    """
    if rules.turn_limit is not None and idle_turns >= rules.turn_limit:
        return True
    return rules.repetition == "draw" and appearances >= _APPEARANCES_TO_DRAW


def forbids(rules: Rules[Any]) -> bool:
    """Whether some moves may not bring back an earlier position."""
    return rules.repetition not in (None, "draw")


def may_repeat(rules: Rules[Any], move: Move) -> bool:
    """Whether a move may bring back an earlier position."""
    return not forbids(rules) or (move.kind == PASS and rules.repetition != "forbidden")


def outcome_without_moves(rules: Rules[State], state: State) -> Outcome:
    """The outcome of a state that has no move. Raises `RulesError` if it has none either."""
    if (outcome := rules.outcome(state)) is None:
        raise RulesError(f"{rules.id} has no move here, and no outcome either")
    return outcome


@define
class Moment(Generic[State]):
    """A state, the step that led to it, and what may follow."""

    mover: Seat
    move: Move
    state: State
    turn: Seat
    idle_turns: int
    position: Hashable | None
    groups: list[Move | Moves]
    outcome: Outcome | None = None


class Timeline(Generic[State]):
    """The states of one line of play, from `start` on. Its length counts them.

    It trusts that the moves it is given are legal.
    """

    def __init__(self, rules: Rules[State], start: State) -> None:
        self.rules = rules
        self.moments: list[Moment[State]] = []
        self.forbids = forbids(rules)
        self._appearances: Counter[Hashable] = Counter()
        self._most_appearances = 0  # that any position has ever had
        self._enter(CHANCE, NO_MOVE, start, 0)

    def __copy__(self) -> "Timeline[State]":
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin.moments, twin._appearances = self.moments.copy(), self._appearances.copy()
        return twin

    def __len__(self) -> int:
        return len(self.moments)

    @property
    def states(self) -> list[State]:
        """Every state so far, the latest last."""
        return [moment.state for moment in self.moments]

    @property
    def idle_turns(self) -> int:
        """The latest count of `idle_turns_after`."""
        return self.moments[-1].idle_turns

    def push(self, move: Move) -> None:
        """Play `move`. Raises `RulesError` if that leaves neither a move nor an outcome."""
        now = self.moments[-1]
        after = self.rules.play(now.state, move)
        idle_turns = idle_turns_after(self.rules, now.idle_turns, now.state, move, after)
        self._enter(now.turn, move, after, idle_turns)

    def cut(self, length: int) -> None:
        """Drop the latest states until `length` are left."""
        while len(self.moments) > length:
            if (position := self.moments.pop().position) is not None:
                self._appearances[position] -= 1

    def is_forbidden(self, move: Move) -> bool:
        """Whether `move` would bring back an earlier position where that is not allowed."""
        rules = self.rules
        if may_repeat(rules, move):
            return False
        return self._appearances[rules.position(rules.play(self.moments[-1].state, move))] > 0

    def is_drawn_by(self, move: Move) -> bool:
        """Whether `move` would end the game in a draw, by repetition or at the turn limit."""
        rules, now = self.rules, self.moments[-1]
        if not is_drawn(rules, now.idle_turns + 1, self._most_appearances + 1):
            return False
        after = rules.play(now.state, move)
        idle_turns = idle_turns_after(rules, now.idle_turns, now.state, move, after)
        appearances = self._appearances[self._position(after)] + 1
        return is_drawn(rules, idle_turns, appearances) and rules.outcome(after) is None

    def _position(self, state: State) -> Hashable | None:
        return self.rules.position(state) if self.rules.repetition else None

    def _enter(self, mover: Seat, move: Move, state: State, idle_turns: int) -> None:
        rules, appearances = self.rules, 0
        turn, position = rules.turn(state), self._position(state)
        groups = [group for group in rules.moves(state) if group.size]
        moment = Moment(mover, move, state, turn, idle_turns, position, groups)
        if position is not None:
            appearances = self._appearances[position] = self._appearances[position] + 1
            self._most_appearances = max(self._most_appearances, appearances)
        self.moments.append(moment)
        moment.outcome = self._outcome(moment, appearances)

    def _outcome(self, now: Moment[State], appearances: int) -> Outcome | None:
        rules = self.rules
        if not now.groups:
            return outcome_without_moves(rules, now.state)
        if is_drawn(rules, now.idle_turns, appearances):
            if is_drawn(rules, now.idle_turns, appearances=0):
                return Outcome.draw(rules.limit_reason)
            return REPEATED
        if self.forbids and all(
            self.is_forbidden(group.nth(index))
            for group in now.groups
            for index in range(group.size)
        ):
            return STUCK
        return None
