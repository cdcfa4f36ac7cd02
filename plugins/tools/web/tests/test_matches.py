from concurrent.futures import ThreadPoolExecutor

import pytest

import pegbox
from pegbox_web.routes import schemas

ON_BOTH = True
BLACK_WINS = "a1 a2 b1 b2 c1 c2 d1 d2 e1"


def test_games_are_listed_with_their_options(api):
    games = {game["id"]: game for game in api.get("games").json()}
    assert list(games) == [game.id for game in pegbox.games()]
    size = games["go"]["options"][0]
    assert (size["name"], size["default"], size["minimum"], size["maximum"]) == ("size", 9, 5, 19)


def test_a_game_shows_its_seats_and_picture_for_the_options(api):
    game = api.get("games/leapfrog", params={"players": 3, "size": 6}).json()
    assert (len(game["seats"]), len(game["scene"]["cells"])) == (3, 36)
    assert "<h2>" in game["page"]
    assert api.get("games/leapfrog", params={"size": 99}).status_code == 422
    assert api.get("games/chess").status_code == 404


def test_each_human_seat_has_an_invite_that_works_once(api):
    wish = {"game": "leapfrog", "options": {"players": 3}, "players": ["human", "easy", "human"]}
    made = api.post("matches", json=wish).json()
    assert list(made) == ["id", "invites"]
    url = f"matches/{made['id']}/join"
    assert [api.post(url, json={"invite": i}).json()["seat"] for i in made["invites"]] == [0, 2]
    for invite in (made["invites"][0], "", "guess"):
        assert api.post(url, json={"invite": invite}).status_code == 403


@pytest.mark.parametrize(
    ("wish", "words"),
    [
        ({"game": "chess"}, "there is no game 'chess'"),
        ({"game": "./my_game.py"}, "there is no game"),
        ({"options": {"size": 99}}, "size must be a whole number from 5 to 20"),
        ({"options": {"size": [9]}}, "size must be"),
        ({"options": {"name": 1}}, "there is no gomoku option"),
        ({"players": ["human"]}, "needs 2 players, not 1"),
        ({"players": ["human", "gtp:true"]}, "each player must be one of human, random"),
        ({"players": ["human", "gtp"]}, "each player must be one of"),
        ({"players": "human"}, "players: Input should be a valid list"),
        ({"names": ["Owl"]}, "a name for each player"),
        ({"names": ["A" * 41, ""]}, "at most 40 characters"),
        ({"seconds": 6}, "at most 5 seconds"),
        ({"seed": 1}, "seed: Extra inputs are not permitted"),
    ],
)
def test_a_bad_wish_is_refused_with_its_cause(api, wish, words):
    answer = api.post("matches", json={"game": "gomoku", "players": ["human", "easy"]} | wish)
    assert answer.status_code == 422
    assert words in answer.json()["detail"]


def test_a_view_is_the_show_object_and_what_openapi_says(api):
    view = api.start("go").play("e5").view(1)
    match = pegbox.Match(pegbox.load("go"))
    match.play("e5")
    assert view.items() >= match.view(1).as_dict().items()
    assert schemas.View.model_validate(view).model_dump(mode="json", exclude_unset=True) == view
    assert (view["moves"]["a1"], view["moves"]["pass"]) == ([None, "a1"], [None, None])


def test_forms_are_the_legal_kinds_with_a_choice_filled_in(api):
    table = api.start("gaya", options={"first": 0}).play("a1=RR")
    assert table.view(1)["forms"] == ["{target}=RR", "flip:{target}"]


def test_refused_moves_have_their_status_and_change_nothing(api):
    table, other = api.start().play("e5"), api.start()
    table.tokens |= {"other": other.tokens[1], "wrong": "nonsense"}
    before = table.view(1)
    for seat, move, step, status in [
        (None, "a1", 1, 401),
        ("wrong", "a1", 1, 401),
        ("other", "a1", 1, 401),
        (0, "a1", 1, 403),
        (1, "a1", 0, 409),
        (1, "a1", 2, 409),
        (1, "a1", True, 422),
        (1, "z99", 1, 422),
    ]:
        assert table.move(seat, move, step).status_code == status
    assert table.move(1, "e5", 1).json() == {"detail": "e5 is taken"}
    assert table.ask("wrong").status_code == 401
    assert table.view(1) == before
    assert api.get("matches/unknown").status_code == 404


