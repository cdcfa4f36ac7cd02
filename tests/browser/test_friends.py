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
    expect(owl.page.get_by_role("alert")).to_have_text("Fox said no. The move stays.")
    assert owl.pieces() == {"e5": "black"}

    owl.press("Undo")
    fox.press("Allow")
    owl.reaches(0)
    fox.reaches(0, "waiting")
    assert owl.pieces() == fox.pieces() == {}


def test_taking_back_a_resignation_is_called_that_and_no_request_ends_unexplained(arrive, start):
    table = start("gomoku", names=["Owl", "Fox"])
    table.move(0, "e5")
    table.token(1)
    owl = arrive().resume(table, 0)
    owl.touch("Undo")
    owl.button("Never mind").wait_for()
    table.move(1, "a1")
    expect(owl.page.get_by_role("alert")).to_have_text("Fox played on. The move stays.")

    table.act(1, "/resign")
    table.act(1, "/undo", step=2)
    expect(owl.page.locator(".question p")).to_have_text("Fox gave up, but asks to play on.")
    owl.touch("Allow")
    owl.reaches(2)


def test_a_friend_who_comes_leaves_a_picked_piece_in_the_hand(arrive, start):
    table = start("halma")
    owl = arrive().join(table)
    owl.tap("b1")
    arrive().join(table, 1)
    expect(owl.page.locator(".question")).to_be_empty()
    owl.tap("d3")
    owl.reaches(1, "waiting")


def test_a_removed_match_says_so(arrive, start, server):
    table = start("gomoku")
    person = arrive().join(table)
    server.api.delete(f"matches/{table.id}").raise_for_status()
    expect(person.page.get_by_role("heading")).to_have_text("This match has been removed")


def test_links_keep_the_address_by_which_the_page_was_opened(arrive, start, server):
    table, person = start("gomoku"), arrive()
    person.page.goto(f"{server.named_url}#/match/{table.id}")
    person.touch("Invite")
    expect(person.page.get_by_label("Link to watch")).to_have_value(person.page.url)


def test_on_a_public_server_links_use_its_address_and_a_list_holds_ones_own(arrive, start, server):
    start("halma")
    table, person = start("gomoku"), arrive()
    page, facts = person.page, server.api.get("server").json() | {"public": "https://play.test"}
    page.route("**/api/server", lambda route: route.fulfill(json=facts))
    person.resume(table, 0).page.reload()
    person.touch("Invite")
    link = f"https://play.test/#/match/{table.id}"
    expect(page.get_by_label("Link to watch")).to_have_value(link)

    person.go("matches")
    expect(page.locator(".matches li")).to_have_count(1)
    person.touch(page.locator(".matches button"))
    with page.expect_request(lambda request: request.method == "DELETE") as sent:
        person.touch("Remove")
    assert sent.value.headers["authorization"] == f"Bearer {table.token(0)}"
    page.goto("about:blank")  # which forgets what it was told about the server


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
