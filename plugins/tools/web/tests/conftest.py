import json
import sqlite3
from contextlib import ExitStack, closing, contextmanager
from threading import Thread

import psycopg
import pytest

import pegbox
from pegbox_web import network
from pegbox_web.server import Server
from pegbox_web.service import Service
from pegbox_web.settings import Limits, Settings

from .support import Api, Postgres, launched

DATABASES = ["sqlite", "postgres"]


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


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as cluster:
        yield cluster


def _new_database(request, folder):
    if getattr(request, "param", "sqlite") == "sqlite":
        return folder / "matches.sqlite"
    return request.getfixturevalue("postgres").new_schema()


def pytest_generate_tests(metafunc):
    """A test runs on both databases if it asks for `database`, or its module says `ON_BOTH`."""
    if "database" in metafunc.fixturenames:
        metafunc.parametrize("database", DATABASES, indirect=True)
    if "api" in metafunc.fixturenames and hasattr(metafunc.module, "ON_BOTH"):
        metafunc.parametrize("api", DATABASES, indirect=True, scope="module")


@pytest.fixture
def database(request, tmp_path):
    return _new_database(request, tmp_path)


@pytest.fixture
def run_sql():
    def run(database, script):
        if isinstance(database, str):
            with psycopg.connect(database) as connection:
                connection.execute(script)
        else:
            with closing(sqlite3.connect(database)) as connection:
                connection.executescript(script)

    return run


@pytest.fixture(scope="module")
def api(request, tmp_path_factory):
    database = _new_database(request, tmp_path_factory.mktemp("web"))
    with _serving(Settings(database=database)) as client:
        yield client


@pytest.fixture
def serve(tmp_path):
    """Starts a server of the test's own in this process. Keywords are settings, or limits."""
    with ExitStack() as stack:

        def start(database=tmp_path / "matches.sqlite", **given):
            limits = {name: given.pop(name) for name in list(given) if hasattr(Limits, name)}
            settings = Settings(database=database, limits=Limits(**limits), **given)
            return stack.enter_context(_serving(settings))

        yield start


@pytest.fixture
def launch(tmp_path):
    """Starts the real command, whose errors go to server.log."""
    with ExitStack() as stack:

        def start(*arguments, **environment):
            environment = {"PEGBOX_DB": str(tmp_path / "matches.sqlite")} | environment
            return stack.enter_context(launched(tmp_path / "server.log", *arguments, **environment))

        yield start


@pytest.fixture
def stored(tmp_path):
    """Reads a match's record from the database of `serve` or `launch`."""

    def read(match_id):
        with closing(sqlite3.connect(tmp_path / "matches.sqlite")) as database:
            [(record,)] = database.execute("SELECT record FROM matches WHERE id = ?", [match_id])
        return json.loads(record)

    return read
