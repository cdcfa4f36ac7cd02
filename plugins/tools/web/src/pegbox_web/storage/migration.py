"""From version 1 of the database, which only SQLite had, to version 2."""

import json
import sqlite3
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pegbox_web.storage.chair import HUMAN
from pegbox_web.storage.database import SCHEMA
from pegbox_web.storage.entry import Entry
from pegbox_web.storage.rows import DAMAGE, from_row, to_row

_COPY = """
    INSERT INTO matches
    SELECT id, revision, client, updated, is_over, 0, NULL, length(details) + length(record),
        details, record
    FROM version_1
"""
_REWRITE = """
    UPDATE matches SET is_over = :is_over, awaits_bot = :awaits_bot, size = :size,
        details = :details
    WHERE id = :id
"""


def migrate_version_1(database: sqlite3.Connection) -> None:
    """Runs inside a transaction. Records stay as they are, and so do damaged details."""
    database.execute("ALTER TABLE matches RENAME TO version_1")
    database.execute("DROP INDEX IF EXISTS by_client")
    for sql in (*SCHEMA, _COPY):
        database.execute(sql)
    previous: dict[str, str] = {}
    for match_id, details in database.execute("SELECT id, details FROM version_1"):
        with suppress(*DAMAGE):
            previous[json.loads(details)["rematch"]] = match_id
    for row in database.execute(
        "SELECT id, revision, client, updated, details, record FROM version_1"
    ):
        with suppress(*DAMAGE):
            if (entry := _entry(*row)).chairs:
                earlier = (previous[entry.id],) if entry.id in previous else ()
                database.execute(_REWRITE, to_row(replace(entry, earlier=earlier)))
    database.execute("DROP TABLE version_1")


def _entry(
    match_id: str, revision: int, client: str, updated: float, details: str, record: str
) -> Entry:
    fields = json.loads(details)
    fields["chairs"] = [_chair(updated, **chair) for chair in fields["chairs"]]
    entry = from_row(match_id, revision, client, updated, json.dumps(fields), record)
    with suppress(*DAMAGE):
        if "result" in entry.record["info"]:
            entry = entry.as_study()
    return entry


def _chair(
    since: float, player: str, name: str, invite: str | None, token: str | None
) -> dict[str, Any]:
    claim = {"invite": invite, "token": token, "is_lasting": token is not None}
    claims, was_held = ([claim], token is not None) if player == HUMAN else ([], True)
    return {"player": player, "name": name, "claims": claims, "was_held": was_held, "since": since}
