"""A playtest's games, as the arena's referee plays them."""

from collections.abc import Iterator
from traceback import walk_tb
from typing import Any

from attrs import frozen

from pegbox import Chance, Match, Outcome, Rules, Seat
from pegbox.search import fingerprint
from pegbox_bots.arena import Result
from pegbox_bots.arena.fixture import Fixture
from pegbox_kit.checks.flaws import flaw_from
from pegbox_kit.checks.trials import KITS_STREAM


@frozen
class Played:
    """One finished game. `choices` has the number of legal moves before each move."""

    number: int
    first: Seat
    outcome: Outcome
    payoffs: tuple[float, ...] | None
    fault: str  # which bot forfeited, and why; or empty
    choices: tuple[int, ...]
    course: int  # the same for games that went the same way, chance included


class PlaytestFixture(Fixture):
    """A game that tests the rules, and not the bots.

    Its opening may take any legal move, and an error in the game's code stops the run.
    """

    def bot_seed(self, seat: int) -> int:
        return self._luck()[0][seat]

    def open(self, match: Match[Any]) -> Iterator[str]:
        _, chance = self._luck()
        for _ in range(self.plan.opening):
            if legal := match.legal():
                match.play(move := legal[chance.below(len(legal))])
                yield move

    def _luck(self) -> tuple[list[int], Chance]:
        """The bots' seeds, and the numbers for the opening that follow them."""
        chance = Chance(self.pairing.seed, KITS_STREAM)
        return [chance.below(1 << 31) for _ in self.pairing.players], chance

    def is_fatal(self, error: BaseException, rules: Rules[Any]) -> bool:
        modules = (frame.f_globals.get("__name__", "") for frame, _ in walk_tb(error.__traceback__))
        return _package(type(rules).__module__) in map(_package, modules)

    def explain(self, error: Exception) -> str:
        return f"a game crashed; `pegbox check` may find out why.\n{flaw_from(error).problem}"

    def sum_up(self, result: Result, rules: Rules[Any]) -> Played:
        match = Match(rules, result.seed)
        first, dealt, choices = match.turn or 0, fingerprint(match.state), []
        for move in result.moves:
            choices.append(len(match.legal()))
            match.play(move)
        outcome = Outcome(result.winners, result.reason)
        if len(choices) == self.plan.limit and not match.outcome:
            outcome = Outcome.draw("it was stopped for going on too long")
        fault = ""
        if forfeit := result.forfeit:
            bot = self.plan.bots[result.players[forfeit.seat]]
            fault = f"{bot} ({forfeit.cause}): {forfeit.detail}"
        course = fingerprint((dealt, *(step.text for step in match.history)))
        return Played(result.number, first, outcome, result.payoffs, fault, tuple(choices), course)


def _package(module: str) -> str:
    return module.partition(".")[0]
