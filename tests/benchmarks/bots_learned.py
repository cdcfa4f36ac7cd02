"""Bots that have taught themselves, against others, at 0.05 s a move on one core.

python tests/benchmarks/bots_learned.py FOLDER mcts|without|release|stockfish GAME... [--games 60]

FOLDER keeps each game's weights, which are trained if they are missing, and each finished game.
`without` is `strong` without any weights. `release` is the `strong` of the pegbox that --python
has. `stockfish` needs that program and python-chess. For Hex, put the tutorial's rules into
FOLDER/hex.py. `-o KEY=VALUE` plays under another option than the training's.
"""

import argparse
import json
import runpy
import subprocess
import time
from functools import partial
from pathlib import Path
from statistics import fmean

from duels import resumed, standing

import pegbox
from pegbox_bots.arena.points import points
from pegbox_bots.players import StrongBot
from pegbox_bots.searches import searches_for

SECONDS, LONGEST_GAME = 0.05, 600
TRAININGS = {
    "reversi": "-o opening=othello --any opening --games 400000",
    "morris": "--games 400000",
    "connect-four": "--games 1000000",
    "hex": "--games 400000",
    "gomoku": "--games 650000",
    "halma": "--games 100000",
    "draughts": "--games 100000",
    "kalah": "--games 1000000",
    "backgammon": "--games 200000",
    "chess": "--games 130000",
}
OPTIONS = {"reversi": {"opening": "othello"}}
# Two searches by alpha-beta need more random steps to play different games.
OPENINGS = {"mcts": 2, "stockfish": 2, "without": 4, "release": 4}
SERVE_STRONG = f"""
import json, sys, pegbox
match = pegbox.Match(pegbox.load(sys.argv[1], **json.loads(sys.argv[2])))
bot = pegbox.bot("strong", seconds={SECONDS})
for line in sys.stdin:
    for move in line.split()[len(match.history):]:
        match.play(move)
    print(bot.choose(match.view(match.turn)), flush=True)
"""


class Without(StrongBot):
    def _searches_for(self, rules):
        return searches_for(rules, compiled=True, wait=True)


class Release:
    def __init__(self, python, rules):
        command = [python, "-c", SERVE_STRONG, rules.id, json.dumps(dict(rules.options))]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)

    def choose(self, view):
        print(*(step.text for step in view.history), file=self.process.stdin, flush=True)
        return self.process.stdout.readline().strip()

    def close(self):
        self.process.communicate()


class Stockfish:
    def __init__(self):
        import chess.engine

        self.chess, self.engine = chess, chess.engine.SimpleEngine.popen_uci("stockfish")
        self.engine.configure({"UCI_LimitStrength": True, "UCI_Elo": 1500, "Threads": 1})

    def choose(self, view):
        board = self.chess.Board()
        for step in view.history:
            board.push_san(step.text)
        return self.engine.play(board, self.chess.engine.Limit(time=SECONDS)).move.uci()

    def close(self):
        self.engine.quit()


def opponent(given, rules, settings):
    if given.opponent == "release":
        return Release(given.python, rules)
    if given.opponent == "stockfish":
        return Stockfish()
    if given.opponent == "without":
        return Without(settings)
    return pegbox.bot("mcts", seconds=SECONDS, clock="cpu", seed=settings.seed)


def play(given, rules, weights, number):
    """One game. Each opening, and each run of the dice, is played once from either side."""
    match, chance = pegbox.Match(rules, seed=number // 2), pegbox.Chance(number // 2)
    settings, seat = pegbox.BotSettings(seconds=SECONDS, clock="cpu", seed=number), number % 2
    ours = pegbox.bot(f"learned:{weights}", seconds=SECONDS, clock="cpu", seed=number)
    theirs = opponent(given, rules, settings)
    for step in range(LONGEST_GAME):
        if match.outcome:
            break
        view = match.view(match.turn)
        if step < OPENINGS[given.opponent]:
            match.play(view.legal[chance.below(len(view.legal))])
        else:
            match.play((ours if view.turn == seat else theirs).choose(view))
    if hasattr(theirs, "close"):
        theirs.close()
    outcome = match.outcome or pegbox.Outcome.draw("too long")
    payoffs = match.view(seat).payoffs if match.outcome else None
    return {
        "points": points(rules, outcome, None)[seat],
        "payoff": payoffs[seat] if payoffs else 0,
        "moves": [step.text for step in match.history],
    }


def trained(folder, name, game):
    weights = folder / f"{name}.weights"
    if not weights.exists():
        command = ["pegbox", "train", game, *TRAININGS[name].split(), "--seed", "1"]
        began = time.monotonic()
        subprocess.run([*command, "--threads", "1", "--out", weights], check=True)
        print(f"{name}: trained in {time.monotonic() - began:.0f} s")
    return weights


def run(given, name):
    if name == "hex":
        sketch = given.folder / "hex.py"
        weights, rules = trained(given.folder, name, sketch), runpy.run_path(sketch)["Hex"]()
    else:
        weights = trained(given.folder, name, name)
        rules = pegbox.load(name, **OPTIONS.get(name, {}) | dict(given.options))
    path = given.folder / f"{'-'.join([name, given.opponent, *dict(given.options).values()])}.jsonl"
    results = resumed(path, given.games, partial(play, given, rules, weights))
    print(
        f"{name:13} {given.opponent:9} {standing(results)},"
        f" mean payoff {fmean(result['payoff'] for result in results):+.2f},"
        f" {len({tuple(result['moves']) for result in results})} distinct games",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("opponent", choices=OPENINGS)
    parser.add_argument("names", nargs="+", choices=TRAININGS, metavar="GAME")
    parser.add_argument("--games", type=int, default=60)
    parser.add_argument(
        "-o", dest="options", type=lambda text: text.split("="), action="append", default=[]
    )
    parser.add_argument("--python", help="the Python of an environment with an earlier release")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    for chosen in arguments.names:
        run(arguments, chosen)
