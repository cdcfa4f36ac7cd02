import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import httpx
import psycopg
import pytest


@pytest.fixture
def pair(site):
    """One match, as seen through each server."""

    def start(*arguments, **more):
        one = site.servers[0].start(*arguments, **more)
        return one, one.through(site.servers[1])

    return start


def until(events, condition):
    return next(view for view in events if condition(view))


def test_changes_and_presence_reach_the_other_servers_streams(pair):
    one, other = pair()
    with other.events(1) as events:
        with one.events(0):
            until(events, lambda view: view["players"][0]["present"])
            one.play("e5")
            assert next(events)["pieces"] == {"e5": "black"}
            assert other.hand(1, 0, "random").status_code == 403
        assert next(events)["players"][0]["present"] is False
        one.reseat(1, 1, "new")
        assert list(events) == []
    with other.events("new") as events:
        next(events)
        assert one.ask(0, method="DELETE").status_code == 204
        assert list(events) == []
    assert other.ask("new").status_code == 404


def test_a_client_may_change_server_with_every_request(pair):
    tables = pair("leapfrog")
    for step in range(20):
        view = tables[step % 2].view()
        assert view["step"] == step
        if (turn := view["turn"]) is not None:
            move = tables[1 - step % 2].view(turn)["legal"][0]
            assert tables[1 - step % 2].move(turn, move, step).status_code == 200


def test_a_server_that_has_missed_the_news_judges_by_what_is_stored(site, pair):
    one, other = pair()
    with other.events(1) as events, psycopg.connect(site.database, autocommit=True) as database:
        one.play("e5")
        until(events, lambda view: view["step"] == 1)
        database.execute("ALTER TABLE matches DISABLE TRIGGER changed")
        try:
            for mine, yours in (("a1", "e5"), ("b1", "c1")):  # illegal, then legal, in its copy
                one.undo(0), one.undo(1)
                one.play(mine)
                assert other.move(1, yours, 1).json()["pieces"] == {mine: "black", yours: "white"}
                one.undo(1), one.undo(0)
                assert other.view()["step"] == 1
        finally:
            database.execute("ALTER TABLE matches ENABLE TRIGGER changed")


def test_of_racing_moves_and_rematches_one_counts(pair):
    tables = pair()
    with ThreadPoolExecutor(6) as pool:
        for step, column in enumerate("abcd"):
            race = [
                pool.submit(tables[row % 2].move, step % 2, f"{column}{row}", step)
                for row in range(1, 7)
            ]
            assert sorted(each.result().status_code for each in race) == [200] + [409] * 5
        assert tables[0].view() == tables[1].view()
        tables[0].ask(0, "/resign", "POST")
        answers = pool.map(lambda n: tables[n % 2].ask(n % 2, "/rematch", "POST").json(), range(6))
        assert len({answer["id"] for answer in answers}) == 1


def test_one_server_thinks_about_each_turn_of_a_bot(site, pair):
    before = sum(site.figures("pegbox_bot_turns_total"))
    tables = pair(players=["human", "random"])
    with tables[0].events(None), tables[1].events(None):
        for turn in range(4):
            table, other = tables[turn % 2], tables[1 - turn % 2]
            table.play(table.view(0)["legal"][0])
            other.wait_for(lambda view: view["turn"] == 0)
    assert sum(site.figures("pegbox_bot_turns_total")) - before == 4


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM, signal.SIGSTOP])
def test_another_server_takes_over_a_bot_unasked(site, pair, ending):
    one, other = pair("go", ["human", "strong"], seconds=1)
    with one.events(0) as own, other.events(None) as events:
        one.play("e5")
        one.api.process.send_signal(ending)
        try:
            until(events, lambda view: view["step"] == 2 and not view["players"][0]["present"])
        finally:
            one.api.process.send_signal(signal.SIGCONT)
        if ending == signal.SIGSTOP:  # it was taken for dead, and joins in again
            assert until(events, lambda view: view["players"][0]["present"])["step"] == 2
            assert until(own, lambda view: view["step"] == 2)["pieces"] == other.view()["pieces"]
        elif ending == signal.SIGTERM:
            assert list(own)  # a stream that is cut off would raise
            assert one.api.process.wait(60) == 0
        else:
            one.api.process.wait()


def test_no_acknowledged_move_is_lost_when_the_database_and_a_server_crash(site, pair, support):
    matches, stop = [pair("go", options={"size": 19}) for _ in range(3)], Event()
    acknowledged = [{} for _ in matches]

    def keep_playing(tables, moves):
        for attempt in range(3000):
            if stop.wait(0.02):
                return
            try:
                table = tables[attempt % 2]
                step = table.view()["step"]
                move = f"{'abcdefghjklmnopqrst'[step % 19]}{step // 19 + 1}"
                table.move(step % 2, move, step).raise_for_status()
                moves[step] = move
            except httpx.HTTPError:
                pass

    def wait_for_more():
        counts = [len(moves) + 3 for moves in acknowledged]
        support.eventually(lambda: all(map(int.__le__, counts, map(len, acknowledged))))

    with ThreadPoolExecutor() as pool, matches[0][1].events(0) as events:
        playing = pool.map(keep_playing, matches, acknowledged)
        try:
            wait_for_more()
            site.postgres.crash()
            assert site.servers[1].outside("/health").status_code == 503
            assert site.figures("pegbox_database_up") == [0, 0]
            site.postgres.start()
            wait_for_more()
            site.kill(0)
            wait_for_more()
        finally:
            stop.set()
        list(playing)
        last = matches[0][1].view()["step"]
        assert until(events, lambda view: view["step"] == last)["players"][0]["present"]
    assert site.servers[1].outside("/health").status_code == 200
    for (_, table), moves in zip(matches, acknowledged, strict=True):
        history = dict(enumerate(step["text"] for step in table.view()["history"]))
        assert moves.items() <= history.items()


def test_a_backup_restores_with_its_tokens(site, pair, support, tmp_path):
    table, copy = pair()[0].play("e5"), site.postgres.new_database()
    for name, *arguments in (
        ["pg_dump", "--format=custom", "--file=pegbox.dump", site.database],
        ["pg_restore", "--no-owner", f"--dbname={copy}", "pegbox.dump"],
    ):
        subprocess.run([site.postgres.programs / name, *arguments], cwd=tmp_path, check=True)
    with support.launched(site.log, "--db", copy) as restored:
        assert restored.process.stdout.readline().startswith(
            "Matches are kept in PostgreSQL (test_"
        )
        assert table.through(restored).move(1, "a1", 1).status_code == 200
