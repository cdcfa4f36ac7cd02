"""Record formats: how a plugin offers one, and reading a file in whichever it is."""

import codecs
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeAlias

from attrs import frozen

from pegbox import record, registry
from pegbox.errors import RecordError
from pegbox.files import LARGEST_FILE, read_file, write_file
from pegbox.match import Match
from pegbox.text import quoted
from pegbox.turns import Outcome

__all__ = [
    "Format",
    "Written",
    "codec",
    "installed",
    "read",
    "read_file",
    "recorded_outcome",
    "write_file",
]

_Games: TypeAlias = Iterable[Match[Any] | RecordError]

_NO_RESULT = ("", "?", "*")
# Python has codecs that are no character sets, and neither a file nor a client may choose those.
_CHARACTER_SETS = (
    *("ascii", "utf-8", "utf-16", "utf-32", "iso8859", "iso2022", "cp", "mac"),
    *("gb", "big5", "euc", "shift_jis", "koi8", "tis"),
)
# Programs name the standard, and write what Windows made of it.
_SUPERSETS = {
    "iso8859-1": "cp1252",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "cp950",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
}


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
        read_as: like `read`, with the codec that the user named as a third argument. A format
            without it is then given the file in UTF-8, so a binary format needs it.
        explains: asked about a file that no format recognises. Returns why this one refuses it,
            if the file is of its kind, and else None.
        write: turns matches, which can be gone through once, into a file. Raises `RecordError`.
        seconds: for a slow format, a quick estimate of how long writing a match will take, so that
            a server can refuse at once what it has no time for.
    """

    name: str
    suffixes: tuple[str, ...]
    games: tuple[str, ...] = ()
    recognises: Callable[[bytes], bool] | None = None
    read: Callable[[bytes, Mapping[str, object]], _Games] | None = None
    read_as: Callable[[bytes, Mapping[str, object], str], _Games] | None = None
    explains: Callable[[bytes], str | None] | None = None
    write: Callable[[Iterable[Match[Any]]], Written] | None = None
    seconds: Callable[[Match[Any]], float] | None = None


def installed() -> list[Format]:
    """Every format: saved matches first, then those of plugins."""
    return [_JSON, *registry.offered("pegbox_formats", Format).values()]


def codec(encoding: str) -> str:
    """The name of Python's codec for an encoding such as "Shift-JIS", with Windows' additions.

    Raises `RecordError` if there is no such encoding.
    """
    try:
        name = codecs.lookup(encoding).name
    except (LookupError, ValueError):
        name = ""
    if not name.startswith(_CHARACTER_SETS):
        raise RecordError(
            f"there is no encoding {quoted(encoding)}; "
            "try utf-8, shift_jis, euc-jp, gbk, big5, euc-kr, cp1251, koi8-r or cp1252"
        )
    return _SUPERSETS.get(name, name)


def read(
    data: bytes,
    name: str,
    options: Mapping[str, object] | None = None,
    *,
    encoding: str | None = None,
) -> Iterator[Match[Any] | RecordError]:
    """Each game in a file of any installed format, as a match or as the error that spoils it.

    `options` override those that the record implies, and `encoding` the one that it names or
    seems to have. Errors start with the file's `name`. If no game can be found at all, the error
    is raised.
    """
    try:
        for game in _games(data, name, options or {}, codec(encoding) if encoding else None):
            yield RecordError(f"{name}: {game}") if isinstance(game, RecordError) else game
    except RecordError as error:
        raise RecordError(f"{name}: {error}") from None


def recorded_outcome(info: Mapping[str, Any], steps: int, seats: int) -> Outcome | None:
    """The result that a match's `info` gives for its last step, where the moves show none.

    The `reason` is the file's own text, such as "B+3.5". Without winners it need not be a draw.
    """
    match info.get("result"):
        case {"text": str(text), "step": step} if step == steps and text not in _NO_RESULT:
            winners = info["result"].get("winners")
            named = winners if isinstance(winners, list) else []
            return Outcome([seat for seat in range(seats) if seat in named], text)
    return None


def _games(data: bytes, name: str, options: Mapping[str, object], encoding: str | None) -> _Games:
    if len(data) > LARGEST_FILE:
        raise RecordError(f"it is larger than the limit of {LARGEST_FILE >> 20} MB")
    recoded = data.decode(encoding, "replace").encode() if encoding else data
    readable = [form for form in installed() if form.read]
    # The content decides. The name's ending only says which format is asked first.
    likeliest = sorted(readable, key=lambda form: not name.lower().endswith(form.suffixes))
    for form in likeliest:
        if form.read and form.recognises and form.recognises(data if form.read_as else recoded):
            if encoding and form.read_as:
                return form.read_as(data, options, encoding)
            return form.read(recoded, options)
    for form in likeliest:
        if form.explains and (reason := form.explains(data)):
            raise RecordError(reason)
    problem = "it is in none of the known formats" if data.strip() else "it is empty"
    raise RecordError(f"{problem} (pegbox reads {', '.join(form.name for form in readable)})")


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
    data = b"[\n%s\n]\n" % b",\n".join(map(bytes.rstrip, records))
    record.check_size(data.decode())
    return Written(data)


_JSON = Format(
    name="json",
    suffixes=(".json",),
    recognises=record.recognises,
    read=_read_json,
    write=_write_json,
)