def test_a_checked_move_is_judged_and_not_played(api):
    table = api.start().play("a1 a2 b1 b2 c1 c2 d1 d2")
    before = table.view(0)
    for seat, move, status in [(0, "e1", 204), (0, "a1", 422), (1, "e1", 403), (None, "e1", 401)]:
        assert table.ask(seat, "/check", "POST", {"move": move, "step": 8}).status_code == status
    assert table.view(0, step=8) == before
    assert table.move(0, "i9", 8).json()["step"] == 9


def test_of_racing_moves_exactly_one_counts(api):
    table, cells = api.start(), [f"a{row}" for row in range(1, 9)]
    with ThreadPoolExecutor(len(cells)) as pool:
        statuses = list(pool.map(lambda cell: table.move(0, cell, 0).status_code, cells))
    assert sorted(statuses) == [200] + [409] * 7
    assert table.view()["pieces"] == {cells[statuses.index(200)]: "black"}


def test_moves_arrive_live_for_seats_and_spectators(api):
    table = api.start()
    with table.events(1) as seat, table.events(None) as spectator:
        assert next(seat)["step"] == next(spectator)["step"] == 0
        table.play("e5")
        assert (next(seat), next(spectator)) == (table.view(1), table.view(None))
    assert table.view(None)["legal"] == []


def test_past_steps_can_be_seen(api):
    table = api.start().play("e5 a1")
    assert table.view(0, step=1)["pieces"] == {"e5": "black"}
    assert table.ask(0, step=3).status_code == 422


def test_undo_needs_the_other_persons_consent(api):
    table = api.start().play("e5 a1")
    assert table.undo(0).json()["undo"] == table.undo(0).json()["undo"] == [0]
    assert table.ask(1, "/undo", "DELETE").json()["undo"] == []
    assert table.view()["step"] == 2
    table.undo(0)
    assert table.undo(1).json()["step"] == 0
    assert table.undo(0).json() == {"detail": "you have no move to take back"}


def test_a_new_request_to_undo_drops_the_last_refusal(api):
    table = api.start().play("e5")
    table.undo(0)
    assert table.ask(1, "/undo", "DELETE").json()["notice"] == "the move stays"
    assert table.undo(0).json()["notice"] is None


def test_only_a_persons_move_makes_an_undo_stale(api):
    table = api.start(players=["human", "random"]).play("e5")
    table.play(table.wait_for(lambda view: view["step"] == 2, seat=0)["legal"][0])
    table.wait_for(lambda view: view["step"] == 4)
    for step, status in [(-1, 409), (2, 409), (5, 409), (3, 200), (3, 409)]:
        assert table.ask(0, "/undo", "POST", {"step": step}).status_code == status
    assert table.view()["step"] == 2


def test_a_match_that_is_taken_up_again_forgets_its_rematch(api):
    table = api.start().play(BLACK_WINS)
    table.ask(0, "/rematch", "POST").raise_for_status()
    table.undo(0)
    assert table.undo(1).json()["rematch"] is None


def test_a_move_answers_a_request_to_undo(api):
    table = api.start().play("e5")
    table.undo(0)
    assert table.play("a1").view()["undo"] == []


def test_the_view_tells_how_a_request_to_undo_ended(api):
    table = api.start().play("e5")
    for end, by, why in [
        (lambda: table.ask(1, "/undo", "DELETE"), 1, "refused"),
        (lambda: table.ask(0, "/undo", "DELETE"), 0, "withdrawn"),
        (lambda: table.play("a1"), 1, "moved"),
        (lambda: table.hand(1, 1, key="k"), 1, "reseated"),
        (lambda: table.ask(0, "/resign", "POST"), 0, "resigned"),
    ]:
        asked = table.undo(0).json()
        assert (asked["undo_kind"], asked["undo_end"]) == ("turn", None)
        end()
        assert table.view()["undo_end"] == {"asker": 0, "by": by, "why": why, "kind": "turn"}
        if why == "reseated":
            table.tokens[1] = table.join(table.hand(1, 1, key="k").json()["invite"]).json()["token"]


def test_a_second_yes_is_no_new_request(api):
    table, yes = api.start().play("e5"), {"step": 1, "agree": True}
    assert table.ask(0, "/resign", "POST").json()["resigned"] == 0
    assert table.undo(0).json()["undo_kind"] == "resignation"
    assert table.ask(1, "/undo", "POST", yes).json()["undo_end"]["why"] == "granted"
    assert table.ask(1, "/undo", "POST", yes).status_code == 409
    assert table.view()["undo"] == []


