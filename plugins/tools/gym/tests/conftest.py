import pytest

import pegbox
import pegbox_gym


@pytest.fixture(autouse=True)
def python_engine(monkeypatch):
    """No test here waits for a compiler, whatever else is installed."""
    monkeypatch.setattr(pegbox, "engine", lambda rules, wait=True: pegbox.Engine(rules))


@pytest.fixture
def after():
    """An environment after some moves."""

    def after(moves, game, setup=None, **options):
        env = pegbox_gym.env(game, compiled=False, **options)
        env.reset(seed=1, options={"setup": setup})
        for move in moves.split():
            env.step(env.action_of(move))
        return env

    return after
