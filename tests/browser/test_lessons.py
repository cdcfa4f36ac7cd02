"""Lessons in the page, done by a finger that cannot read, and by the keyboard."""

import re

import pytest
from playwright.sync_api import expect

# The cell or button under the fingertip, once the hand has come to rest there.
POINTED_AT = """() => {
  const hand = document.querySelector(".pointing-hand:not([hidden])");
  const { x, y } = hand?.getBoundingClientRect() ?? {};
  return hand && document.elementsFromPoint(x, y).find((it) => it.matches(".cell, button"));
}"""
OUT_OF_SIGHT = """() => [...document.querySelectorAll(".status, .board, .sight :is(a, button)")]
  .filter((it) => {
    const { left, right, top, bottom } = it.getBoundingClientRect();
    return left < -1 || right > innerWidth + 1 || top < 0 || bottom > innerHeight;
  })
  .map((it) => it.outerHTML.slice(0, 60))"""
HURRY = """() => {
  const usual = setTimeout;
  setTimeout = Object.assign((job, wait) => usual(job, wait / 20), { usual });
}"""
LISTEN = "() => { window.heard = []; speechSynthesis.speak = ({ text }) => heard.push(text); }"


def stands(child, state, lesson=None):
    current = f':has([aria-current][href$="/{lesson}"])' if lesson else ""
    child.page.wait_for_selector(f'.lesson[data-state="{state}"]{current}')


def begin(child, lesson):
    stands(child.go(f"learn/{lesson}"), "open", lesson)
    return child


def pointed_at(child):
    return child.page.wait_for_function(POINTED_AT).as_element()


def follow_the_hand(child):
    for _ in range(8):
        child.page.wait_for_selector('.lesson:not([data-state="waiting"])')
        if child.page.locator(".onward").count():
            return
        before = pointed_at(child)
        child.touch(before)
        child.page.wait_for_function(f"before => ({POINTED_AT})() !== before", arg=before)
    pytest.fail("the hand leads nowhere")


def test_a_child_goes_through_a_games_lessons_and_on_to_a_match(arrive, server):
    matches = len(server.api.get("matches").json())
    child = arrive().go("game/gaya")
    child.touch(child.page.locator(".learn"))
    for number in range(1, 6):
        stands(child, "open", f"gaya/{number}")
        child.touch("Show me")
        follow_the_hand(child)
        expect(child.page.locator(".lesson-path .done")).to_have_count(number)
        assert len(server.api.get("matches").json()) == matches
        child.touch("Next" if number < 5 else "Play a game")
    child.page.wait_for_url("**/match/*")
    match = server.api.get(f"matches/{child.page.url.rpartition('/')[2]}").json()
    assert [seat["player"] for seat in match["players"]] == ["human", "easy"]


@pytest.mark.parametrize("lesson", ["chinese-checkers/3", "go/5", "leapfrog/3", "morris/5"])
def test_the_hand_leads_through_hops_replies_and_buttons(arrive, lesson):
    child = begin(arrive(), lesson)
    child.touch("Show me")
    follow_the_hand(child)
    stands(child, "achieved")


def test_a_chain_can_be_hopped_one_hop_at_a_time(arrive):
    child = begin(arrive(), "halma/3")
    for cell in ("a1", "c3", "e3", "e5"):
        child.touch(child.cell(cell))
    stands(child, "achieved")


def test_after_a_miss_the_lesson_starts_again_and_shows_the_move(arrive):
    child = begin(arrive(), "gomoku/1")
    start, status = child.pieces(), child.page.locator(".status")
    look = "it => getComputedStyle(it).background + it.querySelector('svg').innerHTML"
    looks = {status.evaluate(look)}
    child.touch(child.cell("a1"))
    stands(child, "missed")
    looks.add(status.evaluate(look))
    assert pointed_at(child).get_attribute("data-cell") == "f4"
    assert child.pieces() == start
    child.touch(child.cell("f4"))
    stands(child, "achieved")
    assert len(looks | {status.evaluate(look)}) == 3


