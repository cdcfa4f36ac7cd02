import time

import pytest

from .support import eventually

ON_BOTH = True
BLACK_WINS = "a1 a2 b1 b2 c1 c2 d1 d2 e1"
GAYA = {"game": "gaya", "options": {"first": 0}}


def start_alone(api, game="gomoku", players=("human", "human"), options=None):
    """Only the first seat is joined. Gives the last seat's invite too."""
    wish = {"game": game, "players": players, "options": options or {}}
    made = api.post("matches", json=wish).json()
    return api.sit(made | {"invites": made["invites"][:1]}), made["invites"][-1]


def wait_until_away(table, by, seat):
    eventually(lambda: table.ask(by, f"/seats/{seat}").json()["bot"])


@pytest.fixture
def hasty(serve, database):
    """A server at which a seat is away after a moment."""
    return serve(database, away_seconds=0.01)


def test_a_seat_is_present_while_it_has_a_stream(api):
    table = api.start()
    with table.events(0) as events:

        def heard():
            return [player["present"] for player in next(events)["players"]]

        assert heard() == [True, False]
        with table.events(1):
            assert heard() == [True, True]
            with table.events(1), table.events(None):
                pass
            assert table.present() == [True, True]
        assert heard() == [True, False]
    eventually(lambda: table.present() == [False, False])


def test_one_stream_speaks_for_all_seats_of_a_shared_device(api):
    table = api.start("leapfrog", ["human"] * 3)
    with table.events(0, **{"pegbox-also": f"nonsense, {table.tokens[2]}"}):
        assert table.present() == [True, False, True]


def test_a_bad_hand_over_is_refused(api):
    table = api.start()
    table.tokens["other"] = api.start().tokens[0]
    before = table.view()
    for by, seat, player, status in [
        (None, 1, "human", 401),
        ("other", 1, "human", 401),
        (0, 1, "human", 403),
        (0, 1, "random", 403),
        (0, 2, "human", 404),
        (0, -1, "human", 404),
        (0, 0, "gtp:cat", 422),
    ]:
        assert table.hand(by, seat, player).status_code == status
    assert table.view() == before
    rights = table.ask(0, "/seats/1").json()
    assert (rights["human"], rights["bot"], 0 < rights["wait"] <= 61) == (False, False, True)


def test_a_new_invite_for_ones_own_seat_ends_the_token_and_its_stream(api):
    table = api.start(**GAYA)
    with table.events(0) as own, table.events(None) as spectator:
        next(own), next(spectator)
        table.reseat(0, 0, "new")
        assert list(own) == []
        told = next(view for view in spectator if view["seat_change"])
    assert told["seat_change"] == {"seat": 0, "by": 0, "player": "human"}
    assert table.ask(0).status_code == table.hand(0, 0).status_code == 401
    assert table.move("new", "a1=RB", 0).status_code == 200


def test_a_hand_over_whose_reply_was_lost_can_be_repeated(api):
    table = api.start()
    first = table.hand(0, 0, key="mine").json()
    assert table.hand(0, 0, key="another").status_code == 401
    assert table.hand(0, 0, key="mine").json() == first


def test_one_who_leaves_can_watch_the_bot_and_come_back(api):
    table = api.start("leapfrog", ["human"] * 3, names=["Owl", "Fox", "Elk"])
    assert table.hand(0, 0, "random").json() == {"invite": None}
    view = table.wait_for(lambda view: view["turn"] == 1, seat=0)
    assert (view["players"][0]["player"], view["displaced"]) == ("random", True)
    assert view["notice"] == "the seat of Owl is played by the bot random"
    assert table.ask(0, "/resign", "POST").status_code == 403
    table.reseat(0, 0, 0)
    seated = {"player": "human", "name": "Owl", "joined": True, "present": False}
    assert table.view(0)["players"][0] == seated


