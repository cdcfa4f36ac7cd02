"""Othello's moves as text, which transcripts and PGN share."""

import re
import unicodedata
from collections.abc import Iterator

from pegbox import RecordError
from pegbox_formats.record import BLACK, OTHELLO, PASS, WHITE, Record, RecordedMove
from pegbox_formats.tokens import Token

CENTRE = {"d5": BLACK, "e4": BLACK, "d4": WHITE, "e5": WHITE}
FIRST_MOVES = ("d3", "c4", "f5", "e6", *CENTRE)
OPENINGS = {first + reply for first in ("d3", "c4") for reply in ("c3", "c5", "e3")}
OPENINGS |= {first + reply for first in ("f5", "e6") for reply in ("d6", "f4", "f6")}

_TOKEN = re.compile(
    r"""(?P<square>[a-z](?:1[0-2](?![\d.)])|\d))(?![\d])
    | (?P<glued>[a-h][1-8])(?=\d{1,2}[.)])
    | (?P<pass>pass(?:e[sd])?|p[as]|--)(?![a-z]{2})
    | (?P<score>\d{1,3}\ ?[-:]\ ?\d{1,3}(?![\d.])|1/2-1/2|\*)
    | (?P<number>\d{1,4})(?!\d)
    | [\s,;.:!?()|"'/-]
    | (?P<junk>[^\s,;]+)""",
    re.VERBOSE,
)


def new_record() -> Record:
    """A game from Othello's opening, with no moves yet."""
    return Record(OTHELLO, {"opening": "othello"})


def tokens(text: str) -> Iterator[Token]:
    """What a stretch of moves is made of, without its punctuation."""
    if not text.isascii():
        text = re.sub("[\u2010-\u2015\u2212]", "-", unicodedata.normalize("NFKC", text))
    for found in _TOKEN.finditer(text.lower()):
        if found.lastgroup in ("square", "glued"):
            yield "move", found[0]
        elif found.lastgroup == "pass":
            yield "move", PASS
        elif found.lastgroup:
            yield found.lastgroup, found[0]


def check_writable(record: Record, name: str) -> None:
    """Refuse a game that a bare list of squares would turn into another."""
    is_usual = record.first == BLACK and record.stones in ({}, CENTRE)
    if record.options["size"] != 8 or not is_usual:
        raise RecordError(f"{name} holds games from the start of an 8x8 board; try sgf or json")


def written_entries(record: Record) -> list[RecordedMove]:
    """The moves that are written: a pass is implied by the move after it, if there is one."""
    kept: list[RecordedMove] = []
    for entry in record.entries:
        if entry.move != PASS or entry is record.last:
            kept.append(entry)
        elif kept:
            kept[-1].remark(entry.comment)
    return kept
