"""From a file's bytes to its text, in the encoding that it names or else the likeliest."""

import re
from collections.abc import Callable
from functools import cache, lru_cache

from attrs import frozen

from pegbox_formats.decoding.charsets import CHARSETS
from pegbox_formats.decoding.likelihood import scores
from pegbox_formats.decoding.signs import evident_codec, is_mostly_valid

_HEAD = 256 * 1024  # bytes that tell a format, and an encoding
_SURE_LEAD, _FAVOUR = 4.0, 2.0
_SWALLOWED_COLUMN = re.compile(r"[a-hA-H][1-8] ?[^\x00-\x7f\W][1-8]")  # "f5-d6", with a long dash


@frozen
class Reading:
    """A file's text in one encoding.

    Attributes:
        flaws: how often its syntax breaks. Half of a character can look like a bracket, so a wrong
            encoding loses some or makes some up.
        notes: what the user should know about it.
    """

    text: str
    flaws: int = 0
    notes: tuple[str, ...] = ()


def read_plainly(data: bytes, codec: str) -> Reading:
    """The reading of a format whose brackets come in pairs."""
    text = data.decode(codec, "replace")
    unpaired = abs(text.count("[") - text.count("]")) + abs(text.count("{") - text.count("}"))
    return Reading(text, unpaired + len(_SWALLOWED_COLUMN.findall(text, 0, _HEAD)))


def decode(
    data: bytes,
    encoding: str | None = None,
    *,
    declared: str | None = None,
    favoured: str | None = None,
    read: Callable[[bytes, str], Reading] = read_plainly,
) -> Reading:
    """The likeliest of the readings with the fewest flaws, with plain line ends.

    Args:
        encoding: the codec that the user named, which is taken as it is.
        declared: the one that the file names, which is taken if it fits.
        favoured: the one to prefer where there is doubt.
        read: gives the reading in a codec.
    """
    notes: list[str] = []
    if not (codec := encoding or evident_codec(data, declared)):
        codec, notes = _likeliest(data, declared, favoured, read)
    reading = read(data, codec)
    text = reading.text
    if "\N{REPLACEMENT CHARACTER}" in text and data.decode(codec, "ignore") != text:
        notes.append(f"some bytes are no characters in {_called(codec)}, and were replaced")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace("\ufeff", "").replace("\u200b", "").rstrip("\x00\x1a")
    return Reading(text, reading.flaws, tuple(notes))


def head(data: bytes) -> str:
    """Enough of the text to tell its format."""
    return _decoded_head(data[:_HEAD])


@lru_cache(maxsize=1)  # each format asks in turn
def _decoded_head(data: bytes) -> str:
    return decode(data).text


def _likeliest(
    data: bytes, declared: str | None, favoured: str | None, read: Callable[[bytes, str], Reading]
) -> tuple[str, list[str]]:
    """The codec, and a note if there is doubt or the file names another."""
    reading_in = cache(lambda codec: read(data[:_HEAD], codec))
    trusted = [declared] if declared and is_mostly_valid(data, declared) else []
    if trusted and not reading_in(trusted[0]).flaws:
        return trusted[0], []
    score = scores(data)
    if favoured in score:
        score[favoured] += _FAVOUR
    ranked = sorted(score, key=score.__getitem__, reverse=True)
    whole = (codec for codec in ranked if not reading_in(codec).flaws)
    codec = next(whole, None) or min(trusted + ranked, key=lambda one: reading_in(one).flaws)
    if codec == declared:
        return codec, []

    def is_rival(other: str) -> bool:
        lead, ours = score[codec] - score[other], reading_in(codec)
        if lead >= _SURE_LEAD or reading_in(other).text == ours.text:
            return False
        return reading_in(other).flaws <= ours.flaws or lead <= -_SURE_LEAD

    if rival := next(filter(is_rival, ranked), None):
        doubt = f"but may be {_called(rival)}; if it looks wrong, choose with --encoding"
    elif declared:
        doubt = f"as it does not fit the {_called(declared)} that the file names"
    else:
        return codec, []
    return codec, [f"the text was read as {_called(codec)}, {doubt}"]


def _called(codec: str) -> str:
    return CHARSETS[codec].name if codec in CHARSETS else codec
