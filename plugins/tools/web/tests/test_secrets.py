import json

import pytest

# Seat 0's pins look the same from the far side, and differ on its own.
OPENINGS = ("a1=RB f6=BB b1=BR", "a1=BB f6=BB b1=RR")


def everything_received(api, opening, seat):
    table, got = api.start("gaya", options={"first": 0}), []
    with table.events(seat) as events:
        got.append(next(events))
        for move in opening.split():
            table.play(move)
            got.append(next(events))
    table.wait_for(lambda view: not any(player["present"] for player in view["players"]))
    answers = [
        *(table.ask(seat, step=step, aid=aid) for step in range(5) for aid in (False, True)),
        table.ask(seat, aid=True),
        table.ask(seat, "/hint"),
        table.ask(seat, "/drawing"),
        *(table.ask(seat, "/file", format=form) for form in ("json", "svg", "png", "gif", "sgf")),
        *(table.move(seat, move, 3) for move in ("a1=BB", "flip:c3", "claim:a1-e1", "done", "?")),
        table.ask(seat, "/check", "POST", {"move": "flip:a1", "step": 3}),
        table.ask(seat, "/rematch", "POST"),
        table.undo(seat),
        table.move(seat, "c1=BB", 3),
    ]
    got += [(a.status_code, a.text, {**a.headers, "date": ""}) for a in answers]
    got.append(api.get("matches", params={"id": table.id}).json()[0] | {"updated": 0})
    return json.dumps(got).replace(table.id, "ID")


@pytest.mark.parametrize(("seat", "is_same"), [(1, True), (None, True), (0, False)])
def test_matches_that_differ_in_a_secret_look_the_same_to_all_but_its_owner(api, seat, is_same):
    one, other = (everything_received(api, opening, seat) for opening in OPENINGS)
    assert (one == other) == is_same


def test_the_memory_aid_is_off_unless_asked_for(api):
    table = api.start("gaya", options={"first": 0}).play("a1=RB")
    assert table.view(0)["scene"]["pieces"][0]["back"] is None
    assert table.view(0, aid=True)["scene"]["pieces"][0]["back"] == "blue"
    assert table.view(1, aid=True)["scene"]["pieces"][0]["back"] is None


def test_the_end_shows_all_and_cannot_be_undone(api):
    table = api.start("gaya", options={"first": 0}).play("a1=RB")
    assert table.ask(0, "/file").status_code == 403
    assert table.ask(1, "/resign", "POST").json()["scene"]["reverse"]["pieces"]
    assert table.ask(1, "/file").json()["steps"] == ["a1=RB"]
    assert "all secrets have been shown" in table.undo(1).json()["detail"]


def test_no_seed_is_given_out_even_at_the_end(api):
    table = api.start("leapfrog")
    assert table.ask(0, "/file").json()["seed"] is None
    table.ask(0, "/resign", "POST")
    assert table.ask(0, "/file").json()["seed"] is None


def test_a_file_cannot_choose_the_seed(serve, stored):
    api = serve()
    record = api.start().ask(0, "/file").json() | {"seed": 7}
    opened = api.post("files/open", content=json.dumps(record)).json()
    assert stored(opened["id"])["seed"] not in (7, None)
