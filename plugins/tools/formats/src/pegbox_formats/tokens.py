"""Lists of moves as text, which transcripts and PGN share."""

from typing import TypeAlias

from pegbox import RecordError
from pegbox.text import quoted
from pegbox_formats.record import OTHELLO, Record

Token: TypeAlias = tuple[str, str]
"""A kind, which is "move", "number", "score" or "junk", and its text."""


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
        raise no_move(record, text)


def no_move(record: Record, text: str) -> RecordError:
    """The error for a text that stands where a move should."""
    expected = "a square" if record.game == OTHELLO else "a move"
    return record.bad_move(f"{quoted(text)} is not {expected}")
