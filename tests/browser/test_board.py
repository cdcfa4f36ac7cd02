import re

from playwright.sync_api import expect

# Keeps the frames of each piece's animation, which would be over before a test could look.
NOTE_MOTION = """() => {
  window.motions = [];
  SVGGElement.prototype.animate = function (frames, timing) {
    if (this.closest(".piece")) motions.push(frames);
    return Element.prototype.animate.call(this, frames, timing);
  };
}"""
CORNER_OF_TWO_ROWS = "a1=RB b1=RB c1=BR d1=BB e2=RR e3=BB e4=RR e5=BR e1=RR"


def test_a_piece_is_dragged_to_a_marked_target(arrive, start):
    person = arrive().join(start("halma"))
    mouse = person.page.mouse
    mouse.move(*person.middle("b1"))
    mouse.down()
    mouse.move(*person.middle("d3"), steps=3)
    assert person.cells_called("playable") == {"d3"}
    expect(person.page.locator(".target")).to_have_count(1)
    mouse.up()
    person.reaches(1, "waiting")
    expect(person.cell("d3")).to_have_attribute("aria-label", "d3, red, last move")
    expect(person.page.locator(".last")).to_have_count(1)


def test_a_wrong_tap_explains_itself(arrive, start):
    table = start("gomoku")
    person = arrive().join(table)
    message = person.page.get_by_role("alert")
    person.cell("e5").tap()
    person.reaches(1, "waiting")
    person.tap("a1")
    expect(message).to_have_text("Wait for White.")
    table.move(1, "a1")
    person.reaches(2)
    person.tap("a1")
    expect(message).to_have_text("a1 is taken.")


def test_a_wrong_tap_is_not_played_though_the_game_could_read_it_as_a_move(arrive, start):
    table = start("gaya", first=0)
    for step, move in enumerate(CORNER_OF_TWO_ROWS.split()):
        table.move(step % 2, move)
    person = arrive().resume(table, 0)
    person.tap("e5")  # claim:e5-e1 would be read as claim:e1-e5
    expect(person.page.get_by_role("alert")).to_have_text("Pick a marked cell.")
    assert table.ask("GET")["step"] == 9


def test_in_the_past_a_typed_move_is_explained_and_a_hint_returns_to_the_present(arrive, start):
    table = start("gomoku")
    table.move(0, "e5")
    person = arrive().join(table, 1)
    person.button("Step back").click()
    person.reaches(0, "waiting")
    person.page.get_by_label("Type a move").fill("a1")
    person.button("Move").click()
    expect(person.page.get_by_role("alert")).to_contain_text("This is an earlier position.")
    person.button("Hint").click()
    person.reaches(1)
    expect(person.page.locator(".hinted")).to_have_count(1)


def test_your_own_corner_faces_you(arrive, start):
    table, person = start("chinese-checkers", seats=3, players=3), arrive()
    for seat, tip in [(1, "m1"), (2, "m13")]:
        person.leave()
        person.join(table, seat)
        (x, y), (middle_x, middle_y) = person.middle(tip), person.middle("i5")
        assert abs(x - middle_x) < 1
        assert y > middle_y


def test_a_hop_follows_its_path_and_a_capture_leaves(arrive, start):
    table, person = start("leapfrog", size=6), arrive(motion="no-preference")
    table.move(0, "xc3")
    person.join(table, 1).page.evaluate(NOTE_MOTION)
    person.tap("a3", "c3")
    person.reaches(2, None)
    hop, capture = person.page.evaluate("motions")
    assert len(hop) == 3  # take-off, top and landing
    assert capture[-1]["opacity"] == 0


def test_a_chain_that_is_tapped_hop_by_hop_is_not_run_through_again(arrive, start):
    table, person = start("halma"), arrive(motion="no-preference")
    for step, move in enumerate(["b3-c4", "h5-h4"]):
        table.move(step, move)
    person.resume(table, 0).page.evaluate(NOTE_MOTION)
    person.tap("a1", "c3", "c5")
    person.reaches(3, "waiting")
    first, second = person.page.evaluate("motions")
    assert (len(first), len(second), first[-1]) == (3, 3, second[0])


