"""The README and the players' pages work as written, and every page's links lead somewhere."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PATTERNS = ("*.md", "docs/*.md", "core/*.md", "plugins/*/*/*.md", "examples/**/*.md")
PAGES = sorted(page.relative_to(ROOT).as_posix() for p in PATTERNS for page in ROOT.glob(p))
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def read(page):
    return (ROOT / page).read_text("utf-8")


def blocks(page, language):
    return [body for named, body in FENCE.findall(read(page)) if named == language]


@pytest.fixture
def shell(tmp_path):
    def shell(command, typed=""):
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        variables = {"PATH": path, "XDG_DATA_HOME": str(tmp_path), "PEGBOX_DISABLE": "native"}
        place = {"cwd": tmp_path, "env": os.environ | variables, "encoding": "utf-8"}
        done = subprocess.run(command, shell=True, input=typed, capture_output=True, **place)
        assert (done.returncode, done.stderr) == (0, ""), command
        return done.stdout

    return shell


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", FENCE.sub("", read(page))):
        target = (ROOT / page).parent / path if path else ROOT / page
        assert target.exists(), path
        if anchor:
            titles = re.findall(r"(?m)^#+ (.*)", read(target))
            assert anchor in (re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles)


def test_the_readme_lists_every_page():
    assert all(f"]({page})" in read("README.md") for page in PAGES if page.startswith("docs/"))


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")])
def test_python_sessions_run(page):
    session = doctest.DocTestParser().get_doctest("".join(blocks(page, "pycon")), {}, page, None, 0)
    assert doctest.DocTestRunner().run(session).failed == 0


def test_the_readmes_game_plays_and_passes_its_checks(shell, tmp_path):
    [source] = blocks("README.md", "python")
    (tmp_path / "three.py").write_text(source, "utf-8")
    transcript = shell("pegbox play three.py --players human,human", "a1\na2\nb1\nb2\nc1\n")
    assert "three in a row" in transcript.lower()
    assert "failed" not in shell("pegbox check three.py --games 3")


@pytest.mark.parametrize("command", "".join(blocks("docs/terminal.md", "sh")).splitlines())
def test_the_terminals_commands_run(shell, command):
    assert shell(command)
