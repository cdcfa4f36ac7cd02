"""The deep rows of the perft table, on the fastest engine. Each game tests the shallow ones."""

import pytest

import pegbox


@pytest.mark.parametrize(
    ("game", "options", "depth", "nodes"),
    [
        ("reversi", {"opening": "othello"}, 7, 55_092),
        ("reversi", {"opening": "othello"}, 8, 390_216),
        ("reversi", {"opening": "othello"}, 9, 3_005_288),
        ("morris", {}, 5, 5_100_480),
        ("chinese-checkers", {}, 4, 115_600),
    ],
)
def test_perft(game, options, depth, nodes):
    assert pegbox.engine(pegbox.load(game, **options)).perft(depth) == nodes
