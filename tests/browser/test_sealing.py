"""Seats that choose at the same time, in a game with its own notation and payoffs."""

from playwright.sync_api import expect

NAMES = ["Owl", "Fox"]


def test_friends_see_who_has_chosen_and_what_the_end_is_worth(arrive, start):
    table = start("coins", names=NAMES)
    owl = arrive().join(table)
    page = owl.page
    expect(page.locator(".player[aria-current]")).to_have_count(2)
    owl.touch("Show 1")
    expect(page.locator(".prompt strong")).to_have_text("Waiting for Fox")
    expect(page.locator(".player").first).to_contain_text("Has chosen")
    table.move(1, "show:2")
    owl.reaches(2, "over")
    expect(page.locator(".steps li")).to_have_text(["Owl Heads", "Fox Tails"])
    expect(page.locator(".score b")).to_have_text(["-3", "+3"])
    expect(owl.button("Download")).to_be_hidden()


def test_a_shared_device_is_covered_between_choices_and_a_team_can_lose(arrive, start):
    person = arrive().resume(start("coins", names=NAMES, together=True), 0, 1)
    for name, side in zip(NAMES, ["Show 1", "Show 2"], strict=True):
        person.press(f"I am {name}")
        person.touch(side)
    person.reaches(2, "over")
    expect(person.page.locator(".prompt")).to_have_text("The game is lost They differ.")
