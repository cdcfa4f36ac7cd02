"""SQLite: one file, for one server at a time."""

import sqlite3
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from pegbox_web.errors import ServeError
from pegbox_web.storage.database import SCHEMA, VERSION, Reply, Statement, check_version
from pegbox_web.storage.migration import migrate_version_1

_APPLICATION = int.from_bytes(b"pegb")


class Sqlite:
    is_shared = False
    error: type[Exception] = sqlite3.Error

    def __init__(self, path: Path) -> None:
        self.name = str(path)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                path.touch(mode=0o600)  # it holds the matches' secrets
            with ExitStack() as held, closing(connect(path)) as database:
                version_of(database, self.name)  # no lock is left beside what is not ours
                held.enter_context(closing(lock(path)))
                bring_up_to_date(database, self.name)
                database.execute("PRAGMA journal_mode = WAL")
                self._held = held.pop_all()
        except (OSError, sqlite3.Error) as error:
            raise ServeError(f"cannot use {path} as the database: {self.explain(error)}") from None

    def connect(self) -> "_Connection":
        return _Connection(connect(Path(self.name)))

    def explain(self, error: Exception) -> str:
        return str(getattr(error, "strerror", None) or error)

    def listen(self, changed: Callable[[str | None], object]) -> None:
        """Nobody else changes anything."""

    def close(self) -> None:
        self._held.close()


class _Connection:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        database.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")

    def run(self, statements: Sequence[Statement]) -> list[Reply]:
        replies = []
        with self._database:
            for sql, values in statements:
                cursor = self._database.execute(sql, {"now": time.time(), **values})
                replies.append(Reply(cursor.fetchall(), cursor.rowcount))
        return replies

    def close(self) -> None:
        self._database.close()


def connect(path: Path) -> sqlite3.Connection:
    database = sqlite3.connect(path, check_same_thread=False)
    database.text_factory = lambda data: data.decode(errors="replace")  # a row may be damaged
    return database


def lock(path: Path) -> sqlite3.Connection:
    """Keeps other servers off a database until the result is closed, or this process dies.

    The lock is on a file beside it, so that a backup can still read the database itself.
    """
    held = sqlite3.connect(f"{path.resolve()}.lock", timeout=1, check_same_thread=False)
    try:
        held.execute("PRAGMA journal_mode = OFF")
        held.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        held.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise ServeError(
            f"another server is using {path}: stop it, or choose another file with --db. "
            "Servers can share only PostgreSQL"
        ) from None
    return held


def version_of(database: sqlite3.Connection, name: str) -> int:
    """The version of its schema, or 0 if it is empty. Raises `ServeError` unless we can use it."""
    [(tables,)] = database.execute("SELECT count(*) FROM sqlite_master")
    [(application,)] = database.execute("PRAGMA application_id")
    [(version,)] = database.execute("PRAGMA user_version")
    if tables and application != _APPLICATION:
        raise ServeError(f"{name} is the database of another program")
    check_version(name, version)
    return int(version) if tables else 0


def bring_up_to_date(database: sqlite3.Connection, name: str) -> None:
    """Make the schema, or migrate to it: wholly or not at all."""
    if (version := version_of(database, name)) == VERSION:
        return
    with database:
        database.execute("BEGIN IMMEDIATE")
        if version == 1:
            migrate_version_1(database)
        else:
            for sql in SCHEMA:
                database.execute(sql)
        database.execute(f"PRAGMA application_id = {_APPLICATION}")
        database.execute(f"PRAGMA user_version = {VERSION}")
