"""Copying the matches of a SQLite file into another database."""

import sqlite3
from collections.abc import Generator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from pegbox_web.errors import ServeError
from pegbox_web.storage import sqlite
from pegbox_web.storage.database import Database, Statement
from pegbox_web.storage.store import INSERT

_BATCH = 200
# A damaged row may hold any type in any column, which only SQLite would take.
_ROWS = """
    SELECT ifnull(CAST(id AS TEXT), 'row' || rowid) AS id, CAST(revision AS INTEGER) AS revision,
        CAST(client AS TEXT) AS client, CAST(updated AS REAL) AS updated, is_over <> 0 AS is_over,
        awaits_bot, size, CAST(details AS TEXT) AS details, CAST(record AS TEXT) AS record
    FROM matches
"""


def copy_matches(source: Path, target: Database) -> tuple[int, int]:
    """Copies each match whose id the target lacks. The source stays as it is, of whatever version.

    Gives how many were copied, and how many were there already. Raises `ServeError`.
    """
    copied = found = 0
    try:
        with closing(target.connect()) as connection, closing(_batches(source)) as batches:
            for batch in batches:
                copied += sum(reply.changed for reply in connection.run(batch))
                found += len(batch)
    except (OSError, sqlite3.Error, target.error) as error:
        raise ServeError(f"cannot copy {source}: {target.explain(error)}") from None
    return copied, found - copied


def _batches(source: Path) -> Generator[list[Statement], None, None]:
    with (
        closing(sqlite.lock(source)),  # moves made meanwhile would be lost
        closing(sqlite.connect(source)) as original,
        TemporaryDirectory() as folder,
        closing(sqlite.connect(Path(folder, "copy.sqlite"))) as copy,
    ):
        original.backup(copy)
        sqlite.bring_up_to_date(copy, str(source))
        copy.row_factory = sqlite3.Row
        cursor = copy.execute(_ROWS)
        while rows := cursor.fetchmany(_BATCH):
            yield [(INSERT, {name: _storable(row[name]) for name in dict(row)}) for row in rows]


def _storable(value: object) -> object:
    return value.replace("\0", "\ufffd") if isinstance(value, str) else value