def test_the_same_key_starts_one_match(api):
    wish = {"game": "gomoku", "players": ["human"] * 2, "key": "sixteen-letters!"}
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(lambda _: api.post("matches", json=wish).json(), range(2))
    assert first == second
    assert len(set(first["invites"])) == 2
    api.sit(first).play("e5")
    assert api.post("matches", json=wish).json() == first
    assert api.get(f"matches/{first['id']}").json()["step"] == 1
    assert api.post("matches", json=wish | {"game": "go"}).json()["id"] != first["id"]
    assert api.post("matches", json=wish | {"key": "short"}).status_code == 422


@pytest.mark.parametrize("name", ["%00", "a%0Ab", "%ED%A0%80", "%C3%A9"])
def test_any_text_may_be_asked_for_as_an_id(api, name):
    assert api.get(f"matches/{name}").status_code == 404
    assert api.get(f"matches?id={name}").json() == []


def test_undo_takes_back_a_whole_turn(api):
    table = api.start("go", options={"size": 5}).play("a1 e5 pass pass dead:e5 accept")
    table.undo(0)
    assert table.undo(1).json()["step"] == 4


def test_the_list_of_players_says_how_many_play(api):
    assert len(api.start("leapfrog", players=["human"] * 3).view()["seats"]) == 3


def test_an_option_may_depend_on_the_length_of_the_list_of_players(api):
    table = api.start("chinese-checkers", players=["human"] * 4, options={"teams": True})
    game = api.get("games/chinese-checkers", params={"players": 4, "teams": True}).json()
    assert game["teams"] == table.view()["teams"]
    assert (len(game["teams"]), len(set(game["teams"]))) == (4, 2)


def test_a_resignation_ends_the_match_and_can_be_taken_back(api):
    table = api.start().play("e5")
    assert table.ask(0, "/resign", "POST").json()["outcome"]["winners"] == [1]
    assert "the game is over" in table.move(1, "a1", 1).json()["detail"]
    table.undo(0)
    view = table.undo(1).json()
    assert (view["outcome"], view["step"]) == (None, 1)


def test_a_rematch_is_made_once_and_swaps_the_people(api):
    table = api.start(options={"size": 7}, names=["Owl", "Fox"])
    assert table.ask(0, "/rematch", "POST").status_code == 422
    table.play(BLACK_WINS)
    first, second = (table.ask(seat, "/rematch", "POST").json() for seat in (0, 1))
    assert first["id"] == second["id"] == table.view()["rematch"]
    table.id = first["id"]
    view = table.view(1)
    assert (view["seat"], view["step"], view["options"]["size"]) == (second["seat"], 0, 7)
    assert [player["name"] for player in view["players"]] == ["Fox", "Owl"]


def test_matches_are_listed_and_removed(api):
    old, new = api.start().play(BLACK_WINS), api.start()
    listed = api.get("matches").json()[:2]
    assert [(match["id"], match["step"]) for match in listed] == [(new.id, 0), (old.id, 9)]
    assert listed[1]["outcome"]["winners"] == [0]
    with old.events(0) as events:
        next(events)
        assert api.delete(f"matches/{old.id}").status_code == 204
        assert list(events) == []
    assert old.ask(0).status_code == 404


def test_a_bot_answers_hints_and_lets_a_move_be_taken_back(api):
    table = api.start(players=["human", "easy"]).play("e5")
    view = table.wait_for(lambda view: view["step"] == 2, seat=0)
    assert view["notice"] is None
    assert table.ask(0, "/hint").json()["move"] in view["legal"]
    assert table.undo(0).json()["step"] == 0


def test_bots_play_each_other_to_the_end(api):
    table = api.start(players=["random", "random"], options={"size": 5})
    assert table.wait_for(lambda view: view["outcome"])["notice"] is None


def test_openapi_describes_the_routes(api):
    document = api.get(api.base_url.join("/openapi.json")).json()
    moves = document["paths"]["/api/matches/{match_id}/moves"]["post"]
    assert moves["security"] == [{"token": []}]
    assert document["components"]["schemas"]["Move"]["required"] == ["move", "step"]
    assert document["components"]["securitySchemes"]["token"]["scheme"] == "bearer"
