from types import SimpleNamespace

import pytest
from attrs import frozen

import pegbox
from pegbox.advice import METHODS

MOVE = pegbox.Move(pegbox.PLACE, target=1)
ANSWERS = {"urgent": [MOVE], "candidates": [MOVE], "forcing": [MOVE], "rollout": MOVE}


@frozen
class Endless(pegbox.Rules):
    board, seats = pegbox.grid(1), ("black", "white")

    def start(self, chance):
        return pegbox.Position()

    def moves(self, state):
        yield MOVE

    def play(self, state, move):
        return state

    def outcome(self, state):
        return None


class Idle(pegbox.Engine):
    """Its machine code does nothing."""

    def compile(self, function, *constants):
        return lambda *arguments: None


@pytest.mark.parametrize("name", [name for name in METHODS if name != "shortlist"])
def test_every_method_of_advice_that_compiles_is_compared(name):
    advice = type("Hints", (pegbox.Advice,), {name: lambda *_: ANSWERS.get(name, 1)})()
    difference = Idle(Endless()).comparer(advice)(pegbox.Position())
    assert difference == f"machine code and Python disagree about the advice's `{name}`"


def test_a_helper_of_a_class_that_is_no_advice_is_left_alone():
    advice = SimpleNamespace(forcing=lambda state: [MOVE])
    assert Idle(Endless()).comparer(advice)(pegbox.Position()) is None
