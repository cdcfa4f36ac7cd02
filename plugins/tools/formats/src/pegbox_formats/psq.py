"""The Gomoku records of Piskvork and the Gomocup."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from pegbox import Match, RecordError
from pegbox.formats import Format, Written
from pegbox.text import quoted
from pegbox_formats.decoding import decode, head
from pegbox_formats.export import note_losses, only_match, write_records
from pegbox_formats.loading import Games, to_matches
from pegbox_formats.record import BLACK, GOMOKU, LARGEST_BOARD, PASS, Record, cell_name, cell_place
from pegbox_formats.text import one_line

_HEADER = re.compile(
    r"^[^\S\n]*+\"?piskvorky\s++(\d{1,4}) ?[x\N{MULTIPLICATION SIGN}] ?(\d{1,4})(.*)",
    re.IGNORECASE | re.MULTILINE,
)
_LINE = re.compile(r"\S.*")
_MOVE = re.compile(
    r"(?:\d{1,5}[.)] ++)?(\d{1,4}|-1(?=[,; \t]++-1))[,; \t]++(\d{1,4}|-1)"
    r"(?:[,; \t]++(-?\d++))?(?![\w.]).*"
)
_SECOND_BEGAN = re.compile(r":\s*+\d++[,;\s]++1")
_NO_NAME = re.compile(r"-?\d+(?:[,;].*)?")
_DAMAGED_MOVE = re.compile(r"\d+[,;]|\w{0,2}[,;]\d")
_TWO_MOVES = re.compile(r"\d,\d++\s++\d++,\d")
_OTHER_FORMAT = re.compile(r"\[|.*\( ?;")  # a tag of PGN, or a game tree of SGF


def recognises(data: bytes) -> bool:
    """Whether a line is the header."""
    return _HEADER.search(head(data)) is not None


def read(data: bytes, options: Mapping[str, object], encoding: str | None = None) -> Games:
    """The game of a .psq file, or each of several files that were joined."""
    reading = decode(data, encoding)
    return to_matches(_split(reading.text), _record, options, reading.notes)


def _split(text: str) -> Iterator[tuple[re.Match[str], str]]:
    header = _HEADER.search(text)
    while header:
        following = _HEADER.search(text, header.end())
        yield header, text[header.end() : following.start() if following else None]
        header = following


def _record(game: tuple[re.Match[str], str]) -> Record:
    header, body = game
    size, height = int(header[1]), int(header[2])
    if size != height or size > LARGEST_BOARD:
        raise RecordError(f"the board is {size}x{height}, and pegbox has no such board")
    record = Record(GOMOKU, {"size": size})
    trailer: list[str] = []
    for line in _LINE.finditer(body):
        text = _bare(line[0])
        move = _MOVE.fullmatch(text)
        if move and not trailer:
            _add_move(record, size, move)
        elif move and (move[3] or not _awaits_the_judge(trailer)):
            # The moves go on, so that line was a slip.
            raise record.bad_move(f"{quoted(trailer[0])} is not a column and a row")
        elif text and len(trailer) < 10:
            trailer.append(text)
    if trailer and _DAMAGED_MOVE.match(trailer[0]):
        raise record.bad_move(f"{quoted(trailer[0])} is not a column and a row")
    names = [one_line(text) for text in trailer if not _NO_NAME.fullmatch(text)][:2]
    if len(names) == 2:
        record.names = names[::-1] if _SECOND_BEGAN.search(header[3]) else names
    return record


def _bare(line: str) -> str:
    """A line without what a spreadsheet puts round its values."""
    return line.replace('"', "").strip(" \t,;")


def _awaits_the_judge(trailer: list[str]) -> bool:
    """Whether "result,tournament" may come next: once, after the names or the status."""
    return (len(trailer) > 1 or trailer == ["-1"]) and not any(map(_MOVE.fullmatch, trailer))


def _add_move(record: Record, size: int, move: re.Match[str]) -> None:
    if _TWO_MOVES.search(move[0]):
        raise record.bad_move(f"{quoted(move[0])} is several moves, and each needs its own line")
    column, row = int(move[1]), int(move[2])
    if column == row <= 0:  # the protocol's -1,-1, as it is or counted from 1
        record.add(PASS)
    elif 1 <= column <= size and 1 <= row <= size:
        record.add(cell_name(GOMOKU, size, column - 1, row - 1))
    else:
        raise record.bad_move(f"{column},{row} is not on the board, which counts from 1 to {size}")
    if (move[3] or "").strip("0") and not record.notes:
        record.notes.append("thinking times were left out")


def write(games: Iterable[Match[Any]]) -> Written:
    """A file of one game."""
    return write_records([only_match(games, "psq")], _spell, "psq", (GOMOKU,))


def _spell(record: Record) -> str:
    if record.stones or record.first != BLACK:
        raise RecordError("psq cannot hold a set-up; try sgf or json")
    if any(entry.move == PASS for entry in record.entries):
        raise RecordError("not every reader of psq knows a pass; try sgf or json")
    names = [_bare(name) for name in record.names]
    has_names = all(map(_reads_as_a_name, names))
    note_losses(record, keeps=["names"] if has_names else [], implies={"overline": True})
    size = int(str(record.options["size"]))
    places = (cell_place(GOMOKU, size, entry.move) for entry in record.entries)
    lines = [f"Piskvorky {size}x{size}, 0:0, 0"]
    lines += [f"{column + 1},{row + 1},0" for column, row in places]
    lines += names if has_names else []
    return "\r\n".join([*lines, "-1", ""])


def _reads_as_a_name(text: str) -> bool:
    others = (_MOVE, _DAMAGED_MOVE, _HEADER, _OTHER_FORMAT)
    return bool(text) and not _NO_NAME.fullmatch(text) and not any(o.match(text) for o in others)


FORMAT = Format(
    name="psq",
    suffixes=(".psq",),
    games=(GOMOKU,),
    recognises=recognises,
    read=read,
    read_as=read,
    write=write,
)
