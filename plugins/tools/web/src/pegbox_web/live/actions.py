"""What people and bots can do to a match. Each function becomes a `table.Action`."""

from http import HTTPStatus
from typing import Any

from attrs import evolve

from pegbox import CHANCE, PASS, Match, MoveError, Seat, replaced
from pegbox_web.errors import RefusedError
from pegbox_web.storage.entry import Entry, digest


def join(entry: Entry, match: Match[Any], *, invite: str, token: str) -> Entry:
    for seat, chair in enumerate(entry.chairs):
        if chair.invite == digest(invite):
            taken = evolve(chair, invite=None, token=digest(token))
            return evolve(entry, chairs=replaced(entry.chairs, seat, taken))
    raise RefusedError(HTTPStatus.FORBIDDEN, "that invite is unknown, or has been used already")


def play(entry: Entry, match: Match[Any], *, seat: Seat, move: str, step: int) -> Entry:
    _check_step(entry, step)
    check_turn(match, seat)
    match.play(move)
    return entry.following(match)


def check(entry: Entry, match: Match[Any], *, seat: Seat, move: str, step: int) -> None:
    """Raises what `play` would, and leaves the match as it was."""
    play(entry, match, seat=seat, move=move, step=step)
    while len(match.history) > step:
        match.undo()


def resign(entry: Entry, match: Match[Any], *, seat: Seat) -> Entry:
    match.resign(seat)
    return entry.following(match)


def agree_to_undo(entry: Entry, match: Match[Any], *, seat: Seat, step: int) -> Entry:
    """The first to agree is the one who asks. With the last, that seat's turn is taken back."""
    if not _have_only_bots_moved(entry, match, step):  # quick ones would outrun every request
        _check_step(entry, step)
    if match.outcome and match.rules.has_secrets:
        raise MoveError("all secrets have been shown, so this match cannot go on")
    agreed = entry.undo if seat in entry.undo else (*entry.undo, seat)
    kept = entry.progress["step"] if match.resigned is not None else _before_turn(match, agreed[0])
    if not set(agreed) >= set(entry.people):
        return evolve(entry, undo=agreed, notice=None)
    match.undo()
    while len(match.history) > kept:
        match.undo()
    return evolve(entry.following(match), rematch=None)


def refuse_undo(entry: Entry, match: Match[Any]) -> Entry:
    return evolve(entry, undo=(), notice="the move stays") if entry.undo else entry


def check_turn(match: Match[Any], seat: Seat) -> None:
    if match.turn not in (seat, None):
        raise RefusedError(HTTPStatus.FORBIDDEN, "it is not your turn")


def _check_step(entry: Entry, step: int) -> None:
    if step != (now := entry.progress["step"]):
        raise RefusedError(HTTPStatus.CONFLICT, f"the match is at step {now}")


def _have_only_bots_moved(entry: Entry, match: Match[Any], since: int) -> bool:
    movers = {step.seat for step in match.history[since:]} - {CHANCE}
    return since >= 0 and bool(movers) and movers.isdisjoint(entry.human_seats)


def _before_turn(match: Match[Any], seat: Seat) -> int:
    """How many steps came before the last turn in which `seat` had a choice."""
    history, rules = match.history, match.rules

    def was_forced(index: int) -> bool:
        if history[index].text != PASS or rules.has_secrets:
            return False
        return sum(group.size for group in rules.moves(match.view(seat, index).state)) == 1

    own = (index for index in reversed(range(len(history))) if history[index].seat == seat)
    start = next((index for index in own if not was_forced(index)), None)
    if start is None:
        raise MoveError("you have no move to take back")
    if len(rules.seats) == 1:  # then each step is a turn
        return start
    for index in reversed(range(start)):
        if history[index].seat == seat:
            start = index
        elif history[index].seat != CHANCE:
            break
    return start
