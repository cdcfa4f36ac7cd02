"""No friend is stuck: seats are offered, lent, taken back and carried into rematches."""

from playwright.sync_api import expect

NAMES = ["Owl", "Fox"]


def question(person):
    return person.page.locator(".question")


def press_when_allowed(person, name):
    person.press(person.button(name).and_(person.page.locator(":not([data-early])")))


def test_a_bot_stands_in_for_a_friend_who_is_away_until_he_is_back(arrive, start):
    table = start("gomoku", names=NAMES)
    fox, owl = arrive().join(table, 1), arrive().join(table)
    owl.tap("e5")
    owl.reaches(1, "waiting")
    expect(question(owl)).to_be_empty()
    fox.go("matches")
    expect(question(owl).locator("p")).to_have_text("Fox is away.")
    expect(question(owl).get_by_role("button")).to_have_text(["New link", "Bot", "Play here"])
    owl.check_access()
    press_when_allowed(owl, "Bot")
    expect(owl.page.get_by_role("alert")).to_have_text("The easy bot plays for Fox.")
    owl.reaches(2)

    fox.go(f"match/{table.id}")
    expect(question(fox)).to_contain_text("A bot plays for you.")
    fox.touch("Take the seat back")
    expect(owl.page.get_by_role("alert")).to_have_text("Fox is back.")
    owl.tap(next(cell for cell in ("a1", "a2") if cell not in owl.pieces()))
    fox.reaches(3)
    expect(question(fox)).to_be_empty()


def test_a_seat_is_played_here_or_by_a_new_link_and_its_owner_can_take_it_back(arrive, start):
    table = start("gomoku", names=NAMES)
    table.token(1)
    owl, other = arrive().join(table), arrive()
    press_when_allowed(owl, "Play here")
    expect(owl.page.locator(".prompt")).to_contain_text("Owl to move")
    for step, cell in enumerate(["e5", "a1"], 1):
        owl.tap(cell)
        owl.reaches(step)

    other.resume(table, 1).touch("Take the seat back")
    expect(owl.page.locator(".prompt")).to_contain_text("Your turn")
    other.leave()
    press_when_allowed(owl, "New link")
    other.page.goto(owl.page.get_by_label("Link for fox").input_value())
    expect(owl.page.get_by_role("dialog")).to_have_count(0)
    owl.tap("e6")
    other.reaches(3)


def test_an_early_offer_says_how_long_to_wait(arrive, start):
    table, owl = start("gomoku", names=NAMES), arrive()
    table.token(1)
    too_early = {"human": False, "bot": False, "wait": 600}
    owl.page.route("**/seats/1", lambda route: route.fulfill(json=too_early))
    owl.join(table).press(owl.page.locator("[data-early]").first)
    expect(owl.page.get_by_role("alert")).to_contain_text("more seconds to come back.")


def test_a_seat_with_secrets_is_offered_only_to_a_bot(arrive, start):
    table = start("gaya")
    table.token(1)
    expect(question(arrive().join(table)).get_by_role("button")).to_have_text(["Bot"])


def test_one_of_three_leaves_and_the_others_play_on(arrive, start):
    table = start("chinese-checkers", seats=3, names=[*NAMES, "Elk"])
    owl, fox = (arrive().join(table, seat) for seat in (0, 1))
    expect(owl.button("Resign")).to_be_hidden()
    owl.touch("Leave")
    owl.touch(owl.page.get_by_role("dialog").get_by_role("button", name="Leave"))
    expect(fox.page.get_by_role("alert")).to_have_text("Owl has left. The easy bot plays for Owl.")
    fox.reaches(1)
    expect(owl.button("Take the seat back")).to_be_visible()


def test_a_seat_with_secrets_is_moved_to_another_device_by_its_player(arrive, start):
    old = arrive().join(start("gaya", names=NAMES, first=0))
    old.touch("Invite")
    old.touch("Move my seat to another device")
    new = arrive()
    new.page.goto(old.page.get_by_label("Link for owl").input_value())
    new.reaches(0)
    old.reaches(0, "waiting")
    expect(old.page.locator(".pile .spoken")).to_have_text(["plain", "plain"])


def test_a_browser_asks_before_it_takes_a_second_seat(arrive, start):
    table = start("gomoku", names=NAMES)
    owl, link = arrive().join(table), f"join/{table.id}/{table.invites[1]}"
    expect(owl.go(link).page.get_by_role("heading")).to_have_text("This link is for Fox")
    owl.check_access()
    owl.page.get_by_role("link", name="Back to the match").tap()
    owl.reaches(0)
    assert not table.ask("GET")["players"][1]["joined"]
    owl.go(link).touch("Play Fox here too")
    expect(owl.page.locator(".prompt")).to_contain_text("Owl to move")


def test_a_rematch_is_the_friends_by_its_link_and_from_the_list(arrive, start):
    table = start("gomoku", names=NAMES)
    table.act(0, "/resign")
    table.token(1)
    rematch = table.act(0, "/rematch")["id"]
    fox = arrive().resume(table, 1)
    fox.go(f"match/{rematch}").reaches(0)  # he starts this time
    fox.leave()
    fox.resume(table, 1).go("matches")
    expect(fox.page.locator(f'[href$="{rematch}"]')).to_contain_text("Your turn")


def test_links_from_before_a_rematch_lead_on_to_it(arrive, start):
    table = start("gomoku")
    table.act(0, "/resign")
    rematch = table.act(0, "/rematch")["id"]
    person = arrive().go(f"match/{table.id}")
    person.touch("Watch the rematch")
    person.page.wait_for_url(f"**/match/{rematch}")
    person.go(f"join/{table.id}/{table.invites[1]}")
    expect(person.page.locator(".who small").last).to_have_text("You")
    assert person.page.url.endswith(rematch)
