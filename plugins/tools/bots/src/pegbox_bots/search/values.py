"""What a position is worth: to alpha-beta a whole number, and to tree search a share."""

from math import exp
from typing import TYPE_CHECKING, Any

from pegbox import Advice, Outcome, Payoffs, Rules, Seat
from pegbox.payoffs import payoff_of, payoff_range

if TYPE_CHECKING:
    from pegbox_bots.learning.evaluator import Evaluator

CLEAR_LEAD = 100.0  # a score that wins about three games in four
WIN = 1 << 24
DECIDED = WIN // 2  # values beyond this come from finished games
_LARGEST_ADVICE = DECIDED - 1024  # leaves room for the blur
_LARGEST_PAYOFF = 1 << 20


def share_of(rules: Rules[Any], payoff: float) -> float:
    """A payoff as a share of the prize, from 0 to 1."""
    lowest, highest = payoff_range(rules)
    return (payoff - lowest) / (highest - lowest)


def share_of_logit(logit: float) -> float:
    """The share to expect, from the logarithm of the odds."""
    return 1 / (1 + exp(-max(logit, -50.0)))


def sign_for(rules: Rules[Any], state: Any, seat: Seat) -> int:
    """1 where the seat to move wants what `seat` wants, and -1 where it wants the opposite."""
    return 1 if len(rules.seats) > 2 or rules.team(rules.turn(state)) == rules.team(seat) else -1


def clamped(number: float) -> int:
    """A number from the advice, kept so small that it fits its bits of an entry or a rank."""
    return int(max(min(number, _LARGEST_ADVICE), -_LARGEST_ADVICE))


def score_of(advice: Advice[Any], state: Any, seat: Seat) -> int:
    """The advice's score for `seat`."""
    return 0 if advice.score is None else clamped(advice.score(state, seat))


def guess_at(
    rules: Rules[Any], advice: Advice[Any], evaluator: "Evaluator | None", state: Any, seat: Seat
) -> int:
    """The value of a running game for `seat`: what was learned, or else the advice's score."""
    if evaluator is None:
        return score_of(advice, state, seat)
    return clamped(CLEAR_LEAD * evaluator.logit(rules, state, seat))


def has_margin(rules: Rules[Any], advice: Advice[Any]) -> bool:
    """Whether one win can be worth more than another, other than by coming sooner."""
    return advice.turns_left is not None or isinstance(rules, Payoffs)


def final_value(
    rules: Rules[Any], advice: Advice[Any], state: Any, outcome: Outcome, seat: Seat, ply: int
) -> int:
    """The value of a finished game for `seat`, after `ply` steps of the search."""
    payoff = payoff_of(rules, state, outcome, seat)
    if payoff == 0:
        return 0
    size, margin = WIN - ply, 0
    if isinstance(rules, Payoffs):
        margin = clamped(_LARGEST_PAYOFF * payoff / rules.payoff_range[1])
    elif advice.turns_left is not None:
        size, margin = WIN, score_of(advice, state, seat)
    return margin + (size if payoff > 0 else -size)


def payoff_in(rules: Rules[Any], value: int) -> float:
    """The payoff behind a `final_value` other than 0, to about four digits."""
    lowest, highest = payoff_range(rules)
    if not isinstance(rules, Payoffs):
        return highest if value > 0 else lowest
    margin = value - (WIN if value > 0 else -WIN)
    return round(margin / _LARGEST_PAYOFF, 4) * highest
