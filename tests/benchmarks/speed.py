"""The whole speed comparison, as the Markdown tables of docs/benchmarks.md.

python tests/benchmarks/speed.py                     every part
python tests/benchmarks/speed.py threads memory      some parts
python tests/benchmarks/speed.py peers --game go     one game's rows
"""

import argparse
import copy
import json
import os
import platform
import random
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from functools import partial
from importlib import metadata

import pyspiel

import pegbox

ROUNDS = 5
GO = {"komi": 7.5, "scoring": "area", "supply": "unlimited", "agree_dead": False}


@dataclass
class Case:
    title: str
    game: str
    limit: int  # steps in a game; with a peer, that peer's own limit
    peer: str | None = None
    options: dict = field(default_factory=dict)

    def rules(self):
        return pegbox.load(self.game, **self.options)

    def native(self):
        engine = pegbox.engine(self.rules())
        if engine.name != "native":
            sys.exit(f"{self.title} does not run compiled: {engine.obstacle or 'it is off'}")
        return engine


GO_9 = Case("Go 9x9", "go", 162, "go(board_size=9)", GO)
CASES = [
    Case("Gomoku 9x9", "gomoku", 81, "gomoku(size=9)"),
    Case("Othello", "reversi", 128, "othello", {"opening": "othello"}),
    Case("Morris, flying", "morris", 214, "nine_mens_morris", {"flying": True}),
    GO_9,
    Case("Chinese Checkers", "chinese-checkers", 1000, "chinese_checkers"),
    Case("Go 19x19", "go", 722, "go(board_size=19)", GO | {"size": 19}),
    Case("Gaya", "gaya", 1000),
    Case("Halma", "halma", 1000),
    Case("Leapfrog", "leapfrog", 1000),
]


def rates(runs, seconds, clock=time.process_time):
    """Games a second for each `run(games)`: the median of rounds in which they take turns."""

    def timed(run, games):
        began = clock()
        run(games)
        return clock() - began

    def enough(run):
        games = 1
        # The better of two, or one pause would leave a round with too few games to time.
        while (spent := min(timed(run, games), timed(run, games))) < seconds / 8:
            games *= 2
        return max(round(games * seconds / spent), 1)

    sized = [(run, enough(run)) for run in runs]
    rounds = [[games / timed(run, games) for run, games in sized] for _ in range(ROUNDS)]
    return [statistics.median(column) for column in zip(*rounds, strict=True)]


def playouts(engine, case, threads=1):
    return lambda games: engine.playouts(games, seed=1, limit=case.limit, threads=threads)


def peer_playouts(case):
    """Random games that never leave C++: a search of one simulation, with that many rollouts."""
    game, chooser = pyspiel.load_game(case.peer), random.Random(1)
    start = game.new_initial_state()
    while start.is_chance_node():  # its search cannot begin with a deal or a roll
        start.apply_action(chooser.choice(start.legal_actions()))

    def run(games):
        evaluator = pyspiel.RandomRolloutEvaluator(games, 1)
        bot = pyspiel.MCTSBot(game, evaluator, 2.0, 1, 1000, False, 1, False)
        bot.mcts_search(start)

    return run


def match_loop(case):
    rules, chooser = case.rules(), random.Random(1)

    def run(games):
        for _ in range(games):
            match = pegbox.Match(rules, seed=1)
            for _ in range(case.limit):
                if not (legal := match.legal()):
                    break
                match.play(chooser.choice(legal))

    return run


def peer_loop(case):
    """The same loop on OpenSpiel. It also gives the mean length of its games."""
    game, chooser = pyspiel.load_game(case.peer), random.Random(1)

    def run(games):
        steps = 0
        for _ in range(games):
            state = game.new_initial_state()
            while legal := state.legal_actions():
                state.apply_action(chooser.choice(legal))
            steps += state.move_number()
        return steps / games

    return run


def node_steps(case):
    engine, choice = case.native(), random.Random(1).choice

    def run(steps):
        while steps > 0:
            node = engine.start(seed=1)
            for _ in range(case.limit):
                if not (actions := node.actions()):
                    break
                node.apply(choice(actions))
                steps -= 1

    return run


def peer_steps(case):
    game, choice = pyspiel.load_game(case.peer), random.Random(1).choice

    def run(steps):
        while steps > 0:
            state = game.new_initial_state()
            for _ in range(case.limit):
                if not (actions := state.legal_actions()):
                    break
                state.apply_action(choice(actions))
                steps -= 1

    return run


def repeated(function):
    def run(times):
        for _ in range(times):
            function()

    return run


def mean_steps(engine, case):
    played = playouts(engine, case)(500)
    return played.steps / played.games


def peers(cases, seconds):
    """Random games per CPU second, beside OpenSpiel's C++."""
    yield "game", "pegbox", "OpenSpiel", "ratio", "steps a game: ours, theirs"
    for case in (case for case in cases if case.peer):
        engine = case.native()
        ours, theirs = rates([playouts(engine, case), peer_playouts(case)], seconds)
        lengths = f"{mean_steps(engine, case):.0f}, {peer_loop(case)(500):.0f}"
        ratio = ours / theirs
        figures = f"{ours:,.0f}", f"{theirs:,.0f}", f"{ratio:.1f}x"
        yield case.title, *figures, lengths


