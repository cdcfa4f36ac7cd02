"""One game of an environment, played by a match."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pegbox import Match, Rules, Seat, Simultaneous
from pegbox_gym.actions import Actions
from pegbox_gym.observations import Observer

Observation: TypeAlias = dict[str, NDArray[Any]]


def is_plain(rules: Rules[Any]) -> bool:
    """Whether a state alone tells the legal moves: none is forbidden, and none is held sealed."""
    return rules.repetition in (None, "draw") and not isinstance(rules, Simultaneous)


class Episode:
    """Takes actions and gives observations.

    Attributes:
        turn: the seat to move, or None when the game is over.
        payoffs: what the game was worth to each seat, once it is over.
    """

    def __init__(self, match: Match[Any], actions: Actions, observer: Observer) -> None:
        self._match, self._actions, self._observer = match, actions, observer
        self._is_plain = is_plain(match.rules)
        self._follow_the_match()

    @property
    def match(self) -> Match[Any]:
        return self._match

    def play(self, action: Any) -> None:
        """Take a step. Raises `MoveError`, and changes nothing, if it is illegal."""
        text = self._actions.text(action)
        self.match.play(text)
        self._follow_the_match()

    def _follow_the_match(self) -> None:
        self.turn: Seat | None = self._match.turn
        self.payoffs = self._match.payoffs or ()

    def observe(self, seat: Seat) -> Observation:
        """What a seat sees. Its mask is empty unless it is to move."""
        return self._observation(self._match.state, seat)

    def _observation(self, state: object, seat: Seat) -> Observation:
        mask = self._mask(state) if seat == self.turn else bytearray(self._actions.count)
        return {
            "observation": self._observer.observe(state, seat, self.turn),
            "action_mask": np.frombuffer(mask, np.int8),
        }

    def _mask(self, state: object) -> bytearray:
        rules = self._match.rules
        if not self._is_plain:
            return self._actions.mask(map(rules.notation.parse, self._match.legal()))
        return self._actions.mask(rules.moves(state))
