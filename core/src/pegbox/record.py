"""A match as versioned JSON. This is the match's other half, and uses its private parts."""

import json
import os
import re
from collections.abc import Mapping
from typing import Any, TypeVar

from pegbox import registry
from pegbox.errors import MoveError, PegboxError, RecordError, quoted
from pegbox.files import read_file, write_file
from pegbox.match import Match
from pegbox.rules import Rules

T = TypeVar("T")

FORMAT = "pegbox"
VERSION = 1
MOST_STEPS = 100_000
_WORDS = {str: "a text", int: "a whole number", list: "a list", dict: "an object"}


def to_record(match: Match[Any]) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "game": match.rules.id,
        "options": match.rules.options,
        "setup": match.setup,
        "seed": match.seed,
        "deal": list(match._deal.draws),
        "steps": [step.text for step in match.history],
        "resigned": match.resigned,
        "info": dict(match.info),
    }


def from_record(data: object, rules: Rules[Any] | None = None) -> Match[Any]:
    if not isinstance(data, Mapping) or data.get("format") != FORMAT:
        raise RecordError("this is not a saved match")
    version = _field(data, "version", int)
    if version is not None and version > VERSION:
        raise RecordError(f"it has format version {version}, which needs a newer pegbox")
    game, steps = _field(data, "game", str), _field(data, "steps", list)
    if version != VERSION or game is None or steps is None:
        raise RecordError('a saved match needs a known "version", a "game" and its "steps"')
    if len(steps) > MOST_STEPS:
        raise RecordError(f"it has more than the limit of {MOST_STEPS:,} steps")
    if rules is not None and rules.id != game:
        raise RecordError(f"it is a match of {quoted(game)}, not of {rules.id}")
    draws = _field(data, "deal", list) or []
    if any(type(draw) is not int for draw in draws):
        raise RecordError('"deal" must list whole numbers')

    match: Match[Any] = Match.__new__(Match)
    try:
        rules = rules or registry.load(game, **_field(data, "options", dict) or {})
        match._begin(rules, _field(data, "seed", int), _field(data, "setup", str), draws)
        if len(match._deal.draws) < len(draws):
            raise RecordError("the deal is too long for this game")
        _replay(match, steps)
        if (resigned := _field(data, "resigned", int)) is not None:
            match.resign(resigned)
    except PegboxError as error:
        raise RecordError(str(error)) from None
    match.info = dict(_field(data, "info", dict) or {})
    return match


def _replay(match: Match[Any], steps: list[object]) -> None:
    for number, text in enumerate(steps, 1):
        try:
            if not isinstance(text, str):
                raise MoveError("a move must be a text")
            match._check_running()
            match._advance(text)
        except MoveError as error:
            raise RecordError(f"step {number} ({quoted(text)}): {error}") from None
    match._let_chance_play()


def _field(data: Mapping[Any, object], key: str, kind: type[T]) -> T | None:
    value = data.get(key)
    if value is None or (isinstance(value, kind) and not isinstance(value, bool)):
        return value
    raise RecordError(f'"{key}" must be {_WORDS[kind]}')


def encode(data: object) -> bytes:
    try:
        return f"{json.dumps(data, indent=1, allow_nan=False)}\n".encode()
    except (TypeError, ValueError, RecursionError) as error:
        raise RecordError(f"the match's info is not JSON data: {error}") from None


def decode(data: bytes) -> object:
    try:
        return json.loads(data)
    except json.JSONDecodeError as error:
        raise RecordError(_damage(error.doc[: error.pos], error.lineno)) from None
    except (ValueError, RecursionError):
        raise RecordError("this is not a saved match") from None


def _damage(sound: str, line: int) -> str:
    """Where a file stops making sense, given the part before that."""
    if not sound.strip():
        return "this is not a saved match"
    _, reached, steps = sound.rpartition('"steps"')
    whole = re.sub(r'"(?:[^"\\]|\\.)*+"', '"', steps).partition("]")[0].count('"')
    place = f"after step {whole}" if reached and whole else "before the first step"
    return f"the JSON is cut off or damaged at line {line}, {place}"


def save(match: Match[Any], path: str | os.PathLike[str]) -> None:
    write_file(path, encode(to_record(match)))


def load(path: str | os.PathLike[str]) -> Match[Any]:
    data = read_file(path)
    try:
        return from_record(decode(data))
    except RecordError as error:
        raise RecordError(f"{path}: {error}") from None
