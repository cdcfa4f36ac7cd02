"""The compiler beside another installed pegbox, and beside hand-tuned C.

python tests/benchmarks/compiler.py OTHER_PYTHON [--c PROGRAM] [--sketch FILE.py ...]

PROGRAM prints a line for each game that it plays: the game's id, and games per CPU second.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from speed import CASES

ROUNDS = 7
# Prints the CPU seconds up to the bot's first move, and then a rate for each line that it reads.
PLAYER = """
import importlib, sys, time, pegbox
if {sketch!r}:
    sys.path.insert(0, {folder!r})
    found = vars(importlib.import_module({game!r})).values()
    rules = [c for c in found if isinstance(c, type) and issubclass(c, pegbox.Rules)][-1]()
else:
    rules = pegbox.load({game!r}, **{options!r})
match = pegbox.Match(rules, seed=1)
while len(match.legal()) == 1:
    match.play(match.legal()[0])
pegbox.bot("strong", iterations=1).choose(match.view(match.turn))
print(time.process_time(), flush=True)
engine, games = pegbox.engine(rules), 20
assert engine.name == "native"
for _ in sys.stdin:
    began = time.process_time()
    engine.playouts(games, seed=1, limit={limit})
    rate = games / (time.process_time() - began)
    games = max(int(rate / 5), 1)
    print(rate, flush=True)
"""


def compare(program, other_python, rates_in_c, game):
    """Cold starts, and median rates of rounds in which all take turns: ours, theirs, and C's."""
    with ExitStack() as stack:
        players, starts = [], []
        for python in (sys.executable, other_python):
            cache = {"PEGBOX_CACHE": stack.enter_context(tempfile.TemporaryDirectory())}
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
            player = subprocess.Popen([python, "-c", program], env=os.environ | cache, **pipes)
            players.append(stack.enter_context(player))
            starts.append(float(player.stdout.readline()))

        def rate(player):
            print(file=player.stdin, flush=True)
            return float(player.stdout.readline())

        for player in players * 2:  # to find the number of games for a round
            rate(player)
        rounds = [[*map(rate, players), rates_in_c(game)] for _ in range(ROUNDS)]
        return starts, [statistics.median(column) for column in zip(*rounds, strict=True)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other_python")
    parser.add_argument("--c", help="the program of hand-tuned games")
    parser.add_argument("--sketch", type=Path, nargs="*", default=[])
    parser.add_argument("--only-sketches", action="store_true")
    given = parser.parse_args()

    def all_rates_in_c():
        lines = subprocess.check_output([given.c], text=True).splitlines() if given.c else []
        return {line.split()[0]: float(line.split()[1]) for line in lines}

    in_c, shares = all_rates_in_c(), []
    cases = [(c.title, c.game, c.options, c.limit, None) for c in CASES if not given.only_sketches]
    cases += [(path.name, path.stem, {}, 1000, path) for path in given.sketch]
    print(
        "| game | cold start | the other's | ratio | games a second | beside the other | beside C |"
    )
    print("|---|--:|--:|--:|--:|--:|--:|")
    for title, game, options, limit, path in cases:
        place = {"sketch": bool(path), "folder": str(path and path.parent)}
        program = PLAYER.format(game=game, options=options, limit=limit, **place)
        (cold, other_cold), (ours, theirs, c) = compare(
            program, given.other_python, lambda id: all_rates_in_c()[id] if id in in_c else 0, game
        )
        shares += [ours / c] if c else []
        starts = f"{cold:.1f} s | {other_cold:.1f} s | {cold / other_cold:.2f}"
        share = f"{ours / c:.0%}" if c else ""
        print(f"| {title} | {starts} | {ours:,.0f} | {ours / theirs:.2f}x | {share} |", flush=True)
    if shares:
        print(f"\nBeside C, as a geometric mean: {statistics.geometric_mean(shares):.0%}")


if __name__ == "__main__":
    main()
