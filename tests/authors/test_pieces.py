"""The games of docs/pieces.md reach the terminal, diagrams, environments and the compiler."""

import io
import random
import re
import sys
from pathlib import Path
from textwrap import dedent
from types import ModuleType

import pytest
from attrs import evolve, frozen
from rich.console import Console
from rich.text import Text

import pegbox as pb
import pegbox_gym
from pegbox.search import fingerprint
from pegbox_cli.drawing.picture import Picture
from pegbox_cli.playing.typos import moves_at
from pegbox_kit import diagram, position

PAGE = (Path(__file__).parents[2] / "docs" / "pieces.md").read_text("utf-8")
SOURCES = dict(re.findall(r"`(\w+)\.py`:\n\n```python\n(.*?)```", PAGE, re.DOTALL))


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    found, folder = {}, tmp_path_factory.mktemp("sketches")
    with pytest.MonkeyPatch.context() as patch:
        for name, source in SOURCES.items():
            (path := folder / f"{name}.py").write_text(source, "utf-8")
            patch.setitem(sys.modules, f"sketch_{name}", module := ModuleType(f"sketch_{name}"))
            exec(compile(source, path, "exec"), vars(module))
            game = pb.Game(getattr(module, name.title()), getattr(module, "render", pb.Scene.of))
            pb.register(game)
            found[name] = game
        yield {name: game.load() for name, game in found.items()}
    for game in found.values():
        pb.unregister(game)


def after(rules, moves="", setup=None):
    match = pb.Match(rules, seed=1, setup=setup)
    for move in moves.split():
        match.play(move)
    return match


def drawn(view, colours=None, encoding="ascii"):
    file = io.TextIOWrapper(io.BytesIO(), encoding, newline="")
    Console(file=file, width=80, height=24, color_system=colours).print(Picture(view))
    file.seek(0)
    return Text.from_ansi(file.read()).plain


def board_of(view, rows, columns):
    return dedent("\n".join(line[:columns].rstrip() for line in drawn(view).splitlines()[:rows]))


@pytest.mark.parametrize("name", SOURCES)
def test_each_fits_a_small_terminal_in_every_mode(games, name):
    match, chance = pb.Match(games[name], seed=2), random.Random(1)
    for _ in range(4):
        for colours, encoding in [("256", "utf-8"), ("standard", "utf-8"), (None, "ascii")]:
            lines = drawn(match.view(match.turn), colours, encoding).splitlines()
            assert len(lines) <= 22
            assert max(map(len, lines)) <= 80
        match.play(chance.choice(match.legal()))


def test_a_terminal_without_colour_shows_stacks_and_dice(games):
    view = after(games["dash"], setup="white=1:9,off black=3:2,off dice=5").view(0)
    assert board_of(view, 9, 39) == dedent("""\
         9   :   |   :   |   :   |   :
         O   :   |   :   |   :   |   :
         O   :   |   :   |   :   |   :
         O   :   X   :   |   :   |   :       X
         O   :   X   :   |   :   |   :       O
         1   2   3   4   5   6   7   8      off
        dice |o   o|
             |  o  |
             |o   o|""")


def test_two_colours_line_up_from_opposite_ends_of_a_long_slot(games):
    view = after(games["dash"], setup="white=1,off:2 black=3,off dice=5").view(0)

    @frozen
    class Long(type(view.rules)):
        board = pb.graph(
            {str(n): pb.Area("spike", n, 0, dy=-4) for n in range(1, 9)}
            | {"off": pb.Area("slot", 10, 0, dy=-4)}
        )

    lines = board_of(evolve(view, rules=Long()), 8, 39).splitlines()
    assert [line[-1] if len(line) > 33 else "" for line in lines] == ["X", *[""] * 5, "O", "O"]


def test_a_terminal_without_colour_shows_walls_kinds_and_cards(games):
    walls = board_of(after(games["maze"], "a4n b4e").view(0), 3, 22)
    assert walls.splitlines() == ["5  .   .   B   .   .", "  ---", "4  .   . # .   .   ."]
    assert "K/k king" in drawn(after(games["skirmish"]).view(0))
    cards = drawn(after(games["tricks"], "JH").view(1))
    assert all(part in cards for part in ("south's hand ## 2", "[JH]", "[JS] [QS] [KS]"))
    assert "AS" not in cards


def test_a_chequered_board_is_turned_to_face_its_viewer(games):
    rules = games["skirmish"]
    pb.register(turned := pb.Game(type(rules), lambda view: pb.Scene.of(view, rotation=180)))
    try:
        lines = board_of(after(rules).view(1), 2, 24).splitlines()
    finally:
        pb.unregister(turned)
    assert [re.findall(r"\w", line) for line in lines] == [list("edcba"), list("NKR1")]


