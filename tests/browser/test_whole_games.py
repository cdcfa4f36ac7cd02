import runpy

import pytest
from playwright.sync_api import expect

import pegbox

GAMES = {
    "chinese-checkers": {},
    "gaya": {"first": 0},
    "go": {"size": 5},
    "gomoku": {},
    "halma": {},
    "leapfrog": {"size": 6},
    "morris": {},
    "reversi": {},
}
EXAMPLES = {"connect-four": 2, "dice-race": 4, "fox-hunt": 2}


def make_move(person, view, text):
    move, name = view.moves[text], view.rules.board.name
    cells = [name(cell) for cell in (move.source, move.target) if cell]
    below_the_board = person.page.locator(f'.choices [data-move="{text}"]')
    if not cells or (text in view.scene().buttons and below_the_board.count()):
        person.press(below_the_board)
        return
    if view.history and view.history[-1].seat == 0 and person.page.locator(".selected").count():
        del cells[0]  # a chain of hops goes on with the same piece
    person.tap(*cells)
    if len(cells) == 2 and person.page.locator(".waypoint").count():  # a hop that could go on
        person.press(below_the_board)
    if text in view.scene().buttons:
        person.press(person.page.locator(f'.chooser [data-move="{text}"]'))


def play_to_the_end(person, table, match, bot):
    """The page has seat 0. `match` follows along, so that the bot can say what to play."""
    while not match.outcome:
        view = match.view(match.turn)
        text = bot.choose(view)
        if match.turn != 0:
            table.move(match.turn, text)
        elif view.legal != ("pass",):  # the page passes by itself
            person.reaches(len(match.history))
            make_move(person, view, text)
        match.play(text)
        if view.seat == 0:
            person.reaches(len(match.history), None)

    person.reaches(len(match.history), "over")
    assert person.pieces() == match.view(0).pieces
    expect(person.page.locator(".prompt")).to_contain_text(match.outcome.reason, ignore_case=True)
    expect(person.page.locator(".player.winner")).to_have_count(len(match.outcome.winners))


@pytest.mark.parametrize("game", GAMES)
def test_each_game_is_played_to_its_end(arrive, start, game):
    table = start(game, **GAMES[game])
    person, match = arrive().join(table), pegbox.Match.from_record(table.record())
    play_to_the_end(person, table, match, pegbox.bot("easy", seed=3, iterations=20))


@pytest.mark.parametrize("game", EXAMPLES)
def test_a_strangers_game_is_played_to_its_end(arrive, start, server, game):
    table = start(game, seats=EXAMPLES[game])
    rules = runpy.run_path(server.examples[game])["game"].load()
    person, match = arrive().join(table), pegbox.Match.from_record(table.record(), rules)
    play_to_the_end(person, table, match, pegbox.bot("random", seed=1))
    assert person.page.evaluate("document.documentElement.scrollWidth") == 390
    if game == "dice-race":  # chance, hands and a board without coordinates
        person.check_access()
