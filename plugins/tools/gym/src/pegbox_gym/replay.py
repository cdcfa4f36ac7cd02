"""The match of a game that a stepper plays."""

from typing import Any

from pegbox import Match, Rules
from pegbox_gym.actions import text_of


class Replay:
    """Notes a game's actions, and plays them on a `Match` only once someone has asked for it."""

    def __init__(self, rules: Rules[Any], seed: int, setup: str | None) -> None:
        self._rules, self._seed, self._setup = rules, seed, setup
        self._actions: list[int] = []
        self._match: Match[Any] | None = None

    def add(self, action: int) -> None:
        if self._match is None:
            self._actions.append(action)
        else:
            self._match.play(text_of(self._rules, action))

    @property
    def match(self) -> Match[Any]:
        if self._match is None:
            match = Match(self._rules, self._seed, self._setup)
            for action in self._actions:
                match.play(text_of(self._rules, action))
            self._match = match
        return self._match
