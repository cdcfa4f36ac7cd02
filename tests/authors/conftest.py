import os
import re
import shlex
import site
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from uv import find_uv_bin

ROOT = Path(__file__).parents[2]
PATIENCE = 300
MODULES = {"pegbox": "pegbox_cli", "pip": "pip", "pytest": "pytest", "tox": "tox"}
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
# The docs' commands at their full size would take minutes.
SMALLER = {
    "pegbox check": "--games 3 --positions 6",
    "pegbox playtest": "--games 2 --iterations 5 --against random --jobs 1",
    "pegbox train": "--games 20",
    "pytest": "--pegbox-games 2",
}


class Author:
    """Someone at a shell, whose environment has pegbox and takes what they install."""

    def __init__(self, python, folder):
        self.python, self.folder = python, folder
        self.variables = {k: v for k, v in os.environ.items() if not k.startswith("PYTEST")}
        self.variables |= {"PEGBOX_DISABLE": "native", "XDG_DATA_HOME": str(folder / "data")}
        self.variables |= {"COLUMNS": "100", "NO_COLOR": "1"}
        # Each module is compiled once for all the commands, and only if one of them imports it.
        self.variables |= {"PYTHONPYCACHEPREFIX": str(python.parent / "bytecode")}
        self.variables |= {"PYTHONDONTWRITEBYTECODE": "", "PIP_COMPILE": "false"}

    def words(self, command):
        program, *arguments = shlex.split(command)
        if program == "pip":
            arguments.append("--no-build-isolation")
        return [self.python, "-m", MODULES[program], *arguments]

    def run(self, command, typed="", status=0):
        if command.startswith("cd "):
            self.folder /= command.removeprefix("cd ")
            return ""
        compiler = {"PEGBOX_DISABLE": ""} if command.startswith("pegbox train") else {}
        done = subprocess.run(
            self.words(command),
            cwd=self.folder,
            env=self.variables | compiler,
            input=typed,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=PATIENCE,
        )
        assert done.returncode == status, f"$ {command}\n{done.stdout}"
        return done.stdout

    @contextmanager
    def serving(self):
        words = self.words("pegbox serve --port 0 --no-browser --db matches.sqlite")
        place = {"cwd": self.folder, "env": self.variables}
        with subprocess.Popen(words, stdout=subprocess.PIPE, text=True, **place) as server:
            try:
                address = f"{server.stdout.readline().split()[-1]}api/"
                with httpx.Client(base_url=address, timeout=PATIENCE, trust_env=False) as api:
                    yield api
            finally:
                server.kill()

    def follow(self, page, skipping=()):
        """Do as a page of the docs says. A block after "`path`:" is that file, or a diff of it."""
        text = (ROOT / "docs" / page).read_text("utf-8")
        for block in FENCE.finditer(text):
            language, body = block.groups()
            if named := re.search(r"`([^`\s]+)`:\n\n\Z", text[: block.start()]):
                self._edit(self.folder / named[1], body, is_diff=language == "diff")
                continue
            assert language in ("sh", "console"), f"nothing runs this block:\n{body}"
            turns = body.splitlines() if language == "sh" else re.split(r"(?m)^\$ ", body)[1:]
            for command, *shown in map(str.splitlines, turns):
                if command not in skipping:
                    self._expect(command, shown)

    def _edit(self, path, body, is_diff):
        path.parent.mkdir(parents=True, exist_ok=True)
        text = path.read_text("utf-8") if is_diff else body
        for hunk in body.split("@@\n") if is_diff else ():
            lines = hunk.splitlines()
            old, new = ("".join(f"{n[1:]}\n" for n in lines if n[:1] != sign) for sign in "+-")
            assert text.count(old) == 1, old
            text = text.replace(old, new)
        path.write_text(text, "utf-8")

    def _expect(self, command, shown):
        program, *rest = command.split(" ", 2)
        smaller = SMALLER.get(" ".join([program, *rest[:1]]), "")
        command = " ".join([program, *rest[:1], smaller, *rest[1:]] if smaller else [command])
        fails = any(line.endswith(" failed") for line in shown)
        output = self.run(command, status=int(fails))
        printed = (line.rstrip() for line in output.splitlines())
        for line in shown:  # in this order, with any others between them
            assert line == "..." or line in printed, f"$ {command}\n{output}\nlacks: {line}"


@pytest.fixture(scope="session")
def python(tmp_path_factory):
    """An interpreter that sees this one's packages, but installs into a place of its own."""
    folder = tmp_path_factory.mktemp("venv")
    uv = find_uv_bin()
    subprocess.run([uv, "venv", "-q", "--python", sys.executable, folder], check=True)
    tools = ("pip", "editables", "tox")
    subprocess.run([uv, "pip", "install", "-q", "--python", folder, *tools], check=True)
    [packages] = folder.glob("**/site-packages")
    ours = (f"import site; site.addsitedir({path!r})\n" for path in site.getsitepackages())
    (packages / "outer.pth").write_text("".join(ours))
    return folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


@pytest.fixture
def author(python, tmp_path):
    return Author(python, tmp_path)


@pytest.fixture(scope="module")
def settled_author(python, tmp_path_factory):
    return Author(python, tmp_path_factory.mktemp("author"))


@pytest.fixture
def play_on_the_web():
    def play(api, game):
        """Play a whole match through the API, as the page does, and return its last view."""
        seats = api.get(f"games/{game}").raise_for_status().json()["seats"]
        wish = {"game": game, "players": ["human"] * len(seats)}
        made = api.post("matches", json=wish).raise_for_status().json()
        path = f"matches/{made['id']}"
        joined = [api.post(f"{path}/join", json={"invite": i}).json() for i in made["invites"]]
        view = api.get(path).json()
        while not view["outcome"]:
            token = {"authorization": f"Bearer {joined[view['turn']]['token']}"}
            view = api.get(path, headers=token).json()
            cells = {cell["name"] for cell in view["scene"]["cells"]}
            move, clicks = list(view["moves"].items())[-1]
            assert set(clicks) <= {*cells, None}
            body = {"move": move, "step": view["step"]}
            view = api.post(f"{path}/moves", json=body, headers=token).raise_for_status().json()
        return view

    return play
