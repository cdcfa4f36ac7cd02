"""The encodings that show in the bytes themselves, and need no guess."""

import codecs
import re
import unicodedata
from itertools import islice

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_INTO_KANJI = b"\x1b$B"  # of ISO-2022-JP, which is all ASCII
_FOREIGN_WORD = re.compile(r"\b[^\x00-\x7f\W]++\b")
_NO_HALF_OF_EUC = re.compile(rb"[\x80-\xa0]")
_BEYOND_TWO_BYTES = re.compile(r"[^\x00-\u07ff]")


def wide_codec(data: bytes) -> str | None:
    """The kind of UTF-16 or UTF-32 that `data` is in, with a byte-order mark or without."""
    for mark, codec in _MARKS:
        if data.startswith(mark):
            return codec
    even, odd = data[:1024:2].count(0), data[1:1024:2].count(0)
    if max(even, odd) * 4 > len(data[:1024]):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def evident_codec(data: bytes, declared: str | None = None) -> str | None:
    """The codec that `data` is in beyond doubt, whichever one it has `declared`."""
    if wide := wide_codec(data):
        return wide
    if data.isascii():
        return "iso2022_jp" if _INTO_KANJI in data else "utf-8"
    if data.startswith(codecs.BOM_UTF8):
        return "utf-8"
    if not is_mostly_valid(data, "utf-8"):
        return None
    return "utf-8" if declared == "utf-8" or not _is_utf8_by_chance(data) else None


def is_mostly_valid(data: bytes, codec: str) -> bool:
    """Whether at most a few characters are damaged, as when a server cuts a name short."""
    text = data.decode(codec, "replace")
    damaged = len(text) - len(data.decode(codec, "ignore"))
    return 5 * damaged <= len(text) - len(text.encode("ascii", "ignore"))


def _is_utf8_by_chance(data: bytes) -> bool:
    """A short Chinese or Korean name can be valid UTF-8, but then it mixes alphabets."""
    text = data.decode(errors="ignore")
    if _BEYOND_TWO_BYTES.search(text) or _NO_HALF_OF_EUC.search(data):
        return False
    words = (found[0] for found in islice(_FOREIGN_WORD.finditer(text), 20))
    return any(len({unicodedata.name(c, "?").split()[0] for c in word[:9]}) > 1 for word in words)
