"""From a file's bytes to text that is safe to show."""

import codecs
import re

_HEAD = 256 * 1024  # bytes that recognising a format looks at
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Python has codecs that are no character sets, and a file must not choose one of those.
_CHARSETS = ("iso8859", "cp", "gb", "big5", "euc", "shift_jis", "koi8", "mac", "tis", "utf-8")
# Programs name the standard, and write what Windows made of it.
_SUPERSETS = {
    "iso8859-1": "cp1252",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
}
_COLOUR_CODE = "\x1b\\[[0-9;]{0,20}m"
_CONTROLS = re.compile(
    f"{_COLOUR_CODE}|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)


def wide_encoding(data: bytes) -> str | None:
    """The kind of UTF-16 or UTF-32 that `data` is in, with a byte-order mark or without."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[:1024:2].count(0), data[1:1024:2].count(0)
    if max(even, odd) * 4 > len(data[:1024]):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def decode(data: bytes, charset: str = "") -> str:
    """The text, with plain line ends. `charset` applies only to what is not Unicode."""
    try:
        text = data.decode(wide_encoding(data) or "utf-8")
    except UnicodeDecodeError:
        marked = data.startswith(codecs.BOM_UTF8)
        text = data.decode(wide_encoding(data) or _codec("utf-8" if marked else charset), "replace")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\ufeff", "").replace("\u200b", "").rstrip("\x00\x1a")


def head(data: bytes) -> str:
    """Enough of the text to tell its format."""
    return decode(data[:_HEAD])


def _codec(charset: str) -> str:
    try:
        name = codecs.lookup(charset).name
    except (LookupError, ValueError):
        return "cp1252"
    return _SUPERSETS.get(name, name) if name.startswith(_CHARSETS) else "cp1252"


def plain(text: str) -> str:
    """The text without characters that would steer a terminal. Line breaks stay."""
    return _CONTROLS.sub("", text).strip()


def one_line(text: str) -> str:
    """The text as one plain line."""
    return " ".join(plain(text).split())


def quoted(text: str) -> str:
    """A bit of a file for a message: short, and with control characters spelled out."""
    return repr(text[:20]) + ("..." if len(text) > 20 else "")
