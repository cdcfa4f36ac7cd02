"""One connection on a thread of its own, for the event loop to use."""

import asyncio
import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from pegbox_web.errors import DatabaseError
from pegbox_web.storage.database import Connection, Database, Reply, Statement

_PATIENCE_SECONDS = 10
_LARGEST_BATCH = 200
_log = logging.getLogger("pegbox.web")


class Lane:
    """Runs statements in order. Those that arrive together share a round trip and a sync to disk.

    A statement that fails is tried once more, alone and on a new connection. It may have worked
    the first time with only its reply lost, so each must be safe to run twice.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._connection: Connection | None = None
        self._thread = ThreadPoolExecutor(1, "database")
        self._waiting: list[tuple[Statement, asyncio.Future[Reply | None]]] = []
        self._runner: asyncio.Task[None] | None = None
        self._is_failing = False

    async def run(self, sql: str, **values: object) -> Reply:
        """The reply to one statement. Raises `DatabaseError`."""
        future: asyncio.Future[Reply | None] = asyncio.get_running_loop().create_future()
        self._waiting.append(((sql, values), future))
        if self._runner is None or self._runner.done():
            self._runner = asyncio.create_task(self._drain())
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                reply = await future
        except TimeoutError:
            reply = None
        if reply is None:
            raise DatabaseError
        return reply

    def close(self) -> None:
        self._thread.shutdown()
        self._hang_up()

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            batch = [item for item in self._waiting[:_LARGEST_BATCH] if not item[1].done()]
            del self._waiting[:_LARGEST_BATCH]
            if not batch:
                continue
            statements, futures = zip(*batch, strict=True)
            replies = await loop.run_in_executor(self._thread, self._run_all, statements)
            for future, reply in zip(futures, replies, strict=True):
                if not future.done():
                    future.set_result(reply)

    def _run_all(self, statements: Sequence[Statement]) -> Sequence[Reply | None]:
        try:
            return self._run(statements)
        except self._database.error:
            self._hang_up()
        replies: list[Reply | None] = [None] * len(statements)
        for index, statement in enumerate(statements):
            try:
                [replies[index]] = self._run([statement])
            except self._database.error as error:
                if not self._is_failing:
                    _log.error("the database cannot be used: %s", self._database.explain(error))
                self._is_failing = True
                if self._connection is None:  # the others would wait in vain too
                    break
                self._hang_up()
        return replies

    def _run(self, statements: Sequence[Statement]) -> list[Reply]:
        self._connection = self._connection or self._database.connect()
        replies = self._connection.run(statements)
        self._is_failing = False
        return replies

    def _hang_up(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None
