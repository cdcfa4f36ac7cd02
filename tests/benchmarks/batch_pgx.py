"""Steps per second of 1,024 games at once, beside Pgx on the same one core.

pip install pgx ./examples/connect-four
python tests/benchmarks/batch_pgx.py [othello] [connect_four] [go_9x9]

Both sides give an observation, a mask and rewards at each step, and start finished games again.
Actions are uniformly random, and choosing them is not timed. The sides take turns, time is CPU
time, and each figure is the median of the rounds.
"""

import contextlib
import ctypes
import os
import statistics
import sys
import time

import numpy as np

import pegbox_gym

ROWS, ROUNDS, STEPS = 1024, 9, 18  # as many steps in all as the longest game has
# Pgx's rules: area scoring, stones without end, no count after two passes, and at most 162 moves.
GO = {"komi": 7.5, "scoring": "area", "supply": "unlimited", "agree_dead": False, "max_steps": 162}
# By Pgx's name: our game, and its settings. The last has more planes than Pgx, and as floats.
GAMES = {
    "othello": ("reversi", [{"opening": "othello", "planes": "pieces"}]),
    "connect_four": ("connect-four", [{"planes": "pieces"}]),
    "go_9x9": ("go", [{**GO, "history": 8, "planes": "pieces"}, {**GO, "history": 8}]),
}


def keep_freed_memory():
    """By default glibc may give each step's arrays back to the system, which slows Pgx down."""
    with contextlib.suppress(OSError, AttributeError):
        # M_TRIM_THRESHOLD, M_MMAP_MAX and M_ARENA_MAX
        for setting, value in ((-1, 1 << 30), (-4, 0), (-8, 1)):
            ctypes.CDLL(None).mallopt(setting, value)


def random_actions(chance, masks):
    return (chance.random(masks.shape, np.float32) + np.asarray(masks)).argmax(axis=1)


def ours(game, settings):
    """Yields an observation, and then the seconds of each step."""
    batch, chance = pegbox_gym.batch(game, ROWS, **settings), np.random.default_rng(0)
    assert batch.is_compiled
    step = batch.reset(seed=0)
    yield step.observation
    while True:
        actions = random_actions(chance, step.action_mask)
        began = time.process_time()
        step = batch.step(actions)
        yield time.process_time() - began


def theirs(name):
    import jax  # once the process has only one core
    import pgx
    from pgx.experimental import auto_reset

    env, chance = pgx.make(name), np.random.default_rng(0)
    advance = jax.jit(jax.vmap(auto_reset(env.step, env.init)))
    keys = jax.random.split(jax.random.PRNGKey(0), ROWS)
    state = jax.jit(jax.vmap(env.init))(keys)
    yield state.observation
    while True:
        actions = random_actions(chance, state.legal_action_mask).astype(np.int32)
        actions = jax.block_until_ready(jax.device_put(actions))
        began = time.process_time()
        state = jax.block_until_ready(advance(state, actions, keys))
        yield time.process_time() - began


def speed(side):
    return ROWS * STEPS / sum(next(side) for _ in range(STEPS))


if __name__ == "__main__":
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    os.environ["JAX_PLATFORMS"] = "cpu"
    keep_freed_memory()
    for name in sys.argv[1:] or GAMES:
        game, variants = GAMES[name]
        sides = [theirs(name), *(ours(game, settings) for settings in variants)]
        shown = [f"{seen.shape[-1]} planes of {seen.dtype}" for seen in map(next, sides)]
        for side in sides:
            next(side)  # it compiles
        rounds = [[speed(side) for side in sides] for _ in range(ROUNDS)]
        their, *speeds = map(statistics.median, zip(*rounds, strict=True))
        print(f"{name}: Pgx, {shown[0]}: {their:,.0f}")
        for planes, our in zip(shown[1:], speeds, strict=True):
            print(f"  pegbox, {planes}: {our:,.0f} ({our / their:.1f}x)", flush=True)
