"""The positions that a match has been through, for games in which a repetition draws."""

from collections import Counter
from typing import Any

from pegbox import Match, Move, PegboxError, View

_RECENT = 24  # the states that a search steers clear of; older ones are checked at the root


class Past:
    """Follows one match from view to view, replaying only the steps that are new."""

    def __init__(self) -> None:
        self._view: View[Any] | None = None
        self._states: list[Any] = []
        self._appearances: Counter[object] = Counter()
        self._has_repeated = False

    @property
    def recent(self) -> list[Any]:
        """The latest states."""
        return self._states[-_RECENT:]

    def follow(self, view: View[Any]) -> None:
        """Catch up with `view`. A match that cannot be replayed from it has no past."""
        rules, old = view.rules, self._view
        is_same = old and old.rules == rules and old.setup == view.setup
        if not (old and is_same and old.history == view.history[: len(old.history)]):
            self._forget()
        if rules.repetition != "draw" or rules.has_secrets:
            return
        try:
            if not self._states:
                self._add(view, Match(rules, 0, view.setup).view(None, 0).state)
            for step in view.history[len(self._states) - 1 :]:
                assert step.move is not None
                self._add(view, rules.play(self._states[-1], step.move))
        except (PegboxError, LookupError, ValueError):  # the match was dealt otherwise
            self._forget()
        self._view = view
        if self._states[-1:] != [view.state]:
            self._forget()

    def draws(self, view: View[Any], move: Move) -> bool:
        """Whether `move` brings up a position for the third time."""
        if not self._has_repeated:
            return False
        return self._appearances[view.rules.position(view.rules.play(view.state, move))] >= 2

    def _add(self, view: View[Any], state: Any) -> None:
        self._states.append(state)
        if (position := view.rules.position(state)) is not None:
            self._appearances[position] += 1
            self._has_repeated |= self._appearances[position] > 1

    def _forget(self) -> None:
        self._view, self._states, self._appearances = None, [], Counter()
        self._has_repeated = False