def test_a_screen_readers_click_picks_its_cell_whatever_was_tapped_before(arrive, start):
    person = arrive().join(start("halma"))
    person.page.mouse.dblclick(*person.middle("a1"))  # its second click never arrives
    person.cell("b1").dispatch_event("click")
    assert person.cells_called("selected") == {"b1"}


def test_buttons_flip_unless_motion_is_reduced(arrive, start):
    table = start("reversi")
    for seat, move in enumerate(["d4", "e4", "e5", "d5"]):
        table.move(seat % 2, move)
    lively, calm = arrive(motion="no-preference"), arrive()
    for person in (lively, calm):
        person.go(f"match/{table.id}").reaches(4, "waiting")
        person.page.evaluate(NOTE_MOTION)
    table.move(0, "f4")
    for person in (lively, calm):
        person.reaches(5, "waiting")
    on_edge = [frames for frames in lively.page.evaluate("motions") if "scale(0," in str(frames)]
    assert len(on_edge) == 2  # both faces of e4
    assert calm.page.evaluate("motions") == []


def test_the_count_shows_dead_buttons_territory_and_the_sum(arrive, start):
    table = start("go", size=5)
    person = arrive().join(table)
    person.tap("c3")
    person.reaches(1, "waiting")
    table.move(1, "a1")
    person.reaches(2)
    person.button("Pass").click()
    person.reaches(3, "waiting")
    table.move(1, "pass")
    person.reaches(4)
    person.tap("a1")
    person.reaches(5)
    expect(person.cell("a1")).to_have_attribute("aria-label", re.compile("white, out of play"))
    expect(person.page.locator(".territory")).to_have_count(24)
    expect(person.page.locator(".score").first).to_have_text("2524 territory + 1 prisoner")
    heights = person.page.locator(".steps li").evaluate_all("all => all.map(li => li.offsetHeight)")
    assert len(set(heights)) == 1  # dead:a1 is not broken across lines
    person.check_access()


def test_a_shared_gaya_board_is_handed_over_behind_a_cover(arrive):
    person = arrive().go("game/gaya")
    page = person.page
    page.get_by_label("Player 2", exact=True).select_option("A person here")
    page.get_by_label("Name of Player 2").fill("Fox")
    page.locator("[name=first]").select_option("0")
    person.button("Play").click()
    person.button("I am Player 1").click()
    person.reaches(0)
    person.tap("a1")
    person.check_access()
    person.button("Red to me, blue away").click()

    expect(page.get_by_role("heading", name="Pass the device to Fox")).to_be_visible()
    expect(page.locator(".cell, .piece, .hand, .steps li")).to_have_count(0)
    person.check_access()
    person.button("I am Fox").click()
    person.reaches(1)
    assert person.pieces() == {"a1": "blue"}
    person.tap("f6")
    person.button("Blue to me, red away").click()

    person.button("I am Player 1").click()
    person.reaches(2)
    expect(person.cell("a1")).to_have_attribute("aria-label", "a1, red, playable")
    person.button("Memory aid").click()
    expect(person.cell("a1")).to_have_attribute("aria-label", "a1, red, blue behind, playable")
    expect(page.locator(".board .back")).to_have_count(1)

    person.button("Resign").click()
    person.button("Give up").click()
    person.reaches(2, "over")
    expect(page.locator(".stage .board")).to_have_count(2)
    person.check_access()


def test_a_game_is_played_by_keyboard_alone(arrive):
    person = arrive(1000, 700).go()
    page, keys = person.page, person.page.keyboard

    def tab_to(wanted):
        wanted.wait_for()
        for _ in range(40):
            keys.press("Tab")
            if wanted.evaluate("element => element === document.activeElement"):
                return
        raise AssertionError(f"Tab does not reach {wanted}")

    tab_to(page.get_by_role("link", name="Gomoku"))
    keys.press("Enter")
    tab_to(page.get_by_label("White", exact=True))
    keys.press("Home")  # a person here
    tab_to(person.button("Play"))
    keys.press("Enter")
    person.reaches(0)
    tab_to(person.cell("e5"))
    for step, way in enumerate([[], *[["ArrowDown"], ["ArrowUp", "n"]] * 4]):
        person.reaches(step)
        for key in [*way, "Enter"]:
            keys.press(key)
    person.reaches(9, "over")
    expect(page.get_by_role("log")).to_contain_text("Black: i5. Black wins: five in a row.")
