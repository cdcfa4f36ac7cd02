"""Choosing the moves that deserve a second look, and the mistakes that deserve to be told."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest

from pegbox.review.judgement import Judgement
from pegbox.turns import Seat

_LEAST_SUSPICION = 0.02
_HINDSIGHT = 0.7  # what a later fall counts for, beside a loss that the first look saw


def suspects(judgements: Sequence[Judgement], most: int) -> list[Judgement]:
    """The moves that lost most, or after which their player's value soon fell.

    That fall may be a danger that the first look was too short to see, or mere luck. It only says
    where to look again, and has no part in the verdict.
    """
    by_seat: dict[Seat, list[Judgement]] = defaultdict(list)
    for each in judgements:
        by_seat[each.seat].append(each)
    suspicion = {
        each: max(each.loss, _HINDSIGHT * (each.best.value - (later or each).best.value))
        for own in by_seat.values()
        for each, later in zip_longest(own, own[1:])
    }
    found = (each for each in judgements if suspicion[each] >= _LEAST_SUSPICION)
    return _worst(found, suspicion.__getitem__, most)


def turning_points(mistakes: Sequence[Judgement], most: int) -> list[Judgement]:
    """The worst mistakes, in the order of play."""
    return sorted(_worst(mistakes, lambda each: each.loss, most), key=lambda each: each.step)


def _worst(
    judgements: Iterable[Judgement], badness: Callable[[Judgement], float], most: int
) -> list[Judgement]:
    """Each seat's worst before anybody's second worst, so that every player learns something.

    Of equals the later comes first, as nothing made up for it.
    """
    places: dict[Judgement, int] = {}
    counts: Counter[Seat] = Counter()
    for each in sorted(judgements, key=lambda j: (round(badness(j), 2), j.step), reverse=True):
        places[each] = counts[each.seat]
        counts[each.seat] += 1
    return sorted(places, key=places.__getitem__)[:most]
