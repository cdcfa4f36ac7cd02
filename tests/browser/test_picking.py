"""Small fingers on a phone. Every tap here is a touch."""

from cmath import rect
from math import dist, pi

import pytest
from playwright.sync_api import expect

# Red's a1 can then hop to c3, and on from there to c5 or to e3.
LADDER = "b3-c4 h5-h4 c2-d3 h4-h3"


def touch(person, cell, miss=0j):
    x, y = person.middle(cell)
    person.page.touchscreen.tap(x + miss.real, y + miss.imag)


def between(person, one, other):
    return (complex(*person.middle(other)) - complex(*person.middle(one))) / 2


def played(table):
    return [step["text"] for step in table.ask("GET")["history"]]


def after(start, game, moves, **options):
    table = start(game, **options)
    for move in moves.split():
        table.move(table.ask("GET")["turn"], move)
    return table


@pytest.fixture
def ladder(arrive, start):
    table = after(start, "halma", LADDER)
    return table, arrive().resume(table, 0)


def test_the_star_takes_the_whole_width_and_the_picked_piece_stands_out(arrive, start):
    person = arrive().join(start("chinese-checkers"))
    gap = dist(person.middle("e5"), person.middle("e6"))
    assert gap > 26
    touch(person, "d1")
    width = "all => all.map(each => each.getBoundingClientRect().width)"
    targets, selected = (
        person.page.locator(k).evaluate_all(width) for k in (".target", ".selected")
    )
    assert len(targets) == 2
    assert min(targets) > gap / 2
    assert selected[0] > gap


def test_a_tap_that_misses_a_target_on_any_side_still_plays_it(arrive, start):
    person = arrive().join(start("chinese-checkers"))
    sent = []

    def refuse(route):
        sent.append(route.request)
        route.fulfill(status=422, json={"detail": f"try {len(sent)}"})

    person.page.route("**/moves", refuse)
    touch(person, "c1")
    assert person.cells_called("playable") == {"e5", "e7"}
    for way in range(8):
        person.end_gesture()
        touch(person, "e5", rect(14, way * pi / 4))
        expect(person.page.get_by_role("alert")).to_have_text(f"Try {way + 1}.")
    assert [request.post_data_json["move"] for request in sent] == ["c1-e5"] * 8


def test_a_tap_between_two_targets_plays_neither(arrive, start):
    table = start("chinese-checkers")
    person = arrive().join(table)
    touch(person, "d1")
    touch(person, "e5", between(person, "e5", "e6") * 0.9)
    expect(person.page.get_by_role("alert")).to_have_text("Tap right on the one you mean.")
    assert (person.cells_called("playable"), played(table)) == ({"e5", "e6"}, [])
    person.end_gesture()
    touch(person, "e6")
    person.reaches(1, "waiting")
    assert played(table) == ["d1-e6"]


def test_go_has_no_specks_and_a_tap_on_a_button_is_not_snapped_beside_it(arrive, start):
    table = after(start, "go", "k10", size=19)
    person = arrive().join(table, 1)
    assert len(person.cells_called("playable")) == 360
    expect(person.page.locator(".target")).to_have_count(0)
    touch(person, "k10", 3)
    expect(person.page.get_by_role("alert")).to_have_text("k10 is taken.")


def test_a_chain_is_tapped_hop_by_hop_and_leaves_its_trail(ladder):
    table, person = ladder
    for cell in ("a1", "c3"):
        touch(person, cell)
    assert {"c5", "e3"} <= person.cells_called("playable")
    carried = person.page.locator(".lifted").bounding_box()
    assert abs(carried["x"] + carried["width"] / 2 - person.middle("c3")[0]) < 5
    person.check_access()
    touch(person, "c5")
    person.reaches(5, "waiting")
    assert played(table)[-1] == "a1-c5"
    expect(person.page.locator(".stage .trail")).to_have_count(2)


def test_a_chain_stops_where_the_child_says(ladder):
    table, person = ladder
    for cell in ("a1", "c3", "a1"):  # back to where it began
        touch(person, cell)
    expect(person.button("Stop here")).to_have_count(0)
    for cell in ("c3", "h1", "c3"):  # neither a stray tap nor a second one drops the piece
        person.end_gesture()
        touch(person, cell)
    person.button("Stop here").tap()
    person.reaches(5, "waiting")
    assert played(table)[-1] == "a1-c3"


def test_a_tap_on_the_end_of_a_chain_plays_all_of_it(ladder):
    table, person = ladder
    for cell in ("a1", "e3"):
        touch(person, cell)
    person.reaches(5, "waiting")
    assert played(table)[-1] == "a1-e3"


def test_a_chain_is_dragged_by_a_finger_and_ended_by_keyboard(ladder):
    table, person = ladder
    screen = person.page.context.new_cdp_session(person.page)
    for kind, cells in [("Start", ["a1"]), ("Move", ["b2"]), ("Move", ["c3"]), ("End", [])]:
        points = [dict(zip("xy", person.middle(cell), strict=True)) for cell in cells]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    expect(person.cell("c3")).to_have_attribute("aria-label", "c3, empty, hopped to here")
    person.button("Stop here").press("Enter")
    person.reaches(5, "waiting")
    assert played(table)[-1] == "a1-c3"


def test_leapfrog_shows_values_and_keeps_its_hopper_in_hand(arrive, start):
    table = after(start, "leapfrog", "xc3 c1-c3 c4-c2", size=6)
    person = arrive().resume(table, 1)
    values = person.page.locator(".stage .piece text").all_text_contents()
    assert len(values) == 33
    assert set(values) <= set("1234")
    for cell in ("a1", "c1"):
        touch(person, cell)
    person.reaches(4)
    assert person.cells_called("playable") == {"c3"}
    person.end_gesture()
    touch(person, "c1")
    assert person.cells_called("playable") == {"c3"}


def test_the_marks_that_the_other_side_changed_stand_out(arrive, start):
    table = after(start, "go", "c3 a1 c2 a2 e5 pass pass dead:e5 accept dead:a1 accept", size=5)
    person = arrive().resume(table, 1)
    assert person.cells_called("marked") == {"a1", "a2"}
    expect(person.page.locator(".stage .highlight")).to_have_count(2)


def test_the_wood_is_fetched_once_and_a_shared_board_does_not_spin(arrive, start):
    table = after(start, "halma", "b3-c4 h5-h4")
    person, asked = arrive(), []
    person.page.route("**/drawing?*", lambda route: (asked.append(1), route.continue_())[1])
    try:
        person.resume(table, 0, 1).reaches(2)
        corner = person.middle("a1")
        for step, move in enumerate(["c4-c5", "h4-h3"], 3):
            for cell in move.split("-"):
                touch(person, cell)
            person.reaches(step)
            assert person.middle("a1") == corner
    finally:
        person.page.unroute("**/drawing?*")
    assert len(asked) == 1
