"""Which games a playtest plays."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from itertools import count, product
from math import ceil, prod
from typing import Any

from attrs import frozen

from pegbox import Game, OptionError, Rules, Seat
from pegbox_bots.arena import Plan
from pegbox_bots.arena.plan import Pairing
from pegbox_bots.arena.running import check_bots, play_fixtures
from pegbox_kit.playtests.findings import Findings, sides, summarise
from pegbox_kit.playtests.fixtures import Played, PlaytestFixture

_MOST_VARIANTS = 16
_MOST_MOVES = 10_000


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


@frozen
class _Seating:
    """One game of the variant `label`. Against a `rival`, the better bot has `seat`."""

    label: str
    round: int
    seed: int
    players: list[str]
    rival: str | None = None
    seat: Seat = 0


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
    timeout: float | None

    def run(
        self, jobs: int | None, scheduler: str | None, progress: Callable[[int], object]
    ) -> list[Findings]:
        """Play every game, and sum up each variant. Raises `PegboxError`."""
        if not scheduler:  # a cluster has bots of its own
            for rules in self.variants.values():
                check_bots((self.bot, *self.rivals), rules)
        seatings = [seating for label in self.variants for seating in self._seatings(label)]
        # Every variant and every bot plays early on, so that a slip shows at once.
        in_turn = sorted(enumerate(seatings, 1), key=lambda numbered: numbered[1].round)
        fixtures = (self._fixture(number, seating) for number, seating in in_turn)
        games: dict[int, Played] = {}
        with closing(play_fixtures(fixtures, jobs, scheduler)) as run:
            for played in run:
                games[played.number] = played
                progress(len(games))

        level: dict[str, list[Played]] = {label: [] for label in self.variants}
        uneven: dict[str, dict[str, list[tuple[Seat, Played]]]] = {label: {} for label in level}
        for number, seating in enumerate(seatings, 1):
            if seating.rival is None:
                level[seating.label].append(games[number])
            else:
                against = uneven[seating.label].setdefault(seating.rival, [])
                against.append((seating.seat, games[number]))
        return [summarise(n, rules, level[n], uneven[n]) for n, rules in self.variants.items()]

    @property
    def total(self) -> int:
        """How many games there are in all."""
        return sum(1 for label in self.variants for _ in self._seatings(label))

    def _seatings(self, label: str) -> Iterator[_Seating]:
        rules, seeds = self.variants[label], count(self.seed << 24)
        teams = [rules.team(seat) for seat in range(len(rules.seats))]
        for number in range(self.games):
            yield _Seating(label, number, next(seeds), [self.bot] * len(teams))
        if len(sides(rules)) > 1:
            rounds = range(ceil(self.games / 2 / len(sides(rules))))
            for rival, number, side in product(self.rivals, rounds, sides(rules)):
                players = [self.bot if team == side else rival for team in teams]
                yield _Seating(label, number, next(seeds), players, rival, teams.index(side))

    def _fixture(self, number: int, seating: _Seating) -> PlaytestFixture:
        plan = Plan(
            self.game,
            seating.players,
            options=self.variants[seating.label].options,
            seconds=self.seconds,
            iterations=self.iterations,
            opening=min(self.opening, _MOST_MOVES - 1),
            limit=_MOST_MOVES,
            timeout=self.timeout,
        )
        return PlaytestFixture(plan, Pairing(number, seating.seed, tuple(range(len(plan.bots)))))
