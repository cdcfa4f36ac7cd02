"""The moves of Nine Men's Morris as Sanmill writes them: d2, b4-b2, e3xd5 and d3-e3xg4."""

import re
from collections.abc import Iterator

import pegbox
from pegbox.text import fold
from pegbox_formats.record import MORRIS, Record
from pegbox_formats.tokens import Token

POINTS = frozenset(pegbox.morris().names(pegbox.morris().cells))

_POINT = r"[a-z]\d"
_TOKEN = re.compile(
    rf"""(?P<move>{_POINT}(?:-{_POINT})?(?:x{_POINT})?|x{_POINT})(?![\w-])
    | (?P<score>[01]-[01]|1[/\u2044]2-1[/\u2044]2|\*)
    | (?P<number>\d{{1,4}})(?!\d)
    | [\s,;.:!?()|"'\#]
    | (?P<junk>[^\s,;]+)""",
    re.VERBOSE,
)


def new_record() -> Record:
    """A game with no moves yet. Sanmill lets three men fly."""
    return Record(MORRIS, {"flying": True})


def tokens(text: str) -> Iterator[Token]:
    """What a stretch of moves is made of, without its punctuation."""
    for found in _TOKEN.finditer(fold(text)):
        if found.lastgroup:
            yield found.lastgroup, found[0].replace("\u2044", "/")
