import io
import os
import select
import struct
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from rich.console import Console

import pegbox
from pegbox_cli.drawing.picture import Picture
from pegbox_cli.main import main

SKETCH = '''\
from attrs import frozen

from pegbox import PLACE, Moves, Outcome, Position, Rules, graph


@frozen
class Towns(Rules[Position]):
    """Take the towns."""

    seats = ("fox", "goose")
    board = graph(
        {"York": (2, 0), "Leeds": (0.7, 1.2), "Hull": (3.6, 1.1), "Ely": (1.5, 2.9)},
        ["York Leeds Ely", "York Hull", "Hull Ely"],
    )

    def start(self, chance):
        return Position()

    def moves(self, state):
        yield Moves(PLACE, targets=self.board.cells & ~state.occupied)

    def play(self, state, move):
        return state.after(state.mine | move.target, state.theirs)

    def outcome(self, state):
        return Outcome.draw("all are taken") if state.occupied == self.board.cells else None
'''
PATIENCE = 120  # seconds; only a failing test waits this long


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A folder to work in, a data folder, and a plain terminal of 80 by 24."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    for name in ("NO_COLOR", "FORCE_COLOR", "PEGBOX_DEBUG", "PYTHONIOENCODING", "PYTHONUTF8"):
        monkeypatch.delenv(name, raising=False)
    settings = {"COLUMNS": "80", "LINES": "24", "TERM": "xterm-256color", "LC_ALL": "C.UTF-8"}
    for name, value in (settings | {"XDG_DATA_HOME": str(tmp_path / "data")}).items():
        monkeypatch.setenv(name, value)
    return tmp_path


@pytest.fixture
def rescued(home):
    """Gives the matches in the data folder."""
    return lambda: [pegbox.Match.load(p) for p in sorted(home.glob("data/pegbox/matches/*"))]


@pytest.fixture
def offer(monkeypatch):
    """Registers plugins for one test, sketches included."""
    register, plugins = pegbox.register, []

    def add(plugin):
        plugins.append(plugin)
        register(plugin)

    monkeypatch.setattr(pegbox, "register", add)
    yield add
    for plugin in plugins:
        pegbox.unregister(plugin)


@pytest.fixture(autouse=True)
def bots(offer):
    """Bots that play their first legal move, in place of any real ones. Lists those made."""
    made = []

    class First:
        def __init__(self, settings):
            self.settings, self.is_closed = settings, False
            made.append(self)

        def choose(self, view):
            return self.settings.argument or view.legal[0]

        def close(self):
            self.is_closed = True

    kinds = [pegbox.BotType(name, "", First) for name in ("medium", "strong")]
    kinds.append(pegbox.BotType("says", "", First, argument="MOVE"))

    class Plugin:
        @pegbox.hookimpl
        def pegbox_bots(self):
            return kinds

    offer(Plugin())
    return made


@pytest.fixture
def run():
    """Runs `pegbox` in this process, with lines of input."""

    def run(*args, typed=(), fails=False):
        text = typed if isinstance(typed, bytes) else "".join(f"{line}\n" for line in typed)
        result = CliRunner().invoke(main, args, input=text, catch_exceptions=False)
        assert (result.exit_code != 0) == fails, result.output
        assert "Traceback" not in result.output
        assert not fails or result.stderr
        return result

    return run


@pytest.fixture
def sketch(home):
    """Writes a small game, with one text in it replaced."""

    def write(old="", new=""):
        assert old in SKETCH
        (home / "towns.py").write_text(SKETCH.replace(old, new) if old else SKETCH)
        return "towns.py"

    return write


@pytest.fixture
def draw():
    """Gives a view's picture as the text of a console."""

    def draw(view, colours=None, encoding="utf-8", size=(80, 24), **settings):
        file = io.TextIOWrapper(io.BytesIO(), encoding)
        console = Console(file=file, color_system=colours, width=size[0], height=size[1])
        console.print(Picture(view, **settings), crop=False)
        return file.buffer.getvalue().decode(encoding)

    return draw


@pytest.fixture
def terminal():
    """Starts `pegbox` on a pseudo-terminal."""
    pty, fcntl, termios = map(pytest.importorskip, ("pty", "fcntl", "termios"))
    started = []

    def start(*args):
        ours, theirs = pty.openpty()
        fcntl.ioctl(ours, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        process = subprocess.Popen(
            [sys.executable, "-m", "pegbox_cli", *args],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=os.environ | {"PEGBOX_DISABLE": "native"},
        )
        os.close(theirs)
        started.append((process, ours))

        def until(text):
            """What is printed from now up to `text`."""
            seen, deadline = b"", time.monotonic() + PATIENCE
            while not seen.endswith(text.encode()):
                assert select.select([ours], [], [], deadline - time.monotonic())[0], seen
                seen += os.read(ours, 1)
            return seen.decode()

        return SimpleNamespace(
            process=process, until=until, type=lambda keys: os.write(ours, keys.encode())
        )

    yield start
    for process, ours in started:
        process.kill()
        process.wait()
        os.close(ours)