def engines(cases, seconds):
    """Random games per CPU second, beside the Python engine."""
    yield "game", "native", "Python", "ratio"
    for case in (case for case in cases if not case.peer):
        both = case.native(), pegbox.Engine(case.rules())
        fast, slow = rates([playouts(engine, case) for engine in both], seconds)
        figures = f"{fast:,.0f}", f"{slow:,.1f}", f"{fast / slow:.0f}x"
        yield case.title, *figures


def loop(cases, seconds):
    """Games per CPU second of `match.legal()` and `match.play()`, beside OpenSpiel from Python."""
    yield "game", "pegbox", "OpenSpiel", "ratio"
    for case in (case for case in cases if case.peer):
        ours, theirs = rates([match_loop(case), peer_loop(case)], seconds)
        yield case.title, f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.2f}x"


def nodes(cases, seconds):
    """Steps per CPU second of `node.apply(choice(node.actions()))`, beside OpenSpiel's."""
    yield "game", "pegbox", "OpenSpiel", "ratio"
    for case in (case for case in cases if case.peer):
        ours, theirs = rates([node_steps(case), peer_steps(case)], seconds)
        yield case.title, f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.2f}x"


def copies(cases, seconds):
    """CPU microseconds to copy a game after 30 random steps."""
    yield "game", "`node.clone()`", "OpenSpiel's `clone()`", "`copy.deepcopy(match)`"
    for case in (case for case in cases if case.peer):
        match, choice = pegbox.Match(case.rules(), seed=1), random.Random(1).choice
        state = pyspiel.load_game(case.peer).new_initial_state()
        for _ in range(30):
            match.play(choice(match.legal()))
            state.apply_action(choice(state.legal_actions()))
        ways = case.native().node_of(match).clone, state.clone, partial(copy.deepcopy, match)
        yield case.title, *(f"{1e6 / rate:.2f}" for rate in rates(map(repeated, ways), seconds))


def threads(cases, seconds):
    """Random games per second of wall time. This needs two idle cores."""
    yield "game", "one thread", "two threads", "ratio"
    for case in cases if len(cases) < len(CASES) else [GO_9]:
        runs = [playouts(case.native(), case, threads=count) for count in (1, 2)]
        one, two = rates(runs, seconds, time.perf_counter)
        yield case.title, f"{one:,.0f}", f"{two:,.0f}", f"{two / one:.2f}x"


def in_new_process(case, program, **environment):
    """What `program` prints, as JSON. It finds the case's `rules` loaded."""
    head = f"import pegbox; rules = pegbox.load({case.game!r}, **{case.options!r})"
    command = [sys.executable, "-c", f"{head}\n{program}"]
    return json.loads(subprocess.check_output(command, env=os.environ | environment))


PEAK = """
engine = pegbox.engine(rules)
engine.playouts({games}, limit={limit})
assert engine.name == "native"
# Linux's own peak: getrusage would also count the process that started this one.
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""


def memory(cases, seconds):
    """Peak resident memory of a process that plays random games, from a warm cache."""
    yield "game", "100,000 games", "1,000,000 games", "ratio"
    for case in cases if len(cases) < len(CASES) else [GO_9]:
        programs = [PEAK.format(games=games, limit=case.limit) for games in (1, 10**5, 10**6)]
        _, few, many = (in_new_process(case, program) / 1024 for program in programs)
        yield case.title, f"{few:.1f} MB", f"{many:.1f} MB", f"{many / few:.2f}x"


READY = """
import time
began = time.process_time()
assert pegbox.engine(rules).name == "native"
middle = time.process_time()
pegbox.bot("strong", iterations=1).choose(pegbox.Match(rules, seed=1).view(seat))
print([middle - began, time.process_time() - middle])
"""


def compiling(cases, seconds):
    """CPU seconds until `pegbox.engine` returns in a new process, and then until a bot moves."""
    yield "game", "engine, cold", "engine, cached", "bot, cold", "bot, cached"
    for case in cases:
        program = f"seat = {pegbox.Match(case.rules(), seed=1).turn}{READY}"
        with tempfile.TemporaryDirectory() as cache:
            cold, cached = (in_new_process(case, program, PEGBOX_CACHE=cache) for _ in range(2))
        yield case.title, *(f"{run[part]:.2f}" for part in (0, 1) for run in (cold, cached))


PARTS = {
    part.__name__: part
    for part in (peers, engines, nodes, copies, loop, threads, memory, compiling)
}


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--game", choices=sorted({case.game for case in CASES}))
    parser.add_argument("--seconds", type=float, default=0.25, help="for each timing")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)}; choose from {', '.join(PARTS)}")
    if not 0 < arguments.seconds < 3600:
        parser.error("--seconds must be above 0 and below 3600")

    cases = [case for case in CASES if arguments.game in (None, case.game)]
    versions = [f"{name} {metadata.version(name)}" for name in ("llvmlite", "open_spiel")]
    print(f"Python {platform.python_version()}, {', '.join(versions)}, {os.cpu_count()} cores")
    for name in arguments.parts or PARTS:
        print(f"\n{name}: {PARTS[name].__doc__}\n")
        for number, row in enumerate(PARTS[name](cases, arguments.seconds)):
            print(f"| {' | '.join(row)} |", flush=True)
            if number == 0:
                print(f"|---{'|--:' * (len(row) - 1)}|")


if __name__ == "__main__":
    main()
