"""One game for a referee to play."""

from collections.abc import Iterator
from typing import Any

from attrs import frozen

import pegbox
from pegbox_bots.arena.plan import SEEDS, Pairing, Plan
from pegbox_bots.arena.result import Result

_OPENING_STREAM = 1 << 40  # far from the streams that a match takes for chance steps


class ArenaError(pegbox.PegboxError):
    """The run cannot go on."""


@frozen
class Fixture:
    """One game of a plan. Its methods run in the referee's process; a playtest overrides them."""

    plan: Plan
    pairing: Pairing

    def bot_seed(self, seat: int) -> int:
        """The seed of the bot in `seat`."""
        stream = self.pairing.number * len(self.pairing.players) + seat
        return pegbox.Chance(self.pairing.seed, -stream).below(SEEDS)

    def open(self, match: pegbox.Match[Any]) -> Iterator[str]:
        """Play the random opening, and yield each step. It avoids passes and the game's end."""
        chance = pegbox.Chance(self.pairing.seed, _OPENING_STREAM)
        for _ in range(self.plan.opening):
            choices = [text for text in match.legal() if text != pegbox.PASS] or match.legal()
            while choices:
                move = choices.pop(chance.below(len(choices)))
                match.play(move)
                if not match.outcome:
                    yield move
                    break
                match.undo()

    def is_fatal(self, error: BaseException, rules: pegbox.Rules[Any]) -> bool:
        """Whether an error that a bot has raised stops the run, in place of forfeiting the game."""
        return False

    def explain(self, error: Exception) -> str:
        """The message for an error that stops the run."""
        return f"the game's own code failed: {type(error).__name__}: {error}"

    def sum_up(self, result: Result, rules: pegbox.Rules[Any]) -> Any:
        """What the run yields for this game."""
        return result
