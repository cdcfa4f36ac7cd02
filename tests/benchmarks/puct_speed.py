"""Simulations per CPU second of `pegbox_gym.Puct`, with an evaluator that costs almost nothing."""

import argparse
import time

import numpy as np

import pegbox_gym

GAMES = {"connect-four": {}, "reversi": {}, "go": {"history": 8}, "chess": {}, "backgammon": {}}
ROWS, SIMULATIONS, OPENING = 256, 64, 10


def rate(game, rows, compiled, seconds):
    batch = pegbox_gym.batch(game, rows, planes="pieces", compiled=compiled, **GAMES[game])
    random, step = np.random.default_rng(1), batch.reset(seed=1)
    logits = random.normal(size=step.action_mask.shape).astype(np.float32)
    values = random.uniform(-0.5, 0.5, rows).astype(np.float32)
    for _ in range(OPENING):
        step = batch.step((random.random(logits.shape) * step.action_mask).argmax(axis=1))
    search = pegbox_gym.Puct(
        batch, lambda _, mask: (logits[: len(mask)], values[: len(mask)]), noise=0.25, seed=1
    )
    search.run(1)  # compiles
    simulations, start = 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        visits = search.run(SIMULATIONS).visits
        batch.step(visits.argmax(axis=1))
        simulations += rows * SIMULATIONS
    return simulations / spent


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=1)
    seconds = parser.parse_args().seconds
    print("| game | compiled | in Python | ratio |\n|---|--:|--:|--:|")
    for game in GAMES:
        fast, slow = rate(game, ROWS, True, seconds), rate(game, ROWS // 8, False, seconds)
        print(f"| {game} | {fast:,.0f} | {slow:,.0f} | {fast / slow:.0f} |")
