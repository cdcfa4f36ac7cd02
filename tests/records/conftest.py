"""Public game records with known answers. They are kept outside the repository."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from pegbox import formats


@pytest.fixture(scope="session")
def records():
    folder = os.environ.get("PEGBOX_RECORDS")
    if not folder or not Path(folder).is_dir():
        pytest.skip("PEGBOX_RECORDS does not name the folder of public game records")
    return Path(folder)


@pytest.fixture(scope="session")
def answers(records):
    def answers(name):
        lines = (records / name / "expected.jsonl").read_text(encoding="utf-8").splitlines()
        return [json.loads(line) for line in lines]

    return answers


@pytest.fixture(scope="session")
def read():
    return lambda data, **options: list(formats.read(data, "file", options))


@pytest.fixture(scope="session")
def write():
    writers = {form.name: form.write for form in formats.installed()}
    return lambda name, matches: writers[name](matches).data


@pytest.fixture(scope="session")
def command():
    def command(*arguments):
        words = [sys.executable, "-m", "pegbox_cli", *map(str, arguments)]
        return subprocess.run(words, capture_output=True, encoding="utf-8", timeout=120)

    return command


@pytest.fixture(scope="session")
def replay(command):
    """What `pegbox replay FILE --json` prints."""

    def replay(path):
        done = command("replay", path, "--json")
        assert (done.returncode, done.stderr) == (0, "")
        return [json.loads(line) for line in done.stdout.splitlines()]

    return replay


@pytest.fixture(scope="session")
def gnugo():
    """GNU Go's answers to a list of commands."""
    program = shutil.which("gnugo") or shutil.which("gnugo", path="/usr/games")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("gnugo is not installed")

    def gnugo(commands):
        script = "".join(f"{line}\n" for line in commands)
        output = subprocess.check_output(
            [program, "--mode", "gtp"], input=script, text=True, timeout=120
        )
        replies = output.strip().split("\n\n")
        assert [reply[0] for reply in replies] == ["="] * len(commands)
        return [reply[1:].strip() for reply in replies]

    return gnugo
