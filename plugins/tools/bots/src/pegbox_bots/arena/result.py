"""One finished game."""

from typing import Any

from attrs import frozen

import pegbox


@frozen
class Forfeit:
    """A fault that cost a seat its game.

    Attributes:
        seat: whose bot it was.
        cause: "crash", "hang" or "illegal".
        detail: what happened, in one line.
    """

    seat: int
    cause: str
    detail: str


@frozen
class Result:
    """One finished game.

    Attributes:
        number: its place in the run, from 1.
        seed: the match's seed.
        players: for each seat, a place in the plan's `bots`.
        winners: the seats that won; none in a draw.
        scores: each seat's points, if the game counts any.
        reason: why the game ended.
        forfeit: the fault that ended it, if any.
        moves: the steps of all seats but chance, the random opening included.
        thinking: for each seat, its bot's mean seconds for a step.
        payoffs: what the game was worth to each seat, if it has `Payoffs`.
    """

    number: int
    seed: int
    players: tuple[int, ...]
    winners: tuple[int, ...]
    scores: tuple[float, ...] | None
    reason: str
    forfeit: Forfeit | None
    thinking: tuple[float, ...]
    moves: tuple[str, ...]
    payoffs: tuple[float, ...] | None = None

    def replay(self, rules: pegbox.Rules[Any]) -> pegbox.Match[Any]:
        """The match after `moves`. One that was resigned, forfeited or cut off is still running.

        Raises `MoveError` if `rules` are not those of the plan.
        """
        match = pegbox.Match(rules, seed=self.seed)
        for move in self.moves:
            match.play(move)
        return match


def from_data(data: dict[str, Any]) -> Result:
    """The result for a line of the results file. Raises `KeyError`, `TypeError` or `ValueError`."""
    scores, forfeit = data["scores"], data["forfeit"]
    return Result(
        int(data["number"]),
        int(data["seed"]),
        tuple(map(int, data["players"])),
        tuple(map(int, data["winners"])),
        None if scores is None else tuple(scores),
        str(data["reason"]),
        None if forfeit is None else Forfeit(**forfeit),
        tuple(map(float, data["thinking"])),
        tuple(data["moves"]),
        None if data.get("payoffs") is None else tuple(map(float, data["payoffs"])),
    )
