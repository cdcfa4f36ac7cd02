"""Reviewing a game: a short look at every move, and a long one at the few that are in doubt."""

from collections.abc import Callable
from math import isclose
from time import monotonic
from typing import Any

from attrs import evolve

from pegbox.errors import OptionError, RecordError
from pegbox.formats import recorded_outcome
from pegbox.match import Match
from pegbox.offers import BotSettings
from pegbox.payoffs import Payoffs, payoffs_by_winners
from pegbox.review.graph import duel_graph, table_graph
from pegbox.review.judgement import is_mistake
from pegbox.review.looks import Look
from pegbox.review.report import Review
from pegbox.review.suspects import suspects, turning_points
from pegbox.turns import Outcome, Seat

_MOST_SUSPECTS, _MOST_TURNING_POINTS = 8, 5
_SECOND_EFFORT = 8  # times the iterations of the first look
_SECONDS_A_MOVE, _MOST_SECONDS = 0.5, 20


def review_match(
    match: Match[Any],
    *,
    bot: str = "strong",
    seconds: float | None = None,
    iterations: int | None = None,
    seed: int | None = None,
    seat: Seat | None = None,
    progress: Callable[[float], object] = lambda share: None,
) -> Review:
    """Have a bot that can `analyse` judge each move of a finished match, from its player's view.

    Args:
        seconds: the time for the whole review, not counting a compiler's. By default it is half a
            second a move, and at most 20. Moves that there is no time for are skipped, evenly.
        iterations: in place of a time, the work of each search. A second look takes eight times
            as much. With a `seed`, the review then repeats exactly.
        seat: judge this seat's moves alone. The review then rests on nothing that it did not see.
        progress: is called with the share that is done. What it raises ends the review.

    Raises:
        RecordError: if the match is not over, not even by the word of its record.
        NotFoundError: if there is no such bot or seat.
        OptionError: for a bad budget, or a bot that cannot analyse.
    """
    BotSettings(seconds=seconds, iterations=iterations)  # refuses bad numbers
    if seconds is not None and iterations is not None:
        raise OptionError("give a review either seconds or iterations")
    rules, history, outcome = match.rules, match.history, _outcome(match)
    seats = range(len(rules.seats)) if seat is None else [match.view(seat, 0).seat]
    steps = {number for number, step in enumerate(history) if step.seat in seats}
    seconds = seconds or min(_SECONDS_A_MOVE * len(steps), _MOST_SECONDS)

    short = Look(
        bot=bot, seed=seed, seconds=seconds / 2, iterations=iterations, may_skip=not iterations
    )
    short.warm_up(match, steps)
    start = monotonic()
    first = [judgement for judgement, _ in short.at(match, steps, lambda x: progress(x / 2))]
    left = max(seconds - (monotonic() - start), seconds / 2)
    long = evolve(
        short, seconds=left, iterations=iterations and iterations * _SECOND_EFFORT, may_skip=False
    )
    doubted = {each.step for each in suspects(first, _MOST_SUSPECTS)}
    views = dict(long.at(match, doubted, lambda share: progress((1 + share) / 2)))
    progress(1)

    second = {each.step: each for each in views}
    moves = tuple(second.get(each.step, each) for each in first)
    mistakes = [each for each in views if is_mistake(rules, each)]
    points = turning_points(mistakes, _MOST_TURNING_POINTS)
    result = _result(match, outcome)
    by_side = {rules.team(seat): value for seat, value in enumerate(result)}
    is_duel = len(by_side) == 2 and isclose(sum(by_side.values()), 1)
    graph = duel_graph(rules, moves, second) if is_duel else table_graph(rules, moves)
    if match.outcome or outcome.winners:
        graph[len(history)] = result
    return Review(
        rules=rules,
        steps=len(history),
        outcome=outcome,
        is_duel=is_duel,
        graph=graph,
        moves=moves,
        skipped=len(steps) - len(moves),
        turning_points=tuple(points),
        views={point.step: views[point] for point in points},
    )


def _outcome(match: Match[Any]) -> Outcome:
    steps = len(match.history)
    if match.outcome:
        return match.outcome
    if told := recorded_outcome(match.info, steps, len(match.rules.seats)):
        return evolve(told, reason=f"the record's result is {told.reason}")
    raise RecordError(f"only a finished game can be reviewed, and this one goes on at step {steps}")


def _result(match: Match[Any], outcome: Outcome) -> tuple[float, ...]:
    """What the end is worth to each seat, on the scale of `MoveValue`."""
    rules, seats = match.rules, range(len(match.rules.seats))
    if isinstance(rules, Payoffs):
        low, high = rules.payoff_range
        payoffs = match.payoffs or payoffs_by_winners(rules, outcome)
        return tuple((payoff - low) / (high - low) for payoff in payoffs)
    sides = len({rules.team(seat) for seat in seats})
    is_draw = not outcome.winners and sides > 1
    return tuple(1 / sides if is_draw else float(seat in outcome.winners) for seat in seats)
