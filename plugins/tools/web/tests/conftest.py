import json
import sqlite3
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from threading import Thread

import httpx
import pytest

import pegbox
from pegbox_web import network
from pegbox_web.server import Server
from pegbox_web.service import Service
from pegbox_web.settings import Limits, Settings

PATIENCE = 90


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

    def sit(self, made):
        path = f"matches/{made['id']}"
        joined = [self.post(f"{path}/join", json={"invite": i}).json() for i in made["invites"]]
        return Table(self, made["id"], {each["seat"]: each["token"] for each in joined})


class Table:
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

    @contextmanager
    def events(self, seat):
        with self.api.stream("GET", f"matches/{self.id}/events", headers=self.headers(seat)) as got:
            lines = got.raise_for_status().iter_lines()
            yield (json.loads(line[6:]) for line in lines if line.startswith("data: "))

    def wait_for(self, condition, seat=None):
        deadline = time.monotonic() + PATIENCE
        while not condition(view := self.view(seat)):
            assert time.monotonic() < deadline, view
            time.sleep(0.05)
        return view


@contextmanager
def _serving(settings):
    with network.listen(network.LOOPBACK, 0) as listener:
        server = Server(Service(settings))
        thread = Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            with Api(listener.getsockname()[1]) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(autouse=True)
def _children_do_not_compile(monkeypatch):
    pegbox.games()  # this process has read the variable by now, and keeps all its plugins
    monkeypatch.setenv("PEGBOX_DISABLE", "native")


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    with _serving(Settings(database=tmp_path_factory.mktemp("web") / "shared.sqlite")) as client:
        yield client


@pytest.fixture
def serve(tmp_path):
    """Starts a server of the test's own in this process. Keywords are limits."""
    with ExitStack() as stack:

        def start(lan_hosts=(), **limits):
            database = tmp_path / "matches.sqlite"
            settings = Settings(database=database, lan_hosts=lan_hosts, limits=Limits(**limits))
            return stack.enter_context(_serving(settings))

        yield start


@pytest.fixture
def launch(tmp_path):
    """Starts the real command. Its client has the `process`, whose errors go to server.log."""
    with ExitStack() as stack:

        def start(*arguments):
            program = [sys.executable, "-c", "from pegbox_cli.main import main; main()", "serve"]
            flags = ["--port", "0", "--no-browser", "--db", tmp_path / "matches.sqlite"]
            log = stack.enter_context((tmp_path / "server.log").open("a"))
            process = stack.enter_context(
                subprocess.Popen(
                    [*program, *flags, *arguments], stdout=subprocess.PIPE, stderr=log, text=True
                )
            )
            stack.callback(process.kill)
            client = stack.enter_context(Api(httpx.URL(process.stdout.readline().split()[-1]).port))
            client.process = process
            return client

        yield start


@pytest.fixture
def stored(tmp_path):
    """Reads a match's record from the database of `serve` or `launch`."""

    def read(match_id):
        with closing(sqlite3.connect(tmp_path / "matches.sqlite")) as database:
            [(record,)] = database.execute("SELECT record FROM matches WHERE id = ?", [match_id])
        return json.loads(record)

    return read
