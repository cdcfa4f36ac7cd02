"""Machine code searches as Python does. pegbox-gym's own tests check Python against a reference."""

import attrs
import numpy as np

import pegbox
import pegbox_gym
from pegbox import Kind, Move, Outcome

GROW, ROLL = Kind("times:{2..3}"), Kind("roll:{1..2}")


@attrs.frozen
class Number:
    value: int = 1
    seat: int = pegbox.CHANCE


@attrs.frozen
class Growing(pegbox.Rules[Number]):
    """A die and a player multiply a number in turn, for ever."""

    seats, kinds, repetition = ("player",), (GROW, ROLL), "forbidden"

    def start(self, chance):
        return Number()

    def moves(self, state):
        for piece in (1, 2):
            yield Move(ROLL, piece=piece) if state.seat < 0 else Move(GROW, piece=piece + 1)

    def play(self, state, move):
        return Number(state.value * (100 + move.piece) % 1_000_003, -1 - state.seat)

    def outcome(self, state):
        return Outcome.draw("never") if state.value == 0 else None


@attrs.frozen
class Overflowing(Growing):
    """Only 21 moves of "times:3" in a row outgrow a machine word."""

    repetition = None

    def play(self, state, move):
        factor = 8 if move.kind == GROW else 1
        return Number(1 if move == Move(GROW, piece=2) else state.value * factor, -1 - state.seat)

    def weight(self, state, move):
        return move.piece - 1


def evaluate(observation, mask):
    seen = observation.reshape(len(mask), -1).astype(float)
    mark = seen @ np.arange(1, seen.shape[1] + 1)
    return np.sin(mark[:, None] + np.arange(mask.shape[1])), np.sin(mark * 3)


def visits(rules, compiled, steps, **settings):
    batch = pegbox_gym.batch(rules, 2, compiled=compiled, **settings)
    batch.reset(seed=1)
    search, found = pegbox_gym.Puct(batch, evaluate, noise=0.25, leaves=3, seed=1), []
    for _ in range(steps):
        found.append(search.run(600 // steps).visits)
        assert batch.is_compiled == compiled
        batch.step(found[-1].argmax(axis=1))
    return np.array(found).tolist()


def test_dice_history_and_forbidden_moves_compile(caplog):
    assert visits(Growing(), True, 3, history=3) == visits(Growing(), False, 3, history=3)
    assert not caplog.records


def test_a_game_of_the_box_compiles(caplog):
    rules = pegbox.load("morris")
    assert visits(rules, True, 25, history=2) == visits(rules, False, 25, history=2)
    assert not caplog.records


def test_a_number_that_overflows_in_the_tree_is_searched_in_python(caplog):
    def tripling(observation, mask):
        return np.tile([-np.inf, 0, 0, 0], (len(mask), 1)), np.zeros(len(mask))

    batch = pegbox_gym.batch(Overflowing(), 1, planes="pieces")
    batch.reset()
    assert pegbox_gym.Puct(batch, tripling).run(30).visits.tolist() == [[0, 30, 0, 0]]
    assert batch.is_compiled
    assert "is searched in Python" in caplog.text
