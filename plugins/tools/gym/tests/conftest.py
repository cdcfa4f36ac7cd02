from functools import lru_cache

import pytest

import pegbox
import pegbox_gym
from pegbox_gym import compiling


class PretendEngine(pegbox.Engine):
    """It is given what a compiler would get, and runs that in Python."""

    name = "pretend"


@pytest.fixture(autouse=True)
def no_compiler(monkeypatch):
    """No test here waits for a compiler, whatever else is installed."""
    monkeypatch.setattr(pegbox, "engine", lambda rules, wait=True: PretendEngine(rules))
    monkeypatch.setattr(compiling, "_remembered", _remembered)


_remembered = lru_cache(compiling._remembered.__wrapped__)


@pytest.fixture
def after():
    """An environment after some moves."""

    def after(moves, game, setup=None, compiled=False, **options):
        env = pegbox_gym.env(game, compiled=compiled, **options)
        env.reset(seed=1, options={"setup": setup})
        for move in moves.split():
            env.step(env.action_of(move))
        return env

    return after
