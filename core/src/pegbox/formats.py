"""Record formats: how a plugin offers one, and reading a file in whichever it is."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from attrs import frozen

from pegbox import record, registry
from pegbox.errors import RecordError
from pegbox.files import LARGEST_FILE, read_file, write_file
from pegbox.match import Match

__all__ = ["Format", "Written", "installed", "read", "read_file", "write_file"]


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


def _read_json(data: bytes, options: Mapping[str, object]) -> Iterator[Match[Any] | RecordError]:
    text = record.unwrapped(data)
    is_list = text.lstrip().startswith("[")
    found = record.decode_each(text) if is_list else [record.decode(text)]
    for number, saved in enumerate(found, 1):
        try:
            yield _saved_match(saved, options)
        except RecordError as error:
            yield RecordError(f"game {number}: {error}") if is_list else error


def _saved_match(saved: object, options: Mapping[str, object]) -> Match[Any]:
    if isinstance(saved, RecordError):
        raise saved
    if options and isinstance(saved, dict) and isinstance(own := saved.get("options") or {}, dict):
        saved["options"] = {**own, **options}
    return record.from_record(saved)


def _write_json(matches: Iterable[Match[Any]]) -> Written:
    records = [record.encode(match.to_record()) for match in matches]
    if len(records) == 1:
        return Written(records[0])
    return Written(b"[\n%s\n]\n" % b",\n".join(map(bytes.rstrip, records)))


_JSON = Format(
    name="json",
    suffixes=(".json",),
    recognises=record.recognises,
    read=_read_json,
    write=_write_json,
)
