"""What a check raises when it finds something wrong."""

import sysconfig
import traceback
from pathlib import Path

import pegbox

_OURS = (Path(pegbox.__file__).parent, Path(__file__).parents[1])


class FlawError(Exception):
    """A `problem` with a game, and the `fix` that its author should make.

    `board` is the diagram to show, for a flaw that does not lie in the match under inspection.
    """

    def __init__(self, problem: str, fix: str, *, board: str | None = None) -> None:
        super().__init__(problem)
        self.problem, self.fix, self.board = problem, fix, board


def require(condition: object, problem: str, fix: str) -> None:
    """Raise a flaw unless `condition` holds."""
    if not condition:
        raise FlawError(problem, fix)


def flaw_from(error: Exception) -> FlawError:
    """The flaw that an exception shows, with the last line of the game's own code that ran."""
    if isinstance(error, FlawError):
        return error
    problem = f"{type(error).__name__}: {error}"
    frames = [f for f in traceback.extract_tb(error.__traceback__) if _is_the_games(f.filename)]
    if not frames:
        return FlawError(problem, "Correct the declaration or the result that this error names.")
    if isinstance(error, RecursionError):
        circle = " and ".join(f"`{name}`" for name in sorted({f.name for f in frames[-20:]}))
        return FlawError(
            f"the calls of {circle} never end",
            "Let one method work the answer out, or move what they share into a third.",
        )
    frame = frames[-1]
    place = f"{frame.filename}, line {frame.lineno}"
    # A comprehension or a lambda has a frame of its own, with a name such as "<genexpr>".
    name = next((f.name for f in reversed(frames) if f.name.isidentifier()), frame.name)
    return FlawError(f"{problem}\n{place}: {frame.line}", f"Stop `{name}` from raising this.")


def _is_the_games(filename: str) -> bool:
    path = Path(filename)
    if filename.startswith("<") or any(map(path.is_relative_to, _OURS)):
        return False
    if "site-packages" in path.parts:
        return path.parent.name not in ("attr", "attrs")
    return not path.is_relative_to(sysconfig.get_path("stdlib"))
