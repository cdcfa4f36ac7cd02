"""The matches on disk, in SQLite."""

import asyncio
import json
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from pathlib import Path
from typing import Any, TypeVar

import attrs

from pegbox_web.errors import RefusedError, ServeError
from pegbox_web.storage.entry import Chair, Entry

T = TypeVar("T")

VERSION = 1
_APPLICATION = int.from_bytes(b"pegb")
_SCHEMA = f"""
    BEGIN IMMEDIATE;
    CREATE TABLE matches (
        id TEXT PRIMARY KEY,
        revision INTEGER NOT NULL,
        client TEXT NOT NULL,
        updated REAL NOT NULL,
        is_over INTEGER NOT NULL,
        details TEXT NOT NULL,  -- JSON: the other fields of an Entry
        record TEXT NOT NULL    -- JSON: the saved match
    );
    CREATE INDEX by_client ON matches (client, is_over);
    PRAGMA application_id = {_APPLICATION};
    PRAGMA user_version = {VERSION};
    COMMIT;
"""
_INSERT = "INSERT INTO matches VALUES (:id, 1, :client, :updated, :is_over, :details, :record)"
_UPDATE = """
    UPDATE matches SET revision = :revision, updated = :updated, is_over = :is_over,
        details = :details, record = :record
    WHERE id = :id AND revision = :revision - 1
"""
_COLUMNS = "id, revision, client, updated, details"


class Store:
    """One thread owns the connection. Saves that arrive together share one sync to disk."""

    def __init__(self, path: Path) -> None:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                path.touch(mode=0o600)  # it holds the matches' secrets
            self._database = _connect(path)
        except (OSError, sqlite3.Error) as error:
            reason = getattr(error, "strerror", None) or error
            raise ServeError(f"cannot use {path} as the database: {reason}") from None
        self._thread = ThreadPoolExecutor(1, "store")
        self._unsaved: list[tuple[Entry, asyncio.Future[bool]]] = []
        self._writer: asyncio.Task[None] | None = None

    def close(self) -> None:
        self._thread.shutdown()
        self._database.close()

    async def save(self, entry: Entry) -> None:
        """Returns once the entry is on disk."""
        saved: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._unsaved.append((entry, saved))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._drain())
        if not await saved:
            raise RefusedError(HTTPStatus.CONFLICT, "another server has changed this match")

    async def _drain(self) -> None:
        while self._unsaved:
            batch, self._unsaved = self._unsaved, []
            try:
                results = await self._run(self._write, [entry for entry, _ in batch])
            except Exception as error:
                for _, saved in batch:
                    if not saved.done():
                        saved.set_exception(error)
                continue
            for (_, saved), result in zip(batch, results, strict=True):
                if not saved.done():
                    saved.set_result(result)

    def _write(self, entries: Sequence[Entry]) -> list[bool]:
        with self._database:
            orders = ((_INSERT if e.revision == 1 else _UPDATE, _row(e)) for e in entries)
            return [self._database.execute(*order).rowcount == 1 for order in orders]

    async def load(self, match_id: str) -> Entry | None:
        rows = await self._query(f"SELECT {_COLUMNS}, record FROM matches WHERE id = ?", match_id)
        return _entry(*rows[0]) if rows else None

    async def latest(self, ids: Sequence[str] | None, most: int, offset: int) -> list[Entry]:
        """The entries with these ids, or all, last changed first and without their records."""
        listed = None if ids is None else json.dumps(ids)
        wanted = "? IS NULL OR id IN (SELECT value FROM json_each(?))"
        sql = f"SELECT {_COLUMNS} FROM matches WHERE {wanted} ORDER BY updated DESC LIMIT ?, ?"
        rows = await self._query(sql, listed, listed, offset, most)
        return [_entry(*row) for row in rows]

    async def count(self, client: str) -> tuple[int, int]:
        """How many matches a client has started: those unfinished, and all."""
        sql = "SELECT total(NOT is_over), count(*) FROM matches WHERE client = ?"
        [(unfinished, stored)] = await self._query(sql, client)
        return int(unfinished), stored

    async def delete(self, match_id: str) -> None:
        await self._query("DELETE FROM matches WHERE id = ?", match_id)

    async def _query(self, sql: str, *values: object) -> list[Any]:
        def fetch() -> list[Any]:
            with self._database:
                return self._database.execute(sql, values).fetchall()

        return await self._run(fetch)

    async def _run(self, job: Callable[..., T], *arguments: object) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, job, *arguments)
        except sqlite3.Error as error:
            reason = f"the database cannot be used: {error}"
            raise RefusedError(HTTPStatus.SERVICE_UNAVAILABLE, reason) from None


def _connect(path: Path) -> sqlite3.Connection:
    database = sqlite3.connect(path, check_same_thread=False)
    try:
        [(tables,)] = database.execute("SELECT count(*) FROM sqlite_master")
        if not tables:
            database.executescript(_SCHEMA)
        [(application,)] = database.execute("PRAGMA application_id")
        [(version,)] = database.execute("PRAGMA user_version")
        if application != _APPLICATION:
            raise ServeError(f"{path} is the database of another program")
        if version > VERSION:
            raise ServeError(f"{path} has schema version {version}, which needs a newer pegbox")
        database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
    except BaseException:
        database.close()
        raise
    return database


def _row(entry: Entry) -> dict[str, object]:
    details = attrs.asdict(entry, recurse=False)
    details["chairs"] = [attrs.asdict(chair, recurse=False) for chair in entry.chairs]
    row = {key: details.pop(key) for key in ("id", "revision", "client", "updated")}
    row["is_over"] = entry.progress["turn"] is None
    row["record"] = json.dumps(details.pop("record"))
    return row | {"details": json.dumps(details)}


def _entry(
    match_id: str, revision: int, client: str, updated: float, details: str, record: str = "{}"
) -> Entry:
    fields = json.loads(details) | {"record": json.loads(record)}
    fields["chairs"] = tuple(Chair(**chair) for chair in fields["chairs"])
    return Entry(id=match_id, revision=revision, client=client, updated=updated, **fields)
