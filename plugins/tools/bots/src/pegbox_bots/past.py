"""The positions that a match has been through, for games in which they matter."""

from collections.abc import Sequence
from typing import Any

from pegbox import CHANCE, Match, Move, PegboxError, View
from pegbox.timeline import Timeline
from pegbox_bots.search.tree import is_uncertain

_RECENT = 24  # the states that a search steers clear of; older ones are checked at the root


class Past:
    """Follows one match from view to view, replaying only the steps that are new.

    It does so where a repetition draws; if it `is_thorough`, wherever the history matters.
    """

    def __init__(self, *, is_thorough: bool = False) -> None:
        self._is_thorough = is_thorough
        self._view: View[Any] | None = None
        self._timeline: Timeline[Any] | None = None

    @property
    def recent(self) -> list[Any]:
        """The latest states."""
        return self._timeline.states[-_RECENT:] if self._timeline else []

    def follow(self, view: View[Any]) -> None:
        """Catch up with `view`. A match that cannot be replayed from it has no past."""
        rules, old, timeline = view.rules, self._view, self._timeline
        self._view, self._timeline = view, None
        matters = self._is_thorough and (rules.repetition or rules.turn_limit is not None)
        if not (rules.repetition == "draw" or matters) or is_uncertain(rules):
            return
        try:
            if not (timeline and old and _continues(view, old)):
                timeline = Timeline(rules, Match(rules, 0, view.setup).view(None, 0).state)
            for step in view.history[len(timeline) - 1 :]:
                assert step.move is not None
                timeline.push(step.move)
        except (PegboxError, LookupError, ValueError):  # the match was dealt otherwise
            return
        if timeline.states[-1] == view.state:
            self._timeline = timeline

    def is_drawn_by(self, move: Move) -> bool:
        """Whether `move` would end the match in a draw, by repetition or at the turn limit."""
        return self._timeline is not None and self._timeline.is_drawn_by(move)

    def foreseeable(self, view: View[Any], line: Sequence[Move]) -> Sequence[Move]:
        """`line` from the view last followed, as far as it is legal and needs no luck or secret."""
        if is_uncertain(view.rules):
            return line[:1]
        timeline = self._timeline or Timeline(view.rules, view.state)
        length = len(timeline)
        try:
            for count, move in enumerate(line):
                now = timeline.moments[-1]
                if count and (now.outcome or now.turn == CHANCE or timeline.is_forbidden(move)):
                    return line[:count]
                timeline.push(move)
        finally:
            timeline.cut(length)
        return line


def _continues(view: View[Any], old: View[Any]) -> bool:
    start = view.history[: len(old.history)]
    return (view.rules, view.setup, start) == (old.rules, old.setup, old.history)
