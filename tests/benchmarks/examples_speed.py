"""Random games of the finished examples per CPU second, beside OpenSpiel's C++.

python tests/benchmarks/examples_speed.py                       all six
python tests/benchmarks/examples_speed.py chess draughts        some
python tests/benchmarks/examples_speed.py --sketches FOLDER     and other rules for them, as ID.py
"""

import argparse
from pathlib import Path

from speed import Case, mean_steps, peer_loop, peer_playouts, playouts, rates

import pegbox
from pegbox_cli import find_game

CASES = {
    case.game: case
    for case in (
        Case("Chess", "chess", 10_000, "chess"),
        Case("Draughts", "draughts", 1000, "checkers"),
        Case("Kalah", "kalah", 1000, "mancala"),
        Case("Backgammon", "backgammon", 10_000, "backgammon(scoring_type=enable_gammons)"),
        Case("Dots and Boxes", "dots-and-boxes", 1000, "dots_and_boxes(num_rows=3,num_cols=3)"),
        Case("Hearts", "hearts", 1000, "hearts"),
    )
}


def sketch_engine(folder, game):
    """The engine for the folder's `dots-and-boxes.py`, or else its `dots.py`, if it has one."""
    paths = [folder / f"{name}.py" for name in (game, game.split("-")[0])] if folder else []
    path = next((path for path in paths if path.exists()), None)
    return path and pegbox.engine(find_game(str(path)).load())


def row(case, sketches, seconds):
    engine, sketch = case.native(), sketch_engine(sketches, case.game)
    runs = [peer_playouts(case), *(playouts(e, case) for e in (engine, sketch) if e)]
    theirs, ours, *sketched = rates(runs, seconds)
    lengths = f"{mean_steps(engine, case):.0f}, {peer_loop(case)(100):.0f}"
    figures = f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.1f}x", lengths
    return case.title, *figures, *(f"{rate / theirs:.1f}x" for rate in sketched)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("games", nargs="*", metavar="GAME", help=", ".join(CASES))
    parser.add_argument("--sketches", type=Path, metavar="FOLDER")
    parser.add_argument("--seconds", type=float, default=0.25, help="for each timing")
    arguments = parser.parse_args()
    if unknown := set(arguments.games) - set(CASES):
        parser.error(f"there is no game {min(unknown)}; choose from {', '.join(CASES)}")

    heads = ["game", "pegbox", "OpenSpiel", "ratio", "steps a game: ours, theirs"]
    heads += ["the sketch's ratio"] if arguments.sketches else []
    print(f"| {' | '.join(heads)} |\n|---{'|--:' * (len(heads) - 1)}|")
    for game in arguments.games or CASES:
        cells = row(CASES[game], arguments.sketches, arguments.seconds)
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
