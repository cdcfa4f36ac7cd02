"""Othello's moves as text, which transcripts and PGN share."""

import re
import unicodedata
from collections.abc import Iterator
from typing import TypeAlias

from pegbox import RecordError
from pegbox_formats.record import BLACK, OTHELLO, PASS, WHITE, Entry, Record
from pegbox_formats.text import quoted

Token: TypeAlias = tuple[str, str]
"""A kind, which is "move", "number", "score" or "junk", and its text."""

CENTRE = {"d5": BLACK, "e4": BLACK, "d4": WHITE, "e5": WHITE}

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


def is_prose(line: list[Token]) -> bool:
    """Whether a line is a title or a remark. A line of moves with a slip in it is not."""
    words = [token for token in line if token[0] in ("move", "junk")]
    moves = sum(kind == "move" for kind, _ in words)
    if len(words) == 1 and not moves:
        return len(words[0][1]) > 2 or (len(line) > 1 and line[0][0] != "number")
    return 2 * moves < len(words)


def follow(record: Record, token: Token) -> None:
    """Add a move or the score to a record. Raises `RecordError`."""
    kind, text = token
    if kind == "move":
        record.add(text)
    elif kind == "score" and text != "*":
        record.result = record.result or text
    elif kind == "junk":
        raise record.bad_move(f"{quoted(text)} is not a square")


def check_writable(record: Record, name: str) -> None:
    """Refuse a game that a bare list of squares would turn into another."""
    is_usual = record.first == BLACK and record.stones in ({}, CENTRE)
    if record.options["size"] != 8 or not is_usual:
        raise RecordError(f"{name} holds games from the start of an 8x8 board; try sgf or json")


def written_entries(record: Record) -> list[Entry]:
    """The moves that are written: a pass is implied by the move after it, if there is one."""
    kept: list[Entry] = []
    for entry in record.entries:
        if entry.move != PASS or entry is record.last:
            kept.append(entry)
        elif kept:
            kept[-1].remark(entry.comment)
    return kept
