"""The page carries on by itself when answers are lost and servers go away."""

from playwright.sync_api import expect


def lose_an_answer(person, pattern):
    """The next such request is carried out, but a proxy answers that its server has died."""

    def lose(route):
        route.fetch()
        route.fulfill(status=502, body="<html>Bad Gateway</html>")

    person.page.route(pattern, lose, times=1)


def refuse(person, pattern, times):
    away = {"detail": "the database cannot be used just now"}
    person.page.route(pattern, lambda route: route.fulfill(status=503, json=away), times=times)


def test_a_start_a_join_and_a_move_count_once_though_their_answers_are_lost(arrive, server):
    person, before = arrive().go("game/gomoku"), len(server.api.get("matches").json())
    for pattern in ("**/api/matches", "**/join", "**/moves"):
        lose_an_answer(person, pattern)
    person.touch("Play")
    person.reaches(0)
    person.tap("e5")
    person.reaches(2)
    expect(person.page.locator(".connection")).to_be_empty()
    expect(person.page.get_by_role("alert")).to_be_empty()
    assert len(server.api.get("matches").json()) == before + 1


def test_a_page_and_a_move_wait_for_the_database(arrive, start):
    table, person = start("gomoku"), arrive()
    for pattern in (f"**/api/matches/{table.id}", "**/events?*", "**/moves"):
        refuse(person, pattern, times=2)
    person.resume(table, 0).tap("e5")
    person.reaches(1, "waiting")
    table.move(1, "a1")
    person.reaches(2)
    expect(person.page.locator(".connection")).to_be_empty()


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
