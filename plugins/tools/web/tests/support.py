"""Real servers and their clients, for these tests and for the repository's hosting tests."""

import itertools
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
import psycopg
import pytest

PATIENCE = 90
PEGBOX = [sys.executable, "-c", "from pegbox_cli.main import main; main()"]
PASSWORD = "open-sesame"


def program(name, *folders):
    """The path of a program. Without it the test is skipped, or under CI, fails."""
    path = os.pathsep.join([os.environ["PATH"], *map(str, folders)])
    return shutil.which(name, path=path) or lacking(f"{name} is not installed")


def lacking(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(look):
    """What `look` gives, once that is true."""
    deadline = time.monotonic() + PATIENCE
    while not (seen := look()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return seen


class Postgres:
    """A cluster of the tests' own, on loopback. Root may not run it, and lets `nobody` do so."""

    def __init__(self):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self.programs = Path(program("initdb", *debian)).resolve().parent
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="pegbox-")), free_port()
        self._numbers = itertools.count()
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        (self.folder / "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(self.folder, self._user)
        flags = ["--username=pegbox", "--pwfile=password", "--auth=scram-sha-256", "--no-sync"]
        self._run("initdb", "--pgdata=data", "--encoding=UTF8", "--no-locale", *flags)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        try:
            self.crash()
        finally:
            shutil.rmtree(self.folder)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -c unix_socket_directories="
        self._run("pg_ctl", "start", "--pgdata=data", "--log=log", "--wait", "-o", options)

    def crash(self):
        self._run("pg_ctl", "stop", "--pgdata=data", "--mode=immediate")

    def url(self, name):
        return f"postgresql://pegbox:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        name = f"test_{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as database:
            database.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def new_schema(self):
        """As good as a new database, and much quicker to make and to remove."""
        name = f"test_{next(self._numbers)}"
        with psycopg.connect(self.url("postgres")) as database:
            database.execute(f"CREATE SCHEMA {name}")
        return self.url(f"postgres?options=-csearch_path%3D{name}")

    def _run(self, name, *arguments):
        command, how = [self.programs / name, *arguments], {"cwd": self.folder, "user": self._user}
        subprocess.run(command, **how, check=True, stdout=subprocess.DEVNULL)


@contextmanager
def launched(log, *arguments, **environment):
    """The real command. Its client has the `process`, whose errors go to the file `log`."""
    command = [*PEGBOX, "serve", "--port", "0", "--no-browser", *arguments]
    environment = os.environ | {"PEGBOX_DISABLE": "native"} | environment
    with (
        log.open("a") as errors,
        subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=errors, text=True, env=environment
        ) as process,
    ):
        try:
            greeting = process.stdout.readline()
            assert greeting, log.read_text()
            with Api(httpx.URL(greeting.split()[-1]).port) as client:
                client.process = process
                yield client
        finally:
            process.kill()


class Api(httpx.Client):
    def __init__(self, port, **settings):
        address = f"http://127.0.0.1:{port}/api/"
        super().__init__(
            base_url=address, timeout=PATIENCE, trust_env=False, verify=False, **settings
        )
        self.port = port

    def start(self, game="gomoku", players=("human", "human"), options=None, **more):
        wish = {"game": game, "players": players, "options": options or {}, **more}
        return self.sit(self.post("matches", json=wish).raise_for_status().json())

    def outside(self, path):
        return self.get(self.base_url.join(path))

    def sit(self, made):
        path = f"matches/{made['id']}"
        joined = [self.post(f"{path}/join", json={"invite": i}).json() for i in made["invites"]]
        return Sitting(self, made["id"], {each["seat"]: each["token"] for each in joined})


class Sitting:
    """One match as its clients use it. A seat of None is a spectator."""

    def __init__(self, api, match_id, tokens):
        self.api, self.id, self.tokens = api, match_id, tokens

    def ask(self, seat, route="", method="GET", body=None, **query):
        url, headers = f"matches/{self.id}{route}", self.headers(seat)
        return self.api.request(method, url, json=body, params=query, headers=headers)

    def headers(self, seat):
        return {} if seat is None else {"authorization": f"Bearer {self.tokens[seat]}"}

    def view(self, seat=None, **query):
        return self.ask(seat, **query).raise_for_status().json()

    def move(self, seat, move, step):
        return self.ask(seat, "/moves", "POST", {"move": move, "step": step})

    def play(self, moves):
        for move in moves.split():
            now = self.view()
            self.move(now["turn"], move, now["step"]).raise_for_status()
        return self

    def undo(self, seat):
        return self.ask(seat, "/undo", "POST", {"step": self.view()["step"]})

    def hand(self, by, seat, player="human", **more):
        return self.ask(by, f"/seats/{seat}", "POST", {"player": player, **more})

    def join(self, invite, **more):
        return self.ask(None, "/join", "POST", {"invite": invite, **more})

    def reseat(self, by, seat, name):
        """Gets a new invite, and keeps its token under `name`."""
        invite = self.hand(by, seat).raise_for_status().json()["invite"]
        self.tokens[name] = self.join(invite).raise_for_status().json()["token"]

    def present(self):
        return [player["present"] for player in self.view()["players"]]

    def through(self, api):
        return Sitting(api, self.id, self.tokens)

    @contextmanager
    def events(self, seat, **headers):
        url, headers = f"matches/{self.id}/events", self.headers(seat) | headers
        with self.api.stream("GET", url, headers=headers) as got:
            lines = got.raise_for_status().iter_lines()
            yield (json.loads(line[6:]) for line in lines if line.startswith("data: "))

    def wait_for(self, condition, seat=None):
        deadline = time.monotonic() + PATIENCE
        while not condition(view := self.view(seat)):
            assert time.monotonic() < deadline, view
            time.sleep(0.05)
        return view
