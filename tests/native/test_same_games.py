"""From one seed, machine code and Python play the same games."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pegbox

# Each game as it comes, and with other options on a board of another width.
OTHER_OPTIONS = {
    "chinese-checkers": {"players": 6, "teams": True},
    "gaya": {"size": 9, "first": 1},
    "go": {"size": 19, "handicap": 4, "komi": 0.5, "scoring": "area", "supply": "strict"},
    "gomoku": {"size": 15, "overline": False},
    "halma": {"size": 10},
    "leapfrog": {"size": 6, "players": 5, "scoring": "count", "forced": True},
    "morris": {"flying": True},
    "reversi": {"size": 10, "opening": "othello"},
}
VARIANTS = [(game, options) for game, other in OTHER_OPTIONS.items() for options in ({}, other)]


@pytest.mark.parametrize(("game", "options"), VARIANTS, ids=str)
@settings(max_examples=3, derandomize=True, database=None, deadline=None)
@given(seed=st.integers(-(2**63), 2**64), shortfall=st.integers(0, 800), threads=st.integers(1, 2))
def test_both_engines_play_the_same_games(game, options, seed, shortfall, threads):
    rules, limit = pegbox.load(game, **options), 800 - shortfall
    native, python = pegbox.engine(rules), pegbox.Engine(rules)
    assert native.name == "native", native.obstacle
    assert native.playouts(2, seed, limit, threads=threads) == python.playouts(2, seed, limit)
