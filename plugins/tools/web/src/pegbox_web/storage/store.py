"""One server's use of a database: its matches, who visits them, and which servers are alive."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pegbox import Seat
from pegbox_web.storage.database import Database
from pegbox_web.storage.entry import Entry
from pegbox_web.storage.lane import Lane
from pegbox_web.storage.rows import from_row, to_row
from pegbox_web.tokens import new_id

INSERT = """
    INSERT INTO matches (id, revision, client, updated, is_over, awaits_bot, size, details, record)
    VALUES (:id, :revision, :client, :updated, :is_over, :awaits_bot, :size, :details, :record)
    ON CONFLICT (id) DO NOTHING
"""
# The second case is this very statement, tried again because its reply was lost.
_UPDATE = """
    UPDATE matches SET revision = :revision, updated = :updated, is_over = :is_over,
        awaits_bot = :awaits_bot, bot_server = CASE WHEN :awaits_bot = 1 THEN bot_server END,
        size = :size, details = :details, record = :record
    WHERE id = :id AND (revision = :revision - 1
        OR revision = :revision AND updated = :updated AND details = :details AND record = :record)
"""
_LOAD = """
    SELECT seat, is_present, silence, revision, client, updated,
        CASE WHEN revision <> :known THEN details END, CASE WHEN revision <> :known THEN record END
    FROM matches LEFT JOIN (
        SELECT seat, max(is_streaming) AS is_present, :now - max(seen) AS silence
        FROM visits WHERE match_id = :id GROUP BY seat
    ) AS seats ON 1 = 1
    WHERE id = :id
"""
_VISIT = """
    INSERT INTO visits SELECT id, :seat, :server, :is_streaming, :now FROM matches WHERE id = :id
    ON CONFLICT (match_id, seat, server)
    DO UPDATE SET is_streaming = excluded.is_streaming, seen = excluded.seen
"""
_END_STREAMS = """
    UPDATE visits SET is_streaming = 0, seen = :now
    WHERE is_streaming = 1 AND server NOT IN (SELECT id FROM servers)
"""
_BOT_IS_FREE = "(bot_server IS NULL OR bot_server NOT IN (SELECT id FROM servers))"
_IS_UNTOUCHED = """
    updated < :now - :seconds AND NOT EXISTS (
        SELECT 1 FROM visits
        WHERE match_id = matches.id AND (is_streaming = 1 OR seen > :now - :seconds)
    )
