"""WTHOR, the binary base of Othello games of the Fédération Française d'Othello."""

import struct
from collections.abc import Iterator, Mapping

from pegbox import RecordError
from pegbox.formats import Format
from pegbox_formats import othello
from pegbox_formats.loading import Games, to_matches
from pegbox_formats.record import OTHELLO, Record, cell_name
from pegbox_formats.results import SQUARES

# The file's century, month and day; its counts of games and of names; their year; the board
_HEADER = struct.Struct("<BxBBIHHB3x")
# The numbers of the event and of both players; Black's discs; each move as 10 * row + column
_GAME = struct.Struct("<HHHBx60s")


def recognises(data: bytes) -> bool:
    """Whether the file begins with a date, counts games and no names, and names a board."""
    if len(data) < _HEADER.size:
        return False
    century, month, day, _, names, _, size = _HEADER.unpack_from(data)
    return century in (19, 20) and month <= 12 and day <= 31 and not names and size in (0, 8, 10)


def read(data: bytes, options: Mapping[str, object], encoding: str | None = None) -> Games:
    """Each game of a .wtb file. It holds no text, so `encoding` changes nothing."""
    *_, count, _, year, size = _HEADER.unpack_from(data)
    if size == 10:
        raise RecordError("it is WTHOR's base for the 10x10 board, and pegbox reads that for 8x8")
    return to_matches(_split(data, count), lambda game: _record(game, year), options)


def _split(data: bytes, count: int) -> Iterator[bytes]:
    """The games, and an empty one if fewer are there than the header counts."""
    body = data[_HEADER.size :]
    if len(body) % _GAME.size and not body[count * _GAME.size :].strip(b"\x00\x1a\r\n"):
        body = body[: count * _GAME.size]  # padding
    yield from (body[start : start + _GAME.size] for start in range(0, len(body), _GAME.size))
    if len(body) < count * _GAME.size and not len(body) % _GAME.size:
        yield b""


def _record(game: bytes, year: int) -> Record:
    if len(game) < _GAME.size:
        raise RecordError("the file is cut off here")
    event, black, white, discs, moves = _GAME.unpack(game)
    record = othello.new_record()
    # The names stand in other files of the base, under these numbers.
    numbers = {"Date": year, "EventNumber": event, "BlackNumber": black, "WhiteNumber": white}
    record.tags = {tag: str(number) for tag, number in numbers.items()}
    record.result = f"{discs}-{SQUARES - discs}" if discs <= SQUARES else ""
    for code in moves.rstrip(b"\x00"):
        row, column = divmod(code, 10)
        if not (1 <= row <= 8 and 1 <= column <= 8):
            raise record.bad_move(f"the code {code} is not a square")
        record.add(cell_name(OTHELLO, 8, column - 1, row - 1))
    return record


FORMAT = Format(
    name="wtb", suffixes=(".wtb",), games=(OTHELLO,), recognises=recognises, read=read, read_as=read
)
