"""`strong` against OpenSpiel's C++ tree search, with the same time for a move on one thread.

python tests/benchmarks/bots_openspiel.py FOLDER [--games 60] [--seconds 0.1] [GAME...]

Each game is added to a file in FOLDER, so a run resumes. OpenSpiel's bot has its usual settings:
UCT with c = 2, one random rollout for each simulation, and its solver.
"""

import argparse
import time
from pathlib import Path
from string import ascii_lowercase

import pyspiel
from duels import resumed, standing

import pegbox

MORRIS_POINTS = "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1"
GO = {"komi": 7.5, "scoring": "area", "supply": "unlimited", "agree_dead": False}


def by_rows(size, letters=ascii_lowercase):
    names = [f"{letter}{row + 1}" for row in range(size) for letter in letters[:size]]
    return {name: action for action, name in enumerate([*names, "pass"])}


def morris_actions():
    points = {name: action for action, name in enumerate(MORRIS_POINTS.split())}
    slides = {f"{a}-{b}": 24 + 24 * points[a] + points[b] for a in points for b in points}
    return points | slides | {f"x{name}": action for name, action in points.items()}


GAMES = {
    "reversi": ({"opening": "othello"}, "othello", by_rows(8)),
    "gomoku": ({}, "gomoku(size=9)", by_rows(9)),
    "go": (GO, "go(board_size=9,komi=7.5)", by_rows(9, "abcdefghj")),
    "morris": ({"flying": True}, "nine_mens_morris", morris_actions()),
}


def play(name, number, seconds):
    """One game, which ends as soon as either side's rules say so."""
    options, peer_name, actions = GAMES[name]
    match, our_seat = pegbox.Match(pegbox.load(name, **options)), number % 2
    ours = pegbox.bot("strong", seconds=seconds, seed=number)
    peer = pyspiel.load_game(peer_name)
    rollouts = pyspiel.RandomRolloutEvaluator(1, number)
    theirs = pyspiel.MCTSBot(
        peer, rollouts, 2.0, 1 << 30, 256, True, number, False, max_wall_clock_time=seconds
    )
    state, cpu = peer.new_initial_state(), {"ours": 0.0, "theirs": 0.0}
    while not (match.outcome or state.is_terminal()):
        side, began = "ours" if match.turn == our_seat else "theirs", time.process_time()
        if side == "ours":
            move = ours.choose(match.view(our_seat))
        else:
            action = theirs.step(state)
            move = next(text for text in match.legal() if actions[text] == action)
        cpu[side] += time.process_time() - began
        match.play(move)
        state.apply_action_with_legality_check(actions[move])
    points = (state.returns()[our_seat] + 1) / 2 if state.is_terminal() else 0.5
    return {"points": points, "cpu": cpu, "moves": [step.text for step in match.history]}


def run(name, folder, games, seconds):
    warm = pegbox.Match(pegbox.load(name, **GAMES[name][0]))
    pegbox.bot("strong", iterations=1).choose(warm.view(0))
    path = folder / f"openspiel-{name}.jsonl"
    results = resumed(path, games, lambda number: play(name, number, seconds))
    ours, theirs = (sum(result["cpu"][side] for result in results) for side in ("ours", "theirs"))
    cpu = f"CPU seconds: ours {ours:.0f}, theirs {theirs:.0f}"
    print(f"{name:8} {standing(results)}  {cpu}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", default=list(GAMES), metavar="GAME")
    parser.add_argument("--games", type=int, default=60)
    parser.add_argument("--seconds", type=float, default=0.1)
    given = parser.parse_intermixed_args()
    given.folder.mkdir(parents=True, exist_ok=True)
    for game in given.names:
        run(game, given.folder, given.games, given.seconds)
