"""Opening, refusing, migrating and copying databases."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from pegbox_web.command import copy_db
from pegbox_web.errors import ServeError
from pegbox_web.storage.database import VERSION, open_database
from pegbox_web.storage.postgres import _parse

from .support import PASSWORD, free_port

SAMPLES = Path(__file__).parent
DAMAGED_ROWS = """
    INSERT INTO matches VALUES ('torn', 1, '', 1, 0, '{"chairs": [', '{}');
    INSERT INTO matches VALUES ('noise', 'x', x'00ff', 'y', 'z', CAST(x'ff00' AS TEXT), x'00');
    INSERT INTO matches SELECT 'half', 1, client, 1, 0, details, '{"st' FROM matches LIMIT 1;
"""


@pytest.fixture
def sample(tmp_path, run_sql):
    def make(version, more=""):
        script = (SAMPLES / f"version-{version}.sql").read_text()
        run_sql(path := tmp_path / "sample.sqlite", script + more)
        return path

    return make


def check_sample(api):
    table = api.sit({"id": "sample", "invites": ["sample-invite"]})
    table.tokens[0] = "sample-token"
    view = table.wait_for(lambda view: view["turn"] == 0, seat=0)  # the bot was to move
    assert [step["text"] for step in view["history"][:2]] == ["xd4", "pass"]
    assert [player["name"] for player in view["players"]] == ["Owl", "Fox", ""]
    assert table.view(1, step=0)["pieces"]["a1"] == "red"
    assert table.move(0, view["legal"][0], view["step"]).status_code == 200


def copy(*arguments):
    return CliRunner().invoke(copy_db, list(map(str, arguments)), catch_exceptions=False).output


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_each_version_carries_on(serve, sample, version):
    check_sample(serve(sample(version)))


def test_each_version_carries_on_in_postgres(serve, postgres, run_sql):
    run_sql(url := postgres.new_database(), (SAMPLES / "version-2.postgres.sql").read_text())
    check_sample(serve(url))


def test_damaged_rows_of_version_1_are_kept_and_stop_nothing(serve, sample):
    api = serve(path := sample(1, DAMAGED_ROWS))
    check_sample(api)
    assert len(api.get("matches").json()) == 4
    with closing(sqlite3.connect(path)) as database:
        [(details,)] = database.execute("SELECT details FROM matches WHERE id = 'torn'")
    assert details == '{"chairs": ['
    for name in ("torn", "noise", "half"):
        assert api.delete(f"matches/{name}").status_code == 204


def test_a_migration_that_fails_leaves_version_1(sample, monkeypatch):
    before = (path := sample(1)).read_bytes()
    monkeypatch.setattr("pegbox_web.storage.migration._REWRITE", "fail")
    with pytest.raises(ServeError, match="syntax error"):
        open_database(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize(("version", "more", "rows"), [(1, DAMAGED_ROWS, 4), (2, "", 1)], ids="12")
def test_one_command_copies_sqlite_into_postgres(serve, sample, postgres, version, more, rows):
    before, url = (path := sample(version, more)).read_bytes(), postgres.new_schema()
    assert copy(path, url).endswith(f": {rows}. There already: 0.\n")
    check_sample(api := serve(url))
    assert copy(path, url).endswith(f": 0. There already: {rows}.\n")
    assert len(api.get("matches").json()) == rows
    assert api.get("matches/sample").json()["step"] > 2
    assert path.read_bytes() == before
    assert PASSWORD not in copy(url, path) + copy(path, url)


def test_a_file_in_use_is_neither_served_again_nor_copied(launch, tmp_path):
    launch()
    (link := tmp_path / "link.sqlite").symlink_to("matches.sqlite")
    for attempt in (lambda: open_database(link), lambda: copy(link, tmp_path / "new.sqlite")):
        with pytest.raises(ServeError, match="another server is using"):
            attempt()


def test_a_killed_server_loses_no_move_and_keeps_no_token(launch, tmp_path):
    api = launch()
    made = api.post("matches", json={"game": "gomoku", "players": ["human"] * 2}).json()
    table = api.sit(made).play("e5 a1")
    with table.events(0):
        assert table.move(0, "b1", 2).status_code == 200
        api.process.kill()
    written = api.process.stdout.read().encode() + b"".join(
        map(Path.read_bytes, tmp_path.iterdir())
    )
    assert made["id"].encode() in written
    for secret in (*made["invites"], *table.tokens.values()):
        assert len(secret) >= 32
        assert secret.encode() not in written

    table.api = launch()
    assert table.present() == [False, False]
    assert table.view(1)["pieces"] == {"e5": "black", "a1": "white", "b1": "black"}
    assert table.move(1, "c1", 3).status_code == 200


def test_a_server_that_starts_on_a_full_disk_tidies_up_later(serve, sample, run_sql):
    full = "CREATE TRIGGER full_disk BEFORE INSERT ON servers BEGIN SELECT RAISE(FAIL, 'full'); END"
    api = serve(path := sample(2, full), takeover_seconds=0.3)
    assert api.get("matches/sample").json()["players"][0]["present"]  # at a server long dead
    run_sql(path, "DROP TRIGGER full_disk")
    check_sample(api)
    assert not api.get("matches/sample").json()["players"][0]["present"]


def test_a_newer_database_is_refused(database, run_sql):
    open_database(database).close()
    is_url = isinstance(database, str)
    run_sql(database, "UPDATE pegbox SET version = 9" if is_url else "PRAGMA user_version = 9")
    with pytest.raises(ServeError, match="version 9, which needs a newer pegbox"):
        open_database(database)


def test_another_programs_database_is_refused_and_left_alone(database, run_sql, tmp_path):
    run_sql(database, "CREATE TABLE matches (brand TEXT)")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(ServeError, match="the database of another program"):
        open_database(database)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_file_that_is_no_database_is_refused(tmp_path):
    (path := tmp_path / "letter.txt").write_text("Shopping:\n" * 20)
    with pytest.raises(ServeError, match=r"letter\.txt as the database: file is not a database"):
        open_database(path)


def test_without_psycopg_the_extra_is_named(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.delitem(sys.modules, "pegbox_web.storage.postgres", raising=False)
    with pytest.raises(ServeError, match=r"pip install \"\.\[postgres\]\""):
        open_database("postgresql://127.0.0.1/pegbox")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://pegbox:hush@127.0.0.1:{live}/postgres",
        "postgres://pegbox:hush@127.0.0.1:{dead}/postgres",
        "postgresql://127.0.0.1:{live}/postgres?user=pegbox&password=hush",
        "postgresql://pegbox:hush%zz@127.0.0.1:{live}/postgres",
        "postgresql://pegbox:a@hush@127.0.0.1:{live}/postgres",
        "postgresql://127.0.0.1:hush/hush@127.0.0.1:{live}/postgres",
        "postgresql://127.0.0.1:hush",
        "postgresql://pegbox:hush@[::1/postgres",
        "postgresql+psycopg://pegbox:hush@127.0.0.1:{live}/postgres",
        "postgresql:/pegbox:hush@127.0.0.1:{live}/postgres",
        "host=127.0.0.1 password=hush",
    ],
)
def test_no_refusal_shows_a_password(postgres, monkeypatch, tmp_path, url):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ServeError) as refusal:
        open_database(url.format(live=postgres.port, dead=free_port()))
    assert "hush" not in str(refusal.value)
    assert list(tmp_path.iterdir()) == []


def test_the_end_of_a_password_is_not_taken_for_the_host():
    with pytest.raises(ServeError, match="written as %40"):
        _parse("postgresql://127.0.0.1?password=a@hush")
