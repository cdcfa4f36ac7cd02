"""Files in and out, in whichever formats are installed. No seed crosses in either direction."""

import json
from collections.abc import Iterator
from http import HTTPStatus
from itertools import islice
from typing import Any

from pegbox import Match, NotFoundError, RecordError, formats
from pegbox_web.catalog import safe_bots
from pegbox_web.errors import RefusedError
from pegbox_web.storage.chair import HUMAN, tidy_name
from pegbox_web.storage.entry import Entry

_FILE = "the file"


def writable() -> list[formats.Format]:
    """The formats that can be downloaded."""
    return [form for form in formats.installed() if form.write]


def write(entry: Entry, name: str, seconds: float) -> tuple[formats.Written, str]:
    """A match as a file, with the file's name. What would outlast `seconds` is refused at once."""
    entry.check_whole()
    # Even a finished match can be taken up again, and then its seed would foretell the dice.
    record = entry.shown_record | {"seed": None, "info": entry.record["info"] | _seating(entry)}
    match = Match.from_record(record)
    game = match.rules.id
    if match.rules.keeps_secrets is True:
        reason = "this game keeps its secrets after its end, so it cannot be downloaded"
        raise RefusedError(HTTPStatus.FORBIDDEN, reason)
    if match.rules.has_secrets and not match.outcome:
        reason = "this game has secrets, so it can be downloaded only when it is over"
        raise RefusedError(HTTPStatus.FORBIDDEN, reason)
    known = {form.name: form for form in writable() if not form.games or game in form.games}
    by_ending = {form.suffixes[0][1:]: form for form in known.values()}  # pgn finds chess-pgn
    if (form := (by_ending | known).get(name)) is None or form.write is None:
        raise NotFoundError(f"the format must be one of {', '.join(known)}")
    if form.seconds and form.seconds(match) > seconds:
        raise RecordError(
            f"this match is too long to make a {name} of it in {seconds:g} seconds; "
            "download it as json, and use pegbox convert"
        )
    if name == "json":
        written = formats.Written(f"{json.dumps(record, indent=1)}\n".encode())
    else:
        written = form.write([match])
    return written, f"{game}-{entry.id[:6]}{form.suffixes[0]}"


def _seating(entry: Entry) -> dict[str, list[str]]:
    seating = {"players": [chair.player for chair in entry.chairs]}
    if any(chair.name for chair in entry.chairs):
        seated = zip(entry.chairs, entry.progress.seats, strict=True)
        seating["names"] = [chair.name or seat for chair, seat in seated]
    return seating


def contents(data: bytes, most: int, encoding: str | None) -> dict[str, Any]:
    """A line about each of the first games in a file."""
    found = formats.read(data, _FILE, encoding=encoding)
    games = [_describe(game) for game in islice(found, most)]
    return {"games": games, "more": next(found, None) is not None}


def read(
    data: bytes, number: int, encoding: str | None
) -> tuple[Match[Any], list[tuple[str, str]]]:
    """One game of a file, counted from 1, with the player and the name for each seat."""
    found = next(islice(formats.read(data, _FILE, encoding=encoding), number - 1, None), None)
    if found is None:
        raise RecordError(f"{_FILE} has no game {number}")
    if isinstance(found, RecordError):
        raise found
    match = Match.from_record(found.to_record() | {"seed": None})
    try:
        json.dumps(match.info, allow_nan=False, ensure_ascii=False).encode()
    except (TypeError, ValueError, RecursionError):
        raise RecordError(f"{_FILE}: its info is not JSON data") from None
    bots = list(safe_bots(match.rules))
    players = [who if who in bots else HUMAN for who in _per_seat(match, "players")]
    return match, list(zip(players, map(tidy_name, _per_seat(match, "names")), strict=True))


def dropped(match: Match[Any]) -> list[str]:
    """What the reader of a file could not keep."""
    notes = match.info.get("notes")
    return [note for note in notes if isinstance(note, str)] if isinstance(notes, list) else []


def _describe(game: Match[Any] | RecordError) -> dict[str, object]:
    if isinstance(game, RecordError):
        return {"error": str(game)}
    names = [tidy_name(name) for name in _per_seat(game, "names")]
    told = {"date": _told(game, "tags", "Date"), "result": _told(game, "result", "text")}
    return {"game": game.rules.id, "names": names, "step": len(game.history)} | told


def _told(match: Match[Any], part: str, key: str) -> str | None:
    """One short text of a record's info, which may hold anything."""
    told = match.info.get(part)
    return tidy_name(told.get(key)) or None if isinstance(told, dict) else None


def _per_seat(match: Match[Any], key: str) -> Iterator[Any]:
    given = match.info.get(key)
    for seat in range(len(match.rules.seats)):
        yield given[seat] if isinstance(given, list) and seat < len(given) else None
