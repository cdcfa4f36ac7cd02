"""Judging one move from its player's view, by searches that know nothing of what followed."""

from collections.abc import Callable
from math import sqrt
from typing import Any, TypeAlias

from attrs import evolve, frozen

from pegbox.analysis import Analysis, MoveValue
from pegbox.payoffs import Payoffs
from pegbox.rules import Rules
from pegbox.turns import Seat
from pegbox.view import View

Analyse: TypeAlias = Callable[[View[Any]], Analysis]

_LEAST_LOSS = 0.1
_LEAST_PAYOFF_LOSS = 0.04  # most games end far inside their range of payoffs
_STANDARD_ERRORS = 2


@frozen
class Judgement:
    """A move beside the best that a bot found. They are the same if it found nothing better.

    Attributes:
        step: the number of steps before the move.
        line: the steps that the bot expects from the best move on.
    """

    step: int
    seat: Seat
    played: MoveValue
    best: MoveValue
    line: tuple[str, ...]

    @property
    def loss(self) -> float:
        """How much of the best move's value the played one gave away."""
        return self.best.value - self.played.value


def judge(analyse: Analyse, step: int, view: View[Any], move: str) -> Judgement | None:
    """The judgement of `move`, or None if the bot got nowhere in its time.

    A search among all moves spends little on most, and its best may only have been lucky. So a
    second one compares that best with the played move alone.
    """
    assert view.seat is not None
    analysis = analyse(view)
    if (best := analysis.moves[0].move) != move:
        analysis = analyse(evolve(view, legal=(move, best)))
    if not any(each.visits or each.value in (0, 1) for each in analysis.moves):
        return None
    played = next(each for each in analysis.moves if each.move == move)
    if played.value >= analysis.win_chance:
        line = analysis.line if analysis.moves[0] == played else (move,)
        return Judgement(step, view.seat, played, played, line)
    return Judgement(step, view.seat, played, analysis.moves[0], analysis.line)


def is_mistake(rules: Rules[Any], judgement: Judgement) -> bool:
    """Whether the loss matters, and is more than the search's samples could differ by luck."""
    least = _LEAST_PAYOFF_LOSS if isinstance(rules, Payoffs) else _LEAST_LOSS
    error = sqrt(_variance(judgement.played) + _variance(judgement.best))
    return judgement.loss >= max(least, _STANDARD_ERRORS * error)


def _variance(move: MoveValue) -> float:
    is_proved = move.value in (0, 0.5, 1)  # which may take a single visit
    return 0 if is_proved else move.value * (1 - move.value) / max(move.visits, 1)
