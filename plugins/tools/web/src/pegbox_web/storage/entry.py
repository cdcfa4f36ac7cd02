"""All that the server keeps about one match.

These are dataclasses so that pydantic can check them when they are read. They are stored under
the names of their fields: any change but a new field with a default needs a new
`database.VERSION`.
"""

from dataclasses import dataclass, field, replace
from time import time
from typing import Any, Literal, Self

from pegbox import Match, RecordError, Seat
from pegbox.formats import recorded_outcome
from pegbox.payoffs import is_lost
from pegbox_web.storage.chair import HUMAN, Chair, tidy_name
from pegbox_web.tokens import new_id

UndoKind = Literal["turn", "resignation"]
UndoFate = Literal["granted", "refused", "withdrawn", "moved", "resigned", "reseated"]


@dataclass(frozen=True)
class Result:
    winners: tuple[Seat, ...]
    reason: str
    lost: bool = False


@dataclass(frozen=True)
class Progress:
    """What anybody may know of a match without replaying it. `movers` are all that may move."""

    game: str = ""
    seats: tuple[str, ...] = ()
    step: int = 0
    turn: Seat | None = None
    outcome: Result | None = None
    movers: tuple[Seat, ...] = ()

    def __post_init__(self) -> None:
        if not self.movers and self.turn is not None:  # a row need not list its only mover
            object.__setattr__(self, "movers", (self.turn,))


@dataclass(frozen=True)
class UndoEnd:
    """How the last request to undo came to an end, and by whose doing."""

    asker: Seat
    by: Seat
    why: UndoFate
    kind: UndoKind


@dataclass(frozen=True)
class SeatChange:
    """The last hand-over of a seat."""

    seat: Seat
    by: Seat
    player: str


@dataclass(frozen=True, kw_only=True)
class Entry:
    """A match with its players. One whose row is damaged has no chairs, or no record.

    Attributes:
        revision: counts the changes, from 1.
        client: the address that started it.
        seconds: the bots' thinking time, or None for their own.
        record: the saved match, with its seed and secrets.
        is_study: whether it was over when it was opened from a file, if only by the file's word.
        undo: the seat that asks to take a turn back, then those that agree.
        rematch: the id of the match that follows.
        earlier: the ids of the matches that it follows, the newest first.
        notice: something to tell the players about the last change.
        reviews: those made since it ended, by whom they are for: "all", or a seat's number.
    """

    id: str = field(default_factory=new_id)
    revision: int = 1
    client: str
    updated: float = field(default_factory=time)
    chairs: tuple[Chair, ...]
    seconds: float | None = None
    record: dict[str, Any] = field(default_factory=dict)
    progress: Progress = Progress()
    is_study: bool = False
    undo: tuple[Seat, ...] = ()
    undo_end: UndoEnd | None = None
    seat_change: SeatChange | None = None
    rematch: str | None = None
    earlier: tuple[str, ...] = ()
    notice: str | None = None
    reviews: dict[str, dict[str, Any]] = field(default_factory=dict)

    @property
    def bot_to_move(self) -> Seat | None:
        bots = (seat for seat in self.progress.movers if self.chairs[seat].player != HUMAN)
        return next(bots, None)

    @property
    def human_seats(self) -> list[Seat]:
        """The seats for people, joined or not."""
        return [seat for seat, chair in enumerate(self.chairs) if chair.player == HUMAN]

    @property
    def people(self) -> list[Seat]:
        """The seats that a person has joined."""
        return [seat for seat, chair in enumerate(self.chairs) if chair.token]

    @property
    def shown_record(self) -> dict[str, Any]:
        """The record without the moves that are still sealed."""
        return {key: value for key, value in self.record.items() if key != "sealed"}

    @property
    def undo_kind(self) -> UndoKind:
        """What an undo would take back."""
        return "turn" if self.record.get("resigned") is None else "resignation"

    def check_whole(self) -> None:
        if not self.record:
            raise RecordError("this match is damaged, and can only be removed")

    def following(self, match: Match[Any]) -> Self:
        """The entry once `match` has changed."""
        record, rules, outcome = match.to_record(), match.rules, match.outcome
        result, steps = None, len(record["steps"])
        if outcome:
            result = Result(outcome.winners, outcome.reason, is_lost(rules, outcome, match.payoffs))
        progress = Progress(rules.id, tuple(rules.seats), steps, match.turn, result, match.movers)
        return replace(self, record=record, progress=progress, is_study=False, reviews={})

    def as_study(self) -> Self:
        """The entry as a finished game, if it is over or its record gives a result at its end."""
        if self.progress.outcome:
            return replace(self, is_study=True)
        if told := recorded_outcome(self.record["info"], self.progress.step, len(self.chairs)):
            result = Result(told.winners, f"the record's result is {tidy_name(told.reason)}")
            progress = replace(self.progress, turn=None, outcome=result, movers=())
            return replace(self, progress=progress, is_study=True)
        return self
