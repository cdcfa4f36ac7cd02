"""Record formats: how a plugin offers one, and reading a file in whichever it is."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from attrs import frozen

from pegbox import record, registry
from pegbox.errors import RecordError
from pegbox.files import LARGEST_FILE, read_file, write_file
from pegbox.match import Match

__all__ = ["Format", "Written", "installed", "read", "read_file", "write_file"]

_SAVED_MATCH = re.compile(r'"format"\s*:\s*"pegbox"')
_FIRST_BRACKET = re.compile(r"^[ \t]*+(?:\{|\[\s*+\{)", re.MULTILINE)


@frozen
class Written:
    """A file's bytes, and a short sentence for each thing that the format could not hold."""

    data: bytes
    dropped: tuple[str, ...] = ()


@frozen(kw_only=True)
class Format:
    """A kind of file. Offer it through `pegbox_formats`.

    Attributes:
        suffixes: the endings of its file names, such as ".sgf"; the first is the usual one.
        games: the ids of the games that it can hold, or none for every game.
        recognises: whether a file's bytes look like this format.
        read: given the bytes and options that override the record's own, yields each game of
            the file as a match, or as a `RecordError` if that one is bad.
        write: turns matches, which can be gone through once, into a file. Raises `RecordError`.
    """

    name: str
    suffixes: tuple[str, ...]
    games: tuple[str, ...] = ()
    recognises: Callable[[bytes], bool] | None = None
    read: Callable[[bytes, Mapping[str, object]], Iterable[Match[Any] | RecordError]] | None = None
    write: Callable[[Iterable[Match[Any]]], Written] | None = None


def installed() -> list[Format]:
    """Every format: saved matches first, then those of plugins."""
    return [_JSON, *registry.offered("pegbox_formats", Format).values()]


def read(
    data: bytes, name: str, options: Mapping[str, object] | None = None
) -> Iterator[Match[Any] | RecordError]:
    """Each game in a file of any installed format, as a match or as the error that spoils it.

    Errors start with the file's `name`. If no game can be found at all, the error is raised.
    """
    if len(data) > LARGEST_FILE:
        raise RecordError(f"{name}: it is larger than the limit of {LARGEST_FILE >> 20} MB")
    readable = [form for form in installed() if form.read]
    # The content decides. The name's ending only says which format is asked first.
    likeliest = sorted(readable, key=lambda form: not name.lower().endswith(form.suffixes))
    form = next((form for form in likeliest if form.recognises and form.recognises(data)), None)
    if form is None or form.read is None:
        known = ", ".join(form.name for form in readable)
        problem = "it is in none of the known formats" if data.strip() else "it is empty"
        raise RecordError(f"{name}: {problem} (pegbox reads {known})")
    try:
        for game in form.read(data, options or {}):
            yield RecordError(f"{name}: {game}") if isinstance(game, RecordError) else game
    except RecordError as error:
        raise RecordError(f"{name}: {error}") from None


def _looks_like_json(data: bytes) -> bool:
    head = data[:4096].decode(json.detect_encoding(data), "ignore")
    start = "".join(head.split())
    if start.startswith(('{"', '[{"')) or start in ("{", "{}"):
        return True
    opening = _FIRST_BRACKET.search(head)
    return bool(opening and _SAVED_MATCH.search(head, opening.end()))


def _unwrapped(data: bytes) -> bytes:
    """JSON without a title or a Markdown fence around it. Its lines keep their numbers."""
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        return data
    start = opening.start() if (opening := _FIRST_BRACKET.search(text)) else 0
    return ("\n" * text.count("\n", 0, start) + text[start:].rstrip().removesuffix("```")).encode()


def _read_json(data: bytes, options: Mapping[str, object]) -> Iterator[Match[Any] | RecordError]:
    found = record.decode(_unwrapped(data))
    for number, saved in enumerate(found if isinstance(found, list) else [found], 1):
        if options and isinstance(saved, dict) and isinstance(saved.get("options"), dict):
            saved["options"] |= options
        try:
            yield record.from_record(saved)
        except RecordError as error:
            yield RecordError(f"game {number}: {error}") if isinstance(found, list) else error


def _write_json(matches: Iterable[Match[Any]]) -> Written:
    records = [match.to_record() for match in matches]
    return Written(record.encode(records[0] if len(records) == 1 else records))


_JSON = Format(
    name="json",
    suffixes=(".json",),
    recognises=_looks_like_json,
    read=_read_json,
    write=_write_json,
)
