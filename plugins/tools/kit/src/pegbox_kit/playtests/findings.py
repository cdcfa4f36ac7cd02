"""From finished games to figures."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import Any

from attrs import frozen

from pegbox import Payoffs, Rules, Seat
from pegbox.payoffs import is_lost
from pegbox_bots.arena.points import points
from pegbox_bots.arena.ratings import Mean, score_interval
from pegbox_kit.playtests.fixtures import Played

_STAGES = 10
_NUMBER = re.compile(r"\b\d+(?:\.\d+)?\b")


@frozen
class Share:
    """A part of the whole, with Wilson's 95% interval."""

    value: float
    low: float
    high: float
    games: int

    @staticmethod
    def of(points: Sequence[float]) -> "Share":
        """The mean of each game's `points`, which lie between 0 and 1."""
        games, total = len(points), sum(points)
        return Share(total / games, *score_interval(total, games), games)

    def __str__(self) -> str:
        return f"{self.value:.0%} ({self.low * 100:.0f}-{self.high:.0%})"


@frozen
class Findings:
    """What the games of one set of options show.

    Attributes:
        fair: the score of each side if none had an edge.
        first_player: the score of whoever moved first.
        seats: the score of each seat.
        payoffs: the mean payoff of each seat, if the game has its own.
        distinct: how many of the games went differently from all the others.
        lengths: the moves in each game, sorted.
        branching: the mean number of legal moves; `stages` has it for each tenth of a game.
        skill: the bot's score against each weaker one, over all seats.
        endings: the share of the games that ended in each way, commonest first.
        forfeits: how many games, against rivals too, were lost by each fault of a bot.
    """

    label: str
    options: Mapping[str, object]
    fair: float
    first_player: Share
    seats: dict[str, Share]
    payoffs: dict[str, Mean]
    draws: Share
    distinct: int
    lengths: tuple[int, ...]
    branching: float
    stages: tuple[float, ...]
    skill: dict[str, Share]
    endings: dict[str, float]
    forfeits: dict[str, int]

    @property
    def verdict(self) -> str:
        """Whether moving first matters, in words."""
        if self.first_player.low > self.fair:
            return "favoured"
        return "worse off" if self.first_player.high < self.fair else "no edge shown"

    def length(self, part: float) -> int:
        """The length that this part of the games stays within."""
        return self.lengths[min(int(part * len(self.lengths)), len(self.lengths) - 1)]


def sides(rules: Rules[Any]) -> list[int]:
    """The teams; a seat that plays alone is one."""
    return list(dict.fromkeys(map(rules.team, range(len(rules.seats)))))


def _share(rules: Rules[Any], games: Iterable[tuple[Seat, Played]]) -> Share:
    """What the side of each given seat has scored in its game."""
    return Share.of(
        [points(rules, game.outcome, game.payoffs)[rules.team(seat)] for seat, game in games]
    )


def _is_draw(rules: Rules[Any], game: Played) -> bool:
    return not (game.outcome.winners or is_lost(rules, game.outcome, game.payoffs))


def summarise(
    label: str,
    rules: Rules[Any],
    level: Sequence[Played],
    uneven: Mapping[str, Sequence[tuple[Seat, Played]]],
) -> Findings:
    """Sum up `level` games between equals, and `uneven` ones with the better bot's seat."""
    endings = Counter(_ending(rules, game) for game in level)
    every = [*level, *(game for games in uneven.values() for _, game in games)]
    begun = [game.choices for game in level if game.choices] or [(0,)]
    return Findings(
        label=label,
        options=rules.options,
        fair=1 / len(sides(rules)),
        first_player=_share(rules, ((game.first, game) for game in level)),
        seats={
            name: _share(rules, ((seat, game) for game in level))
            for seat, name in enumerate(rules.seats)
        },
        payoffs={
            name: Mean.of([game.payoffs[seat] for game in level if game.payoffs])
            for seat, name in enumerate(rules.seats if isinstance(rules, Payoffs) else ())
        },
        draws=Share.of([_is_draw(rules, game) for game in level]),
        distinct=len({game.course for game in level}),
        lengths=tuple(sorted(len(game.choices) for game in level)),
        branching=fmean(count for choices in begun for count in choices),
        stages=tuple(fmean(fmean(_stage(c, n)) for c in begun) for n in range(_STAGES)),
        skill={rival: _share(rules, games) for rival, games in uneven.items()},
        endings={reason: count / len(level) for reason, count in endings.most_common()},
        forfeits=dict(Counter(game.fault for game in every if game.fault)),
    )


def _stage(choices: Sequence[int], stage: int) -> Sequence[int]:
    start, end = (len(choices) * edge // _STAGES for edge in (stage, stage + 1))
    return choices[start : max(end, start + 1)]


def _ending(rules: Rules[Any], game: Played) -> str:
    """The reason without its names and numbers, so that like endings are counted together."""
    outcome = game.outcome
    winner, loser = ("the winner", "the loser") if outcome.winners else ("", "a player")
    roles = {n: winner if seat in outcome.winners else loser for seat, n in enumerate(rules.seats)}
    names = "|".join(map(re.escape, sorted(roles, key=len, reverse=True)))
    reason = re.sub(rf"\b(?:the )?({names})\b", lambda found: roles[found[1]], outcome.reason)
    kind = "" if outcome.winners else "draw: " if _is_draw(rules, game) else "loss: "
    return kind + _NUMBER.sub("N", reason)
