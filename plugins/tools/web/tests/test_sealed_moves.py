import json
from pathlib import Path

import pytest

from .support import launched

AUCTION = Path(__file__).with_name("auction.py")
FOR_GOOD = """
class Blind(Auction):
    keeps_secrets = True

    def seen(self, state, seat):
        return State(tuple(bid * (n % 3 == seat) for n, bid in enumerate(state.bids)))


game = pb.Game(Blind)
"""


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sealed")
    (blind := folder / "blind.py").write_text(AUCTION.read_text() + FOR_GOOD)
    database = str(folder / "matches.sqlite")
    with launched(folder / "log", str(AUCTION), str(blind), PEGBOX_DB=database) as client:
        yield client


def people(api, game="auction"):
    return api.start(game, ["human"] * 3)


def test_nobody_waits_and_no_step_goes_stale_until_the_round_is_shown(api):
    table = people(api)
    assert table.move(2, "bid:3", 0).json()["movers"] == [0, 1]
    assert api.get("matches", params={"id": table.id}).json()[0]["movers"] == [0, 1]
    again = table.move(2, "bid:1", 0)
    assert (again.status_code, again.json()["detail"]) == (403, "you have already chosen")
    assert table.view(1)["turn"] == 1
    table.move(1, "bid:2", 0).raise_for_status()
    shown = table.move(0, "bid:1", 0).json()
    assert [step["text"] for step in shown["history"]] == ["bid:1", "bid:2", "bid:3"]
    assert table.move(2, "bid:1", 0).status_code == 409


@pytest.mark.parametrize(("seat", "is_same"), [(0, True), (None, True), (1, False)])
def test_only_its_owner_can_learn_a_sealed_move(api, seat, is_same):
    def received(move):
        table = people(api)
        table.move(1, move, 0).raise_for_status()
        answers = [table.ask(seat, route, aid=True) for route in ("", "/drawing", "/file")]
        return json.dumps([answer.text for answer in answers]).replace(table.id, "ID")

    assert (received("bid:1") == received("bid:3")) == is_same


def test_checking_a_move_leaves_the_round_as_it_was(api):
    table = people(api)
    for seat in (2, 1, 0):
        before = table.view(2, step=0)
        assert table.ask(seat, "/check", "POST", {"move": "bid:3", "step": 0}).status_code == 204
        assert table.view(2, step=0) == before
        view = table.move(seat, "bid:1", 0).json()
    assert [step["text"] for step in view["history"]] == ["bid:1"] * 3


def test_a_sealed_move_is_taken_back_at_once_and_a_shown_one_by_agreement(api):
    table = people(api).play("bid:1 bid:1 bid:1 bid:2 bid:2")
    view = table.undo(0).json()
    assert (view["step"], view["movers"], view["undo"]) == (3, [0, 2], [])
    views = [table.undo(seat).json() for seat in range(3)]
    assert [view["step"] for view in views] == [3, 3, 0]
    assert views[-1]["sealed"] == []


def test_bots_seal_their_moves_without_waiting_for_people(api):
    table = api.start("auction", ["human", "random", "easy"])
    view = table.wait_for(lambda view: view["movers"] == [0], 0)
    assert [step["text"] for step in view["sealed"]] == ["?", "?"]
    assert table.ask(0, "/hint").json()["move"] in view["legal"]
    table.move(0, "bid:1", 0).raise_for_status()
    table.move(0, "bid:1", 3).raise_for_status()
    assert table.wait_for(lambda view: view["outcome"])["notice"] is None


def test_secrets_for_good_stay_out_of_the_end_its_reviews_and_downloads(api):
    def received(bids):
        table = people(api, "blind").play(bids)
        assert table.view(0)["outcome"]
        files = [table.ask(0, "/file", format=form) for form in ("json", "svg", "gif")]
        assert {answer.status_code for answer in files} == {403}
        views = [table.view(seat, step=step) for seat in (0, None) for step in range(7)]
        return json.dumps(views).replace(table.id, "ID")

    assert received("bid:1 bid:2 bid:3 " * 2) == received("bid:1 bid:3 bid:1 " * 2)
