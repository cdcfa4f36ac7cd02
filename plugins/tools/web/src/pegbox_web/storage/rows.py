"""An entry as a row of the table `matches`, and back."""

import json
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter

from pegbox_web.storage.entry import Entry

DAMAGE = (ValueError, TypeError, LookupError, AttributeError, RecursionError)
"""What reading a row that holds just anything can raise."""
_ENTRY = TypeAdapter(Entry)
_COLUMNS = {"id", "revision", "client", "updated", "record"}


def to_row(entry: Entry) -> dict[str, Any]:
    details = json.dumps(_ENTRY.dump_python(entry, exclude=_COLUMNS))
    record = json.dumps(entry.record)
    return {
        "id": entry.id,
        "revision": entry.revision,
        "client": entry.client,
        "updated": entry.updated,
        "is_over": int(entry.progress.turn is None),
        "awaits_bot": int(entry.bot_to_move is not None),
        "size": len(details) + len(record),
        "details": details,
        "record": record,
    }


def from_row(
    match_id: str, revision: int, client: str, updated: float, details: str, record: str = "{}"
) -> Entry:
    """Never fails: the entry of a damaged row lacks its chairs, or its record."""
    entry = Entry(id=str(match_id), client=str(client), updated=0, chairs=())
    columns = {"id": match_id, "revision": revision, "client": client, "updated": updated}
    with suppress(*DAMAGE):
        read = _ENTRY.validate_python(json.loads(details) | columns)
        _ENTRY.dump_json(read)  # fails on what no answer could hold
        seats = range(len(read.chairs))
        to_move = {read.progress.turn, *read.progress.movers}
        if len(read.progress.seats) == len(seats) and to_move <= {None, *seats}:
            entry = read
            match json.loads(record):
                case {"steps": list(), "info": dict()} as whole:
                    entry = replace(read, record=whole)
    return entry
