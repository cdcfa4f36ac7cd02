"""Which games a playtest plays."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from math import ceil, prod
from typing import Any

from attrs import frozen

import pegbox
from pegbox import Game, OptionError, Rules, Seat
from pegbox_kit.playtests.findings import Findings, sides, summarise
from pegbox_kit.playtests.playing import Fixture, Played, play_all

_MOST_VARIANTS = 16


def variants(
    game: Game, fixed: Mapping[str, str], comparisons: Sequence[str]
) -> dict[str, Rules[Any]]:
    """The rules for each mix of the compared values, by a label. Raises `OptionError`."""
    compared: dict[str, list[object]] = {}
    for name, listed in (_values(game, comparison) for comparison in comparisons):
        compared.setdefault(name, []).extend(listed)
    if prod(map(len, compared.values())) > _MOST_VARIANTS:
        raise OptionError(f"a playtest compares at most {_MOST_VARIANTS} sets of options")
    found = {}
    for values in product(*compared.values()):
        rules = game.load(**{**fixed, **dict(zip(compared, values, strict=True))})
        label = " ".join(f"{name}={str(rules.options[name]).lower()}" for name in compared)
        found[label or game.id] = rules
    return found


def _values(game: Game, comparison: str) -> tuple[str, Sequence[object]]:
    key, _, listed = comparison.partition("=")
    name = key.strip().lower().replace("-", "_")
    if values := listed.replace(",", " ").split():
        return name, values
    option = next((option for option in game.options if option.name == name), None)
    if option is None:
        return name, [""]  # loading it names the options that there are
    if not option.choices:
        example = f"{name}={option.minimum:g},{option.maximum:g}"
        raise OptionError(f"list the values to compare, as in --compare {example}")
    return name, option.choices


@frozen(kw_only=True)
class Study:
    """For each variant: `games` of `bot` against itself, and half as many against each rival."""

    game: str
    variants: Mapping[str, Rules[Any]]
    games: int
    bot: str
    rivals: tuple[str, ...]
    seed: int
    seconds: float | None
    iterations: int | None
    opening: int

    def __attrs_post_init__(self) -> None:
        if not pegbox.bots():
            raise pegbox.NotFoundError("a playtest needs bots, and pegbox-bots is not installed")
        for name in (self.bot, *self.rivals):  # a slip should show before any game is played
            bot = pegbox.bot(name, seconds=self.seconds, iterations=self.iterations)
            getattr(bot, "close", lambda: None)()

    @property
    def total(self) -> int:
        """How many games there are in all."""
        return sum(1 for rules in self.variants.values() for _ in self._seatings(rules))

    def run(self, jobs: int | None, progress: Callable[[int], object]) -> list[Findings]:
        """Play every game, and sum up each variant."""
        entries = [
            (label, rival, seat, self._fixture(rules, players, number))
            for label, rules in self.variants.items()
            for number, (rival, seat, players) in enumerate(self._seatings(rules))
        ]
        level: dict[str, list[Played]] = {label: [] for label in self.variants}
        uneven: dict[str, dict[str, list[tuple[Seat, Played]]]] = {label: {} for label in level}
        results = zip(entries, play_all([entry[-1] for entry in entries], jobs), strict=True)
        for done, ((label, rival, seat, _), played) in enumerate(results, 1):
            if rival is None:
                level[label].append(played)
            else:
                uneven[label].setdefault(rival, []).append((seat, played))
            progress(done)
        return [summarise(n, rules, level[n], uneven[n]) for n, rules in self.variants.items()]

    def _seatings(self, rules: Rules[Any]) -> Iterator[tuple[str | None, Seat, tuple[str, ...]]]:
        """Each game's rival, the seat of the bot that faces it, and who plays in every seat."""
        teams = [rules.team(seat) for seat in range(len(rules.seats))]
        for _ in range(self.games):
            yield None, 0, (self.bot,) * len(teams)
        if len(sides(rules)) > 1:
            rounds = range(ceil(self.games / 2 / len(sides(rules))))
            for rival, _, side in product(self.rivals, rounds, sides(rules)):
                players = tuple(self.bot if team == side else rival for team in teams)
                yield rival, teams.index(side), players

    def _fixture(self, rules: Rules[Any], players: tuple[str, ...], number: int) -> Fixture:
        options, seed = tuple(rules.options.items()), (self.seed << 24) + number
        return Fixture(
            self.game, options, players, seed, self.seconds, self.iterations, self.opening
        )
