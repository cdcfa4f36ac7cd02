"""What the end of a game is worth to each seat. `payoff_range` and `payoff_of` compile."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, cast

from pegbox.errors import RulesError
from pegbox.rules import Rules, State
from pegbox.turns import Outcome, Seat

__all__ = ["is_lost", "payoff_of", "payoff_range", "payoffs_by_winners"]


class Payoffs:
    """A second base class for rules in which it matters by how much a seat wins or loses.

    Attributes:
        payoff_range: the lowest and the highest payoff, which the game declares.
    """

    if TYPE_CHECKING:  # read-only, so that a game may declare it as a value or as a property

        @property
        def payoff_range(self) -> tuple[float, float]: ...

    def payoff(self, state: Any, seat: Seat) -> float:
        """What a finished game is worth to `seat`; more is better. By default it is its score."""
        outcome = cast("Rules[Any]", self).outcome(state)
        if outcome is None or outcome.scores is None:
            raise RulesError("rules with Payoffs need scores in each outcome, or a `payoff` method")
        return outcome.scores[seat]


def payoff_range(rules: Rules[Any]) -> tuple[float, float]:
    """The lowest and the highest payoff of any game. Without `Payoffs` they are -1 and 1."""
    if isinstance(rules, Payoffs):
        return rules.payoff_range
    return -1, 1


def payoff_of(rules: Rules[State], state: State, outcome: Outcome, seat: Seat) -> float:
    """What any game is worth to `seat`, where `outcome` is that of its last `state`."""
    if isinstance(rules, Payoffs):
        return rules.payoff(state, seat)
    return _by_winners(rules, outcome, seat)


def payoffs_by_winners(rules: Rules[Any], outcome: Outcome) -> tuple[float, ...]:
    """The payoffs of a game that was stopped, as by a resignation, a forfeit or a turn limit.

    Winners get the highest and losers the lowest. A draw pays 0, or what is nearest to it.
    """
    return tuple(_by_winners(rules, outcome, seat) for seat in range(len(rules.seats)))


def is_lost(rules: Rules[Any], outcome: Outcome, payoffs: Sequence[float] | None = None) -> bool:
    """Whether an outcome without winners is a loss: it is where all seats are one team.

    Even there it is a draw if its `payoffs` are 0 and could have been less.
    """
    is_level = payoffs is not None and payoffs[0] == 0 > payoff_range(rules)[0]
    return not outcome.winners and _is_one_team(rules) and not is_level


def _by_winners(rules: Rules[Any], outcome: Outcome, seat: Seat) -> float:
    lowest, highest = payoff_range(rules)
    if not outcome.winners and not _is_one_team(rules):
        return min(max(0, lowest), highest)
    return highest if seat in outcome.winners else lowest


def _is_one_team(rules: Rules[Any]) -> bool:
    return all(rules.team(seat) == rules.team(0) for seat in range(len(rules.seats)))
