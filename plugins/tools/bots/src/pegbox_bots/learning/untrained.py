"""The model that training begins with."""

from math import dist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pegbox import Chance, Rules, each
from pegbox_bots.learning.design import cells_of, design_for, random_games
from pegbox_bots.learning.encoding import WIDTH, Encoding
from pegbox_bots.learning.evaluator import Learned
from pegbox_bots.learning.model import Model

_INPUT_NOISE, _HEAD_NOISE = 0.09, 0.35
_BIAS = 0.2  # so that most hidden units begin switched on
_WANDERLUST = 0.25  # the logit for each cell's width that a piece is away from home


def untrained(rules: Rules[Any], seed: int) -> Learned:
    """Empty tables, and a network of small random weights."""
    states, payoffs = random_games(rules)
    encoding = Encoding(rules, design_for(rules, states, payoffs))
    model, chance = Model.blank(encoding), Chance(seed, -1)

    def noise(rows: int, size: float) -> NDArray[np.float64]:
        drawn = [chance.below(2001) - 1000 for _ in range(rows * WIDTH)]
        return np.array(drawn, np.float64).reshape(rows, WIDTH) * (size / 1000)

    model.inputs[...] = noise(len(model.inputs), _INPUT_NOISE)
    model.inputs[0] += _BIAS
    model.heads[...] = np.tile(noise(encoding.outputs, _HEAD_NOISE), (encoding.turns, 1))
    if not payoffs:
        _add_wanderlust(rules, states[0], encoding, model)
    return Learned(encoding, model)


def _add_wanderlust(rules: Rules[Any], start: Any, encoding: Encoding, model: Model) -> None:
    """Let each seat like its team's pieces far from where they start.

    Random moves never finish a race, and a game that does not end teaches nothing.
    """
    board, seats = rules.board, rules.seats
    heads, teams = model.heads[: encoding.outputs], list(map(rules.team, range(len(seats))))
    for colour, pieces in enumerate(map(cells_of, rules.pieces(start, 0))):
        owner = getattr(rules.colours[colour], "owner", rules.colours[colour])
        if not pieces or owner not in seats:
            continue
        home = np.mean([board.place(cell) for cell in each(pieces)], axis=0).tolist()
        is_ours = [team == teams[seats.index(owner)] for team in teams]
        liking = sum(
            head / (head @ head) * (1 if is_ours[output] else -1 / is_ours.count(False))
            for output, head in enumerate(heads)
        )
        for cell in each(board.cells):
            row = encoding.first_rows[colour * encoding.bits + cell.bit_length() - 1]
            model.inputs[row] += _WANDERLUST * dist(home, board.place(cell)) * liking
