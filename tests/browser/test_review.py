"""The review of a finished game, made by the real bot."""

from playwright.sync_api import expect

from .test_layout import check_every_screen

TWO_FOURS = {"format": "pegbox", "version": 1, "game": "gomoku", "options": {"size": 9}} | {
    "setup": "black=a1,b1,c1,d1 white=a9,b9,c9,d9 turn=black",
    "steps": [],
    "info": {"names": ["Owl", "Fox"]},
}


def is_round(person, sign, cell):
    box, (x, y) = (
        person.page.locator(f".compared.{sign} .stroke").bounding_box(),
        person.middle(cell),
    )
    return 0 < x - box["x"] < box["width"] and 0 < y - box["y"] < box["height"]


def test_a_missed_win_is_shown_on_the_board_and_the_graph_leads_anywhere(arrive, start):
    table = start("gomoku")
    opened = table.server.api.post("files/open", json=TWO_FOURS).json()
    table.id, table.invites = opened["id"], opened["invites"]
    table.move(0, "e5")
    table.move(1, "e9")
    owl = arrive().resume(table, 0)
    page, graph = owl.page, owl.page.get_by_role("slider", name="Who stood better")
    owl.touch("Review")
    expect(page.locator(".prompt")).to_contain_text(
        "E1 was better Owl played E5.", ignore_case=True
    )
    assert (is_round(owl, "better", "e1"), is_round(owl, "played", "e5")) == (True, True)
    expect(owl.button("Turning point 1: move 1, by Owl")).to_be_focused()
    owl.check_access()
    check_every_screen(owl)

    graph.press("ArrowRight")
    expect(page.locator(".prompt")).to_contain_text("After move 1 Chance to win: Owl 0%")
    box = graph.bounding_box()
    graph.click(position={"x": box["width"] - 2, "y": 20})
    owl.reaches(2, "over")
    expect(graph).to_have_attribute(
        "aria-valuetext", "After move 2. Chance to win: Owl 0%, Fox 100%."
    )
    expect(page.locator(".compared")).to_have_count(0)
    owl.touch("Turning point 1: move 1, by Owl")
    expect(page.locator(".compared")).to_have_count(2)
    owl.touch("Review")
    expect(graph).to_be_hidden()


def test_a_review_that_fails_can_be_tried_again(arrive, start):
    table = start("coins")
    table.move(0, "show:1")
    table.move(1, "show:1")
    person = arrive().resume(table, 0)
    busy = {"status": 429, "json": {"detail": "too many"}}
    person.page.route("**/review", lambda route: route.fulfill(**busy), times=1)
    person.touch("Review")
    expect(person.page.locator(".review")).to_contain_text("Too many.")
    person.touch("Try again")
    expect(person.page.locator(".review")).to_contain_text("No clear mistake was found.")
