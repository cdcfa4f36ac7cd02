"""A match as versioned JSON. This is the match's other half, and uses its private parts."""

import json
import math
import os
import re
from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from pegbox import registry
from pegbox.errors import MoveError, NotFoundError, PegboxError, RecordError
from pegbox.files import LARGEST_FILE, read_file, write_file
from pegbox.match import MOST_STEPS, Match
from pegbox.rules import Rules
from pegbox.text import fold, quoted
from pegbox.view import Step

T = TypeVar("T")

FORMAT = "pegbox"
VERSION = 1
_WORDS = {str: "a text", int: "a whole number", list: "a list", dict: "an object"}
_DEEPEST = 100
_TOO_DEEP = f"this is not a saved match: it nests deeper than the limit of {_DEEPEST}"
_MOST_BRACKETS = 3_000_000  # an empty list takes twenty times its size in memory
_MOST_DAMAGED = 100  # games in one list, as each costs a pass over the text before it
_FIRST_BRACKET = re.compile(r"^[ \t]*+(?:\{|\[\s*+\{)", re.MULTILINE)
_FORMAT_KEY = re.compile(r'"format"\s*+:\s*+"\s*+pegbox', re.IGNORECASE)
_NEXT_RECORD = re.compile(r'\{\s*+"format"')
_BETWEEN_RECORDS = re.compile(r"[\s,]*+")


def to_record(match: Match[Any]) -> dict[str, Any]:
    _check_info(match.info)
    sealed = [{"seat": seat, "move": text} for seat, text in match.sealed.items()]
    return {
        "format": FORMAT,
        "version": VERSION,
        "game": match.rules.id,
        "options": match.rules.options,
        "setup": match.setup,
        "seed": match.seed,
        "deal": list(match._deal.draws),
        "steps": [step.text for step in match.history],
        **({"sealed": sealed} if sealed else {}),
        "resigned": match.resigned,
        "info": dict(match.info),
    }


def from_record(data: object, rules: Rules[Any] | None = None) -> Match[Any]:
    if not isinstance(data, Mapping) or fold(_field(data, "format", str) or "") != FORMAT:
        raise RecordError(f'this is not a saved match, which has "format": "{FORMAT}"')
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
    info = _field(data, "info", dict) or {}
    _check_info(info)
    draws = _field(data, "deal", list) or []
    if any(type(draw) is not int for draw in draws):
        raise RecordError('"deal" must list whole numbers')

    match: Match[Any] = Match.__new__(Match)
    try:
        rules = rules or _rules(game, _field(data, "options", dict) or {})
        match._begin(rules, _field(data, "seed", int), _field(data, "setup", str), draws)
        if len(match._deal.draws) < len(draws):
            raise RecordError("the deal is too long for this game")
        _replay(match, steps)
        _seal(match, _field(data, "sealed", list) or [])
        if (resigned := _field(data, "resigned", int)) is not None:
            match.resign(resigned)
    except PegboxError as error:
        raise RecordError(str(error)) from None
    match.info = dict(info)
    return match


def _rules(game: str, options: dict[str, object]) -> Rules[Any]:
    try:
        return registry.load(game, **options)
    except NotFoundError as error:
        raise RecordError(f"{error}. A game from a file needs --rules FILE.py") from None


def _replay(match: Match[Any], steps: list[object]) -> None:
    for number, text in enumerate(steps, 1):
        try:
            if not isinstance(text, str):
                raise MoveError("a move must be a text")
            match._check_running()
            match._advance(text, match.movers[0])
        except MoveError as error:
            raise RecordError(f"step {number} ({quoted(text)}): {error}") from None
    match._let_chance_play()


def replaying(match: Match[Any]) -> Iterator[tuple[int, Step, Match[Any]]]:
    """Each step with its number, and a second match that stands just before it."""
    earlier: Match[Any] = Match.__new__(Match)
    earlier._begin(match.rules, match.seed, match.setup, match._deal.draws)
    for number, step in enumerate(match.history):
        yield number, step, earlier
        earlier._advance(step.text, step.seat)


def _seal(match: Match[Any], sealed: list[object]) -> None:
    for entry in sealed:
        fields = entry if isinstance(entry, Mapping) else {}
        seat, move = _field(fields, "seat", int), _field(fields, "move", str)
        if seat is None or move is None or len(match.movers) < 2:
            raise RecordError('"sealed" must list a "seat" and its "move" for some of a round')
        try:
            match.play(move, seat)
        except MoveError as error:
            raise RecordError(f"the sealed move {quoted(move)}: {error}") from None


