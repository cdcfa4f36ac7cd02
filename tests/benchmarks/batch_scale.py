"""A batch with two threads beside one, its memory over ten times the steps, and every game's speed.

python tests/benchmarks/batch_scale.py [threads] [memory] [games]

`threads` is measured by the wall clock, so it needs two idle cores. Choosing actions is not timed.
"""

import resource
import statistics
import sys
import time

import numpy as np

import pegbox
import pegbox_gym

ROUNDS, STEPS = 15, 12
CASES = [
    ("go", 1024, {}),
    ("go", 1024, {"planes": "pieces", "history": 8}),
    ("go", 4096, {"planes": "pieces", "history": 8}),
    ("go", 1024, {"size": 19, "planes": "pieces"}),
    ("reversi", 1024, {"planes": "pieces"}),
    ("reversi", 16_384, {"planes": "pieces"}),
]


def random_play(batch, clock):
    """Yields the seconds of each step."""
    chance, step = np.random.default_rng(0), batch.reset(seed=0)
    while True:
        masks = step.action_mask
        (legal,), counts = masks.ravel().nonzero(), np.count_nonzero(masks, axis=1)
        actions = legal[counts.cumsum() - 1 - chance.integers(counts)] % masks.shape[1]
        began = clock()
        step = batch.step(actions)
        yield clock() - began


def speeds(batches, clock):
    """Each one's median steps per second. They take turns."""
    plays = [random_play(batch, clock) for batch in batches]
    rounds = [[sum(next(play) for _ in range(STEPS)) for play in plays] for _ in range(ROUNDS)]
    seconds = map(statistics.median, zip(*rounds, strict=True))
    return [len(batch) * STEPS / time for batch, time in zip(batches, seconds, strict=True)]


def threads():
    for game, rows, settings in CASES:
        batches = [pegbox_gym.batch(game, rows, threads=count, **settings) for count in (1, 2)]
        one, two = speeds(batches, time.perf_counter)
        print(
            f"{game} {settings}, {rows} rows: {one:,.0f}, two threads {two:,.0f} ({two / one:.2f}x)"
        )


def memory():
    batch = pegbox_gym.batch("go", 1024, planes="pieces", history=8)
    play = random_play(batch, time.process_time)
    for more, steps in ((300, 300), (2700, 3000)):
        for _ in range(more):
            next(play)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"after {steps} steps of 1,024 games of Go: {peak:.1f} MB at the peak")


def games():
    for game in pegbox.games():
        batches = [pegbox_gym.batch(game.id, 256, planes=planes) for planes in ("all", "pieces")]
        whole, pieces = speeds(batches, time.process_time)
        print(f"{game.id:16} {whole:11,.0f} with all planes {pieces:11,.0f} with the pieces")


if __name__ == "__main__":
    for name in sys.argv[1:] or ("memory", "threads", "games"):
        {"threads": threads, "memory": memory, "games": games}[name]()
