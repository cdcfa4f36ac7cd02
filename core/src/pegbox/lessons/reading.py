"""Reading a game's file of lessons."""

import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from pegbox.errors import PegboxError, RecordError, RulesError
from pegbox.files import read_file
from pegbox.lessons.goal import Goal
from pegbox.lessons.lesson import Lesson, steps_since
from pegbox.match import Match
from pegbox.offers import Game
from pegbox.rules import Rules
from pegbox.text import quoted, unknown

VERSION = 1
_LARGEST_FILE = 256 * 1024
_MOST_LESSONS, _MOST_STEPS = 100, 50
_WORDS = {str: "a text", int: "a whole number", bool: "true or false", dict: "a table"}
_LESSON_KEYS = {"options": dict, "seed": int, "goal": dict} | dict.fromkeys(
    ("title", "say", "praise", "setup", "before", "marked", "solution"), str
)
_GOAL_KEYS = {"win": bool, "pieces": dict, "empty": str, "count": dict, "move": str}


def lessons_of(game: Game) -> list[Lesson]:
    """The lessons that `game` ships, in order; none if it names no file.

    Raises `RulesError`, which names the file, the lesson and the cause.
    """
    if game.lessons is None:
        return []
    try:
        data = read_file(game.lessons)
    except RecordError as error:
        raise RulesError(str(error)) from None
    lessons: list[Lesson] = []
    with _blaming(str(game.lessons)):
        for number, table in enumerate(_tables(data), 1):
            title = f" ({quoted(table['title'])})" if "title" in table else ""
            with _blaming(f"lesson {number}{title}"):
                if any(earlier.title == table.get("title") for earlier in lessons):
                    raise RulesError("an earlier lesson has the same title")
                lessons.append(_lesson(game, table))
    return lessons


def _tables(data: bytes) -> list[dict[str, Any]]:
    if len(data) > _LARGEST_FILE:
        raise RulesError(f"it is larger than the limit of {_LARGEST_FILE >> 10} KB")
    try:
        document = tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise RulesError("it is not in UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise RulesError(f"it is not TOML: {error}") from None
    version, tables = document.pop("version", None), document.pop("lesson", None)
    if type(version) is int and version > VERSION:
        raise RulesError(f"it has format version {quoted(version)}, which needs a newer pegbox")
    if type(version) is not int or version != VERSION:
        raise RulesError(f"it must begin with version = {VERSION}")
    if document:
        raise RulesError(unknown("key", next(iter(document)), ["version", "lesson"]))
    if not (tables and isinstance(tables, list) and all(type(t) is dict for t in tables)):
        raise RulesError("each lesson must begin with [[lesson]]")
    if len(tables) > _MOST_LESSONS:
        raise RulesError(f"it has more than the limit of {_MOST_LESSONS} lessons")
    return tables


def _lesson(game: Game, table: dict[str, Any]) -> Lesson:
    _check_keys(table, _LESSON_KEYS)
    title, say, praise = (
        " ".join(table.get(key, "").split()) for key in ("title", "say", "praise")
    )
    solution = table.get("solution", "").split()
    needed = {"title": title, "say": say, "goal": table.get("goal"), "solution": solution}
    if missing := [key for key, value in needed.items() if not value]:
        raise RulesError(f"it lacks {' and '.join(missing)}")
    if len(solution) > _MOST_STEPS:
        raise RulesError(f"its solution has more than the limit of {_MOST_STEPS} moves")

    rules = game.load(**table.get("options", {}))
    match = Match(rules, table.get("seed", 0), table.get("setup"))
    _play(match, "before", table.get("before", "").split())
    start, first = match.to_record(), len(match.history)
    _play(match, "solution", solution)
    steps = tuple(step.text for step in steps_since(match, first))
    with _blaming("marked"):
        marked = _cells(rules, table.get("marked", ""))
    with _blaming("goal"):
        goal = _goal(rules, table["goal"])
    return Lesson(title, say, praise, steps, game, rules, start, marked, goal)


def _goal(rules: Rules[Any], table: dict[str, Any]) -> Goal:
    _check_keys(table, _GOAL_KEYS)
    pieces, counts = table.get("pieces", {}), table.get("count", {})
    _check_keys(pieces, dict.fromkeys(rules.colours, str), "colour")
    _check_keys(counts, dict.fromkeys(rules.colours, int), "colour")
    placed = [*pieces.items(), (None, table.get("empty", ""))]
    moves = map(rules.notation.parse, table.get("move", "").split())
    return Goal(
        win=table.get("win", False),
        cells={cell: colour for colour, names in placed for cell in _cells(rules, names)},
        counts=counts,
        moves=tuple(map(rules.notation.text, moves)),
    )


def _check_keys(table: dict[str, Any], kinds: Mapping[str, type], what: str = "key") -> None:
    for key, value in table.items():
        if key not in kinds:
            raise RulesError(unknown(what, key, kinds))
        if type(value) is not kinds[key]:
            raise RulesError(f"{key} must be {_WORDS[kinds[key]]}")


def _cells(rules: Rules[Any], names: str) -> tuple[str, ...]:
    return tuple(rules.board.names(rules.board.named(names)))


def _play(match: Match[Any], key: str, moves: list[str]) -> None:
    for number, move in enumerate(moves, 1):
        with _blaming(f"{key}, move {number} ({quoted(move)})"):
            match.play(move)


@contextmanager
def _blaming(place: str) -> Iterator[None]:
    try:
        yield
    except PegboxError as error:
        raise RulesError(f"{place}: {error}") from None