def _check_info(value: object, depth: int = 1) -> None:
    """Refuse what could be read but not written again, or the other way round."""
    if isinstance(value, dict | list | tuple):
        if depth > _DEEPEST:
            raise RecordError(f'"info" nests deeper than the limit of {_DEEPEST}')
        for item in value.values() if isinstance(value, dict) else value:
            _check_info(item, depth + 1)
    elif isinstance(value, float) and not math.isfinite(value):
        raise RecordError(f"the match's info is not JSON data: it holds {value}")


def _field(data: Mapping[Any, object], key: str, kind: type[T]) -> T | None:
    value = data.get(key)
    if kind is int and isinstance(value, float) and value.is_integer() and abs(value) < 1 << 53:
        value = int(value)  # other programs write 1 as 1.0
    if value is None or (isinstance(value, kind) and not isinstance(value, bool)):
        return value
    raise RecordError(f'"{key}" must be {_WORDS[kind]}')


def encode(data: object) -> bytes:
    try:
        text = f"{json.dumps(data, indent=1, allow_nan=False)}\n"
    except (TypeError, ValueError, RecursionError) as error:
        raise RecordError(f"the match's info is not JSON data: {error}") from None
    check_size(text)
    return text.encode()


def check_size(text: str) -> None:
    """Hold JSON to the same limits when it is written and when it is read."""
    if len(text) > LARGEST_FILE:
        raise RecordError(f"it is larger than the limit of {LARGEST_FILE >> 20} MB")
    if text.count("[") + text.count("{") > _MOST_BRACKETS:
        raise RecordError(f"it has more than the limit of {_MOST_BRACKETS:,} lists and objects")


def recognises(data: bytes) -> bool:
    """Whether a file is JSON from its start, or has a saved match below a title."""
    head = data[:4096].decode(json.detect_encoding(data), "ignore")
    start = "".join(head.split())
    if start.startswith(('{"', '[{"')) or start in ("{", "{}"):
        return True
    opening = _FIRST_BRACKET.search(head)
    return bool(opening and _FORMAT_KEY.search(head, opening.end()))


def unwrapped(data: bytes) -> str:
    """A file's JSON without a title or a Markdown fence around it. Lines keep their numbers."""
    try:
        text = data.decode(json.detect_encoding(data), "surrogatepass")
    except UnicodeDecodeError:
        raise RecordError("this is not a saved match: it is not in UTF-8 or UTF-16") from None
    check_size(text)
    start = opening.start() if (opening := _FIRST_BRACKET.search(text, 0, 4096)) else 0
    return "\n" * text.count("\n", 0, start) + text[start:].rstrip().removesuffix("```").lstrip()


def decode(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise _unreadable(error, 0) from None


def decode_each(text: str) -> Iterator[object | RecordError]:
    """The items of a list, one at a time. After a damaged one it goes on at the next record."""
    decoder, position, damaged = json.JSONDecoder(), text.index("[") + 1, 0
    while True:
        start = found.end() if (found := _BETWEEN_RECORDS.match(text, position)) else position
        if text[start : start + 1] == "]" and not text[start + 1 :].strip():
            return
        try:
            item, position = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            yield _unreadable(error, start)
            if not (following := _NEXT_RECORD.search(text, start + 1)):
                return
            if (damaged := damaged + 1) >= _MOST_DAMAGED:
                problem = f"its JSON is damaged in more than the limit of {_MOST_DAMAGED} games"
                raise RecordError(problem) from None
            position = following.start()
        else:
            yield item


def _unreadable(error: Exception, start: int) -> RecordError:
    if isinstance(error, json.JSONDecodeError):
        return RecordError(_damage(error.doc[start : error.pos], error.lineno, is_first=not start))
    if isinstance(error, RecursionError):
        return RecordError(_TOO_DEEP)
    return RecordError("this is not a saved match: it holds a number of thousands of digits")


def _damage(sound: str, line: int, *, is_first: bool) -> str:
    """Where a file stops making sense, given the part before that."""
    if is_first and not sound.strip():
        return "this is not a saved match"
    _, reached, steps = sound.rpartition('"steps"')
    whole = re.sub(r'"(?:[^"\\]|\\.)*+"', '"', steps).partition("]")[0].count('"')
    place = f"after step {whole}" if reached and whole else "before the first step"
    return f"the JSON is cut off or damaged at line {line}, {place}"


def save(match: Match[Any], path: str | os.PathLike[str]) -> None:
    write_file(path, encode(to_record(match)))


def load(path: str | os.PathLike[str], rules: Rules[Any] | None = None) -> Match[Any]:
    data = read_file(path)
    try:
        return from_record(decode(unwrapped(data)), rules)
    except RecordError as error:
        raise RecordError(f"{path}: {error}") from None
