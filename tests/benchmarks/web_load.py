"""Load real servers on loopback with many matches, each at a move a second.

    python tests/benchmarks/web_load.py [--matches 200] [--seconds 60] [--postgres]

It starts one server with SQLite, or with --postgres, a PostgreSQL cluster and two servers.
The matches are spread over all installed games. Both seats are people who behave like the page:
each follows its event stream, and posts a random legal move when its second comes round. With
two servers, the seats' streams are at different ones, and each move goes to either. A finished
match is replaced. Times count from when a move was due, so a backlog counts too.
"""

import argparse
import asyncio
import json
import random
import runpy
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import quantiles

import psutil
import psycopg
from pydantic_core import from_json

SUPPORT = runpy.run_path(str(Path(__file__).parents[2] / "plugins/tools/web/tests/support.py"))
STATISTICS_SECONDS = 11  # PostgreSQL's idle sessions report this late
DATABASE_WORK = """
    SELECT xact_commit AS transactions, tup_inserted + tup_updated AS "rows written",
        pg_current_wal_lsn() - '0/0' AS "bytes of WAL"
    FROM pg_stat_database WHERE datname = current_database()
"""


class Connection:
    """Just enough HTTP. A full client would take more CPU than the server that it measures."""

    def __init__(self, port, reader, writer):
        self.port, self.reader, self.writer = port, reader, writer
        self.used = time.monotonic()

    @classmethod
    async def open(cls, port):
        return cls(port, *await asyncio.open_connection("127.0.0.1", port, limit=1 << 22))

    async def start(self, path, body, token):
        if time.monotonic() - self.used > 30:  # the server closes what is idle for a minute
            self.writer.close()
            again = await self.open(self.port)
            self.reader, self.writer = again.reader, again.writer
        self.used = time.monotonic()
        data = b"" if body is None else json.dumps(body).encode()
        lines = [
            f"{'GET' if body is None else 'POST'} /api/{path} HTTP/1.1",
            "host: 127.0.0.1",
            "content-type: application/json",
            f"content-length: {len(data)}",
            *([f"authorization: Bearer {token}"] if token else []),
        ]
        self.writer.write("\r\n".join([*lines, "", ""]).encode() + data)
        head = await self.reader.readuntil(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 200"), head
        return head

    async def ask(self, path, body=None, token=None):
        head = await self.start(path, body, token)
        length = int(head.partition(b"content-length:")[2].split()[0])
        return await self.reader.readexactly(length)

    async def event(self, step):
        """The first view of this step. Others only tell who has come."""
        while True:
            size = int(await self.reader.readline(), 16)
            chunk = await self.reader.readexactly(size + 2)
            if b'"step":%d,' % step in chunk:
                return chunk.removeprefix(b"data: ")


async def sit_down(ports, connection, game):
    wish = {"game": game["id"], "players": ["human"] * len(game["seats"])}
    made = from_json(await connection.ask("matches", wish))
    path, tokens, streams = f"matches/{made['id']}", [], []
    for invite in made["invites"]:
        tokens.append(from_json(await connection.ask(f"{path}/join", {"invite": invite}))["token"])
    for seat, token in enumerate(tokens):
        streams.append(await Connection.open(ports[seat % len(ports)]))
        await streams[-1].start(f"{path}/events", None, token)
    step = from_json(await connection.ask(path))["step"]  # chance may have begun
    return path, tokens, streams, [await stream.event(step) for stream in streams]


async def play(ports, connections, game, table, due, end, answered, delivered):
    chooser = random.Random(due)
    path, tokens, streams, events = table
    turn = from_json(events[0])["turn"]
    while due < end:
        view, connection = from_json(events[turn]), chooser.choice(connections)
        move = {"move": chooser.choice(view["legal"]), "step": view["step"]}
        await asyncio.sleep(due - time.perf_counter())
        answer = await connection.ask(f"{path}/moves", move, tokens[turn])
        answered.append(time.perf_counter() - due)
        view = from_json(answer)
        events = [await stream.event(view["step"]) for stream in streams]
        delivered.append(time.perf_counter() - due)
        due += 1
        if (turn := view["turn"]) is None:
            for stream in streams:
                stream.writer.close()
            path, tokens, streams, events = await sit_down(ports, connection, game)
            turn = from_json(events[0])["turn"]


def family(process):
    return [process, *process.children(recursive=True)]


def cpu_milliseconds(processes):
    """With their children, whether running or ended."""
    return 1000 * sum(sum(each.cpu_times()[:4]) for one in processes for each in family(one))


def work_so_far(servers, cluster, url):
    work = {"CPU ms of the servers": cpu_milliseconds(servers)}
    if cluster:
        pid = int((cluster.folder / "data/postmaster.pid").read_text().split()[0])
        work["CPU ms of PostgreSQL"] = cpu_milliseconds([psutil.Process(pid)])
        with psycopg.connect(url, row_factory=psycopg.rows.dict_row) as database:
            work |= database.execute(DATABASE_WORK).fetchone()
    return work


async def load(clients, cluster, url, matches, seconds):
    ports = [client.port for client in clients]
    servers = [psutil.Process(client.process.pid) for client in clients]
    games = [
        clients[0].get(f"games/{game['id']}").json() for game in clients[0].get("games").json()
    ]
    games = [games[number % len(games)] for number in range(matches)]
    connections = [[await Connection.open(port) for port in ports] for _ in games]
    tables = [await sit_down(ports, c[0], game) for c, game in zip(connections, games, strict=True)]
    await asyncio.sleep(STATISTICS_SECONDS if cluster else 0)

    answered, delivered, memory, before = [], [], 0, work_so_far(servers, cluster, url)
    start, arrivals = time.perf_counter() + 1, random.Random(1)
    playing = asyncio.gather(
        *(
            play(ports, *each, start + arrivals.random(), start + seconds, answered, delivered)
            for each in zip(connections, games, tables, strict=True)
        )
    )
    while not playing.done():
        memory = max(memory, *(sum(p.memory_info().rss for p in family(s)) for s in servers))
        await asyncio.wait([playing], timeout=1)
    await playing
    await asyncio.sleep(STATISTICS_SECONDS if cluster else 0)

    print(f"{matches} matches for {seconds} s: {len(answered):,} moves")
    for name, times in (("answered", answered), ("seen by all seats", delivered)):
        cuts = [1000 * cut for cut in quantiles(times, n=100)]
        shares = (
            f"{sum(t <= ms / 1000 for t in times) / len(times):.2%} in {ms} ms" for ms in (100, 200)
        )
        print(f"{name}: median {cuts[49]:.1f} ms, 99% {cuts[98]:.1f} ms, {', '.join(shares)}")
    print(f"a server's memory: {memory / 1e6:.0f} MB at most")
    for name, after in work_so_far(servers, cluster, url).items():
        print(f"for a move: {(after - before[name]) / len(answered):,.2f} {name}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--postgres", action="store_true")
    given = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        stack.callback(lambda: print((folder / "log").read_text(), end=""))
        cluster = stack.enter_context(SUPPORT["Postgres"]()) if given.postgres else None
        url = cluster.new_database() if cluster else folder / "load.sqlite"
        flags = ["--db", url, *(["--public-url", "https://play.example.org"] if cluster else [])]
        clients = [
            stack.enter_context(SUPPORT["launched"](folder / "log", *flags))
            for _ in range(2 if cluster else 1)
        ]
        asyncio.run(load(clients, cluster, url, given.matches, given.seconds))


if __name__ == "__main__":
    main()
