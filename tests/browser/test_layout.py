"""The board, whose turn it is, the actions and the result are in sight on every screen."""

import pytest

SCREENS = [(320, 568), (390, 720), (568, 320), (720, 390), (768, 1024), (900, 650), (1400, 800)]
NEEDED = """.stage .board, .prompt, .review .plot, .review button,
  .bar button, .bar p, .tools button, .player[aria-current], .winner:not(.winner ~ *)"""
OUT_OF_SIGHT = """selector => [...document.querySelectorAll(selector)].filter((element) => {
  const { left, top, right, bottom, width } = element.getBoundingClientRect();
  const isInside = left > -1 && top > -1 && right < innerWidth + 1 && bottom < innerHeight + 1;
  const middle = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
  return width && !(isInside && element.contains(middle));
}).map((element) => element.className + ": " + element.textContent.slice(0, 30))"""
AREAS = """() => Object.fromEntries([...document.querySelectorAll(".sight button")]
  .map((button) => [button.textContent, button.offsetWidth * button.offsetHeight]))"""
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def check_every_screen(person):
    page = person.page
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(TWO_FRAMES)
        assert page.evaluate(OUT_OF_SIGHT, NEEDED) == [], (width, height)
        assert page.evaluate("document.documentElement.scrollWidth") == width
        if width >= 900:
            assert page.evaluate(OUT_OF_SIGHT, ".leaflet, .leaflet button") == []
        areas = page.evaluate(AREAS)
        assert areas.get("Pass", 0) < max(areas.values())


def test_the_count_of_go_with_a_question_and_long_names(arrive, start):
    table = start("go", names=["Grandfather Owl", "Fox"], komi=6.5)
    for seat, move in [(0, "e5"), (1, "c3"), (0, "pass"), (1, "pass"), (0, "dead:c3")]:
        table.move(seat, move)
    table.move(0, "accept")
    table.act(0, "/undo", step=6)
    person = arrive().resume(table, 1)
    person.button("Allow").wait_for()
    check_every_screen(person)


@pytest.mark.parametrize(
    ("game", "seats", "options"),
    [("chinese-checkers", 6, {"teams": True}), ("leapfrog", 16, {}), ("gaya", 2, {})],
)
def test_a_game_and_its_result(arrive, start, game, seats, options):
    table = start(game, seats=seats, **options)
    if game == "leapfrog":
        table.move(0, "xc3")
    seat = table.ask("GET")["turn"]
    person = arrive().resume(table, seat)
    check_every_screen(person)
    table.act(seat, "/resign")
    person.button("Play again").wait_for()
    check_every_screen(person)


@pytest.mark.parametrize("screen", SCREENS[:2])
def test_a_phone_gives_the_board_its_whole_width_and_keeps_it_still(arrive, start, screen):
    table = start("go")
    person = arrive(*screen).resume(table, 0, 1)
    board = person.page.locator(".stage .board")
    before = board.bounding_box()
    assert before["width"] == pytest.approx(screen[0], abs=1)
    person.touch("Pass")
    person.reaches(1)
    assert board.bounding_box() == before
