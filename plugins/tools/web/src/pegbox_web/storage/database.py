"""The little that differs between SQLite and PostgreSQL. All other SQL is written once."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeAlias

from pegbox_web.errors import ServeError

VERSION = 2
SCHEMA = (
    """CREATE TABLE matches (
        id TEXT PRIMARY KEY,
        revision BIGINT NOT NULL,
        client TEXT NOT NULL,
        updated DOUBLE PRECISION NOT NULL,
        is_over INTEGER NOT NULL,
        awaits_bot INTEGER NOT NULL,
        bot_server TEXT,        -- the server that plays the bot's turn
        size INTEGER NOT NULL,  -- of the next two, in bytes
        details TEXT NOT NULL,  -- JSON: the other fields of an Entry
        record TEXT NOT NULL    -- JSON: the saved match
    )""",
    "CREATE INDEX by_client ON matches (client, is_over)",
    "CREATE INDEX awaiting_bots ON matches (id) WHERE awaits_bot = 1",
    "CREATE TABLE servers (id TEXT PRIMARY KEY, seen DOUBLE PRECISION NOT NULL)",
    """CREATE TABLE visits (
        match_id TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        server TEXT NOT NULL,
        is_streaming INTEGER NOT NULL,
        seen DOUBLE PRECISION NOT NULL,
        PRIMARY KEY (match_id, seat, server)
    )""",
    "CREATE INDEX streaming ON visits (server) WHERE is_streaming = 1",
)
_POSTGRES = re.compile(r"postgres(ql)?://", re.IGNORECASE)
_NO_FILE = re.compile(r"[\w+]{2,}://|^postgres(ql)?:|password\s*=", re.IGNORECASE)

Statement: TypeAlias = tuple[str, Mapping[str, object]]
"""SQL with `:name` for each value. `:now` is the database's time, in seconds since 1970."""


class Reply(NamedTuple):
    rows: list[Any]
    changed: int


class Connection(Protocol):
    def run(self, statements: Sequence[Statement]) -> list[Reply]:
        """Runs them in one transaction, which is on disk when this returns."""

    def close(self) -> None: ...


class Database(Protocol):
    """A database that has the present schema. Its methods block.

    Attributes:
        name: what to call it in a message. It holds no password.
        is_shared: whether other servers may be using it.
        error: the base of what its connections raise.
    """

    name: str
    is_shared: bool
    error: type[Exception]

    def connect(self) -> Connection: ...

    def explain(self, error: Exception) -> str:
        """An error in one line, without a password."""

    def listen(self, changed: Callable[[str | None], object]) -> None:
        """From now on, another thread calls `changed` with the id of each match that others
        change, or with None whenever some may have been missed."""

    def close(self) -> None: ...


def open_database(place: Path | str) -> Database:
    """The database at a path or a URL, made or migrated if need be. Raises `ServeError`."""
    if isinstance(place, str) and _POSTGRES.match(place):
        try:
            from pegbox_web.storage.postgres import Postgres
        except ImportError:
            raise ServeError(
                "PostgreSQL needs psycopg, from the extra `postgres`: "
                'run `pip install ".[postgres]"` in the folder of pegbox'
            ) from None
        return Postgres(place)
    if may_hold_password(str(place)):
        raise ServeError("the database must be a SQLite file, or a URL that begins postgresql://")
    from pegbox_web.storage.sqlite import Sqlite

    return Sqlite(Path(place))


def may_hold_password(place: str) -> bool:
    """Whether it looks like a database's address and not like a file. No message quotes those."""
    return bool(_NO_FILE.search(place))


def check_version(name: str, version: int) -> None:
    if version > VERSION:
        raise ServeError(f"{name} has schema version {version}, which needs a newer pegbox")
