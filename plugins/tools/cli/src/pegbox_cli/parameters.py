"""Naming a game and its options on the command line."""

import importlib.util
import sys
from pathlib import Path

import click

import pegbox


def _find_game(_context: click.Context, _parameter: click.Parameter, name: str) -> pegbox.Game:
    return _game_from_file(Path(name)) if name.endswith(".py") else pegbox.game(name)


def _game_from_file(path: Path) -> pegbox.Game:
    """Run a sketch, and register its `Game`, or else its class of rules."""
    spec = importlib.util.spec_from_file_location(f"pegbox_sketch_{path.stem}", path)
    if not path.is_file() or spec is None or spec.loader is None:
        raise pegbox.NotFoundError(f"there is no file {path}")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    values = list(vars(module).values())
    found = [value for value in values if isinstance(value, pegbox.Game)] or [
        pegbox.Game(value, getattr(module, "render", pegbox.Scene.of))
        for value in values
        if isinstance(value, type)
        and issubclass(value, pegbox.Rules)
        and value.__module__ == spec.name
    ]
    if not found:
        raise pegbox.NotFoundError(f"{path} defines no Game and no subclass of pegbox.Rules")
    pegbox.register(found[-1])
    return found[-1]


def _split_options(
    _context: click.Context, _parameter: click.Parameter, pairs: tuple[str, ...]
) -> dict[str, str]:
    options = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise pegbox.OptionError(f"an option is written as KEY=VALUE, not {pair!r}")
        options[key.strip().lower().replace("-", "_")] = value
    return options


game_argument = click.argument("game", callback=_find_game)
"""Gives a command `game: pegbox.Game`, from an id or the path of a .py file."""

rules_options = click.option(
    "-o",
    "--option",
    "options",
    multiple=True,
    metavar="KEY=VALUE",
    callback=_split_options,
    help="Set an option of the game; `pegbox rules GAME` lists them.",
)
"""Gives a command `options: dict[str, str]`, ready for `game.load(**options)`."""
