"""What a run is, and who sits where in each of its games."""

import itertools
import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Literal, TypeAlias

from attrs import field, frozen

import pegbox

SEEDS = 1 << 31
_LONGEST_TIMEOUT = 1_000_000
_BUDGETS = ("seconds", "iterations", "threads")

Amounts: TypeAlias = float | Sequence[float | None] | None
"""One amount for all bots, or one for each. None leaves it to the bot."""


def _names(bots: "tuple[str, ...] | list[str]") -> tuple[str, ...]:
    return tuple(bots)


def _amounts(given: Amounts) -> Amounts:
    return tuple(given) if isinstance(given, list) else given


@frozen
class Plan:
    """Everything that decides the games of a run. Raises `OptionError` for a bad value.

    Attributes:
        game: a game's id, or the path of a .py file.
        bots: the bots' names. One may come twice, and there may be more or fewer than seats.
        options: the game's options.
        seed: decides the deals, dice and openings, and the bots' seeds.
        seconds: the time for a move; `iterations` is a budget in place of it. Each of these and
            `threads` is one number for all bots, or a sequence with a number or None for each.
        clock: "cpu" counts the bots' budgets and their thinking in CPU seconds.
        opening: how many random steps begin each game.
        limit: a game that reaches this many steps is a draw.
        timeout: the seconds after which a bot that has not moved forfeits.
    """

    game: str
    bots: tuple[str, ...] = field(converter=_names)
    options: dict[str, Any] = field(factory=dict, kw_only=True)
    seed: int = field(default=0, kw_only=True)
    seconds: Amounts = field(default=None, converter=_amounts, kw_only=True)
    iterations: Amounts = field(default=None, converter=_amounts, kw_only=True)
    threads: Amounts = field(default=1, converter=_amounts, kw_only=True)
    clock: Literal["wall", "cpu"] = field(default="wall", kw_only=True)
    opening: int = field(default=0, kw_only=True)
    limit: int = field(default=10_000, kw_only=True)
    timeout: float | None = field(default=None, kw_only=True)

    def __attrs_post_init__(self) -> None:
        if not self.bots:
            raise pegbox.OptionError("name at least one bot")
        for name in _BUDGETS:
            if isinstance(each := getattr(self, name), tuple) and len(each) != len(self.bots):
                raise pegbox.OptionError(
                    f"give {name} once, or for each of the {len(self.bots)} bots, "
                    f"but not {len(each)} times"
                )
        for bot in range(len(self.bots)):
            pegbox.BotSettings(clock=self.clock, **self.budget(bot))
        if self.seed.bit_length() > 64:
            raise pegbox.OptionError("the seed must be a whole number of at most 64 bits")
        if not 0 <= self.opening < self.limit:
            raise pegbox.OptionError(f"the opening must have 0 to {self.limit - 1:,} steps")
        if not max(self._seconds) < self.patience <= _LONGEST_TIMEOUT:
            raise pegbox.OptionError(
                f"the timeout must be above the bots' seconds, and at most {_LONGEST_TIMEOUT:,}"
            )

    def budget(self, bot: int) -> dict[str, Any]:
        """The `seconds`, `iterations` and `threads` that are set for this place in `bots`."""
        given = {name: getattr(self, name) for name in _BUDGETS}
        own = {name: each[bot] if isinstance(each, tuple) else each for name, each in given.items()}
        return {name: amount for name, amount in own.items() if amount is not None}

    @property
    def patience(self) -> float:
        """The `timeout`. Without one it is ten times `seconds` and at least 10, or else 60.

        Where the bots' seconds differ, the longest such time holds for all.
        """
        if self.timeout is not None:
            return self.timeout
        return max(max(10, 10 * seconds) if seconds else 60 for seconds in self._seconds)

    @property
    def _seconds(self) -> list[float]:
        return [self.budget(bot).get("seconds", 0) for bot in range(len(self.bots))]


def read_sketch(game: str) -> str | None:
    """The text of a plan's game, if that is a file."""
    return Path(game).read_text("latin-1") if game.endswith(".py") else None


@frozen
class Pairing:
    """One game of a run. `players` holds, for each seat, a place in the plan's `bots`."""

    number: int
    seed: int
    players: tuple[int, ...]


def pairings(plan: Plan, rules: pegbox.Rules[Any]) -> Iterator[Pairing]:
    """The run's games, without end. They come in rounds: one seed, with the bots moving round."""
    sides, numbers = _sides(rules), itertools.count(1)
    groups = itertools.combinations(range(len(plan.bots)), _bots_in_a_game(plan, rules))
    for stream, group in enumerate(itertools.cycle(groups)):
        chance = pegbox.Chance(plan.seed, stream)
        seed = chance.below(SEEDS)
        # With more than two seats it matters whom one follows, so each round has a new order.
        first, *others = group
        order = [first, *sorted(others, key=lambda _: chance.below(SEEDS))]
        for shift in range(len(order)):
            players = tuple(order[(side + shift) % len(order)] for side in sides)
            yield Pairing(next(numbers), seed, players)


def cycle_length(plan: Plan, rules: pegbox.Rules[Any]) -> int:
    """After how many games every bot has met every other, and sat in every seat."""
    count = _bots_in_a_game(plan, rules)
    return math.comb(len(plan.bots), count) * count


def _sides(rules: pegbox.Rules[Any]) -> list[int]:
    """Each seat's team, counted from 0. Partners are played by the same bot."""
    teams = [rules.team(seat) for seat in range(len(rules.seats))]
    return [list(dict.fromkeys(teams)).index(team) for team in teams]


def _bots_in_a_game(plan: Plan, rules: pegbox.Rules[Any]) -> int:
    return min(len(plan.bots), len(set(_sides(rules))))
