"""A series of games that is kept in a file, so that a run resumes."""

import json
from collections import Counter

from pegbox_bots.arena.ratings import score_interval


def resumed(path, games, play):
    """The results in `path`, once `play(number)` has added those that are missing."""
    path.touch()
    results = [json.loads(line) for line in path.read_text().splitlines()]
    for number in range(len(results), games):
        results.append(play(number))
        with path.open("a") as file:
            print(json.dumps(results[-1]), file=file)
    return results


def standing(results):
    """Wins, draws and losses, and the score with its interval."""
    tally = Counter(result["points"] for result in results)
    points = sum(result["points"] for result in results)
    low, high = score_interval(points, len(results))
    score = f"{points / len(results):.0%} ({low:.0%} to {high:.0%})"
    return f"+{tally[1]} ={tally[0.5]} -{tally[0]}  {score}"
