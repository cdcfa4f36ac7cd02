from itertools import pairwise
from xml.etree import ElementTree

import pytest
from attrs import frozen

import pegbox
from pegbox.race import Race
from pegbox_web.live.hops import hops


def test_a_view_names_its_board_and_does_not_carry_it(api):
    table = api.start("gomoku")
    first, later = table.view(0)["drawing"], table.play("e5 a1").view(0)["drawing"]
    assert (first["board"], later["board"], first["key"]) == (None, None, later["key"])
    assert sorted(cell for _, cell, _ in later["pieces"]) == ["a1", "e5"]

    whole = table.ask(0, "/drawing").json()
    assert whole | {"board": None} == later
    assert table.ask(None, "/drawing", step=0).json()["pieces"] == []


def test_a_board_is_turned_as_asked(api):
    table = api.start("gomoku")
    upright, turned = (table.ask(0, "/drawing", rotation=r).json()["board"] for r in (0, 180))
    assert turned["places"]["a1"] == upright["places"]["i9"]


@pytest.mark.parametrize("query", [{"rotation": "nan"}, {"rotation": 1e9}, {"step": 1}])
def test_a_drawing_that_cannot_be_is_refused(api, query):
    assert api.start("gomoku").ask(0, "/drawing", **query).status_code == 422


def test_an_icons_words_stay_text(api):
    words = '"><script>'
    answer = api.get("icon", params={"colour": words, "back": words, "text": words})
    assert list(ElementTree.fromstring(answer.content).itertext()) == [words]


@frozen
class Runner(pegbox.Rules[pegbox.Position]):
    """One piece that runs along a row, so many cells at a stride."""

    stride: int = pegbox.option(1, (1, 2), "Cells at a time")

    board = pegbox.grid(5, 1)
    seats = ("red", "blue")
    kinds = (pegbox.SLIDE,)

    def start(self, chance):
        return pegbox.Position.of((self.board.cell("a1"), 0), 0)

    def moves(self, state):
        yield pegbox.Moves(pegbox.SLIDE, state.mine, self.board.cell("c1") | self.board.cell("e1"))

    def play(self, state, move):
        return state.after(move.target, 0)

    def outcome(self, state):
        return None

    def path(self, state, move):
        row = [self.board.cell(f"{letter}1") for letter in "abcde"[:: self.stride]]
        return row[: row.index(move.target) + 1]


def hops_of(rules, **start):
    view = pegbox.Match(rules, **start).view(0)
    return hops(view, view.moves.values())


def test_a_strangers_path_gives_hops_unless_it_is_a_slide():
    assert hops_of(Runner(stride=2)) == {"a1": {"a1": ["c1"], "c1": ["e1"]}}
    assert hops_of(Runner(stride=1)) == {}


def test_every_route_of_a_race_is_offered_and_not_only_the_shortest():
    class Square(Race):
        board, seats = pegbox.grid(6), ("red", "blue")
        camps = board.cell("a1"), sum(map(board.cell, ["b1", "c2", "b3", "a2"]))
        targets = board.cell("f6"), board.cell("f1")

    onward = hops_of(Square())["a1"]
    assert all(end in onward[start] for start, end in pairwise(["a1", "c1", "c3", "a3"]))
    assert "a3" in onward["a1"]
