"""Seats, whose turn it is, and how a game ends."""

from collections.abc import Iterable, Sequence
from typing import Any, Final, TypeAlias, TypeVar, cast

from attrs import field, frozen

Values = TypeVar("Values", bound=tuple[Any, ...])

Seat: TypeAlias = int
"""A place at the table, counted from 0."""

CHANCE: Final[Seat] = -1
"""The seat of dice and lots. The match plays its steps by itself."""


def next_seat(seat: Seat, seats: int, skip: int = 0) -> Seat:
    """The seat after `seat` at a table of `seats`, passing over those whose bit is in `skip`."""
    for _ in range(seats):
        seat = seat + 1 if seat + 1 < seats else 0
        if not skip >> seat & 1:
            break
    return seat


def replaced(values: Values, index: int, value: object) -> Values:
    """A copy of the tuple `values` with `value` at `index`, such as one seat's new score."""
    changed = list(values)
    changed[index] = value
    return cast("Values", tuple(changed))


def _sorted(seats: Iterable[Seat]) -> tuple[Seat, ...]:
    return tuple(sorted(seats))


def _tidy(scores: Iterable[float] | None) -> tuple[float, ...] | None:
    return None if scores is None else tuple(int(s) if s == int(s) else s for s in scores)


@frozen
class Outcome:
    """How a game ended, with a `reason` for a child to read.

    Without `winners` it is a draw, or a loss where all seats are one team, as in a solitaire.
    """

    winners: tuple[Seat, ...] = field(converter=_sorted)
    reason: str
    scores: tuple[float, ...] | None = field(default=None, converter=_tidy)

    @staticmethod
    def win(seat: Seat, reason: str) -> "Outcome":
        """The outcome in which `seat` alone has won, for `reason`."""
        return Outcome((seat,), reason)

    @staticmethod
    def draw(reason: str) -> "Outcome":
        """The outcome in which nobody has won, for `reason`."""
        return Outcome((), reason)

    @staticmethod
    def loss(reason: str) -> "Outcome":
        """The outcome in which a lone seat, or the only team, has failed, for `reason`."""
        return Outcome((), reason)

    @staticmethod
    def by_score(scores: Sequence[float], reason: str) -> "Outcome":
        """The outcome for one score a seat: the highest share the win, and all level is a draw."""
        best = max(scores)
        leaders = [seat for seat, score in enumerate(scores) if score == best]
        return Outcome(leaders if len(leaders) < len(scores) else (), reason, scores)
