"""A number that outgrows its word late in a game, after the first use has passed."""

import pytest
from attrs import frozen

import pegbox
import pegbox_gym
from pegbox import PLACE, Moves, Outcome, Position, Rules

STEPS = 250


@frozen
class State(Position):
    steps: int = 0
    grains: int = 1


@frozen
class Grains(Rules):
    """Each step from the 210th on multiplies the grains by 1,000."""

    board = pegbox.grid(2, 1)
    seats = ("red", "blue")

    def start(self, chance):
        return State()

    def moves(self, state):
        if state.steps < STEPS:
            yield Moves(PLACE, targets=self.board.cells)

    def play(self, state, move):
        grains = state.grains * (1000 if state.steps >= 210 else 1)
        return State(move.target, 0, 1 - state.seat, state.steps + 1, grains)

    def outcome(self, state):
        return Outcome.win(state.grains % 7 % 2, "grains") if state.steps == STEPS else None


def late_match():
    match = pegbox.Match(Grains(), seed=1)
    for _ in range(214):
        match.play("a1")
    return match


@pytest.mark.parametrize(
    "work",
    [
        lambda engine: engine.playouts(3, threads=2),
        lambda engine: engine.perft(6, late_match().state),
    ],
    ids=["playouts", "perft"],
)
def test_an_engine_goes_on_in_python(work, caplog):
    engine = pegbox.engine(Grains())
    assert engine.name == "native"
    assert work(engine) == work(pegbox.Engine(Grains()))
    assert engine.name == "python"
    assert "grains = state.grains * " in caplog.text


def test_so_does_a_bot(caplog):
    match = late_match()
    assert pegbox.bot("strong", iterations=20).choose(match.view(match.turn)) in match.legal()
    assert "goes on in Python" in caplog.text


def test_and_an_environment():
    env = pegbox_gym.env(Grains())
    env.reset(seed=1)
    for _ in range(STEPS):
        env.step(0)
    assert env.rewards[f"player_{1000**40 % 7 % 2}"] == 1
