"""Steps per second of random play, beside PettingZoo's own Go at the same size.

python tests/benchmarks/gym_speed.py

Both sides run the usual loop of `agent_iter`, `last` and `step`, resets included. The sides take
turns at whole games, time is CPU time, and each figure is the median of the rounds.
"""

import random
import statistics
import time

from pettingzoo.classic.go import go

import pegbox
import pegbox_gym

SECONDS = 0.03  # short, so that both sides meet the same load on a busy machine
# PettingZoo's rules: area scoring, stones without end, and no count after two passes.
SAME_RULES = {"komi": 7.5, "scoring": "area", "supply": "unlimited", "agree_dead": False}


def steps_per_second(env, seed):
    chance, steps = random.Random(seed), 0
    began = time.process_time()
    while time.process_time() - began < SECONDS:
        env.reset(seed=chance.randrange(1 << 31))
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
                continue
            (legal,) = observation["action_mask"].nonzero()
            env.step(legal[int(chance.random() * len(legal))])
            steps += 1
    return steps / (time.process_time() - began)


def medians(envs, count):
    rounds = [[steps_per_second(env, seed) for env in envs] for seed in range(count)]
    return [statistics.median(speeds) for speeds in zip(*rounds, strict=True)]


if __name__ == "__main__":
    for size in (9, 19):
        ours = {
            "same rules": pegbox_gym.env("go", size=size, **SAME_RULES),
            "default rules": pegbox_gym.env("go", size=size),
            "same rules, in Python": pegbox_gym.env("go", size=size, compiled=False, **SAME_RULES),
        }
        theirs = [go.env(board_size=size), go.raw_env(board_size=size)]
        wrapped, raw, *speeds = medians([*theirs, *ours.values()], 41)
        print(f"{size}x{size}: PettingZoo {wrapped:,.0f}, without its wrappers {raw:,.0f}")
        for name, speed in zip(ours, speeds, strict=True):
            print(f"  pegbox, {name}: {speed:,.0f} ({speed / wrapped:.1f}x, {speed / raw:.1f}x)")
    for game in pegbox.games():
        fast, plain = medians(
            [pegbox_gym.env(game.id, max_steps=1000, compiled=way) for way in (True, False)], 7
        )
        print(f"{game.id:16} {fast:9,.0f} compiled {plain:9,.0f} in Python")
