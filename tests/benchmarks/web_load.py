"""Load a real `pegbox serve` on loopback with many matches, each at a move a second.

    python tests/benchmarks/web_load.py [--matches 200] [--seconds 60]

The matches are spread over all installed games. Both seats are people who behave like the page:
each follows its event stream, and posts a random legal move when its second comes round. A
finished match is replaced. Times count from when a move was due, so a backlog counts too.
"""

import argparse
import asyncio
import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import quantiles
from urllib.parse import urlsplit

import psutil
from pydantic_core import from_json

PEGBOX = Path(sys.executable).with_name("pegbox")


class Connection:
    """Just enough HTTP. A full client would take more CPU than the server that it measures."""

    def __init__(self, reader, writer):
        self.reader, self.writer = reader, writer

    @classmethod
    async def open(cls, port):
        return cls(*await asyncio.open_connection("127.0.0.1", port, limit=1 << 22))

    async def start(self, path, body, token):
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

    async def event(self):
        while True:
            size = int(await self.reader.readline(), 16)
            chunk = await self.reader.readexactly(size + 2)
            if chunk.startswith(b"data: "):
                return chunk.removeprefix(b"data: ")


async def sit_down(port, connection, game):
    wish = {"game": game["id"], "players": ["human"] * len(game["seats"])}
    made = from_json(await connection.ask("matches", wish))
    path, tokens, streams = f"matches/{made['id']}", [], []
    for invite in made["invites"]:
        tokens.append(from_json(await connection.ask(f"{path}/join", {"invite": invite}))["token"])
    for token in tokens:
        streams.append(await Connection.open(port))
        await streams[-1].start(f"{path}/events", None, token)
    return path, tokens, streams, [await stream.event() for stream in streams]


async def play(port, connection, game, table, due, end, answered, delivered):
    chooser = random.Random(due)
    path, tokens, streams, events = table
    turn = from_json(events[0])["turn"]
    while due < end:
        view = from_json(events[turn])
        move = {"move": chooser.choice(view["legal"]), "step": view["step"]}
        await asyncio.sleep(due - time.perf_counter())
        answer = await connection.ask(f"{path}/moves", move, tokens[turn])
        answered.append(time.perf_counter() - due)
        events = [await stream.event() for stream in streams]
        delivered.append(time.perf_counter() - due)
        due += 1
        if (turn := from_json(answer)["turn"]) is None:
            for stream in streams:
                stream.writer.close()
            path, tokens, streams, events = await sit_down(port, connection, game)
            turn = from_json(events[0])["turn"]


async def load(port, server, matches, seconds):
    connections = [await Connection.open(port) for _ in range(matches)]
    listed = from_json(await connections[0].ask("games"))
    games = [from_json(await connections[0].ask(f"games/{game['id']}")) for game in listed]
    seated = [(c, games[n % len(games)]) for n, c in enumerate(connections)]
    tables = [await sit_down(port, *pair) for pair in seated]
    answered, delivered, memory = [], [], 0
    start, cpu, arrivals = time.perf_counter() + 1, sum(server.cpu_times()[:2]), random.Random(1)
    playing = asyncio.gather(
        *(
            play(
                port, *pair, table, start + arrivals.random(), start + seconds, answered, delivered
            )
            for pair, table in zip(seated, tables, strict=True)
        )
    )
    while not playing.done():
        memory = max(memory, sum(p.memory_info().rss for p in (server, *server.children(True))))
        await asyncio.wait([playing], timeout=1)
    await playing

    print(f"{matches} matches of {len(games)} games for {seconds} s: {len(answered):,} moves")
    for name, times in (("answered", answered), ("seen by all seats", delivered)):
        cuts = [1000 * cut for cut in quantiles(times, n=100)]
        within = sum(taken <= 0.1 for taken in times) / len(times)
        print(f"{name}: median {cuts[49]:.1f} ms, 99% {cuts[98]:.1f} ms, {within:.2%} in 100 ms")
    cpu = sum(server.cpu_times()[:2]) - cpu
    print(f"server: {memory / 1e6:.0f} MB at most, {1000 * cpu / len(answered):.2f} CPU ms a move")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=60)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        command = [PEGBOX, "serve", "--port", "0", "--no-browser", "--db", Path(folder, "load.db")]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                port = urlsplit(server.stdout.readline().split()[-1]).port
                asyncio.run(load(port, psutil.Process(server.pid), given.matches, given.seconds))
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
