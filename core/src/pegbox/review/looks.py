"""One look at some moves of a match: a bot judges each in turn, within a budget."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from itertools import islice
from time import monotonic
from typing import Any

from attrs import frozen

from pegbox import registry
from pegbox.errors import NotFoundError, OptionError
from pegbox.match import Match
from pegbox.record import replaying
from pegbox.review.judgement import Analyse, Judgement, judge
from pegbox.view import Step, View

_SHORTEST_SEARCH = 0.02
_SPARE = 0.15  # the share of the time by which a look may fall behind before it skips a move


@frozen(kw_only=True)
class Look:
    """Who judges, and how hard.

    Attributes:
        seconds: the time for all the moves together.
        iterations: the work of each search. If it is given, time does not count.
        may_skip: whether to leave moves out when it falls behind.
    """

    bot: str
    seed: int | None
    seconds: float
    iterations: int | None
    may_skip: bool

    def warm_up(self, match: Match[Any], steps: Collection[int]) -> None:
        """Wait until the bot's search is compiled."""
        with self._analysing(_SHORTEST_SEARCH) as analyse:
            for _, step, earlier in islice(_among(match, steps), 1):
                analyse(earlier.view(step.seat))

    def at(
        self, match: Match[Any], steps: Collection[int], progress: Callable[[float], object]
    ) -> Iterator[tuple[Judgement, View[Any]]]:
        """The judgement of each of `steps` that there is time for, with its player's view."""
        start, searches = monotonic(), 2 * max(len(steps), 1)
        seconds = max(self.seconds * (1 - _SPARE) / searches, _SHORTEST_SEARCH)
        with self._analysing(seconds) as analyse:
            for done, (number, step, earlier) in enumerate(_among(match, steps)):
                progress(share := done / len(steps))
                due = start + self.seconds * (_SPARE + (1 - _SPARE) * share)
                if not self.may_skip or monotonic() < due:
                    view = earlier.view(step.seat)
                    if judgement := judge(analyse, number, view, step.text):
                        yield judgement, view

    @contextmanager
    def _analysing(self, seconds: float) -> Iterator[Analyse]:
        if not registry.bots():
            raise NotFoundError("a review needs a bot, and there is none: install pegbox-bots")
        budget = {"iterations": self.iterations} if self.iterations else {"seconds": seconds}
        bot = registry.bot(self.bot, seed=self.seed, **budget)
        try:
            if not (analyse := getattr(bot, "analyse", None)):
                raise OptionError(f"the bot {self.bot} cannot analyse a position")
            yield analyse
        finally:
            getattr(bot, "close", lambda: None)()


def _among(match: Match[Any], steps: Collection[int]) -> Iterator[tuple[int, Step, Match[Any]]]:
    return islice((found for found in replaying(match) if found[0] in steps), len(steps))
