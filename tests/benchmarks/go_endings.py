"""How often the dead stones of real games of Go are found, and how that varies with the seed.

Usage: PEGBOX_RECORDS=FOLDER python tests/benchmarks/go_endings.py [SEEDS]
"""

import json
import os
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path
from statistics import median

from pegbox import formats
from pegbox_go.advice_life import dead_buttons


def endings(folder):
    """Each game that has an answer: its name, its last position, and the dead and living stones."""
    for line in (folder / "expected.jsonl").read_text(encoding="utf-8").splitlines():
        if "dead" in (answer := json.loads(line)):
            path = folder / answer["file"]
            match = next(formats.read(path.read_bytes(), path.name))
            named = match.rules.board.named
            dead = named(" ".join(answer["dead"]))
            alive = named(" ".join(answer["alive"])) if "alive" in answer else ~dead
            yield answer["file"], match, dead, alive


def main(seeds):
    for name in ("go-dead", "go-9x9"):
        games = list(endings(Path(os.environ["PEGBOX_RECORDS"], name)))
        right, missed, seconds = [0] * seeds, Counter(), defaultdict(list)
        for file, match, dead, alive in games:
            for seed in range(seeds):
                start = time.process_time()
                found = dead_buttons.__wrapped__(match.rules.size, match.state.pieces, seed)
                seconds[match.rules.size].append(time.process_time() - start)
                if dead & ~found or alive & found:
                    missed[file] += 1
                else:
                    right[seed] += 1
        print(f"{name}: right of {len(games)}, by seed: {right}; missed: {dict(missed)}")
        for size, times in sorted(seconds.items()):
            print(f"  {size}x{size}: median {median(times):.2f} CPU s, longest {max(times):.2f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 10)
