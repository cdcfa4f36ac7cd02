"""The Go records of the server Tygem."""

import re
from collections.abc import Mapping

from pegbox import RecordError
from pegbox.formats import Format
from pegbox.text import quoted
from pegbox_formats.decoding import decode, head
from pegbox_formats.decoding.signs import evident_codec, wide_codec
from pegbox_formats.loading import Games, to_matches
from pegbox_formats.record import (
    BLACK,
    GO,
    LARGEST_BOARD,
    MOST_MOVES,
    PASS,
    WHITE,
    Record,
    cell_name,
)
from pegbox_formats.results import who_resigned
from pegbox_formats.text import one_line, plain

MOST_LINES = 2 * MOST_MOVES

_START = re.compile(rb"(?:^|(?<=\\GE))(?:\xef\xbb\xbf)?[ \t]*+\\HS\b", re.MULTILINE | re.IGNORECASE)
_FIELD = re.compile(rb"\\\[(\w++)=(.*)\\\]")
_TEXTS = {"GAMENAME": "Event", "GAMEPLACE": "Site", "GAMECOMMENT": "Comment"}
_TEXTS |= {"GAMEBLACKNAME": "Black", "GAMEWHITENAME": "White"}
_NAME_AND_RANK = re.compile(r"(.*?) ?\(([^()]{1,8})\)")
_DATE = re.compile(rb"(\d{4})\D{1,6}(\d\d?)\D{1,6}(\d\d?)")
_STONE = re.compile(r"STO \d++ \d++ ([12]) (\d{1,4}) (\d{1,4})")
_HANDICAP = re.compile(r"INI \d++ \d++ (\d{1,3})\b.*")
_RESULTS = {0: "B+{}", 1: "W+{}", 3: "B+R", 4: "W+R", 7: "B+T", 8: "W+T"}


def recognises(data: bytes) -> bool:
    """Whether a line opens the header."""
    return _START.search(head(data).encode()) is not None


def read(data: bytes, options: Mapping[str, object], encoding: str | None = None) -> Games:
    """The game of a .gib file, or each of several files that were joined."""
    if wide_codec(data):
        data, encoding = decode(data).text.encode(), "utf-8"
    games = _START.split(data.replace(b"\r", b"\n"))[1:]
    return to_matches(games, lambda game: _record(game, encoding), options)


def _record(game: bytes, encoding: str | None) -> Record:
    lines = list(filter(None, map(bytes.strip, game.split(b"\n", 4 * MOST_LINES))))
    if len(lines) > MOST_LINES or game.count(b"\n") > 4 * MOST_LINES:
        raise RecordError(f"it has more than the limit of {MOST_LINES:,} lines")
    fields = {f[1].decode().upper(): f[2] for f in map(_FIELD.fullmatch, lines) if f}
    size = _number(fields, "LINE") or 19
    if size > LARGEST_BOARD:
        raise RecordError(f"the board is {size}x{size}, and pegbox has no such board")
    record = Record(GO, {"size": size, "ruleset": "korean"})
    record.komi = f"{(_number(fields, 'GONGJE') or 0) / 10:g}"
    if (how := _number(fields, "GRLT")) in _RESULTS:
        tenths = _number(fields, "ZIPSU")
        record.result = _RESULTS[how].format(f"{tenths / 10:g}" if tenths else "")
    record.resigned = who_resigned(record.result)
    if date := _DATE.search(fields.get("GAMEDATE", b"")):
        record.tags["Date"] = "{}-{:02}-{:02}".format(*map(int, date.groups()))
    _take_texts(record, fields, encoding)
    _take_moves(record, size, lines)
    return record


def _number(fields: Mapping[str, bytes], name: str) -> int | None:
    """A number of the summary, or else of a field of its own."""
    summary = fields.get("GAMEINFOMAIN", b"").upper()
    found = re.search(rb"\b%s:(-?\d{1,6})\b" % name.encode(), summary)
    found = found or re.fullmatch(rb"(-?\d{1,6})", fields.get(f"GAME{name}", b""))
    return int(found[1]) if found else None


def _take_texts(record: Record, fields: Mapping[str, bytes], encoding: str | None) -> None:
    """One file can hold both UTF-8 and the player's own encoding, so each field stands alone."""
    raw = {tag: fields[name] for name, tag in _TEXTS.items() if fields.get(name)}
    old = [tag for tag in raw if encoding or not evident_codec(raw[tag])]
    reading = decode(b"\n".join(raw[tag] + b" " for tag in old), encoding, favoured="cp949")
    record.notes += reading.notes
    texts = {tag: decode(raw[tag]).text for tag in raw if tag not in old}
    texts |= zip(old, reading.text.split("\n"), strict=False)
    record.start.remark(plain(texts.pop("Comment", "")))
    for seat, colour in enumerate(("Black", "White")):
        record.names[seat] = one_line(texts.pop(colour, ""))
        if ranked := _NAME_AND_RANK.fullmatch(record.names[seat]):
            record.names[seat], record.tags[f"{colour}Rank"] = ranked.groups()
    for tag, text in texts.items():
        if "\N{REPLACEMENT CHARACTER}" in text:  # a program took it for UTF-8, and saved it so
            record.notes.append(f"the {tag.lower()} is damaged in the file, and was left out")
        elif one_line(text):
            record.tags[tag] = one_line(text)


def _take_moves(record: Record, size: int, lines: list[bytes]) -> None:
    for line in lines:
        text = " ".join(line.decode("ascii", "replace").upper().split())
        if text.startswith("\\GE"):
            return
        if stone := _STONE.fullmatch(text):
            colour, column, row = map(int, stone.groups())
            if max(column, row) >= size:
                raise record.bad_move(f"{column} {row} is not on the {size}x{size} board")
            record.add(cell_name(GO, size, column, row), BLACK if colour == 1 else WHITE)
        elif text.startswith("SKI"):
            record.add(PASS, _next_seat(record))
        elif handicap := _HANDICAP.fullmatch(text):
            record.options["handicap"] = int(handicap[1]) if int(handicap[1]) > 1 else 0
        elif text.startswith(("STO", "INI")):
            raise record.bad_move(f"the line {quoted(text)} is damaged")
        elif record.entries or (text[:1].isalpha() and "handicap" in record.options):
            record.notes.append("lines that are neither a move nor a pass were left out")
    raise record.bad_move("the file is cut off here, before its closing line")


def _next_seat(record: Record) -> int:
    if record.entries:
        return WHITE if record.last.seat == BLACK else BLACK
    return WHITE if record.options.get("handicap") else BLACK


FORMAT = Format(
    name="gib", suffixes=(".gib",), games=(GO,), recognises=recognises, read=read, read_as=read
)
