import asyncio
import json
import socket

import httpx
import pytest

from pegbox_web.routes.app import create_app
from pegbox_web.service import Service
from pegbox_web.settings import Settings

WISH = {"game": "gomoku", "players": ["human", "human"]}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "localhost:1234"}, 200),
        ({"host": "localhost:1234", "origin": "http://localhost:1234"}, 200),
        ({"host": "localhost:1234", "origin": "http://localhost:4321"}, 403),
        ({"host": "games.example"}, 403),
        ({"host": "localhost.games.example"}, 403),
        ({"host": "192.0.2.7"}, 403),
        ({"origin": "http://games.example"}, 403),
        ({"origin": "null"}, 403),
    ],
)
def test_host_and_origin_are_checked(api, headers, status):
    assert api.post("matches", json=WISH, headers=headers).status_code == status


def test_lan_admits_this_computers_own_addresses_only(serve):
    api = serve(lan_hosts=("192.0.2.7", "Attic.local"))
    for host, status in [("192.0.2.7:80", 200), ("attic.local", 200), ("192.0.2.8", 403)]:
        assert api.get("games", headers={"host": host}).status_code == status
    assert api.get("server").json()["lan"] == f"http://192.0.2.7:{api.port}/"


def test_a_guest_can_neither_list_nor_remove_another_guests_match(tmp_path):
    async def visit():
        service = Service(Settings(database=tmp_path / "matches.sqlite"))
        app = create_app(service)  # called directly: nothing goes over a network
        owner, guest = (
            httpx.AsyncClient(
                transport=httpx.ASGITransport(app, client=(address, 1)),
                base_url="http://localhost/api/",
            )
            for address in ("192.0.2.1", "192.0.2.2")
        )
        made = (await owner.post("matches", json=WISH)).json()
        assert (await guest.get("matches", headers={"x-forwarded-for": "127.0.0.1"})).json() == []
        named = await guest.get("matches", params={"id": made["id"]})
        assert [match["id"] for match in named.json()] == [made["id"]]
        assert not any(invite in named.text for invite in made["invites"])
        assert (await guest.delete(f"matches/{made['id']}")).status_code == 403
        assert (await owner.delete(f"matches/{made['id']}")).status_code == 204
        await service.close()

    asyncio.run(visit())


@pytest.mark.parametrize(("route", "limit"), [("matches", "64 KB"), ("files/open", "2,048 KB")])
def test_a_large_body_is_refused_before_it_is_sent(api, route, limit):
    head = f"POST /api/{route} HTTP/1.1\r\nhost: localhost\r\ncontent-length: 3000000\r\n"
    with socket.create_connection(("127.0.0.1", api.port)) as connection:
        connection.sendall(f"{head}connection: close\r\n\r\n".encode())
        with connection.makefile() as answer:
            text = answer.read()
    assert text.startswith("HTTP/1.1 413")
    assert limit in text


def test_a_large_body_without_a_length_is_refused(api):
    assert api.post("matches", content=iter([b" " * 40_000] * 2)).status_code == 413


@pytest.mark.parametrize(
    "body", [b"{", b"[" * 50_000, b"\xff", b'{"game": "\\ud800", "players": []}']
)
def test_a_damaged_body_is_refused(api, body):
    answer = api.post("matches", content=body, headers={"content-type": "application/json"})
    assert answer.status_code in (400, 422)
    assert isinstance(answer.json()["detail"], str)


@pytest.mark.parametrize("headers", [{}, {"content-type": "application/x-www-form-urlencoded"}])
def test_json_need_not_be_labelled(api, headers):
    assert api.post("matches", content=json.dumps(WISH), headers=headers).status_code == 200


def test_a_client_has_a_limit_of_matches(serve):
    api = serve(client_unfinished_matches=2, client_matches=3)
    first, second = api.start(), api.start()
    refused = api.post("matches", json=WISH)
    assert refused.status_code == 429
    assert "limit of 2 unfinished matches" in refused.text
    for table in (first, second):
        table.ask(0, "/resign", "POST")
    api.start()
    assert "limit of 3 matches" in first.ask(0, "/rematch", "POST").text


def test_a_client_has_a_limit_of_streams(serve):
    table = serve(client_streams=1).start()
    with table.events(0) as events:
        next(events)
        assert table.ask(1, "/events").status_code == 429


def test_the_page_may_load_nothing_from_elsewhere(api):
    page = api.get(api.base_url.join("/"))
    assert api.outside("/static/css/base.css").headers["content-type"].startswith("text/css")
    assert page.headers["content-security-policy"].startswith("default-src 'self';")
    assert api.get(api.base_url.join("/docs")).status_code == 404
