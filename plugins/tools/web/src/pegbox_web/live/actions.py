"""What the player of a seat can do to a match. Each becomes a `match.Action`."""

from dataclasses import replace
from http import HTTPStatus
from typing import Any

from pegbox import CHANCE, Match, MoveError, Seat
from pegbox_web.errors import RefusedError
from pegbox_web.storage.entry import Entry, UndoEnd, UndoFate


def play(entry: Entry, match: Match[Any], seat: Seat, *, move: str, step: int) -> Entry:
    _check_step(entry, step)
    check_turn(entry, seat)
    match.play(move, seat)
    return end_undo(entry, seat, "moved").following(match)


def check(entry: Entry, match: Match[Any], seat: Seat, *, move: str, step: int) -> None:
    """Raises what `play` would, and leaves the match as it was."""
    play(entry, match, seat, move=move, step=step)
    while len(match.history) > step or seat in match.sealed:
        match.undo()


def resign(entry: Entry, match: Match[Any], seat: Seat) -> Entry:
    _check_running(entry)
    match.resign(seat)
    return end_undo(entry, seat, "resigned").following(match)


def agree_to_undo(
    entry: Entry, match: Match[Any], seat: Seat, *, step: int, may_ask: bool
) -> Entry:
    """The first to agree is the one who asks. With the last, that seat's turn is taken back."""
    if not (entry.undo or may_ask):
        raise RefusedError(HTTPStatus.CONFLICT, "nobody is asking to take anything back")
    if not _have_only_bots_moved(entry, match, step):  # quick ones would outrun every request
        _check_step(entry, step)
    if match.outcome and match.rules.has_secrets:
        shown = "the result has" if match.rules.keeps_secrets is True else "all secrets have"
        raise MoveError(f"{shown} been shown, so this match cannot go on")
    if seat in match.sealed and not (entry.undo or match.outcome):  # nobody has seen that move
        match.undo_turn(seat)
        return end_undo(entry, seat, "granted").following(match)
    agreed = entry.undo if seat in entry.undo else (*entry.undo, seat)
    if match.resigned is None:
        try:
            match.turn_start(agreed[0], past_forced_passes=True)
        except MoveError:
            raise MoveError("you have no move to take back") from None
    entry = replace(entry, undo=agreed, undo_end=None, seat_change=None, notice=None)
    if not set(agreed) >= set(entry.people):
        return entry
    if match.resigned is None:
        match.undo_turn(agreed[0], past_forced_passes=True)
    else:
        match.undo()
    return replace(end_undo(entry, seat, "granted").following(match), rematch=None)


def refuse_undo(entry: Entry, match: Match[Any], seat: Seat) -> Entry:
    if not entry.undo:
        return entry
    notice = "the move stays" if entry.undo_kind == "turn" else "the resignation stands"
    why: UndoFate = "withdrawn" if seat == entry.undo[0] else "refused"
    return replace(end_undo(entry, seat, why), notice=notice)


def end_undo(entry: Entry, by: Seat, why: UndoFate) -> Entry:
    """A person's act ends any request to undo, and makes the last news old."""
    end = UndoEnd(entry.undo[0], by, why, entry.undo_kind) if entry.undo else None
    return replace(entry, undo=(), undo_end=end, seat_change=None, notice=None)


def check_turn(entry: Entry, seat: Seat) -> None:
    _check_running(entry)
    if seat not in entry.progress.movers:
        has_chosen = any(held["seat"] == seat for held in entry.record.get("sealed", ()))
        reason = "you have already chosen" if has_chosen else "it is not your turn"
        raise RefusedError(HTTPStatus.FORBIDDEN, reason)


def _check_running(entry: Entry) -> None:
    if outcome := entry.progress.outcome:  # the match itself knows nothing of a record's result
        raise MoveError(f"the game is over: {outcome.reason}")


def _check_step(entry: Entry, step: int) -> None:
    if step != (now := entry.progress.step):
        raise RefusedError(HTTPStatus.CONFLICT, f"the match is at step {now}")


def _have_only_bots_moved(entry: Entry, match: Match[Any], since: int) -> bool:
    movers = {step.seat for step in match.history[since:]} - {CHANCE}
    return since >= 0 and bool(movers) and movers.isdisjoint(entry.human_seats)
