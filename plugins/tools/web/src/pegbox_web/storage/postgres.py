"""PostgreSQL: any number of servers, which hear of each other's changes by LISTEN and NOTIFY."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from threading import Event, Thread
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from pegbox_web.errors import ServeError
from pegbox_web.storage.database import SCHEMA, VERSION, Reply, Statement, check_version
from pegbox_web.tokens import new_id

_SCHEMA_LOCK = int.from_bytes(b"pegb")
_RETRY_SECONDS = 0.25
# A database that has vanished without a word must be noticed, unless the URL says otherwise.
_DEFAULTS = {
    "application_name": "pegbox",
    "client_encoding": "utf8",
    "connect_timeout": 5,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 10_000,
}
_SESSION = """
    SELECT set_config('pegbox.writer', %s, false), set_config('lock_timeout', '5s', false),
        set_config('idle_in_transaction_session_timeout', '5s', false)
"""
_TRIGGERS = """
    CREATE FUNCTION announce() RETURNS trigger LANGUAGE plpgsql AS $$
    DECLARE changed TEXT;
    BEGIN
        IF TG_TABLE_NAME = 'matches' THEN changed = OLD.id; ELSE changed = NEW.match_id; END IF;
        PERFORM pg_notify('pegbox', concat(current_setting('pegbox.writer', true), ' ', changed));
        RETURN NULL;
    END $$;
    CREATE TRIGGER changed AFTER UPDATE OF revision OR DELETE ON matches
        FOR EACH ROW EXECUTE FUNCTION announce();
    CREATE TRIGGER came AFTER INSERT ON visits
        FOR EACH ROW WHEN (NEW.is_streaming = 1) EXECUTE FUNCTION announce();
    CREATE TRIGGER came_or_left AFTER UPDATE ON visits
        FOR EACH ROW WHEN (NEW.is_streaming <> OLD.is_streaming) EXECUTE FUNCTION announce();
"""


class Postgres:
    is_shared = True
    error: type[Exception] = psycopg.Error

    def __init__(self, url: str) -> None:
        self._parameters: dict[str, Any] = _DEFAULTS | _parse(url)
        self._writer = new_id()  # tells our own notifications from the others'
        self._closed = Event()
        self._listener: Thread | None = None
        self.name = "PostgreSQL"
        try:
            with self._connect() as database, database.transaction():
                about = database.info
                self.name = f"PostgreSQL ({about.dbname} at {about.host}:{about.port})"
                self._prepare(database)
        except psycopg.Error as error:
            raise ServeError(f"cannot use {self.name}: {self.explain(error)}") from None

    def connect(self) -> "_Connection":
        return _Connection(self._connect())

    def explain(self, error: Exception) -> str:
        line = str(error).partition("\n")[0]
        for key in ("password", "sslpassword"):
            if password := self._parameters.get(key):
                line = line.replace(password, "***")
        return line

    def listen(self, changed: Callable[[str | None], object]) -> None:
        self._listener = Thread(target=self._keep_listening, args=[changed], daemon=True)
        self._listener.start()

    def close(self) -> None:
        self._closed.set()
        if self._listener:
            self._listener.join(timeout=2)

    def _connect(self) -> psycopg.Connection[Any]:
        database = psycopg.connect(autocommit=True, **self._parameters)
        try:
            database.execute(_SESSION, [self._writer])
        except BaseException:
            database.close()
            raise
        return database

    def _prepare(self, database: psycopg.Connection[Any]) -> None:
        database.execute("SELECT pg_advisory_xact_lock(%s)", [_SCHEMA_LOCK])  # all start at once
        listed = "SELECT tablename FROM pg_tables WHERE schemaname = ANY (current_schemas(false))"
        tables = {name for (name,) in database.execute(listed)}
        if "pegbox" in tables:
            [(version,)] = database.execute("SELECT version FROM pegbox")
            check_version(self.name, version)
        elif tables & {"matches", "servers", "visits"}:
            raise ServeError(f"{self.name} is the database of another program")
        else:
            for sql in (*SCHEMA, _TRIGGERS, f"CREATE TABLE pegbox AS SELECT {VERSION} AS version"):
                database.execute(sql)

    def _keep_listening(self, changed: Callable[[str | None], object]) -> None:
        while not self._closed.is_set():
            with suppress(psycopg.Error), self._connect() as database:
                database.execute("LISTEN pegbox")
                changed(None)
                while not self._closed.is_set():
                    for notice in database.notifies(timeout=_RETRY_SECONDS):
                        writer, _, match_id = notice.payload.partition(" ")
                        if writer != self._writer:
                            changed(match_id)
            self._closed.wait(_RETRY_SECONDS)


class _Connection:
    def __init__(self, database: psycopg.Connection[Any]) -> None:
        self._database = database

    def run(self, statements: Sequence[Statement]) -> list[Reply]:
        database, (sql, values) = self._database, statements[0]
        if len(statements) == 1:
            cursors = [database.execute(_translated(sql), values)]
        else:
            with database.pipeline():  # one round trip, and one transaction
                cursors = [database.execute(_translated(sql), values) for sql, values in statements]
        return [Reply([] if c.rownumber is None else c.fetchall(), c.rowcount) for c in cursors]

    def close(self) -> None:
        self._database.close()


@cache
def _translated(sql: str) -> str:
    return re.sub(r":(\w+)", r"%(\1)s", sql.replace(":now", "date_part('epoch', now())"))


def _parse(url: str) -> dict[str, Any]:
    """libpq quotes what it cannot read, and takes part of a badly written password for a host."""
    place = url.partition("://")[2]
    login, _, rest = place.partition("@")
    with suppress(psycopg.Error, ValueError):
        parameters = conninfo_to_dict(f"postgresql://{place}")
        is_cut_wrongly = rest and ("@" in rest or "/" in login or "password=" in login)
        if not is_cut_wrongly and re.fullmatch(r"[\d,]*", str(parameters.get("port", ""))):
            return parameters
    raise ServeError(
        "the database's URL must look like postgresql://USER:PASSWORD@HOST/NAME, "
        "with any @, / or % in a part of it written as %40, %2F or %25"
    )
