"""Random games agree with OpenSpiel's mancala, move by move."""

import random
import re

import pytest

from pegbox import Match
from pegbox_kalah.rules import Kalah

pyspiel = pytest.importorskip("pyspiel")
PITS = dict(zip("abcdefghijkl", [*range(1, 7), *range(8, 14)], strict=True))
AS_PRINTED = ["l", "k", "j", "i", "h", "g", "north", "south", "a", "b", "c", "d", "e", "f"]


def seeds_in(peer):
    return dict(zip(AS_PRINTED, map(int, re.findall(r"\d+", str(peer))), strict=False))


@pytest.mark.parametrize("seed", range(4))
def test_random_games(seed):
    chooser = random.Random(seed)
    for _ in range(8):
        match, peer = Match(Kalah()), pyspiel.load_game("mancala").new_initial_state()
        while not peer.is_terminal():
            ours = {name: heap["seed"] for name, heap in match.view(0).counts.items()}
            assert ours == {name: seeds for name, seeds in seeds_in(peer).items() if seeds}
            assert match.turn == peer.current_player()
            assert [PITS[pit] for pit in match.legal()] == sorted(peer.legal_actions())
            pit = chooser.choice(match.legal())
            match.play(pit)
            peer.apply_action(PITS[pit])
        south = sum(seeds_in(peer)[name] for name in [*"abcdef", "south"])
        assert match.outcome.scores == (south, 48 - south)
        assert list(match.payoffs) == peer.returns()
