"""Whose a seat is, and who may hand it to whom. Tokens and invites arrive here as digests."""

import time
from collections.abc import Mapping
from dataclasses import replace
from http import HTTPStatus
from math import ceil
from typing import Any, NamedTuple

from pegbox import Match, Seat, replaced
from pegbox_web.errors import RefusedError
from pegbox_web.live.actions import end_undo
from pegbox_web.storage.chair import HUMAN, Chair, Claim
from pegbox_web.storage.entry import Entry, SeatChange
from pegbox_web.storage.store import Attendance

_MOST_STAND_INS = 8  # whose claims are kept beside the first


class Viewer(NamedTuple):
    """A seat, or None for a spectator. One who is displaced sees the seat but does not play it."""

    seat: Seat | None
    is_displaced: bool = False


class Rights(NamedTuple):
    """Whether a seat may go to a person or a bot, and if it is too early, for how many seconds."""

    human: bool
    bot: bool
    wait: int | None = None


def viewer_of(entry: Entry, token: str | None) -> Viewer:
    if token is None:
        return Viewer(None)
    seat = seat_of(entry, token)
    return Viewer(seat, entry.chairs[seat].token != token)


def other_seat(match: Match[Any], seat: Seat) -> Viewer:
    """Any seat, to look through its eyes. Raises a 403 `RefusedError` while there are secrets."""
    if not match.outcome or match.rules.keeps_secrets is True:
        reason = "a seat's view is open to others only after a game that keeps no secrets"
        raise RefusedError(HTTPStatus.FORBIDDEN, reason)
    return Viewer(seat)


def seat_of(entry: Entry, token: str | None) -> Seat:
    """The seat to which a token has a claim. Raises a 401 `RefusedError` if there is none."""
    if token is None:
        raise RefusedError(HTTPStatus.UNAUTHORIZED, "this needs a seat's bearer token")
    if found := find_claim(entry, token=token):
        return found[0]
    raise RefusedError(HTTPStatus.UNAUTHORIZED, "that token belongs to no seat of this match")


def playing_seat(entry: Entry, token: str | None) -> Seat:
    """As `seat_of`, but it is a 403 if the token's holder is displaced."""
    if entry.chairs[seat := seat_of(entry, token)].token != token:
        raise RefusedError(HTTPStatus.FORBIDDEN, "your seat was handed over: take it back first")
    return seat


def find_claim(
    entry: Entry, *, invite: str | None = None, token: str | None = None
) -> tuple[Seat, int] | None:
    """The seat that has this invite or this token, and its place among the seat's claims."""
    for seat, chair in enumerate(entry.chairs):
        for rank, claim in enumerate(chair.claims):
            if (invite and claim.invite == invite) or (token and claim.token == token):
                return seat, rank
    return None


def join(entry: Entry, match: Match[Any], *, invite: str, token: str) -> Entry:
    """Trades an invite for a token, and ends later claims. An unknown invite changes nothing."""
    if (found := find_claim(entry, invite=invite)) is None:
        return entry
    seat, rank = found
    claims = (*entry.chairs[seat].claims[:rank], Claim(token=token, is_lasting=True))
    chair = Chair(player=HUMAN, name=entry.chairs[seat].name, claims=claims, was_held=True)
    return replace(entry, chairs=replaced(entry.chairs, seat, chair))


def rights(
    entry: Entry,
    match: Match[Any],
    *,
    seat: Seat,
    token: str | None,
    attendance: Mapping[Seat, Attendance],
    away_seconds: float,
) -> Rights:
    """What the holder of a token may do with a seat now."""
    if seat_of(entry, token) == seat:
        return Rights(human=True, bot=True)
    if seat not in range(len(entry.chairs)):
        raise RefusedError(HTTPStatus.NOT_FOUND, "there is no such seat")
    chair = entry.chairs[seat]
    if any(claim.is_lasting for claim in chair.claims):
        silence = time.time() - chair.since
        if visit := attendance.get(seat):
            silence = 0 if visit.is_present else min(silence, visit.silence)
        if silence < away_seconds:
            return Rights(human=False, bot=False, wait=ceil(away_seconds - silence))
    holds_secrets = match.rules.has_secrets or seat in match.sealed
    return Rights(human=not (holds_secrets and chair.was_held), bot=True)


def hand_over(
    entry: Entry, allowed: Rights, *, seat: Seat, token: str | None, player: str, invite: str
) -> Entry:
    """Gives a seat to a bot, or for `HUMAN`, to whoever brings `invite`."""
    chair, by = entry.chairs[seat], seat_of(entry, token)
    name = chair.name or entry.progress.seats[seat]
    if allowed.wait:
        raise RefusedError(HTTPStatus.FORBIDDEN, f"{name} has not been away for long enough")
    if player == HUMAN and not allowed.human:
        reason = f"this game has secrets, so only {name} can give that seat to a person"
        raise RefusedError(HTTPStatus.FORBIDDEN, reason)

    claims = [claim for claim in chair.claims if claim.is_lasting]
    if player == HUMAN:
        if by == seat:  # this ends the token, and those of the people who stood in for it
            del claims[[claim.token for claim in claims].index(token) :]
        claims.append(Claim(invite=invite, is_lasting=by == seat))
    del claims[1:-_MOST_STAND_INS]
    was_held = chair.was_held or player != HUMAN
    chair = replace(chair, player=player, claims=tuple(claims), was_held=was_held)
    change = "has a new link" if player == HUMAN else f"is played by the bot {player}"
    return replace(
        end_undo(entry, by, "reseated"),
        chairs=replaced(entry.chairs, seat, chair),
        seat_change=SeatChange(seat, by, player),
        notice=f"the seat of {name} {change}",
    )
