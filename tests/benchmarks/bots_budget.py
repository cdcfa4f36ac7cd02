"""How closely `strong` keeps to its time and memory, and what a second thread adds.

python tests/benchmarks/bots_budget.py      (with PEGBOX_DISABLE=native for the Python engine)
"""

import resource
import time

import pegbox

SECONDS = 0.1
STEPS = 30
MEMORY_MB = 16


def longest_move(rules):
    match, bot = pegbox.Match(rules, seed=1), pegbox.bot("strong", seconds=SECONDS, seed=1)
    match.play(bot.choose(match.view(match.turn)))  # waits for the compiler
    longest = 0.0
    while not match.outcome and len(match.history) < STEPS:
        view, began = match.view(match.turn), time.perf_counter()
        move = bot.choose(view)
        longest = max(longest, time.perf_counter() - began)
        match.play(move)
    return longest


def seconds_for(view, **settings):
    began = time.perf_counter()
    pegbox.bot("strong", seed=1, **settings).choose(view)
    return time.perf_counter() - began


def peak_mb():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


if __name__ == "__main__":
    go = pegbox.Match(pegbox.load("go")).view(0)
    seconds_for(go, iterations=1)
    before = peak_mb()
    seconds_for(go, seconds=5, memory_mb=MEMORY_MB)
    print(f"5 s of Go under memory_mb={MEMORY_MB} raised the peak by {peak_mb() - before:.0f} MB")
    rollouts = 200 if pegbox.engine(go.rules).name == "python" else 20_000
    one, two = (seconds_for(go, iterations=rollouts, threads=threads) for threads in (1, 2))
    print(
        f"Go: {rollouts / one:,.0f} rollouts a second; two threads give {one / two:.2f} times that"
    )
    for game in pegbox.games():
        print(f"{game.id:16} longest move: {longest_move(game.load()) / SECONDS:.0%} of its time")
