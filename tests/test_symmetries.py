"""The symmetries of the box's games. The core tests the ways in which they are found."""

import pytest

import pegbox
from pegbox.symmetry import symmetries


@pytest.mark.parametrize(
    ("game", "options", "count"),
    [
        ("reversi", {"opening": "othello"}, 8),
        ("go", {}, 8),
        ("halma", {}, 2),
        ("chinese-checkers", {}, 2),
    ],
)
def test_a_game_has_so_many_symmetries(game, options, count):
    assert len(symmetries(pegbox.load(game, **options))) == count
