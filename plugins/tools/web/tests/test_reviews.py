import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pegbox_web.routes.schemas import ReviewEvent

from .support import eventually

HERE = Path(__file__).parent
TWO_FOURS = {"format": "pegbox", "version": 1, "game": "gomoku", "options": {"size": 9}} | {
    "setup": "black=a1,b1,c1,d1 white=a9,b9,c9,d9 turn=black",
    "steps": [],
}


def events(table, seat=None):
    lines = table.ask(seat, "/review").raise_for_status().text.split("\n\n")[:-1]
    found = [json.loads(line.removeprefix("data: ")) for line in lines]
    assert all(ReviewEvent.model_validate(event) for event in found)
    return found


def resigned(api, game="gomoku", moves="e5", **options):
    table = api.start(game, options=options).play(moves)
    table.ask(1, "/resign", "POST").raise_for_status()
    return table


def test_a_review_is_made_once_and_shared_by_all_who_ask_at_any_server(serve, postgres):
    database = postgres.new_schema()
    one, other = serve(database, reviews=1), serve(database, reviews=0)
    table = one.sit(one.post("files/open", json=TWO_FOURS).json()).play("e5 e9")
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(events, [table, table], [0, None])
    assert "progress" in first[0]
    assert events(table.through(other), 1) == [first[-1]] == [second[-1]]
    point = first[-1]["review"]["turning_points"][-1]
    assert (point["position"], point["move"], point["best"]) == (0, "e5", "e1")
    assert point["signs"]["e1"] == {"cells": ["e1"], "travels": False, "names": [], "button": None}


def test_a_review_goes_with_the_end_that_it_was_made_for(serve):
    table = resigned(serve(review_seconds=0.1))
    assert events(table)[-1]["review"]["outcome"]["winners"] == [0]
    assert [table.undo(seat).status_code for seat in (1, 0)] == [200, 200]
    assert table.ask(0, "/review").status_code == 422
    table.ask(0, "/resign", "POST")
    assert events(table)[-1]["review"]["outcome"]["winners"] == [1]


def test_reviews_past_the_limit_are_refused(serve):
    assert resigned(serve(client_reviews=0)).ask(0, "/review").status_code == 429


def test_a_review_that_takes_too_long_is_stopped_and_frees_its_place(serve):
    api = serve(review_seconds=0.001, review_grace_seconds=0.001)
    assert events(resigned(api))[-1] == {"detail": "the bot could not review this game"}
    eventually(lambda: "pegbox_reviews 0.0" in api.outside("/metrics").text)


def test_after_the_end_a_seats_view_is_open_to_all(api):
    table = api.start("gaya", options={"first": 0}).play("a1=RB f6=BB")
    for route in ("", "/drawing"):
        assert table.api.get(f"matches/{table.id}{route}?seat=0&step=1").status_code == 403
    table.ask(1, "/resign", "POST")
    assert api.get(f"matches/{table.id}?seat=0&step=1").json() == table.view(0, step=1)
    assert api.get(f"matches/{table.id}?seat=2").status_code == 422


def test_where_secrets_are_kept_a_seat_gets_only_its_own_review(launch, tmp_path):
    source = (
        (HERE / "auction.py")
        .read_text()
        .replace("    kinds =", "    keeps_secrets = True\n    kinds =")
    )
    (sketch := tmp_path / "kept.py").write_text(source)
    api = launch(str(sketch), "--limit", "review_seconds=0.5")
    table = api.start("auction", ["human"] * 3).play("bid:1 bid:2 bid:3 bid:1 bid:2 bid:3")
    assert table.ask(None, "/review").status_code == 403
    assert api.get(f"matches/{table.id}?seat=1", headers=table.headers(0)).status_code == 403
    for seat in (0, 1):
        graph = events(table, seat)[-1]["review"]["graph"][:-1]
        assert {n for point in graph for n in range(3) if point["chances"][n] is not None} == {seat}


def test_a_stored_review_is_served(serve, tmp_path, run_sql):
    run_sql(path := tmp_path / "sample.sqlite", (HERE / "version-2-reviewed.sql").read_text())
    [event] = events(serve(path, reviews=0).sit({"id": "sample", "invites": []}))
    assert event["review"]["turning_points"][-1]["best"] == "e1"
