"""One gesture is one action. The second tap always comes after the page has answered the first."""

import pytest
from playwright.sync_api import expect

ON_TOP = "([x, y]) => document.elementFromPoint(x, y).closest('button')?.textContent"


def texts(table):
    return [step["text"] for step in table.ask("GET")["history"]]


def test_a_double_tap_does_not_act_for_the_next_player(arrive, start):
    table = start("go", size=5)
    person = arrive().resume(table, 0, 1)
    for step, target in enumerate([person.cell("c3"), "Pass", "Pass", "Accept the count"], 1):
        with person.double_tap(target):
            person.reaches(step)
    with person.double_tap("Undo"):
        person.reaches(3)
    person.touch("Resume play")
    person.reaches(4)
    assert texts(table) == ["c3", "pass", "pass", "resume"]


def test_a_double_tap_on_stop_here_does_not_pass_for_the_next_player(arrive, start):
    table = start("leapfrog", size=8)
    table.move(0, "xc3")
    while "done" not in (view := table.act(table.ask("GET")["turn"], "", "GET"))["legal"]:
        table.move(view["turn"], view["legal"][0])
    person = arrive().resume(table, 0, 1)
    with person.double_tap("Stop here") as place:
        person.reaches(view["step"] + 1)
        assert person.page.evaluate(ON_TOP, place) in ("Pass", None)
    person.touch("Undo")
    expect(person.button("Pass")).to_be_visible()
    assert "pass" not in texts(table)


def test_a_quick_tap_finishes_a_move_whose_piece_was_just_picked(arrive, start):
    person = arrive(320, 568).join(start("halma", size=16))
    person.touch(person.cell("e2"))
    person.touch(person.cell("f2"), after=0.2)
    person.reaches(1, "waiting")


@pytest.mark.parametrize("after", [0.15, None])
def test_two_taps_on_play_start_one_match(arrive, after):
    person, wishes = arrive().go("game/gomoku"), []
    person.page.route("**/api/matches", lambda route: wishes.append(route))  # a slow network
    person.touch("Play")
    person.touch("Play", after=after)
    while not wishes:
        person.page.wait_for_timeout(10)
    wishes[0].continue_()
    person.reaches(0)
    assert len(wishes) == 1


def test_allow_never_becomes_a_request(arrive, start):
    table = start("gomoku")
    for step, move in enumerate(["e5", "a1", "e6"]):
        table.move(step % 2, move)
    person = arrive().resume(table, 1)
    table.act(0, "/undo", step=3)
    with person.double_tap("Allow"):
        person.reaches(2, "waiting")
    table.move(0, "e7")
    person.reaches(3)
    assert table.ask("GET")["undo_end"] is None  # or that move would have ended a request


def test_play_again_ignores_the_tap_that_ended_the_game(arrive, start):
    table = start("go", size=5, agree_dead=False)
    table.move(0, "pass")
    person = arrive().resume(table, 0, 1)
    with person.double_tap("Pass") as place:
        person.reaches(2, "over")
        assert person.page.evaluate(ON_TOP, place) == "Play again"
    person.touch("Step back")
    person.touch("Step back", after=0.1)  # which is meant to be drummed on
    person.reaches(0, None)
    assert table.ask("GET")["rematch"] is None


def test_a_held_key_acts_once(arrive, start):
    table = start("go", size=5)
    person = arrive().resume(table, 0, 1)
    keys = person.page.keyboard
    person.button("Pass").focus()
    keys.down("Enter")
    person.reaches(1)
    for _ in range(3):
        keys.down("Enter")  # on the board by now
    keys.up("Enter")
    person.press("Pass")
    person.reaches(2)
    assert texts(table) == ["pass", "pass"]
