import pytest
from playwright.sync_api import expect

TWO_GAMES = b"""(;GM[1]SZ[9]PB[Owl]PW[Fox];B[ee]C[<i>The middle.</i>](;W[cc];B[gc])(;W[gg]))
(;GM[1]SZ[9];B[ee];W[ee])"""
RESIGNED = b"(;GM[1]SZ[9]PB[Elk]PW[Hare]DT[1998-05-17]RE[W+R];B[ee];W[cc])"


def open_file(person, name, data):
    person.go("matches")
    with person.page.expect_file_chooser() as asked:
        person.button("Open a file").click()
    asked.value.set_files({"name": name, "mimeType": "text/plain", "buffer": data})


def test_two_taps_start_a_game_against_an_easy_bot(arrive, server):
    person = arrive(1000, 700).go()
    page = person.page
    expect(page.locator(".box .board")).to_have_count(len(server.api.get("games").json()))
    person.check_access()
    page.get_by_role("link", name="Nine Men's Morris").click()
    person.button("Play").click()
    person.reaches(0)
    expect(page.locator(".player").last).to_contain_text("Easy bot")

    person.tap("d2")
    person.reaches(2)
    person.button("Hint").click()
    expect(page.locator(".hinted")).to_have_count(1)
    person.button("Rules").click()
    expect(page.get_by_role("article", name="Rules")).to_contain_text("mill")
    person.check_access()
    person.button("Undo").click()
    person.reaches(0)

    person.go()
    page.locator(".matches").get_by_role("link", name="Your turn").click()
    person.reaches(0)


def test_the_form_follows_the_games_declarations(arrive):
    person = arrive().go("game/chinese-checkers")
    page = person.page
    page.locator("[name=teams]").check()
    expect(page.get_by_role("alert")).to_have_text("Teams need four or six players, not 2.")
    page.locator("[name=players]").select_option("4")
    expect(page.locator(".seat")).to_have_count(4)
    assert page.get_by_label("Name of Red").bounding_box()["width"] > 150
    page.get_by_label("Green", exact=True).select_option("Strong bot")
    teams = ["Team A", "Team B"] * 2
    expect(page.locator(".seat .team")).to_have_text(teams)
    person.check_access()
    person.button("Play").click()
    person.reaches(0)
    expect(page.locator(".who small")).to_have_text(["You", "Easy bot", "Easy bot", "Strong bot"])
    expect(page.locator(".player .team")).to_have_text(teams)


def test_an_option_may_give_the_others_their_defaults(arrive):
    page = arrive().go("game/go").page
    page.locator("[name=ruleset]").select_option("chinese")
    expect(page.locator("[name=komi]")).to_have_value("7.5")
    expect(page.locator("[name=scoring]")).to_have_value("area")


def test_a_record_with_a_result_is_a_finished_game_to_study(arrive):
    person = arrive()
    page = person.page
    open_file(person, "club.sgf", RESIGNED * 2)
    person.press(person.button("Elk – Hare Go · 1998-05-17 · W+R · 2 moves").first)  # noqa: RUF001
    person.reaches(2, "over")
    expect(page.locator(".prompt strong")).to_have_text("Hare wins")
    expect(page.locator(".sight").get_by_role("button", name="Step back")).to_be_in_viewport()
    person.touch(person.cell("a1"))
    expect(page.get_by_role("alert")).to_have_text("The game is over.")
    assert len(person.pieces()) == 2
    person.go("matches")
    expect(page.locator("h2:text('Records to study') + ul")).to_contain_text("Hare won")
    person.go().page.get_by_role("heading", name="Pick a game").wait_for()
    expect(page.get_by_text("Carry on")).to_have_count(0)


def test_a_record_is_opened_and_stepped_through(arrive):
    person = arrive()
    page = person.page
    open_file(person, "club.sgf", TWO_GAMES)
    expect(page.locator(".contents .error")).to_contain_text("game 2")
    person.button("Owl – Fox Go · 3 moves").click()  # noqa: RUF001
    expect(page.locator(".dropped")).to_have_text("Variations were left out.")
    person.button("Go on").click()
    person.reaches(3)
    person.button("First position").click()
    person.reaches(0, "waiting")
    person.button("Step forward").click()
    person.reaches(1, "waiting")
    assert person.pieces() == {"e5": "black"}
    expect(page.locator(".remarks")).to_have_text("<i>The middle.</i>")
    page.keyboard.press("ArrowRight")
    person.reaches(2, "waiting")
    person.button("Last position").click()
    person.reaches(3)


@pytest.mark.parametrize(("game", "form"), [("gomoku", "PSQ"), ("leapfrog", "JSON")])
def test_a_download_opens_as_the_same_position(arrive, start, game, form):
    table = start(game)
    table.move(0, "xe5" if game == "leapfrog" else "e5")
    person = arrive().join(table, 1)
    pieces = person.pieces()
    person.button("Download").click()
    with person.page.expect_download() as saved:
        person.button(form).click()
    open_file(person, saved.value.suggested_filename, saved.value.path().read_bytes())
    person.reaches(1)
    assert table.id not in person.page.url
    assert person.pieces() == pieces


def test_a_match_is_listed_and_removed_and_a_bad_file_is_named(arrive, start, server):
    table, person = start("halma", names=["Cleo", "Dan"]), arrive()
    open_file(person, "letter.txt", b"Shopping:")
    expect(person.page.get_by_role("dialog")).to_contain_text("Cannot open letter.txt")
    person.button("Close").click()
    person.check_access()
    row = person.page.get_by_role("listitem").filter(has_text="Cleo, Dan")
    row.get_by_role("button").click()
    person.button("Remove").click()
    expect(row).to_have_count(0)
    assert server.api.get(f"matches/{table.id}").status_code == 404


def test_names_that_look_wrong_can_be_read_in_another_encoding(arrive):
    person = arrive()
    open_file(person, "old.sgf", "(;GM[1]SZ[9]PB[老虎];B[ee])".encode("gbk"))
    person.page.get_by_label("Names look wrong?").select_option("gb18030")
    person.page.get_by_role("button", name="老虎").click()
    expect(person.page.locator(".player").first).to_contain_text("老虎")