def test_a_refused_tap_is_explained_and_brings_the_hand(arrive):
    child = begin(arrive(), "gomoku/1")
    child.touch(child.cell("b4"))
    expect(child.page.get_by_role("alert")).to_have_text("b4 is taken.")
    assert pointed_at(child).get_attribute("data-cell") == "f4"


def test_the_hand_comes_by_itself_to_a_child_who_waits(arrive):
    child = arrive().go("learn")
    child.page.evaluate(HURRY)
    try:
        assert pointed_at(begin(child, "halma/2")).get_attribute("data-cell") == "c3"
    finally:
        child.page.evaluate("() => { setTimeout = setTimeout.usual; }")


def test_a_double_tap_on_next_skips_no_lesson_and_presses_nothing_in_it(arrive):
    child = begin(arrive(), "gomoku/1")
    child.touch(child.cell("f4"))
    with child.double_tap("Next"):
        stands(child, "open", "gomoku/2")
    child.touch(child.cell("b2"))
    expect(child.page.get_by_role("alert")).to_have_text("b2 is taken.")
    expect(child.page.locator(".hinted")).to_have_count(0)


def test_progress_is_remembered(arrive):
    child = begin(arrive(), "gomoku/1")
    child.touch(child.cell("f4"))
    stands(child, "achieved")
    child.go("learn").page.reload()
    link = child.page.get_by_role("link", name="Gomoku 1 of 4 lessons done")
    link.wait_for()
    expect(child.page.get_by_role("link", name="Connect Four")).to_have_count(0)
    child.touch(link)
    stands(child, "open", "gomoku/2")


def test_the_keyboard_and_a_screen_reader_can_do_a_lesson(arrive):
    child = begin(arrive().go("match/none"), "reversi/5")
    keys, log = child.page.keyboard, child.page.get_by_role("log")
    expect(log).to_contain_text("Have the most. Blue is ahead")
    keys.press("Tab")
    keys.press("n")
    expect(child.cell("d4")).to_be_focused()
    keys.press("Enter")
    expect(log).to_contain_text(re.compile("Red: d4. Turned: .*c3.* Well done! Eleven reds"))
    expect(child.button("Play a game")).to_be_focused()
    child.check_access()


def test_the_sentence_is_read_aloud_only_when_that_is_switched_on(arrive):
    child = arrive().go("learn")
    child.page.evaluate(LISTEN)
    begin(child, "gomoku/2").touch("Read aloud")
    begin(child, "gomoku/1").touch(child.cell("f4"))
    stands(child, "achieved")
    child.touch("Read aloud")
    assert child.page.evaluate("heard")[1:] == [
        "Five in a row. You are black, and you have four in a row. Add one more.",
        "Well done! Five in a row wins the game!",
    ]


@pytest.mark.parametrize(("width", "height"), [(320, 568), (720, 340), (900, 650)])
def test_all_of_a_lesson_is_in_sight(arrive, width, height):
    child = begin(arrive(width, height), "go/5")
    assert child.page.evaluate(OUT_OF_SIGHT) == []
    assert child.page.evaluate("document.documentElement.scrollWidth") == width


def test_a_rules_page_pictures_each_lesson(arrive):
    reader = arrive().go("game/reversi")
    reader.touch(reader.page.get_by_text("How to play", exact=True).first)
    reader.page.locator(".lesson-pictures").scroll_into_view_if_needed()
    expect(reader.page.locator(".strip")).to_have_count(5)
    position, move, result = reader.page.locator(".strip").first.locator(".board").all()
    expect(position).to_have_accessible_name(re.compile("c3, blue"))
    expect(move).to_have_accessible_name(re.compile("d3, empty, marked"))
    expect(result).to_have_accessible_name(re.compile("c3, red"))


def test_a_lesson_that_does_not_exist_says_so(arrive):
    expect(arrive().go("learn/go/9").page.get_by_text("There is no such lesson.")).to_be_visible()
