import random
import re
from textwrap import dedent

import pytest
from attrs import frozen
from rich.text import Text

import pegbox
from pegbox import Hand, Mark, Piece, Scene, Zone
from pegbox_cli.drawing.layout import tags

GAMES = "chinese-checkers gaya go gomoku halma leapfrog morris reversi".split()  # noqa: SIM905


def after(game, moves="", setup=None, **options):
    match = pegbox.Match(pegbox.load(game, **options), seed=1, setup=setup)
    for move in moves.split():
        match.play(move)
    return match


def board_of(picture, rows, columns):
    return dedent("\n".join(line[:columns].rstrip() for line in picture.splitlines()[:rows]))


def test_go_s_count_shows_dead_buttons_territory_and_the_sum(draw):
    setup = "black=b1,b2,b3,b4,b5,e3 white=d1,d2,d3,d4,d5"
    picture = draw(after("go", "pass pass dead:e3", setup, size=5).view(0), encoding="ascii")
    assert board_of(picture, 10, 23) == dedent("""\
        5  x---X---.---O---o
           |   |   |   |   |
        4  x---X---.---O---o
           |   |   |   |   |
        3  x---X---.---O--{X}
           |   |   |   |   |
        2  x---X---.---O---o
           |   |   |   |   |
        1  x---X---.---O---o
           a   b   c   d   e""")
    assert "5 territory + 1 prisoner" in picture


def test_every_hole_of_the_star_can_be_read_off_from_any_seat(draw):
    match = after("chinese-checkers", "d1-e5", players=6)
    for seat in range(6):
        rows = board_of(draw(match.view(seat), encoding="ascii"), 17, 57).splitlines()
        read = {
            row.split()[0] + number: sign
            for row in rows
            for sign, number in re.findall(r"(\D)(\d+)", row)
        }
        assert len(read) == 121
        assert {n for n, sign in read.items() if sign.isupper()} == set(match.view(0).pieces)
        assert read["e5"] == "R"


def test_gaya_is_mirrored_for_the_second_seat_and_shows_both_sides_at_the_end(draw):
    match = after("gaya", "b1=RB", first=0)
    front, back = "a   b   c   d   e   f", "f   e   d   c   b   a"
    first, second = (draw(match.view(seat)) for seat in (0, 1))
    assert all(part in first for part in (front, "(R)"))
    assert all(part in second for part in (back, "(B)"))
    match.resign()
    assert all(part in draw(match.view(0)) for part in (front, back, "(Rb)", "(Br)"))


def test_few_places_to_play_are_pointed_out(draw):
    assert draw(after("reversi", opening="othello").view(0)).count("*") == 4
    assert "*" not in draw(after("gomoku").view(0))


@pytest.mark.parametrize(
    ("game", "options"),
    [
        *((game, {}) for game in GAMES),
        ("chinese-checkers", {"players": 6}),
        ("halma", {"size": 16}),
        ("go", {"size": 19}),
        ("leapfrog", {"size": 18, "players": 12}),
    ],
)
def test_every_game_fits_a_small_terminal_in_every_mode(draw, game, options):
    match, chance = after(game, **options), random.Random(1)
    for _ in range(10):
        match.play(chance.choice(match.legal()))
    view = match.view(match.turn)
    for colours, encoding in [("256", "utf-8"), ("standard", "utf-8"), (None, "ascii")]:
        picture = draw(view, colours, encoding, callings=["human"] * len(view.rules.seats))
        lines = Text.from_ansi(picture.rstrip()).split()
        assert max(line.cell_len for line in lines) <= 80
        assert len(lines) <= 22  # a message and the line being typed need the rest
        assert ("\x1b" in picture) == bool(colours)


def test_a_narrow_terminal_puts_the_panel_below(draw):
    lines = draw(after("go", "e5").view(1), size=(30, 24)).splitlines()
    assert "Go" in lines
    assert max(map(len, lines)) <= 30


@frozen
class Odd(pegbox.Rules):
    places: tuple
    seats = ("mauve", "magenta")

    @property
    def board(self):
        names = [f"n{number}" for number in range(len(self.places))]
        return pegbox.graph(dict(zip(names, self.places, strict=True)), [names])

    def start(self, chance):
        return pegbox.Position()

    def moves(self, state):
        yield pegbox.Move(pegbox.PLACE, target=1)

    def play(self, state, move):
        return state

    def outcome(self, state):
        return None


def render_odd(view):
    return Scene.of(
        view,
        style=("squares", "points", "holes")[len(view.rules.places) % 3],
        pieces=[Piece("n0", "mauve", back="teal", text="王")],
        marks=[Mark("n0", "territory"), Mark("n0", "highlight")],
        zones=[Zone(["n0"], "[bold]")],
        hands=[Hand(1, "spare", "ochre", 3)],
    )


@pytest.mark.parametrize("seed", range(24))
def test_a_stranger_s_graph_shows_every_name(draw, offer, seed):
    offer(pegbox.Game(Odd, render_odd))
    chance = random.Random(seed)
    number = chance.choice([lambda: chance.uniform(-50, 50), lambda: chance.randrange(4)])
    rules = Odd(tuple((number(), number()) for _ in range(seed + 1)))
    for colours in ("256", None):
        picture = Text.from_ansi(draw(pegbox.Match(rules).view(1), colours)).plain
        assert sorted(re.findall(r"n\d+", picture)) == sorted(f"n{n}" for n in range(seed + 1))
        assert all(part in picture for part in ("M王", "spare: 3"))
        assert re.search(r"A +magenta", picture)


def test_a_slanted_row_tags_its_cells_with_their_columns_alone():
    scene = Scene.of_board(pegbox.grid(3, hexagonal=True, top_down=True))
    assert [tags(scene)[name] for name in ("a2", "b2", "c3")] == ["a", "b", "c"]
