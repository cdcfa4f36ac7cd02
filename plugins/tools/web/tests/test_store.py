import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from pegbox_web.errors import ServeError
from pegbox_web.storage.store import Store

SAMPLE = Path(__file__).with_name("version-1.sql")


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def test_a_killed_server_loses_no_move_and_keeps_no_token(launch, tmp_path):
    api = launch()
    made = api.post("matches", json={"game": "gomoku", "players": ["human"] * 2}).json()
    table = api.sit(made).play("e5 a1")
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
    assert table.view(1)["pieces"] == {"e5": "black", "a1": "white", "b1": "black"}
    assert table.move(1, "c1", 3).status_code == 200


def test_a_database_of_version_1_carries_on(serve, tmp_path):
    run_sql(tmp_path / "matches.sqlite", SAMPLE.read_text())
    api = serve()
    table = api.sit({"id": "sample", "invites": ["sample-invite"]})
    table.tokens[0] = "sample-token"
    view = table.wait_for(lambda view: view["turn"] == 0, seat=0)  # the bot was to move
    assert [step["text"] for step in view["history"][:2]] == ["xd4", "pass"]
    assert [player["name"] for player in view["players"]] == ["Owl", "Fox", ""]
    assert table.view(1, step=0)["pieces"]["a1"] == "red"


def test_a_move_that_cannot_be_saved_does_not_count(serve, tmp_path):
    table, database = serve().start(), tmp_path / "matches.sqlite"
    fail = "CREATE TRIGGER full BEFORE UPDATE ON matches BEGIN SELECT RAISE(FAIL, 'disk full'); END"
    run_sql(database, fail)
    assert table.move(0, "e5", 0).status_code == 503
    assert table.view()["pieces"] == {}
    run_sql(database, "DROP TRIGGER full")
    assert table.move(0, "a1", 0).json()["pieces"] == {"a1": "black"}


def test_two_servers_on_one_database_do_not_overwrite_each_other(serve):
    one, other = serve(), serve()
    table = one.start()
    other.get(f"matches/{table.id}")
    table.play("e5").api = other
    assert table.move(0, "a1", 0).status_code == 409
    assert table.view()["pieces"] == {"e5": "black"}


@pytest.mark.parametrize(
    ("script", "words"),
    [
        (f"{SAMPLE.read_text()} PRAGMA user_version = 2", "version 2, which needs a newer pegbox"),
        ("CREATE TABLE recipes (name)", "the database of another program"),
    ],
    ids=["newer", "foreign"],
)
def test_another_database_is_refused_and_left_alone(tmp_path, script, words):
    run_sql(path := tmp_path / "other.sqlite", script)
    before = path.read_bytes()
    with pytest.raises(ServeError, match=words):
        Store(path)
    assert path.read_bytes() == before


def test_a_file_that_is_no_database_is_refused(tmp_path):
    (path := tmp_path / "letter.txt").write_text("Shopping:\n" * 20)
    with pytest.raises(ServeError, match=r"letter\.txt as the database: file is not a database"):
        Store(path)
