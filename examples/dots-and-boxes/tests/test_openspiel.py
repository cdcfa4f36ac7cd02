"""Random games agree with OpenSpiel's, move by move."""

import random
import re

import pytest

from pegbox import Match
from pegbox_dots_and_boxes.rules import DotsAndBoxes

pyspiel = pytest.importorskip("pyspiel")


def our_name(text):
    """OpenSpiel names a line by its direction, and the row and column of its first dot."""
    way, row, column = re.search(r"\((.),(\d),(\d)\)", text).groups()
    row, column, letters = int(row), int(column), "abcdefghi"
    if way == "h":
        return f"{letters[column]}{row}n" if row else f"{letters[column]}1s"
    return f"{letters[column - 1]}{row + 1}e" if column else f"a{row + 1}w"


@pytest.mark.parametrize(("size", "games"), [(2, 10), (3, 15), (4, 5), (9, 1)])
def test_random_games(size, games):
    chooser = random.Random(size)
    game = pyspiel.load_game(f"dots_and_boxes(num_rows={size},num_cols={size},utility_margin=true)")
    for _ in range(games):
        match, peer = Match(DotsAndBoxes(size=size)), game.new_initial_state()
        while not peer.is_terminal():
            actions = {our_name(peer.action_to_string(a)): a for a in peer.legal_actions()}
            assert (match.turn, set(match.legal())) == (peer.current_player(), set(actions))
            line = chooser.choice(match.legal())
            match.play(line)
            peer.apply_action(actions[line])
        red, blue = match.outcome.scores
        assert [red - blue, blue - red] == peer.returns()
