"""A server behind a proxy."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from pegbox_web import records

from .support import eventually

PUBLIC = "https://play.example.org/"
WISH = {"game": "gomoku", "players": ["human", "human"]}


def test_not_even_loopback_lists_or_removes_a_match_without_its_id_or_token(serve):
    api = serve(public_url=PUBLIC)
    table = api.start()
    table.tokens["other"] = api.start().tokens[0]
    assert api.get("server").json()["public"] == PUBLIC
    assert api.get("matches").json() == []
    assert len(api.get("matches", params={"id": table.id}).json()) == 1
    statuses = [table.ask(seat, method="DELETE").status_code for seat in (None, "other", 1)]
    assert statuses == [401, 401, 204]


def test_only_the_public_host_and_origin_are_served(serve):
    api = serve(public_url=PUBLIC)
    for host, origin, status in [
        ("play.example.org", "https://play.example.org", 200),
        ("127.0.0.1:8642", "https://play.example.org", 200),
        ("play.example.org", "http://play.example.org", 403),
        ("play.example.org", "https://games.example", 403),
        ("games.example", "https://play.example.org", 403),
    ]:
        assert api.get("games", headers={"host": host, "origin": origin}).status_code == status
    api.headers["host"] = "192.0.2.7:8642"
    assert api.outside("/health").json() == {"status": "ok"}


@pytest.mark.parametrize(
    ("proxy", "statuses"),
    [("127.0.0.0/8", [200, 429, 200, 429, 200]), ("192.0.2.1/32", [200, 429, 429, 429, 429])],
)
def test_only_a_trusted_proxy_says_who_a_client_is(serve, proxy, statuses):
    api = serve(public_url=PUBLIC, proxies=(proxy,), client_matches=1)
    clients = ["192.0.2.7", "192.0.2.8, 192.0.2.7", "2001:db8::1", "2001:db8::2", "nonsense"]
    answers = [api.post("matches", json=WISH, headers={"x-forwarded-for": c}) for c in clients]
    assert [answer.status_code for answer in answers] == statuses


def test_the_whole_server_has_limits(serve):
    none = dict.fromkeys(["hints", "drawings", "bots_among_themselves", "bots_against_people"], 0)
    api = serve(matches=2, streams=1, **none)
    table = api.start()
    with table.events(0):
        refusals = [
            table.ask(1, "/events"),
            table.ask(0, "/hint"),
            table.ask(0, "/drawing"),
            api.get("games/go"),
            table.hand(0, 0, "random"),
            api.post("matches", json=WISH | {"players": ["random"] * 2}),
        ]
    api.start()
    for refusal in (*refusals, api.post("matches", json=WISH)):
        assert refusal.status_code == 429
        assert refusal.json()["detail"].startswith("the server has reached the limit of")
    api.delete(f"matches/{table.id}")
    assert api.post("matches", json=WISH).status_code == 200


def test_a_large_record_counts_against_the_storage_at_once(serve):
    api, record = serve(stored_megabytes=0.1), b"(;GM[1]SZ[9];B[ee]C[%s])" % (b"word " * 30_000)
    assert api.post("files/open", content=record).status_code == 200
    assert "MB of matches" in api.post("files/open", content=record).json()["detail"]


def test_a_picture_too_many_is_refused_while_the_others_are_drawn(serve, monkeypatch):
    api, released, write = serve(files=1), Event(), records.write
    monkeypatch.setattr(records, "write", lambda *what: released.wait(90) and write(*what))
    table = api.start()
    with ThreadPoolExecutor() as pool:
        first = pool.submit(table.ask, 0, "/file", format="svg")
        eventually(lambda: "pegbox_files 1.0" in api.outside("/metrics").text)
        assert table.ask(0, "/file", format="svg").status_code == 429
        released.set()
        assert first.result().status_code == 200


def test_a_match_expires_unless_a_seat_is_there(serve, database, run_sql, monkeypatch):
    monkeypatch.setattr("pegbox_web.upkeep._LONGEST_EXPIRY_PAUSE", 0.05)
    api = serve(database, expire_days=1)
    kept, left = api.start(), api.start()
    with kept.events(0):
        run_sql(database, "UPDATE visits SET seen = 1; UPDATE matches SET updated = 1")
        eventually(lambda: left.ask(None).status_code == 404)
        assert kept.ask(None).status_code == 200


def test_metrics_count_requests_by_route(serve):
    api = serve()
    table = api.start().play("e5")
    table.move(0, "a1", 1)
    text = api.outside("/metrics").text
    for status in (200, 403):
        assert f'pegbox_requests_total{{route="play_move",status="{status}"}} 1.0' in text
    assert "pegbox_database_up 1.0" in text
    assert table.id not in text
