"""An SGF file in UTF-8. Each game of a collection may be in an encoding of its own."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from pegbox import RecordError, formats
from pegbox_formats.decoding import Reading, decode
from pegbox_formats.decoding.likelihood import scores
from pegbox_formats.decoding.signs import evident_codec
from pegbox_formats.sgf.grammar import LARGEST_GAME, ROOT

_MOST_GUESSES = 500  # in a larger collection, a game that fits the others' encoding is in it
_CHARSET = re.compile(rb"(?<![A-Z])CA\s*+\[\s*+([\w .:-]{1,40})\]", re.IGNORECASE)
_VALUE_OR_BRACKET = re.compile(r"\[((?:[^\\\]]++|\\.?)*+)(\]?)|\]", re.DOTALL)
_UNEVEN = re.compile(r"\[[^\[\]]*+(?:\[|(?<=\\)\])")  # a value with a bracket inside
_BEFORE_A_SIGN = re.compile(r"[^\x00-\x7f][\\\]]")


def readings(data: bytes, encoding: str | None) -> Iterator[Reading]:
    """The text of the file, in stretches that each have one encoding."""
    if encoding or _is_one_stretch(data):
        yield decode(data, encoding, declared=_declared(data), read=_read)
        return
    starts = sorted({0, *_starts_of_games(data)})
    score = scores(data) if len(starts) > 1 else {}
    usual = max(score, key=score.__getitem__, default=None)
    presumed = usual if len(starts) > _MOST_GUESSES else None
    for start, end in pairwise([*starts, len(data)]):
        game = data[start:end].removesuffix(codecs.BOM_UTF8)  # the mark of the next file
        yield decode(game, declared=_declared(game) or presumed, favoured=usual, read=_read)


def _is_one_stretch(data: bytes) -> bool:
    """Whether all of the file is Unicode, so that no game in another encoding hides in it."""
    codec = evident_codec(data, _declared(data))
    return codec is not None and (codec != "utf-8" or data.decode(errors="ignore").encode() == data)


def _starts_of_games(data: bytes) -> Iterator[int]:
    yield from (root.start() for root in ROOT.finditer(data))
    searched = 0
    for charset in _CHARSET.finditer(data):
        yield max(data.rfind(b"(;", searched, charset.start()), 0)
        searched = charset.end()


def _declared(game: bytes) -> str | None:
    """What CA says, unless that is UTF-16 or the like, in which CA could not have been found."""
    if charset := _CHARSET.search(game):
        with suppress(RecordError):
            codec = formats.codec(charset[1].decode())
            return codec if "CA[]".encode(codec) == b"CA[]" else None
    return None


def _read(data: bytes, codec: str) -> Reading:
    text = data.decode(codec, "replace")
    if codec.startswith("utf") or not (flaws := _flaws(text)):  # no half of UTF looks like a sign
        return Reading(text)
    mended = _without_escaped_halves(text, codec) if len(data) <= LARGEST_GAME else text
    return min(Reading(text, flaws), Reading(mended, _flaws(mended)), key=lambda one: one.flaws)


def _flaws(text: str) -> int:
    """Counts brackets that close nothing, and values that never end or run into the next one."""
    if text.count("[") == text.count("]") and not _UNEVEN.search(text):
        return 0
    return sum(
        not found[2] or found[1].rfind("[") > found[1].rfind("]")
        for found in _VALUE_OR_BRACKET.finditer(text, 0, LARGEST_GAME)
    )


def _without_escaped_halves(text: str, codec: str) -> str:
    """Programs that know only bytes escape a character's second half, if it looks like a sign."""
    mended = {
        pair: (pair[0].encode(codec)[:-1] + pair[1].encode()).decode(codec, "replace")
        for pair in set(_BEFORE_A_SIGN.findall(text))
        if pair[0].encode(codec, "ignore").endswith(b"\\")
    }
    return _BEFORE_A_SIGN.sub(lambda pair: mended.get(pair[0], pair[0]), text) if mended else text
