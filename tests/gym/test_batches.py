"""Batches as machine code, and the observations that trained networks rely on."""

import hashlib
import sys
from importlib import util
from pathlib import Path

import attrs
import numpy as np
import pytest

import pegbox
import pegbox_gym

_PATH = Path(__file__).parents[2] / "plugins/tools/gym/tests/test_stepper.py"
_spec = util.spec_from_file_location("stepper_games", _PATH)
games = sys.modules[_spec.name] = util.module_from_spec(_spec)
_spec.loader.exec_module(games)


@pytest.mark.parametrize("name", ["walking", "bidding", "superko"])
def test_machine_code_on_two_threads_gives_pythons_arrays(name):
    settings = {"history": 3, "max_steps": 60}
    fast = pegbox_gym.batch(games.GAMES[name], 3, threads=2, **settings)
    plain = pegbox_gym.batch(games.GAMES[name], 3, compiled=False, **settings)
    found, expected, chance = fast.reset(seed=-1), plain.reset(seed=-1), np.random.default_rng(0)
    for _ in range(130):
        assert all(map(np.array_equal, attrs.astuple(found), attrs.astuple(expected)))
        actions = games.random_actions(chance, found)
        found, expected = fast.step(actions), plain.step(actions)
    assert fast.is_compiled


@pytest.mark.parametrize("threads", [1, 2])
def test_a_table_grows_and_then_python_takes_over_in_the_middle_of_a_step(threads):
    batch = pegbox_gym.batch(games.Counting(base=480, factor=1000), 2, threads=threads)
    assert batch.is_compiled
    assert (games.steps_to_the_end(batch), batch.is_compiled) == (960, False)


def digest(env):
    found, chance = hashlib.sha256(repr(env.planes).encode()), pegbox.Chance(1)
    env.reset(seed=1)
    for _ in range(150):
        if any(env.terminations.values()):
            env.reset()
        for agent in env.agents:
            found.update(env.observe(agent)["observation"].tobytes())
        (legal,) = env.last()[0]["action_mask"].nonzero()
        env.step(legal[chance.below(len(legal))])
    return found.hexdigest()[:12]


@pytest.mark.parametrize(
    ("name", "released"),
    [
        ("walking", "fb138d49c686"),
        ("bidding", "62c1e2e8d88a"),
        ("superko", "f2307aac9ded"),
        ("gaya", "49a139ee2d85"),
    ],
)
def test_planes_and_seeds_are_those_of_the_first_release(name, released):
    assert digest(pegbox_gym.env(games.GAMES[name], compiled=False)) == released
