"""`strong` on the Othello endgames 1 to 19 of the Fédération Française d'Othello, 5 s each.

PEGBOX_RECORDS=FOLDER python tests/benchmarks/bots_endgames.py [FIRST LAST]
"""

import json
import os
import sys
import time
from pathlib import Path

import pegbox

SECONDS = 5
RULES = pegbox.load("reversi", opening="othello")


def match_of(problem):
    squares = list(zip(RULES.board.names(RULES.board.cells), problem["board"], strict=True))
    red, blue = (",".join(name for name, sign in squares if sign == own) for own in "XO")
    turn = "XO".index(problem["to_move"])
    return pegbox.Match(RULES, setup=f"red={red} blue={blue} turn={turn}")


def main(first=1, last=19):
    lines = Path(os.environ["PEGBOX_RECORDS"], "othello-ffo", "expected.jsonl").read_text()
    problems = [p for p in map(json.loads, lines.splitlines()) if first <= p["id"] <= last]
    pegbox.bot("strong", iterations=1).choose(pegbox.Match(RULES).view(0))  # compiles
    right = 0
    for problem in problems:
        match, began = match_of(problem), time.perf_counter()
        move = pegbox.bot("strong", seconds=SECONDS, seed=1).choose(match.view(match.turn))
        is_best = move.upper() in problem["best_moves"]
        right += is_best
        verdict = "best" if is_best else f"not {' or '.join(problem['best_moves'])}"
        spent = time.perf_counter() - began
        print(f"{problem['id']:2}  {problem['empty']} empty  {spent:5.2f} s  {move} {verdict}")
    print(f"{right} of {len(problems)} best moves")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
