import json
import shutil
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import pegbox

PATIENCE = 300
SKETCH = """
from attrs import frozen
from pegbox import PLACE, Moves, Outcome, Position, Rules, grid

@frozen
class Fill(Rules):
    board, seats = grid(3), ("black", "white")
    def start(self, chance): return Position()
    def moves(self, state): yield Moves(PLACE, targets=self.board.cells & ~state.occupied)
    def play(self, state, move): return state.after(state.mine | move.target, state.theirs)
    def outcome(self, state):
        return Outcome.win(int(state.pieces[1] & 1), "a1") if state.occupied == 511 else None
"""


class Arena:
    """Runs `pegbox arena` in the test's folder, and ends all that it started."""

    def __init__(self):
        self.processes = []

    def spawn(self, *arguments, **keywords):
        self.processes.append(subprocess.Popen([sys.executable, "-m", *arguments], **keywords))
        return self.processes[-1]

    def start(self, words, *more, command="arena"):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return self.spawn("pegbox_cli", command, *words.split(), *more, **pipes)

    def finish(self, process, status=0):
        out, err = process.communicate(timeout=PATIENCE)
        assert process.returncode == status, err
        assert "Traceback" not in err, err
        return out, err

    def run(self, words, *more):
        return json.loads(self.finish(self.start(words, *more, "--json"))[0])

    def playtest(self, words):
        return self.finish(self.start(words, command="playtest"))[0]

    def refuse(self, words):
        return self.finish(self.start(words), status=1)[1]

    def games(self, path):
        """The games of a results file in order, without their timings."""
        games = [json.loads(line) for line in Path(path).read_text().splitlines()[1:]]
        return sorted((game | {"thinking": None} for game in games), key=lambda g: g["number"])

    def wait_for(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (found := condition()):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        return found

    def waiting_referees(self):
        return [int(path.stem) for path in Path().glob("*.waiting")]

    def has_ended(self, pid):
        try:
            return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True


@pytest.fixture
def arena(tmp_path, monkeypatch):
    info = tmp_path / "site" / "unruly-1.0.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: unruly\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[pegbox]\nunruly = unruly\n")
    shutil.copy(Path(__file__).with_name("unruly.py"), info.parent)
    (tmp_path / "fill.py").write_text(SKETCH)
    monkeypatch.setenv("PYTHONPATH", str(info.parent))
    pegbox.games()  # so that only the children lack the compiler, and no later test
    monkeypatch.setenv("PEGBOX_DISABLE", "native")
    monkeypatch.chdir(tmp_path)
    yield (arena := Arena())
    for process in arena.processes:
        with process:
            process.kill()
