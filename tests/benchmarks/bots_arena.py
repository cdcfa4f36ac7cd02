"""The bots' benchmarks that are runs of `pegbox arena`, each on one core.

python tests/benchmarks/bots_arena.py FOLDER gnugo|grhino|levels|races [--games N] [GAME...]

Each game is added to a file in FOLDER, so a run resumes. `gnugo` and `gtp-rhino` must be on PATH.
"""

import argparse
import json
import subprocess
from itertools import pairwise
from pathlib import Path
from statistics import median

import pegbox

LEVELS = ("strong", "medium", "easy", "random")
RACES = [("halma", 2), *(("chinese-checkers", players) for players in (2, 3, 4, 6))]
MOST_TURNS = 60


def arena(path, games, game, bots, flags):
    command = ["pegbox", "arena", game, *bots, *flags.split(), "--games", str(games)]
    command += ["--jobs", "1", "--timeout", "120", "--json", "--results", str(path)]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def duel(path, games, game, bots, flags):
    standings = arena(path, games, game, bots, flags)
    ours, theirs = standings["bots"]
    low, high = ours["score_interval"]
    print(
        f"{game:16} {ours['name']} - {theirs['name']}:"
        f" +{ours['wins']} ={ours['draws']} -{ours['losses']}"
        f"  {ours['score']:.0%} ({low:.0%} to {high:.0%}), {standings['distinct_games']} distinct,"
        f" {len(standings['forfeits'])} forfeits;"
        f" {ours['seconds_per_step']} and {theirs['seconds_per_step']} s a step",
        flush=True,
    )


def gnugo(folder, games, _):
    engine = "gtp:gnugo --mode gtp --level 10 --chinese-rules"
    flags = "-o scoring=area -o komi=7.5 -o supply=unlimited --seconds 1"
    duel(folder / "gnugo.jsonl", games, "go", ["strong", engine], flags)


def grhino(folder, games, _):
    flags = "-o opening=othello --opening 4 --seconds 1"
    duel(folder / "grhino.jsonl", games, "reversi", ["strong", "gtp:gtp-rhino --level=3"], flags)


def levels(folder, games, names):
    for game in names or [game.id for game in pegbox.games()]:
        for bots in pairwise(LEVELS):
            flags = "--seconds 0.1" if bots[0] == "strong" else ""
            duel(folder / f"{game}-{bots[0]}.jsonl", games, game, bots, flags)


def races(folder, games, names):
    for game, players in RACES:
        if names and game not in names:
            continue
        path = folder / f"race-{game}-{players}.jsonl"
        flags = f"--seconds 0.1 --opening {players}"
        flags += f" -o players={players}" if game != "halma" else ""
        arena(path, games, game, ["strong", "strong"], flags)
        results = [r for r in map(json.loads, path.read_text().splitlines()) if "moves" in r]
        turns = [-(-len(result["moves"]) // players) for result in results]
        won = sum(
            n <= MOST_TURNS and bool(r["winners"]) for n, r in zip(turns, results, strict=True)
        )
        print(
            f"{game:16} {players} players: {won} of {len(results)} won within {MOST_TURNS} turns"
            f" each; median {median(turns):g}, longest {max(turns)}",
            flush=True,
        )


if __name__ == "__main__":
    benchmarks = {run.__name__: run for run in (gnugo, grhino, levels, races)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("benchmark", choices=benchmarks)
    parser.add_argument("names", nargs="*", metavar="GAME")
    parser.add_argument("--games", type=int, default=60)
    given = parser.parse_intermixed_args()
    given.folder.mkdir(parents=True, exist_ok=True)
    benchmarks[given.benchmark](given.folder, given.games, given.names)
