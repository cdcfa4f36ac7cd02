"""`pegbox new` and `pegbox vendor`."""

import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

import click

from pegbox import PegboxError
from pegbox.text import command_line
from pegbox_kit.projects.scaffold import Names, write_project
from pegbox_kit.projects.wheels import write_wheels


@click.command()
@click.argument("name")
def new(name: str) -> None:
    """Write pegbox-NAME: a small, working game with its tests, to turn into your own."""
    names = Names.of(name)
    folder = write_project(names, Path())
    steps = {
        f"pegbox play {names.id}": "in the terminal",
        "pegbox serve": "in the browser",
        f"pegbox check {names.id}": "after each change",
        "tox": "all the tests, in a clean environment; install tox first",
    }
    width = max(map(len, steps))
    click.echo(f"Wrote {folder}/. Its rules are in src/{names.package}/rules.py. Next:\n")
    click.echo(f"  cd {folder}\n  {command_line(_install_command())}")
    for command, purpose in steps.items():
        click.echo(f"  {command:{width}}  # {purpose}")


def _install_command() -> list[str]:
    """The command that installs the project into the environment where this pegbox runs."""
    install = ["install", "--no-deps", "-e", "."]
    if find_spec("pip") is None:
        return ["uv", "pip", *install, "--python", sys.executable]
    found = shutil.which("pip")
    is_ours = found and Path(found).parent == Path(sys.executable).parent
    return ["pip", *install] if is_ours else [sys.executable, "-m", "pip", *install]


@click.command()
def vendor() -> None:
    """Replace the copy of pegbox that this project's tox uses by the one that is installed."""
    if not Path("pyproject.toml").is_file():
        raise PegboxError("there is no pyproject.toml here; run this in your game's folder")
    try:
        write_wheels(Path())
    except OSError as error:
        raise PegboxError(f"cannot write to the folder vendor: {error.strerror}") from None
    click.echo("Wrote vendor/. Run `tox --recreate` to use it.")
