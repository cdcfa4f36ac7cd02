"""What the page tells, and how it tells those who cannot read."""

import math

import pytest
from playwright.sync_api import expect

NAMES = ["Owl", "Fox"]
EARS = """() => {
  window.heard = [];
  speechSynthesis.speak = ({ text }) => heard.push(text);
  OscillatorNode.prototype.stop = () => heard.push("note");
}"""
LOOK = "element => getComputedStyle(element).background + element.querySelector('svg').innerHTML"
PICTURES = """async (moves) => {
  const { moveButton } = await import("/static/match/choices.js");
  const { palette } = await import("/static/board/looks.js");
  const view = { seats: [], colours: [], scene: { cells: [], buttons: {}, trays: [] } };
  const buttons = moves.map((move) => moveButton(view, palette([]), move, () => {}));
  return buttons.map(({ firstChild, lastChild }) => [firstChild.outerHTML, lastChild.data]);
}"""
WITH_NAMES = """async (text) => (await import("/static/words.js")).withNames(
  { seats: ["red", "player 2"], players: [{ name: "Owl" }, { name: "$& Fox" }] }, text)"""


def test_a_strangers_moves_get_words_and_pictures_of_their_own(arrive):
    moves = ["bet", "fold", "rock", "paper", "take:1", "take:2", "draw_card"]
    pictures, words = zip(*arrive().go().page.evaluate(PICTURES, moves), strict=True)
    assert words == ("Bet", "Fold", "Rock", "Paper", "Take 1", "Take 2", "Draw card")
    assert len(set(pictures)) == len(moves)


def test_names_replace_seats_but_not_colours(arrive):
    page = arrive().go().page
    assert page.evaluate(WITH_NAMES, "Red has 3 red buttons") == "Owl has 3 red buttons"
    assert page.evaluate(WITH_NAMES, "the claim of player 2") == "the claim of $& Fox"


def test_the_other_sides_pass_and_marks_are_told_and_the_result_has_names(arrive, start):
    table = start("go", names=NAMES, size=5)
    for step, move in enumerate(["c3", "a1", "pass"]):
        table.move(step % 2, move)
    person = arrive().resume(table, 1)
    news = person.page.locator(".news")
    expect(news).to_have_text("Owl passed.")
    expect(person.page.locator(".sight button:not(:has(svg))")).to_have_count(0)
    for seat, move in [(1, "pass"), (0, "dead:a1"), (0, "accept")]:
        table.move(seat, move)
    expect(news).to_have_text("Owl changed the marks on a1, then accepted.")
    person.touch("Accept the count")
    expect(person.page.locator(".prompt")).to_have_text("Owl wins Owl has 25 points, Fox has 0.")


def test_a_lot_is_put_in_words(arrive, start):
    person = arrive().go("game/gaya")
    choices = person.page.locator("[name=first] option")
    expect(choices).to_have_text(["Draw lots", "Player 1", "Player 2"])
    table = start("gaya", names=NAMES)
    first = NAMES[table.ask("GET")["turn"]]
    person.join(table)
    expect(person.page.locator(".steps li")).to_have_text(f"Chance Lot: {first}")
    assert "lot:" not in person.page.locator("main").text_content()


def test_winning_and_losing_look_different_and_resigning_keeps_the_focus(arrive, start):
    table = start("gomoku", names=NAMES)
    owl, fox = (arrive().join(table, seat) for seat in (0, 1))
    fox.button("Resign").press("Enter")
    fox.page.keyboard.press("Tab")
    fox.page.keyboard.press("Enter")
    for person in (owl, fox):
        person.reaches(0, "over")
    expect(fox.page.locator(".prompt")).to_be_focused()
    expect(fox.page.locator(".prompt")).to_have_text("Owl wins Fox has given up.")
    won, lost = (person.page.locator(".status").evaluate(LOOK) for person in (owl, fox))
    assert won != lost
    fox.check_access()


@pytest.mark.parametrize("cell", ["a1", "i9"])
def test_a_refusal_appears_by_the_finger(arrive, start, cell):
    person = arrive().join(start("gomoku"), 1)
    x, y = person.touch(person.cell(cell))
    box = person.page.get_by_role("alert").locator("p").bounding_box()
    assert 0 <= box["x"] <= x <= box["x"] + box["width"] <= 390
    assert math.isclose(box["y"] + box["height"], y - 30, abs_tol=20)


def test_an_earlier_position_looks_it_and_has_a_way_back(arrive, start):
    table = start("gomoku")
    table.move(0, "e5")
    person = arrive().join(table, 1)
    board = person.page.locator(".stage .board")
    person.touch("Step back")
    expect(person.page.locator(".prompt")).to_have_text("Looking back Before the first move.")
    expect(board).not_to_have_css("filter", "none")
    person.check_access()
    person.touch("Back to the game")
    person.reaches(1)
    expect(board).to_have_css("filter", "none")


def test_sounds_and_the_voice_are_off_until_they_are_switched_on(arrive, start):
    table = start("go", names=NAMES, size=5)
    person = arrive().join(table, 1)
    page = person.page
    page.evaluate(EARS)
    table.move(0, "c3")
    person.reaches(1)
    assert page.evaluate("heard") == []

    person.touch("Sounds")
    person.touch("Read aloud")
    page.reload()
    person.reaches(1)
    page.evaluate(EARS)
    person.touch(person.cell("a1"))
    person.reaches(2, "waiting")
    table.move(0, "pass")
    person.reaches(3)
    assert "note" in page.evaluate("heard")
    assert page.evaluate("heard.at(-1)").startswith("Owl passed. Your turn. Place a button")
    person.touch("Sounds")
    person.touch("Read aloud")
    page.evaluate("heard.length = 0")
    person.touch(person.cell("c3"))
    expect(page.get_by_role("alert")).to_have_text("c3 is taken.")
    assert page.evaluate("heard") == []
