"""Time and memory for collections of 1,000 and 10,000 games, in each format.

python tests/benchmarks/records_scale.py [FORMAT]...

The games are random, of up to 60 moves. Each figure is for a process of `pegbox replay --json`: its
CPU time and its peak memory, less those for a file of one game.
"""

import os
import random
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

import pegbox
from pegbox import formats

COUNTS = (1, 1_000, 10_000)
OTHELLO = ("reversi", {"opening": "othello"})
GAMES = {
    "sgf": ("go", {"supply": "unlimited"}),
    "pgn": OTHELLO,
    "transcript": OTHELLO,
    "psq": ("gomoku", {}),
    "json": OTHELLO,
}
# Linux gives a child its parent's peak to start from, so a small process stands between the two.
METER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)
"""


def random_game(rules, seed):
    match, chance = pegbox.Match(rules, seed), random.Random(seed)
    while not match.outcome and len(match.history) < 60:
        legal = match.legal()
        match.play(chance.choice([move for move in legal if move != "pass"] or legal))
    return match


def collection(name, count):
    game, options = GAMES[name]
    write = next(form.write for form in formats.installed() if form.name == name)
    texts = [write([random_game(pegbox.load(game, **options), seed)]).data for seed in range(50)]
    games = islice(cycle(texts), count)
    return b"[%s]" % b",".join(games) if name == "json" else b"".join(games)


def cost(*arguments):
    command = [sys.executable, "-c", METER, sys.executable, "-m", "pegbox_cli", *arguments]
    return [float(figure) for figure in subprocess.check_output(command).split()]


def report(name, file):
    runs = []
    for count in COUNTS:
        file.write_bytes(collection(name, count))
        runs.append((file.stat().st_size / 2**20, *cost("replay", os.fspath(file), "--json")))
    (_, start, floor), *larger = runs
    for count, (size, seconds, peak) in zip(COUNTS[1:], larger, strict=True):
        print(f"{name:10} {count:6,} games, {size:5.2f} MB:", end=" ")
        print(f"{seconds - start:5.1f} s, {peak - floor:5.1f} MB above {floor:.0f}", flush=True)
    print(f"{name:10} time grows {(larger[1][1] - start) / (larger[0][1] - start):.1f}x")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:] or GAMES:
            report(name, Path(folder, "games"))
