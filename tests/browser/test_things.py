"""Cards, dice, edges, pits, spikes and choices on a small phone: by touch, drag and keyboard."""

import pytest
from playwright.sync_api import expect

SMALL = {"width": 320, "height": 568}
FINGER = 34  # pixels
# For each card, the largest square in which a finger meets it and no other.
ROOM_ON_CARDS = """cards => cards.map((card) => {
  const { x, y } = card.querySelector(".edge").getBoundingClientRect();
  const hits = (dx, dy) => card.contains(document.elementFromPoint(x + 3 + dx, y + 3 + dy));
  let side = 0;
  while (hits(side, 0) && hits(0, side) && hits(side, side)) side++;
  return side + 3;
})"""


@pytest.fixture
def sit(arrive, start):
    def sit_down(game, seats=2, motion="reduce"):
        table = start(game, seats=seats)
        return table, arrive(**SMALL, motion=motion).resume(table, 0)

    return sit_down


def played(table):
    return [step["text"] for step in table.act(0, "", "GET")["history"]]


def thing(person, name, nth=0):
    return person.page.locator(f'[data-name="{name}"]').nth(nth)


def spot(person, name, nth=0):
    """Near the top of a piece in a tray, which no other covers."""
    box = thing(person, name, nth).locator(".edge").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 3


def tap(person, *places):
    for place in places:
        person.end_gesture()
        person.page.touchscreen.tap(*place)