@pytest.mark.parametrize(
    ("name", "picture"),
    [
        ("skirmish", "n . k . .\n. . . . .\nR . . . r\n. . . . .\n. . K . N"),
        ("sow", "3   .   12  4   4   100"),
        ("dash", "2X   .    X&2O .    .    .    .    .         O\ndice: 2"),
    ],
)
def test_a_diagram_reads_back(games, name, picture):
    assert diagram(position(games[name], picture)) == picture


def test_diagrams_show_edges_and_cards(games):
    assert diagram(after(games["maze"], "a4n b4e")).splitlines()[:3] == [
        "  . . . . O . . . .",
        "+ - + . + . + . + . +",
        "  . . . | . . . . .",
    ]
    assert diagram(after(games["tricks"], "JH")) == "south: TS AS\ntrick: JH"


def test_a_piece_in_hand_picks_the_moves_that_name_it(games):
    scene = after(games["gobble"], "S@a1").view(1).scene()
    assert (scene.picks["L@a1"], scene.picks["S@b1"]) == (("L",), ("S",))


def test_the_terminal_lists_the_moves_of_a_piece_in_hand(games):
    view = after(games["ambush"], "scout@b1 flag@a5").view(0)
    assert list(moves_at(view, "Flag")) == ["flag@a1", "flag@c1"]
    assert not moves_at(view, "scout")
    assert "red: to place" in drawn(view)


def test_a_move_with_a_remark_is_still_known_and_drawn(games):
    camps = "scout@a1 general@a5 flag@b1 flag@b5 general@c1 scout@c5"
    match = after(games["ambush"], f"{camps} a1-a2 a5-a4 a2-a3 c5-c4 a3-a4")
    view = match.view(1)
    assert view.history[-1].text == "a3-a4 (scout attacks general)"
    assert view.path == ("a3", "a4")
    assert view.history[0].move is None
    assert "scout attacks general" in drawn(match.view(0))


def test_a_long_wall_is_spoken_on_each_of_its_edges(games):
    wall = pb.PieceType("brown", "wall", length=2)
    pieces = [pb.Piece.of(edge, wall) for edge in ("a1n", "c2e")]
    for mirrored in (False, True):
        scene = pb.Scene.of(after(games["maze"]).view(0), pieces=pieces, mirrored=mirrored)
        assert {spot.label for spot in scene.cells if "from" in spot.label} == {
            "b1n, brown wall from a1n",
            "c3e, brown wall from c2e",
        }


@pytest.mark.parametrize("name", SOURCES)
def test_each_compiles_and_is_an_environment(games, name):
    rules = games[name]
    engine = pb.engine(rules)
    assert engine.playouts(5) == pb.Engine(rules).playouts(5)
    assert engine.obstacle is None
    env = pegbox_gym.env(name, compiled=False, render_mode="ansi")
    env.reset(seed=1)
    for agent in env.agent_iter(6):
        seen, *_, is_over, _, _ = env.last()
        assert env.observation_space(agent).contains(seen)
        env.step(None if is_over else seen["action_mask"].argmax())
    assert env.render().endswith(".")


LARGE = pb.side_by_side({"a": pb.grid(12, diagonals=True), "b": pb.grid(4, edges="all")})
WAYS = (pb.STRAIGHT, pb.SLANTING)


def every_verb(board, seed, chance):
    one, other, many = (chance.pick(board.squares, count) for count in (1, 1, 40))
    walls, number = chance.pick(board.edges, 15), chance.below(100)
    counts = pb.Counts().plus(many, number).plus(one, 100).moved(one, other, 7).minus(one)
    lineup = pb.Lineup.empty(2, 3).placed(many, 1, seed % 3).placed(one, 0, 1).moved(one, other)
    sets = (
        *(counts.at_least(number + 1), counts.exactly(7), counts.without(many).cells),
        *(lineup[seed % 6], lineup.without(one).occupied, board.carry(many, "b", "a")),
        *(board.slides(one, WAYS[seed % 2], many), board.leaps(many, 1, 2), board.row(one)),
        *(board.between(one, other), board.side(many, pb.STRAIGHT[seed % 4]), board.sides(many)),
        *(board.beside(walls), board.through(many, walls), board.reach(many, walls)),
        *(board.covered(walls, 2), board.room(walls, 2), board.room(walls, seed % 3 + 1)),
    )
    return fingerprint((sets, counts[many], lineup.kind_at(other), lineup.owner_at(one)))


def test_every_verb_compiles_on_a_large_board(games):
    @frozen
    class Large(type(games["echo"])):
        board = LARGE

    compiled = pb.engine(Large()).compile(every_verb, LARGE, strict=True)
    for seed in range(50):
        assert compiled(seed, pb.Chance(seed)) == every_verb(LARGE, seed, pb.Chance(seed))


def test_an_observation_holds_each_count(games):
    env = pegbox_gym.env("sow")
    env.reset(seed=1)
    env.step(env.action_of("c"))
    assert env.last()[0]["observation"][..., 0].ravel().tolist() == [3, 3, 0, 4, 4, 1]
