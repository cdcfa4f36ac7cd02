"""Text that is safe to send to any terminal."""

import codecs
import io
import locale
import os
import sys
import unicodedata

_STAND_INS = {
    "\N{MULTIPLICATION SIGN}": "x",
    "\N{BULLET}": "*",
    "\N{MIDDLE DOT}": ".",
    "\N{LEFT HALF BLOCK}": "|",
    "\N{RIGHTWARDS ARROW}": ">",
    **dict.fromkeys("\N{EN DASH}\N{EM DASH}\N{MINUS SIGN}", "-"),
    **dict.fromkeys("\N{LEFT SINGLE QUOTATION MARK}\N{RIGHT SINGLE QUOTATION MARK}", "'"),
    **dict.fromkeys("\N{LEFT DOUBLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}", '"'),
    "\N{FRACTION SLASH}": "/",
}
_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def printable(text: str, keep: str = "") -> str:
    """`text` with its control characters spelled out, except for those in `keep`."""
    if text.isprintable():
        return text
    return "".join(
        ascii(letter)[1:-1] if _is_control(letter) and letter not in keep else letter
        for letter in text
    )


def _is_control(letter: str) -> bool:
    return (
        unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp")
        or unicodedata.bidirectional(letter) in _REORDERING
    )


def prepare_streams() -> None:
    """Write what the locale can show, and let no character in or out raise an error."""
    codecs.register_error("pegbox", _approximate)
    # Python writes UTF-8 in the C locale, but the terminal behind it may well not read that.
    follow_locale = os.name == "posix" and not {"PYTHONIOENCODING", "PYTHONUTF8"} & set(os.environ)
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()  # if closed
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = locale.getencoding() if follow_locale else stream.encoding
            stream.reconfigure(encoding=encoding, errors="pegbox")
    if sys.stdin is None:
        sys.stdin = io.StringIO()
    elif isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")


def _approximate(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    letters = unicodedata.normalize("NFKD", error.object[error.start : error.end])
    plain = (_STAND_INS.get(a, a) for a in letters if not unicodedata.combining(a))
    return "".join(plain).encode("ascii", "replace").decode(), error.end
