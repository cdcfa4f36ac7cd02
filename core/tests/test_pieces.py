"""Kinds, stacks, heaps, cards and dice, from a set-up to the view and the scene."""

import json

import pytest
from attrs import frozen

import pegbox as pb


@frozen
class State:
    pieces: tuple
    seat: pb.Seat = 0
    dice: tuple = ()


@frozen
class Table(pb.Rules):
    """Some of everything."""

    board = pb.side_by_side({"": pb.grid(2, chequered=True), "deck": pb.deck("TQ", "HS")})
    seats = ("white", "black")
    colours = (
        *seats,
        pb.PieceType("white", "king", letter="K", sign="♚"),
        pb.PieceType("", "seed", shape="seed"),
        "trick",
    )
    kinds = (pb.PLACE, pb.Kind("{K|Q}@{target}"))

    def start(self, chance):
        return State((pb.Counts(), pb.Counts(), 0, pb.Counts(), 0))

    def arrange(self, pieces, seat, dice=()):
        return State(pieces, seat, dice)

    def shown_dice(self, state):
        return state.dice

    def unseen_cards(self, state, seat):
        return 0, 3

    def moves(self, state):
        yield pb.Moves(pb.PLACE, targets=state.pieces[0].cells)
        yield pb.Move(self.kinds[1], target=self.board.cell("b2"))

    def play(self, state, move):
        return state

    def outcome(self, state):
        return None


@pytest.fixture
def view():
    setup = "white=a1:5,b1,QS,TH black=b1:2 white king=a2 seed=b2:4 trick=QH dice=6,5"
    match = pb.Match(Table(), setup=setup)
    match.play("QS")
    return match.view(0)


def test_a_set_up_reaches_the_json(view):
    data = json.loads(json.dumps(view.as_dict()))
    assert data["pieces"].items() >= {"a2": "white king", "b2": "seed", "QH": "trick"}.items()
    assert data["counts"].items() >= {"a1": {"white": 5}, "b1": {"white": 1, "black": 2}}.items()
    assert (data["dice"], data["unseen"]) == ([6, 5], {"black": 3})


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        ("white=a1:2 white king=a1", "two pieces on a1"),
        ("white king=a1 seed=a1", "two pieces on a1"),
        ("white king=a1:2", "no cell 'a1:2'"),
        ("seed=a1:999", "from 0 to 255"),
        ("dice=six", "dice read like"),
    ],
)
def test_a_bad_set_up_names_its_cause(setup, cause):
    with pytest.raises(pb.OptionError, match=cause):
        pb.Match(Table(), setup=setup)


def test_every_piece_is_spoken(view):
    assert [spot.label for spot in pb.Scene.of(view).cells] == [
        "a1, 5 white",
        "b1, white, 2 black",
        "a2, white king",
        "b2, 4 seeds",
    ]


def test_cards_and_dice_lie_in_trays_and_not_on_the_board(view):
    scene = pb.Scene.of(view)
    trays = json.loads(json.dumps(scene.as_dict()))["trays"]
    assert [
        (t["seat"], t["label"], [p["words"] for p in t["pieces"]], t["hidden"]) for t in trays
    ] == [
        (0, "hand", ["10 of hearts", "queen of spades"], 0),
        (1, "hand", [], 3),
        (None, "trick", ["queen of hearts"], 0),
        (None, "dice", ["die showing 6", "die showing 5"], 0),
    ]
    assert (scene.path, scene.picks) == ((), {"TH": ("TH",), "QS": ("QS",)})


def test_art_is_found_by_owner_and_kind_and_stays_out_of_the_json(view, tmp_path):
    for name in ("king", "white-king", "seed", "QS", "board"):
        (tmp_path / f"{name}.svg").write_text("<svg/>")
    scene = pb.Scene.of(view, art=tmp_path)
    assert {piece.art for piece in scene.pieces} == {"", "white-king", "seed"}
    assert [card.art for card in scene.trays[0].pieces] == ["", "qs"]
    assert "<svg" not in json.dumps(scene.as_dict())
    with pytest.raises(pb.RulesError, match="cannot be read"):
        pb.Scene.of(view, art=tmp_path / "missing")


def test_a_tile_can_be_turned(view):
    scene = pb.Scene.of(view, pieces=[pb.Piece("a1", "plain", kind="bend", shape="tile", angle=90)])
    assert scene.cells[0].label == "a1, bend, turned 90 degrees"
    assert "rotate(90)" in scene.svg()


def test_a_game_needs_no_board():
    @frozen
    class Bare(pb.Rules):
        seats, kinds = ("red", "blue"), (pb.PASS,)
        start, play = lambda *_: pb.Position(), lambda *_: None
        moves, outcome = lambda *_: [pb.Move(pb.PASS)], lambda *_: None

    view = pb.Match(Bare()).view(0)
    assert (view.legal, view.pieces, pb.Scene.of(view).cells) == (("pass",), {}, ())
    assert view.as_dict().keys().isdisjoint({"counts", "dice", "unseen"})
