"""What the commands import, and long runs as a person meets them."""

import contextlib
import os
import pty
import re
import signal
import subprocess
import sys
import time

import pytest

import pegbox

PEGBOX = ["-c", "from pegbox_cli.main import main; raise SystemExit(main())"]


@pytest.mark.parametrize(
    "command",
    [
        "--help",
        "games",
        "rules go",
        "show go --moves e5 --svg",
        "play gomoku --players random,random --seed 1",
        "bench --help",
    ],
)
def test_a_command_that_needs_no_engine_imports_no_compiler(command, tmp_path):
    done = subprocess.run(
        [sys.executable, "-v", *PEGBOX, *command.split()],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        env=os.environ | {"XDG_DATA_HOME": str(tmp_path), "XDG_STATE_HOME": str(tmp_path)},
        check=True,
        timeout=120,
    )
    assert "import 'pegbox_cli'" in done.stderr
    assert "import 'llvmlite'" not in done.stderr


@pytest.mark.parametrize("threads", [1, 2])
def test_playouts_report_from_machine_code_and_stop_on_ctrl_c(threads):
    """A report in the middle of a call also shows that the call has let go of the GIL."""
    engine, counts = pegbox.engine(pegbox.load("gomoku")), []
    assert engine.name == "native"

    def report(games):
        counts.append(games)
        if len(set(counts)) == 3:
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        engine.playouts(10**15, threads=threads, progress=report)
    assert counts == sorted(counts)
    assert engine.playouts(5).games == 5


def test_a_long_perft_shows_its_count_and_stops_on_ctrl_c():
    pegbox.engine(pegbox.load("gomoku")).perft(1)  # fills the cache
    screen, terminal = pty.openpty()
    command = [sys.executable, *PEGBOX, "perft", "gomoku", "30"]
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "120"}
    with contextlib.ExitStack() as stack:
        stack.callback(os.close, screen)
        child = stack.enter_context(subprocess.Popen(command, stderr=terminal, env=environment))
        stack.callback(child.kill)
        os.close(terminal)
        shown, deadline = b"", time.monotonic() + 60
        while not re.search(rb"\d,\d{3},\d{3},\d{3}", shown):  # far beyond Python's reach
            assert time.monotonic() < deadline
            shown += os.read(screen, 4096)
        child.send_signal(signal.SIGINT)
        with contextlib.suppress(OSError):  # how Linux says that the other side has gone
            while more := os.read(screen, 4096):
                shown += more
        assert child.wait(60) == 130
    assert b"Traceback" not in shown