"""
_ID = re.compile(r"[ -~]{1,100}")  # PostgreSQL fails on some other texts


class Attendance(NamedTuple):
    """Whether a seat has a stream open, and for how many seconds nothing else has come from it."""

    is_present: bool
    silence: float


class Store:
    """Every method returns once its change is on disk, and raises `DatabaseError` if it cannot."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._server = new_id()
        # A move waits neither for another's sync to disk to be read, nor for a search.
        self._reads, self._writes, self._searches = Lane(database), Lane(database), Lane(database)

    def close(self) -> None:
        for lane in (self._reads, self._writes, self._searches):
            lane.close()
        self.database.close()

    # Matches

    async def add(self, entry: Entry) -> None:
        """Does nothing if there is a match with that id."""
        await self._writes.run(INSERT, **to_row(entry))

    async def save(self, entry: Entry) -> bool:
        """False, and no change, unless the stored revision is the one before the entry's."""
        return bool((await self._writes.run(_UPDATE, **to_row(entry))).changed)

    async def load(
        self, match_id: str, known: Entry | None = None
    ) -> tuple[Entry, dict[Seat, Attendance]] | None:
        """A match and its visited seats, if there is one. It is `known` itself if unchanged."""
        if not _ID.fullmatch(match_id):
            return None
        rows, _ = await self._reads.run(_LOAD, id=match_id, known=known.revision if known else -1)
        if not rows:
            return None
        seats = {row[0]: Attendance(bool(row[1]), row[2]) for row in rows if row[0] is not None}
        is_known = known is not None and known.revision == rows[0][3]
        return known if known and is_known else from_row(match_id, *rows[0][3:]), seats

    async def latest(self, ids: Sequence[str] | None, most: int, offset: int) -> list[Entry]:
        """The entries with these ids, or all, last changed first and without their records."""
        named = {f"id{n}": each for n, each in enumerate(filter(_ID.fullmatch, ids or ()))}
        if ids is not None and not named:
            return []
        wanted = f"WHERE id IN (:{', :'.join(named)})" if named else ""
        sql = f"""
            SELECT id, revision, client, updated, details FROM matches {wanted}
            ORDER BY updated DESC LIMIT :most OFFSET :skipped
        """
        rows, _ = await self._searches.run(sql, most=most, skipped=offset, **named)
        return [from_row(*row) for row in rows]

    async def delete(self, match_id: str) -> None:
        await self._writes.run("DELETE FROM matches WHERE id = :id", id=match_id)

    async def expire(self, seconds: float, most: int) -> list[str]:
        """Deletes some matches that nobody has changed or visited for so long. Gives their ids."""
        sql = f"SELECT id FROM matches WHERE {_IS_UNTOUCHED} LIMIT :most"
        rows, _ = await self._searches.run(sql, seconds=seconds, most=most)
        sql = f"DELETE FROM matches WHERE id = :id AND {_IS_UNTOUCHED}"
        return [  # somebody may have come back to one meanwhile
            match_id
            for (match_id,) in rows
            if (await self._writes.run(sql, id=match_id, seconds=seconds)).changed
        ]

    async def count(self, client: str) -> tuple[int, int]:
        """How many matches a client has started: those unfinished, and all."""
        sql = "SELECT count(*), count(nullif(is_over, 1)) FROM matches WHERE client = :client"
        [(stored, unfinished)], _ = await self._searches.run(sql, client=client)
        return unfinished, stored

    async def totals(self) -> tuple[int, int]:
        """How many matches there are, and their size in bytes."""
        [(stored, size)], _ = await self._searches.run("SELECT count(*), sum(size) FROM matches")
        return stored, size or 0

    async def ping(self) -> None:
        await self._reads.run("SELECT id FROM servers LIMIT 1")

    # Seats

    async def visit(self, match_id: str, seat: Seat, is_streaming: bool) -> None:
        """Notes that a seat is here now, and whether it has a stream open at this server."""
        values = {"seat": seat, "server": self._server, "is_streaming": int(is_streaming)}
        await self._writes.run(_VISIT, id=match_id, **values)

    # Servers

    async def report_alive(self) -> bool:
        """False if this server was not listed: it is new, or the others took it for dead."""
        sql = "UPDATE servers SET seen = :now WHERE id = :server"
        if (await self._writes.run(sql, server=self._server)).changed:
            return True
        sql = "INSERT INTO servers VALUES (:server, :now) ON CONFLICT (id) DO NOTHING"
        await self._writes.run(sql, server=self._server)
        return False

    async def drop_silent_servers(self, seconds: float) -> bool:
        """Frees the bots and ends the streams of other servers. True if there were streams."""
        sql = "DELETE FROM servers WHERE id <> :server AND (seen < :now - :seconds OR :seconds = 0)"
        await self._writes.run(sql, server=self._server, seconds=seconds)
        return bool((await self._writes.run(_END_STREAMS)).changed)

    async def leave(self) -> None:
        """Frees this server's bots and ends its streams, so that nobody waits for its silence."""
        await self._writes.run("DELETE FROM servers WHERE id = :server", server=self._server)
        await self._writes.run(_END_STREAMS)

    # Bots

    async def claim_bot(self, match_id: str) -> bool:
        """Whether this server plays the bot that is to move. No other living server then does."""
        sql = f"""
            UPDATE matches SET bot_server = :server
            WHERE id = :id AND awaits_bot = 1 AND (bot_server = :server OR {_BOT_IS_FREE})
        """
        return bool((await self._writes.run(sql, id=match_id, server=self._server)).changed)

    async def unclaimed_bots(self, seconds: float) -> list[str]:
        """The ids of matches, changed in the last `seconds`, whose bot no living server plays."""
        sql = f"""
            SELECT id FROM matches
            WHERE awaits_bot = 1 AND updated > :now - :seconds AND {_BOT_IS_FREE}
        """
        return [match_id for (match_id,) in (await self._searches.run(sql, seconds=seconds)).rows]
