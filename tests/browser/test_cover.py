"""A game with secrets on a shared device."""

from playwright.sync_api import expect

NOTE_HEADLINES = """() => {
  window.headlines = [];
  const parts = ".prompt strong, .player[aria-current] bdi";
  const note = () => document.querySelectorAll(parts).forEach((p) => headlines.push(p.textContent));
  new MutationObserver(note).observe(document.querySelector(".prompt"), { childList: true });
}"""
# As soon as the cover is down, however slow the machine is.
TAP_AT_ONCE = """() => {
  const cover = document.querySelector(".cover");
  const tap = () => cover.querySelector("button").click();
  new MutationObserver(tap).observe(cover, { childList: true });
}"""


def shared_gaya(person, start):
    person.resume(start("gaya", names=["Owl", "Fox"], first=0), 0, 1)
    expect(person.button("I am Owl")).to_be_focused()
    person.press("I am Owl")
    person.reaches(0)
    return person


def test_a_stray_tap_does_not_lift_the_cover_and_nothing_names_the_next_player(arrive, start):
    person = shared_gaya(arrive(), start)
    person.page.evaluate(NOTE_HEADLINES)
    person.page.evaluate(TAP_AT_ONCE)
    person.touch(person.cell("c3"))
    _, finger = person.touch("Red to me, blue away")
    expect(person.button("I am Fox")).to_be_enabled()
    assert set(person.page.evaluate("headlines")) == {"Your move is made", "Owl"}
    box = person.button("I am Fox").bounding_box()
    assert min(abs(box["y"] - finger), abs(box["y"] + box["height"] - finger)) > 100
    expect(person.page.locator(".piece")).to_have_count(0)


def test_a_held_enter_does_not_lift_the_cover_and_the_aid_is_each_players_own(arrive, start):
    person = shared_gaya(arrive(), start)
    keys, aid = person.page.keyboard, person.button("Memory aid")
    person.press(aid)
    expect(aid).to_have_attribute("aria-pressed", "true")
    person.tap("a1")
    person.button("Red to me, blue away").focus()
    keys.down("Enter")
    expect(person.button("I am Fox")).to_be_focused()
    expect(person.button("I am Fox")).to_be_enabled()
    keys.down("Enter")
    keys.up("Enter")
    keys.press("Shift")
    expect(person.page.locator(".cover")).to_be_visible()

    keys.press("Enter")
    person.reaches(1)
    expect(person.page.locator(".cell:focus")).to_have_count(1)
    expect(aid).to_have_attribute("aria-pressed", "false")
    expect(person.page.locator(".steps li")).to_have_text("Owl a1")
