"""What a review has found."""

from collections.abc import Mapping
from typing import Any

from attrs import frozen

from pegbox.payoffs import Payoffs
from pegbox.review.graph import Chances
from pegbox.review.judgement import Judgement
from pegbox.rules import Rules
from pegbox.turns import Outcome
from pegbox.view import View

_DIGITS = 3


@frozen(kw_only=True)
class Review:
    """A finished game as a bot sees it. Values run from 0 to 1, as those of `MoveValue` do.

    Attributes:
        steps: the length of the game.
        is_duel: whether there are two sides, whose values add up to 1.
        graph: by a number of steps, each seat's value then, or None if no move of its side was
            judged. The last point is the result, if that is known.
        moves: the moves that were judged, in order.
        skipped: how many more there was no time for.
        turning_points: the worst mistakes among them, in order.
        views: by the step of each turning point, all that its player could see.
    """

    rules: Rules[Any]
    steps: int
    outcome: Outcome
    is_duel: bool
    graph: Mapping[int, Chances]
    moves: tuple[Judgement, ...]
    skipped: int
    turning_points: tuple[Judgement, ...]
    views: Mapping[int, View[Any]]

    def as_dict(self) -> dict[str, Any]:
        """The review as JSON data, as `pegbox review --json` prints it."""
        rules = self.rules
        return {
            "game": rules.id,
            "options": rules.options,
            "seats": list(rules.seats),
            "teams": [rules.team(seat) for seat in range(len(rules.seats))],
            "steps": self.steps,
            "outcome": {"winners": list(self.outcome.winners), "reason": self.outcome.reason},
            "payoff_range": list(rules.payoff_range) if isinstance(rules, Payoffs) else None,
            "duel": self.is_duel,
            "graph": [
                {"step": step, "chances": [c if c is None else round(c, _DIGITS) for c in chances]}
                for step, chances in self.graph.items()
            ],
            "moves": [_move_data(each) for each in self.moves],
            "skipped": self.skipped,
            "turning_points": [self._turning_point_data(each) for each in self.turning_points],
        }

    def _turning_point_data(self, point: Judgement) -> dict[str, Any]:
        written = self.views[point.step].written
        return _move_data(point) | {
            "line": list(point.line),
            "written": {move: written[move] for move in (point.played.move, point.best.move)},
        }


def _move_data(judgement: Judgement) -> dict[str, Any]:
    return {
        "step": judgement.step,
        "seat": judgement.seat,
        "move": judgement.played.move,
        "value": round(judgement.played.value, _DIGITS),
        "best": judgement.best.move,
        "best_value": round(judgement.best.value, _DIGITS),
        "loss": round(judgement.loss, _DIGITS),
    }
