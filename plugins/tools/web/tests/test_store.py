"""One suite for both databases."""

import asyncio
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

import pegbox
from pegbox_web.storage.chair import Chair, Claim
from pegbox_web.storage.database import open_database
from pegbox_web.storage.entry import Entry, UndoEnd
from pegbox_web.storage.store import Store

from .support import eventually

PERSON = Chair(player="human", name="Zoë 🦉", claims=(Claim(token="digest", is_lasting=True),))
BOT = Chair(player="random")
REFUSE_MOVES = {
    Path: (
        "CREATE TRIGGER full_disk BEFORE UPDATE OF revision ON matches WHEN NEW.revision > {} "
        "BEGIN SELECT RAISE(FAIL, 'disk full'); END",
        "DROP TRIGGER full_disk",
    ),
    str: (
        "ALTER TABLE matches ADD CONSTRAINT full_disk CHECK (revision <= {})",
        "ALTER TABLE matches DROP CONSTRAINT full_disk",
    ),
}


def new_entry(*chairs, **fields):
    blank = Entry(client="192.0.2.1", chairs=chairs or (PERSON, BOT), **fields)
    return blank.following(pegbox.Match(pegbox.load("gomoku")))


@pytest.fixture
def run():
    with asyncio.Runner() as runner:
        yield runner.run


@pytest.fixture
def store(database):
    with closing(Store(open_database(database))) as opened:
        yield opened


@pytest.fixture
def other(store):
    """Another server's store."""
    with closing(Store(store.database)) as opened:
        yield opened


def test_an_entry_comes_back_as_it_was(store, run):
    entry = new_entry(undo=(0,), undo_end=UndoEnd(0, 1, "moved", "turn"), notice="\0 ' %s :now")
    run(store.add(entry))
    assert run(store.load(entry.id)) == (entry, {})
    assert run(store.load(entry.id, entry))[0] is entry
    assert run(store.latest([entry.id, "another"], 5, 0)) == [replace(entry, record={})]
    assert (run(store.count("192.0.2.1")), run(store.count("192.0.2.2"))) == ((1, 1), (0, 0))
    assert run(store.totals())[0] == 1
    run(store.delete(entry.id))
    assert (run(store.load(entry.id)), run(store.totals())) == (None, (0, 0))


def test_of_racing_saves_one_counts_and_may_be_repeated(store, other, run):
    run(store.add(entry := new_entry()))
    rivals = [replace(entry, revision=2, notice=str(number)) for number in range(6)]

    async def race():
        stores = [store, other] * 3
        return await asyncio.gather(*map(Store.save, stores, rivals))

    counted = run(race())
    assert counted.count(True) == 1
    assert run(store.load(entry.id))[0] == (winner := rivals[counted.index(True)])
    assert run(store.save(winner))
    assert not run(store.save(replace(entry, revision=4)))


def test_a_silent_server_loses_its_bots_and_its_streams(store, other, run):
    run(store.add(entry := new_entry(BOT, PERSON)))
    assert [run(each.report_alive()) for each in (store, other, other)] == [False, False, True]
    assert run(store.unclaimed_bots(600)) == [entry.id]
    assert [run(each.claim_bot(entry.id)) for each in (other, store, other)] == [True, False, True]
    run(other.visit(entry.id, 1, is_streaming=True))
    run(store.visit(entry.id, 1, is_streaming=False))
    assert not run(store.drop_silent_servers(600))
    assert run(store.unclaimed_bots(600)) == []
    assert run(store.load(entry.id))[1][1].is_present

    assert run(store.drop_silent_servers(0))
    assert not run(store.load(entry.id))[1][1].is_present
    assert run(store.claim_bot(entry.id))
    assert not run(other.report_alive())


def test_only_untouched_matches_expire(store, run):
    old, visited, watched = (new_entry(updated=1) for _ in range(3))
    for entry in (old, visited, watched, new_entry()):
        run(store.add(entry))
    run(store.visit(visited.id, 0, is_streaming=False))
    run(store.visit(watched.id, 0, is_streaming=True))
    assert run(store.expire(600, 10)) == [old.id]
    assert len(run(store.expire(-600, 10))) == 2
    assert [entry.id for entry in run(store.latest(None, 10, 0))] == [watched.id]


def test_a_match_that_is_visited_just_in_time_does_not_expire(store, run):
    async def race():
        expired, _ = await asyncio.gather(store.expire(600, 10), store.visit(old.id, 0, True))
        return expired

    run(store.add(old := new_entry(updated=1)))
    assert run(race()) == []
    assert run(store.load(old.id))


@pytest.mark.parametrize(
    "damage",
    [
        "details = '{'",
        "details = '[]'",
        "details = replace(details, 'chairs', 'chars')",
        "details = replace(details, '\"turn\": 0', '\"turn\": 7')",
        r"details = replace(details, '\udd89', '')",  # half of the owl
        "record = '{\"steps\": ['",
        "record = replace(record, 'info', 'inf')",
    ],
)
def test_a_damaged_row_spoils_no_list_and_can_be_removed(
    store, run, run_sql, database, serve, damage
):
    good, bad = new_entry(), new_entry()
    for entry in (good, bad):
        run(store.add(entry))
    store.close()
    run_sql(database, f"UPDATE matches SET {damage} WHERE id = '{bad.id}'")
    api = serve(database)
    listed = {match["id"]: match["damaged"] for match in api.get("matches").json()}
    assert listed == {good.id: False, bad.id: damage.startswith("details")}
    for route in ("", "/events", "/file"):
        answer = api.get(f"matches/{bad.id}{route}")
        assert (answer.status_code, "damaged" in answer.text) == (422, True)
    assert api.delete(f"matches/{bad.id}").status_code == 204
    assert len(api.get("matches").json()) == 1


def test_a_full_disk_takes_no_move_and_a_bot_tries_again(serve, database, run_sql, caplog):
    fill, empty = REFUSE_MOVES[str if isinstance(database, str) else Path]
    table = serve(database).start(players=["human", "random"])
    run_sql(database, fill.format(2))
    assert table.move(0, "e5", 0).status_code == 503
    assert table.view()["pieces"] == {}
    run_sql(database, f"{empty}; {fill.format(3)}")
    with table.events(0) as events:
        caplog.clear()
        assert table.move(0, "a1", 0).json()["pieces"] == {"a1": "black"}
        eventually(lambda: "the database cannot be used" in caplog.text)
        run_sql(database, empty)
        assert next(view for view in events if view["step"] == 2)["notice"] is None