def drag(person, start, end):
    person.end_gesture()
    screen = person.page.context.new_cdp_session(person.page)
    for kind, part in [("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1), ("touchEnd", None)]:
        point = {k: a + (part or 0) * (b - a) for k, a, b in zip("xy", start, end, strict=True)}
        points = [] if part is None else [point]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    screen.detach()


def keys(person, *names):
    for name in names:
        person.end_gesture()
        person.page.keyboard.press(name)


def pressed(person):
    return person.page.locator('.thing[aria-pressed="true"]')


def seal(table, *seats):
    for seat in seats:
        table.move(seat, table.act(seat, "", "GET")["legal"][0])


@pytest.fixture
def playing(arrive, start):
    """South is to play 2C, 6C, TC or AC."""
    table = start("cards", seats=4)
    seal(table, 0, 1, 2, 3)
    return table, arrive(**SMALL).resume(table, 0)


def test_each_of_thirteen_cards_has_room_for_a_finger_and_hidden_hands_are_only_counted(sit):
    _, person = sit("cards", 4)
    rooms = person.page.locator(".thing").evaluate_all(ROOM_ON_CARDS)
    assert len(rooms) == 13
    assert min(rooms) >= FINGER
    expect(person.page.get_by_role("group", name="West: hand, 13 face down")).to_be_attached()
    expect(person.button("queen of hearts, playable")).to_be_visible()
    person.check_access()


def test_three_cards_are_sealed_out_of_turn_and_others_sealing_disturbs_no_pick(arrive, start):
    table = start("cards", seats=4)
    person = arrive(**SMALL).resume(table, 2)
    tap(person, spot(person, "4C"), spot(person, "8C"), spot(person, "AH"), spot(person, "8C"))
    seal(table, 3)
    expect(person.page.locator(".bar")).to_contain_text("Pick 1 more.")
    tap(person, spot(person, "QC"), spot(person, "9S"))
    expect(person.page.get_by_role("alert")).to_contain_text("First put one back.")
    person.touch("Give these")
    person.reaches(0, "waiting")
    expect(person.page.locator(".chosen")).to_be_visible()
    expect(pressed(person)).to_have_count(3)
    assert "chosen" not in table.ask("GET").keys() | table.act(0, "", "GET").keys()
    seal(table, 0, 1)
    person.reaches(4, "waiting")
    assert played(table)[2] == "give:4C+QC+AH"
    expect(pressed(person)).to_have_count(0)


def test_a_tap_plays_a_card_and_one_that_may_not_be_played_is_refused(playing):
    table, person = playing
    tap(person, spot(person, "KD"))
    expect(person.page.get_by_role("alert")).to_contain_text("KD")
    tap(person, spot(person, "6C"))
    person.reaches(5, "waiting")
    assert played(table)[4:] == ["6C"]


def test_a_card_is_played_by_a_drag_to_the_table_and_not_by_a_wobble(playing):
    table, person = playing
    x, y = spot(person, "TC")
    drag(person, (x, y), (x + 16, y))
    expect(pressed(person)).to_have_count(1)
    x, y = spot(person, "2C")
    drag(person, (x, y), (x + 90, y - 90))
    person.reaches(5, "waiting")
    assert played(table)[4:] == ["2C"]


def test_the_keyboard_picks_cards(playing):
    table, person = playing
    person.page.locator('.thing[tabindex="0"]').focus()
    keys(person, "ArrowRight", "n", "n", "n", "n", "Enter")
    person.reaches(5, "waiting")
    assert played(table)[4:] == ["6C"]
    expect(person.page.locator(".thing:focus")).to_have_count(1)


def test_a_piece_in_hand_is_tapped_or_dragged_to_one_of_two_boards(sit):
    table, person = sit("drops")
    tap(person, spot(person, "P"), spot(person, "L"))
    assert person.cells_called("playable") == {"town:a1", "town:b1"}
    tap(person, person.middle("town:b1"))
    person.reaches(1, "waiting")
    table.move(1, "P*town:a1")
    person.reaches(2)
    drag(person, spot(person, "P"), person.middle("town:c3"))
    person.reaches(3, "waiting")
    assert played(table) == ["L*town:b1", "P*town:a1", "P*town:c3"]


def test_a_set_of_cells_is_picked_in_any_order(sit):
    table, person = sit("drops")
    tap(person, *map(person.middle, ["sea:c3", "sea:b2", "sea:b2", "sea:a1"]))
    assert person.cells_called("selected") == {"sea:a1", "sea:c3"}
    person.touch("Net these")
    person.reaches(1, "waiting")
    assert played(table) == ["net:sea:a1+sea:c3"]


def test_like_dice_are_picked_one_by_one_and_a_solitaire_is_lost(sit):
    table, person = sit("patience", 1)
    tap(person, spot(person, "2", 1), spot(person, "2", 0))
    expect(pressed(person)).to_have_count(2)
    person.touch("Keep these")
    person.reaches(1, "over")
    assert played(table) == ["keep:22"]
    expect(person.page.locator(".match")).to_have_attribute("data-mood", "lost")


def test_a_tap_anywhere_nearer_to_an_edge_than_to_the_others_draws_it(sit):
    table, person = sit("lines")
    (x, y), (_, top) = person.middle("c3"), person.middle("c3n")
    assert 2 * (y - top) > FINGER
    tap(person, (x + 2, y - 0.45 * (y - top)))
    person.reaches(1, "waiting")
    table.move(1, "a1s")
    person.reaches(2)
    person.cell("b2").focus()
    keys(person, "ArrowRight", "Enter")
    person.reaches(3, "waiting")
    assert played(table) == ["c3n", "a1s", "b2e"]
    assert person.pieces() == {"c3n": "white", "a1s": "black", "b2e": "white"}


def test_squares_and_the_walls_between_them_can_both_be_picked(sit):
    table, person = sit("walls")
    (x, y), (_, edge) = person.middle("e2"), person.middle("e2n")
    tap(person, person.middle("e1"), (x, (y + edge) / 2))
    person.reaches(1, "waiting")
    table.move(1, "a1n")
    person.reaches(2)
    tap(person, person.middle("c5e"))
    person.reaches(3, "waiting")
    assert played(table) == ["e1-e2", "a1n", "c5e"]


def test_a_wrong_tap_among_walls_gets_a_short_answer(sit):
    _, person = sit("walls")
    tap(person, person.middle("e2"))
    expect(person.page.get_by_role("alert")).to_have_text("First pick the piece to move.")
    tap(person, person.middle("a5"))
    expect(person.page.get_by_role("alert")).to_have_text("a5 cannot be played now.")


def test_what_a_move_brings_to_light_stays_news_until_the_next_turn(sit):
    table, person = sit("probes")
    tap(person, person.middle("b2n"))
    person.reaches(1, "waiting")
    table.move(1, "a1n")
    person.reaches(2)
    expect(person.page.locator(".news")).to_have_text("White: a hit.")
    tap(person, person.middle("c3n"))
    person.reaches(3, "waiting")
    expect(person.page.locator(".news")).to_be_empty()


def test_a_pit_is_tapped_and_its_seeds_are_sown_and_counted(sit):
    table, person = sit("sowing", motion="no-preference")
    tap(person, person.middle("d"))
    person.reaches(1, "waiting")
    assert played(table) == ["d"]
    expect(person.cell("store")).to_have_accessible_name("store, 24 seeds")
    expect(person.page.locator(".surface text")).to_have_text(["4", "1", "13", "7", "24"])
    expect(person.page.get_by_role("log")).not_to_contain_text("Taken")


def test_a_spike_is_picked_anywhere_along_it_and_gives_up_its_top_piece(sit):
    table, person = sit("spikes", motion="no-preference")

    def along(cell, part):
        box = person.cell(cell).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + part * box["height"]

    expect(person.page.get_by_role("img", name="die showing 5")).to_be_visible()
    tap(person, along("8", 0.95), along("3", 0.05))
    person.reaches(1, "waiting")
    table.move(1, "19-16")
    person.reaches(2)
    drag(person, along("13", 0.1), along("8", 0.9))
    person.reaches(3, "waiting")
    assert played(table) == ["8-3", "19-16", "13-8"]
    expect(person.page.locator(".piece")).to_have_count(22)
    person.check_access()


def test_a_promotion_is_chosen_from_the_authors_art_which_stays_inert(sit):
    table, person = sit("crowning")
    tap(person, person.middle("b3"), person.middle("b4"))
    expect(person.page.locator(".chooser button")).to_have_text(["Queen", "Rook"])
    expect(person.button("Rook").locator("svg rect")).to_have_count(1)
    person.touch("Rook")
    person.reaches(1, "waiting")
    assert played(table) == ["b3-b4=R"]
    expect(person.cell("b4")).to_have_accessible_name("b4, white rook, last move")
    expect(person.page.locator(".piece rect")).to_have_count(1)
    expect(person.page.locator("main :is(script, image, [onload], [onclick])")).to_have_count(0)
    assert person.page.evaluate("window.hacked") is None
    person.touch("Download")
    expect(person.page.get_by_label("The position, to copy")).to_have_value("step 1")
    keys(person, "Escape")


def test_many_moves_are_asked_about_one_choice_at_a_time(sit):
    table, person = sit("bids")
    expect(person.page.locator(".choices button")).to_have_count(2)
    for name in ("Bid…", "Bid 2…", "Back", "Bid 3…", "Bid 3 hearts"):
        person.touch(name)
    person.reaches(1, "waiting")
    assert played(table) == ["bid:3hearts"]
