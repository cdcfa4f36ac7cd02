"""A game in a single .py file, and pointing at the line where such a game goes wrong."""

import inspect
import sys
import traceback
from pathlib import Path
from types import ModuleType

import pegbox
from pegbox.text import printing_aside

_PREFIX = "pegbox_sketch_"
_FILES: dict[pegbox.Game, str] = {}


def load_sketch(path: Path) -> pegbox.Game:
    """Run a file, and register its `Game`, or else its last class of rules."""
    if not path.is_file():
        raise pegbox.NotFoundError(f"there is no file {path}")
    module = sys.modules[_PREFIX + path.stem] = ModuleType(_PREFIX + path.stem)
    module.__file__ = str(path.resolve())
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)  # for the file's own helpers
    try:
        # Compiled afresh: cached bytecode can miss an edit made within the same second.
        code = compile(path.read_bytes(), module.__file__, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        line, text = getattr(error, "lineno", None) or 1, getattr(error, "text", None)
        problem = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
        raise pegbox.RulesError(_at(module.__file__, line, problem, text)) from None
    with printing_aside():
        exec(code, vars(module))

    values = list(vars(module).values())
    found = [value for value in values if isinstance(value, pegbox.Game)] or [
        pegbox.Game(value, getattr(module, "render", pegbox.Scene.of))
        for value in values
        if isinstance(value, type)
        and issubclass(value, pegbox.Rules)
        and value.__module__ == module.__name__
    ]
    if not found:
        raise pegbox.NotFoundError(f"{path} defines no Game and no subclass of pegbox.Rules")
    rules = found[-1].rules
    missing = [name for name in ("board", "seats") if not hasattr(rules, name)]
    if missing := missing + sorted(rules.__abstractmethods__):
        raise pegbox.RulesError(f"{_place_of(rules)}: {rules.__name__} lacks {', '.join(missing)}")
    pegbox.register(found[-1])
    _FILES[found[-1]] = module.__file__
    return found[-1]


def sketch_path(game: pegbox.Game) -> str | None:
    """The path of the .py file that `find_game` took a game from, or None for any other game."""
    return _FILES.get(game)


def locate(error: Exception, game: pegbox.Game | None) -> str:
    """A message for a fault in code, with the line of the sketch, or else the line that raised."""
    problem = str(error)
    if not isinstance(error, pegbox.PegboxError):
        problem = f"{type(error).__name__}: {problem}".removesuffix(": ")
    sketches = {m.__file__ for name, m in list(sys.modules.items()) if name.startswith(_PREFIX)}
    frames = traceback.extract_tb(error.__traceback__)
    if own := [frame for frame in frames if frame.filename in sketches]:
        return _at(own[-1].filename, own[-1].lineno, problem, own[-1].line)
    if game and sketch_path(game):
        return f"{_place_of(game.rules)}: in {game.rules.__name__}: {problem}"
    if isinstance(error, pegbox.PegboxError):
        return problem
    return _at(frames[-1].filename, frames[-1].lineno, problem, "PEGBOX_DEBUG=1 shows more")


def _place_of(rules: type) -> str:
    try:
        lines, first = inspect.getsourcelines(rules)
    except (OSError, TypeError):
        return _short(str(sys.modules[rules.__module__].__file__))
    below_decorators = next(n for n, line in enumerate(lines) if line.lstrip().startswith("class"))
    return f"{_short(inspect.getfile(rules))}:{first + below_decorators}"


def _at(file: str, line: int | None, problem: str, source: str | None) -> str:
    return f"{_short(file)}:{line}: {problem}" + (f"\n    {source.strip()}" if source else "")


def _short(file: str) -> str:
    path = Path(file)
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
