"""The environments of the eight games."""

import copy
import pickle
import random

import numpy as np
import pytest

import pegbox
import pegbox_gym

GAMES = ["chinese-checkers", "gaya", "go", "gomoku", "halma", "leapfrog", "morris", "reversi"]
OTHER_OPTIONS = [
    ("chinese-checkers", {"players": 4, "teams": True}),
    ("go", {"size": 5, "ko": "superko"}),
    ("leapfrog", {"players": 5, "size": 6}),
]
every_game = pytest.mark.parametrize(
    ("game", "options"), [*((game, {}) for game in GAMES), *OTHER_OPTIONS], ids=str
)


def random_steps(env, seed, most):
    """Yields before each step."""
    chance = random.Random(seed)
    for _ in env.agent_iter(most):
        observation, _, terminated, truncated, _ = env.last()
        yield observation
        (legal,) = observation["action_mask"].nonzero()
        env.step(None if terminated or truncated else chance.choice(legal))


@every_game
def test_api_test_and_seed_test(pettingzoos_tests, game, options):
    pettingzoos_tests(lambda: pegbox_gym.env(game, compiled=False, **options))


@every_game
def test_the_mask_is_the_legal_moves_and_the_pieces_are_those_of_the_view(game, options):
    env = pegbox_gym.env(game, compiled=False, **options)
    env.reset(seed=1)
    rules = env.match.rules
    cells = rules.board.names(rules.board.cells)
    for observation in random_steps(env, 1, 150):
        if env.match.outcome:
            break
        view = env.match.view(env.match.turn)
        assert {env.move_of(n) for n in observation["action_mask"].nonzero()[0]} == set(view.legal)
        planes = observation["observation"].reshape(len(cells), -1)[:, : len(rules.colours)]
        first = view.seat if rules.colours == rules.seats else 0
        colours = (rules.colours * 2)[first:]
        assert {cells[cell]: colours[plane] for cell, plane in np.argwhere(planes)} == view.pieces


def test_states_that_a_seat_cannot_tell_apart_look_the_same():
    env, chance, others = pegbox_gym.env("gaya", compiled=False), pegbox.Chance(1), 0
    env.reset(seed=1)
    for observation in random_steps(env, 1, 30):
        if view := env.match.turn is not None and env.match.view(env.match.turn):
            imagined = view.imagine(chance)
            others += imagined != env.match.state
            again = np.zeros_like(observation["observation"])
            env._runner.stepper.encoder.observe(imagined, view.seat, view.seat, again.ravel())
            assert np.array_equal(again, observation["observation"])
    assert others > 10


@pytest.mark.parametrize("game", GAMES)
def test_rendering(game):
    envs = [pegbox_gym.env(game, render_mode=mode, compiled=False) for mode in ("ansi", "svg")]
    for env in envs:
        env.reset(seed=1)
        assert len({env.render() for _ in random_steps(env, 1, 3)}) == 3


def test_pixels():
    env = pegbox_gym.env("reversi", render_mode="rgb_array", compiled=False)
    env.reset(seed=1)
    before, after = (env.render() for _ in random_steps(env, 1, 2))
    assert (before.shape, before.dtype) == (after.shape, after.dtype) == ((640, 640, 3), np.uint8)
    assert (before != after).any()


# Compiling takes seconds, so these stand for the rest: repetition, and a turn limit on a star.
@pytest.mark.parametrize("game", ["go", "chinese-checkers"])
def test_machine_code_plays_the_same_games(pettingzoos_tests, game):
    fast, plain = pegbox_gym.env(game), pegbox_gym.env(game, compiled=False)
    assert (fast.is_compiled, plain.is_compiled) == (True, False)
    for seed in range(2):
        fast.reset(seed)
        plain.reset(seed)
        steps = (random_steps(env, seed, 2000) for env in (fast, plain))
        for found, expected in zip(*steps, strict=True):
            assert all(np.array_equal(found[key], expected[key]) for key in expected)
            assert fast.last(observe=False) == plain.last(observe=False)
        assert fast.match.outcome == plain.match.outcome
    pettingzoos_tests(lambda: pegbox_gym.env(game))


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_of_machine_code_plays_on_by_itself(clone):
    env = pegbox_gym.env("go")
    env.reset()
    env.step(env.action_of("e5"))
    other = clone(env)
    other.step(other.action_of("c3"))
    assert [e.last()[0]["action_mask"].sum() for e in (env, other)] == [81, 80]