def test_a_seat_that_nobody_has_joined_is_anybodys_to_hand_over(api):
    table, old = start_alone(api, **GAYA)
    new = table.hand(0, 1).json()["invite"]
    assert table.join(old).status_code == 403
    assert table.hand(0, 1, "random").status_code == 200
    assert table.join(new).status_code == 403
    assert "has secrets" in table.hand(0, 1).json()["detail"]


def test_a_bots_seat_goes_to_a_person_unless_it_knows_secrets(api):
    assert api.start(players=["human", "random"]).hand(0, 1).status_code == 200
    table = api.start(players=["human", "random"], **GAYA)
    assert table.ask(0, "/seats/1").json() == {"human": False, "bot": True, "wait": None}
    assert table.hand(0, 1).status_code == 403


def test_a_stream_or_a_request_keeps_a_seat(serve, database):
    table = serve(database, away_seconds=60).start()
    time.sleep(1.6)
    assert table.ask(0, "/seats/1").json()["wait"] <= 59
    start = time.monotonic()
    table.view(1)
    assert table.ask(0, "/seats/1").json()["wait"] >= 60 - (time.monotonic() - start)
    with table.events(1):
        assert table.ask(0, "/seats/1").json()["wait"] == 61


def test_the_owner_takes_a_seat_back_from_those_who_stood_in(hasty):
    table = hasty.start().play("e5")
    wait_until_away(table, 0, 1)
    table.reseat(0, 1, "stand-in")
    table.reseat("stand-in", 1, "second")
    assert table.ask("stand-in").status_code == 401
    assert table.view(1)["legal"] == []
    assert table.move(1, "a1", 1).status_code == 403
    assert table.move("second", "a1", 1).status_code == 200
    table.reseat(1, 1, "back")
    assert table.ask("second").status_code == table.ask(1).status_code == 401
    assert table.view("back")["displaced"] is False


def test_secrets_go_to_a_bot_but_to_no_other_person(hasty):
    table = hasty.start(**GAYA)
    invite = table.hand(1, 1).json()["invite"]  # for another device, which is slow to come
    wait_until_away(table, 0, 1)
    assert table.hand(0, 1).status_code == 403
    assert table.hand(0, 1, "random").status_code == 200
    assert table.hand(0, 1).status_code == 403
    assert table.join(invite).json()["seat"] == 1
    assert table.view()["players"][1]["player"] == "human"


def test_only_the_same_key_repeats_a_join(api):
    table, invite = start_alone(api)
    looked = table.ask(None, "/invite", "POST", {"invite": invite}).json()
    assert looked == {"id": table.id, "seat": 1, "name": ""}
    first = table.join(invite, key="mine").json()
    assert table.join(invite, key="mine").json() == first
    for more in ({}, {"key": "another"}):
        assert table.join(invite, **more).status_code == 403
    assert table.join("another", key="mine").status_code == 403
    assert table.ask(None, "/invite", "POST", {"invite": invite}).status_code == 403
    table.tokens[1] = first["token"]
    table.hand(1, 1)
    assert table.join(invite, key="mine").status_code == 403


def test_a_link_sent_before_rematches_leads_to_the_last(api):
    table, invite = start_alone(api)
    first, earlier = table.through(api), []
    for _ in range(2):
        table.ask(0, "/resign", "POST")
        earlier.insert(0, table.id)
        table.id = table.ask(0, "/rematch", "POST").json()["id"]
    joined = first.join(invite, key="mine").json()
    assert (joined["id"], joined["seat"]) == (table.id, 1)
    assert first.join(invite, key="mine").json() == joined
    table.tokens[1] = joined["token"]
    assert (first.view(1)["seat"], table.view(1)["earlier"]) == (1, earlier)
    assert table.join(invite).status_code == 403


def test_a_friends_token_holds_in_a_rematch_that_he_did_not_ask_for(api):
    table = api.start().play(BLACK_WINS)
    old, table.id = table.id, table.ask(0, "/rematch", "POST").json()["id"]
    assert api.get("matches", params={"id": table.id}).json()[0]["earlier"] == [old]
    assert table.move(1, "e5", 0).status_code == 200
    assert table.hand(0, 0).status_code == 403
