import segno
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>"


def test_two_browsers_and_a_spectator_share_a_match(arrive):
    owl, fox, guest = arrive(1000, 700).go("game/gomoku"), arrive(), arrive()
    owl.page.get_by_label("White", exact=True).select_option("A friend by link")
    owl.button("Play").click()
    invite, watch = (
        owl.page.get_by_label(f"Link {whose}").input_value() for whose in ("for white", "to watch")
    )
    code = segno.make_qr(invite, error="m").svg_data_uri(light="#fff")
    expect(owl.page.get_by_alt_text("QR code for white")).to_have_attribute("src", code)
    owl.check_access()

    fox.page.goto(invite)
    fox.reaches(0, "waiting")
    expect(owl.page.get_by_role("dialog")).to_have_count(0)
    guest.page.goto(invite)
    expect(guest.page.get_by_role("main")).to_contain_text("has been used already")
    guest.page.get_by_role("link", name="Watch the match").click()
    expect(guest.page).to_have_url(watch)

    owl.tap("e5")
    fox.reaches(1)
    fox.tap("a1")
    owl.reaches(2)
    guest.reaches(2, "waiting")
    assert guest.pieces() == {"e5": "black", "a1": "white"}
    guest.tap("b2")
    expect(guest.page.get_by_role("alert")).to_have_text("You are watching this match.")

    fox.button("Resign").click()
    fox.button("Give up").click()
    expect(owl.page.locator(".prompt")).to_contain_text("You win!")
    owl.button("Play again").click()
    expect(fox.page.locator(".question")).to_contain_text("A rematch is waiting.")
    fox.button("Play again").click()
    fox.reaches(0)
    owl.reaches(0, "waiting")


def test_undo_needs_the_friends_consent(arrive, start):
    table = start("gomoku", names=["Owl", "Fox"])
    owl, fox = (arrive().join(table, seat) for seat in (0, 1))
    owl.tap("e5")
    owl.reaches(1, "waiting")
    owl.button("Undo").click()
    expect(fox.page.locator(".question")).to_contain_text("Owl asks to take a move back.")
    fox.button("Refuse").click()
    expect(owl.page.get_by_role("alert")).to_have_text("The move stays.")
    assert owl.pieces() == {"e5": "black"}

    owl.press("Undo")
    fox.press("Allow")
    owl.reaches(0)
    fox.reaches(0, "waiting")
    assert owl.pieces() == fox.pieces() == {}


def test_a_match_carries_on_after_a_reload_a_lost_network_and_a_restart(arrive, start, server):
    table = start("gomoku")
    person = arrive().join(table)
    page = person.page
    person.tap("e5")
    person.reaches(1, "waiting")
    table.move(1, "a1")
    page.reload()
    person.reaches(2)
    person.tap("e6")
    person.reaches(3, "waiting")

    page.context.set_offline(True)  # as a phone's is while it sleeps
    try:
        server.kill()
        expect(page.locator(".connection")).to_have_text("Reconnecting…")
    finally:
        server.start()
    table.move(1, "a2")
    page.context.set_offline(False)
    person.reaches(4)
    expect(page.locator(".connection")).to_be_empty()
    person.tap("e7")
    person.reaches(5, "waiting")
    assert sorted(person.pieces()) == ["a1", "a2", "e5", "e6", "e7"]


def test_names_stay_text(arrive, start):
    table = start("gomoku", names=[MARKUP, "<b>" * 13])
    person = arrive().join(table)
    page = person.page
    person.tap("e5")
    expect(page.get_by_role("log")).to_contain_text(f"{MARKUP}: e5.")
    expect(page.locator(".who bdi").first).to_have_text(MARKUP)
    expect(page.locator("main img, main b")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    person.go("matches")
    expect(page.locator(".matches li").first).to_contain_text(MARKUP)
    expect(page.locator("main img, main b")).to_have_count(0)
