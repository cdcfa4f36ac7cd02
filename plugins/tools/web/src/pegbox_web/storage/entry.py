"""All that the server keeps about one match."""

import hashlib
import secrets
import time
from collections.abc import Sequence
from typing import Any, Self

from attrs import Factory, evolve, frozen

from pegbox import Match, Seat

HUMAN = "human"
LONGEST_NAME = 40


def new_id() -> str:
    return secrets.token_hex(12)


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def digest(secret: str) -> str:
    """What is stored of an invite or a token. They are random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def tidy_name(name: object) -> str:
    """One short printable line."""
    words = name.split() if isinstance(name, str) else ()
    kept = (c for c in " ".join(words) if c.isprintable() or c in "\u200c\u200d")  # joiners
    return "".join(kept)[:LONGEST_NAME]


@frozen
class Chair:
    """Who sits in a seat: `HUMAN` or a bot. A person's holds the digest of an invite or a token."""

    player: str
    name: str = ""
    invite: str | None = None
    token: str | None = None


@frozen(kw_only=True)
class Entry:
    """A match with its players. The fields are stored under these names: see `store.VERSION`.

    Attributes:
        revision: counts the changes, from 1.
        client: the address that started it.
        seconds: the bots' thinking time, or None for their own.
        record: the saved match, with its seed and secrets.
        progress: what anybody may know without replaying it: seats, step, turn and outcome.
        undo: the seat that asks to take a turn back, then those that agree.
        rematch: the id of the match that follows.
        notice: something to tell the players about the last step.
    """

    id: str = Factory(new_id)
    revision: int = 1
    client: str
    updated: float = Factory(time.time)
    chairs: tuple[Chair, ...]
    seconds: float | None = None
    record: dict[str, Any] = Factory(dict)
    progress: dict[str, Any] = Factory(dict)
    undo: Sequence[Seat] = ()
    rematch: str | None = None
    notice: str | None = None

    @property
    def bot_to_move(self) -> Seat | None:
        turn: Seat | None = self.progress["turn"]
        return None if turn is None or self.chairs[turn].player == HUMAN else turn

    @property
    def human_seats(self) -> list[Seat]:
        """The seats for people, joined or not."""
        return [seat for seat, chair in enumerate(self.chairs) if chair.player == HUMAN]

    @property
    def people(self) -> list[Seat]:
        """The seats that a person has joined."""
        return [seat for seat, chair in enumerate(self.chairs) if chair.token]

    def following(self, match: Match[Any]) -> Self:
        """The entry once `match` has changed."""
        record, outcome = match.to_record(), match.outcome
        progress = {
            "game": match.rules.id,
            "seats": match.rules.seats,
            "step": len(record["steps"]),
            "turn": match.turn,
            "outcome": outcome and {"winners": outcome.winners, "reason": outcome.reason},
        }
        return evolve(self, record=record, progress=progress, undo=(), notice=None)
